//! Playing the atlas's games.

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::flight::{Flight, Goal, flight};
use vaward_analysis::sensitivity::{Study, sensitivity};
use vaward_analysis::{Amount, Case, Lab, Plan, Trial};
use vaward_runner::System;

use super::{Atlas, Entry, Size};
use crate::Error;
use crate::sample::Sample;

/// The bot that stands for skilled play, in the systems that have it.
const SKILLED: &str = "marshal";
/// An option's effect within this share is negligible.
const MARGIN: f64 = 0.02;

impl Atlas {
    /// Measures these scenarios, or every bundled battle if there are none.
    /// `begin` is told the name of each battle in turn.
    pub fn measure(
        lab: &Lab,
        scenarios: &[String],
        seed: u64,
        size: Size,
        mut begin: impl FnMut(&str),
    ) -> Result<Atlas, Error> {
        let mut battles: Vec<Entry> = vec![];
        for trial in trials(lab, scenarios)? {
            let subject = trial.subject(seed, None)?;
            begin(&subject.title);
            let taken = |name: &String| {
                ["readme", "index"].contains(&name.as_str())
                    || battles.iter().any(|entry| &entry.page == name)
            };
            let mut page = file_name(&subject.scenario);
            while taken(&page) {
                page += "-2";
            }
            battles.push(entry(lab, &trial, page, seed, size)?);
        }
        let (version, seed) = (env!("CARGO_PKG_VERSION").to_owned(), seed.to_string());
        Ok(Atlas { format: Atlas::FORMAT, version, seed, size, scenarios: scenarios.to_vec(), battles })
    }
}

/// All are compiled first, so that a fault in the last does not waste the games of the others.
fn trials(lab: &Lab, scenarios: &[String]) -> Result<Vec<Trial>, Error> {
    if !scenarios.is_empty() {
        return scenarios.iter().map(|scenario| Ok(lab.prepare(&Case::of(scenario))?)).collect();
    }
    let mut bundled = vec![];
    for case in vaward_scenarios::bundled_ids().into_iter().map(Case::of) {
        let document = case.load()?;
        // A campaign is bundled too, and has no games to play.
        if let Some(system) = System::ALL.iter().position(|system| system.id == document.system()) {
            let year = document.date().rsplit(' ').next().and_then(|year| year.parse::<u32>().ok());
            bundled.push(((system, year.unwrap_or(u32::MAX)), Trial::new(&case, document)?));
        }
    }
    bundled.sort_by_key(|&(order, _)| order);
    Ok(bundled.into_iter().map(|(_, trial)| trial).collect())
}

/// A name that is safe in a path and a link.
pub(super) fn file_name(id: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
    if id.is_empty() { "-".to_owned() } else { id.chars().map(safe).collect() }
}

/// Keeps only the part of the grid round the printed and chosen levels, so that the atlas stays small.
fn near_the_marks(mut result: Flight) -> Flight {
    const AROUND: u16 = 5;
    let chosen =
        result.recommended.as_ref().map(|best| &best.levels).or(result.nearest.as_ref().map(|it| &it.levels));
    let (printed, chosen) = (&result.printed.levels, chosen.unwrap_or(&result.printed.levels));
    result.grid.retain(|cell| {
        cell.levels.iter().all(|(side, &level)| {
            let marks = [printed[side], chosen[side]];
            marks.iter().any(|&mark| level + AROUND >= mark)
                && marks.iter().any(|&mark| level <= mark + AROUND)
        })
    });
    result
}

fn entry(lab: &Lab, trial: &Trial, page: String, seed: u64, size: Size) -> Result<Entry, Error> {
    let games = size.games;
    let part = |parts: u64| (games / parts).max(5);
    let plan = |parts| Plan::new(lab, seed, Amount::Games(part(parts)));
    let document = trial.case().load()?;
    let skilled = System::find(document.system())?.bots.contains(&SKILLED).then(|| {
        let case = Case { bots: vec![SKILLED.to_owned()], ..trial.case().clone() };
        lab.run(&lab.prepare(&case)?, seed, Amount::Games(size.skilled_games))
    });
    let options =
        (!document.options().is_empty()).then(|| compare(&plan(4), trial, &Design::EachOption, MARGIN));
    let has_levels = document.parameters().iter().any(|value| value.path.ends_with(".flight_level"));
    let flight = has_levels.then(|| flight(&plan(5), trial, &Goal::new(0.5)));
    let replays = (0..Sample::size(games)).map(|game| trial.matchup().replay(seed, game, None));
    Ok(Entry {
        page,
        scenario: trial.case().scenario.clone(),
        skilled: skilled.transpose()?,
        options: options.transpose()?,
        flight: flight.transpose()?.map(near_the_marks),
        run: lab.run(trial, seed, Amount::Games(games))?,
        assumptions: sensitivity(&plan(200), trial, &Study::new(part(100).clamp(10, 100)))?,
        sample: Sample::watch(replays)?,
        inputs: document.inputs().clone(),
    })
}
