//! Playing the atlas's games.

use serde::{Deserialize, Serialize};
use vaward_runner::System;
use vaward_scenarios::Inputs;

use crate::compare::{Comparison, Design, compare};
use crate::experiment::document;
use crate::flight::{Flight, Goal, flight};
use crate::sample::Sample;
use crate::sensitivity::{Sensitivity, Study, sensitivity};
use crate::summary::Summary;
use crate::{Amount, Case, Lab, Plan, Result, Trial, warning};

/// The bot that stands for skilled play, in the systems that have it.
const SKILLED: &str = "marshal";
/// An option's effect within this share is negligible.
const MARGIN: f64 = 0.02;

/// All that is measured of one battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// The name of its page and of its folder of pictures.
    pub page: String,
    /// A bundled id or a path.
    pub scenario: String,
    pub run: Summary,
    /// The same with the system's strongest bot, if that is not the ordinary one.
    pub skilled: Option<Summary>,
    pub options: Option<Comparison>,
    pub flight: Option<Flight>,
    pub assumptions: Sensitivity,
    pub sample: Sample,
    pub inputs: Inputs,
}

impl Entry {
    /// Reasons to doubt the battle's figures.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.run.warnings();
        warnings.extend(self.skilled.iter().flat_map(|run| {
            let unfinished =
                warning::unfinished_in([(format!("between {SKILLED} bots"), run.unfinished, run.games)]);
            vaward_runner::Ignored::warnings(&run.ignored).into_iter().chain(unfinished)
        }));
        warnings.extend(self.options.iter().flat_map(Comparison::warnings));
        warning::distinct(warnings)
    }
}

/// Measures these scenarios, or every bundled battle if there are none. `games` is the size of each main run,
/// and `skilled_games` of the run with the strongest bot. `begin` is told the name of each battle in turn.
pub fn measure(
    lab: &Lab,
    scenarios: &[String],
    seed: u64,
    games: u64,
    skilled_games: u64,
    mut begin: impl FnMut(&str),
) -> Result<Vec<Entry>> {
    let mut battles: Vec<Entry> = vec![];
    let trials = trials(lab, scenarios)?;
    for (trial, page) in trials.iter().zip(page_names(&trials)) {
        begin(&trial.about.title);
        battles.push(entry(lab, trial, page, seed, games, skilled_games)?);
    }
    Ok(battles)
}

/// The names that [`measure`] will give the pages.
#[doc(hidden)]
pub fn pages(lab: &Lab, scenarios: &[String]) -> Result<Vec<String>> {
    Ok(page_names(&trials(lab, scenarios)?))
}

fn page_names(trials: &[Trial]) -> Vec<String> {
    let mut pages: Vec<String> = vec![];
    for trial in trials {
        let mut page = file_name(&trial.about.id);
        while ["readme", "index"].contains(&page.as_str()) || pages.contains(&page) {
            page += "-2";
        }
        pages.push(page);
    }
    pages
}

/// All are compiled first, so that a fault in the last does not waste the games of the others.
fn trials(lab: &Lab, scenarios: &[String]) -> Result<Vec<Trial>> {
    if !scenarios.is_empty() {
        return scenarios.iter().map(|scenario| lab.prepare(&Case::of(scenario))).collect();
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
pub fn file_name(id: &str) -> String {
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

fn entry(lab: &Lab, trial: &Trial, page: String, seed: u64, games: u64, skilled_games: u64) -> Result<Entry> {
    let part = |parts: u64| (games / parts).max(5);
    let plan = |parts| Plan::new(lab, seed, Amount::Games(part(parts)));
    let document = document(trial)?;
    let skilled = System::find(document.system())?.bots.contains(&SKILLED).then(|| {
        let case = Case { bots: vec![SKILLED.to_owned()], ..trial.case().clone() };
        lab.run(&lab.prepare(&case)?, seed, Amount::Games(skilled_games))
    });
    let options =
        (!document.options().is_empty()).then(|| compare(&plan(4), trial, &Design::EachOption, MARGIN));
    let has_levels = document.parameters().iter().any(|value| value.path.ends_with(".flight_level"));
    let flight = has_levels.then(|| flight(&plan(5), trial, &Goal::new(0.5)));
    let replay = |game| Ok(trial.matchup().replay(seed, game, None)?);
    Ok(Entry {
        page,
        scenario: trial.case().scenario.clone(),
        skilled: skilled.transpose()?,
        options: options.transpose()?,
        flight: flight.transpose()?.map(near_the_marks),
        run: lab.run(trial, seed, Amount::Games(games))?,
        assumptions: sensitivity(&plan(200), trial, &Study::new(part(100).clamp(10, 100)))?,
        sample: Sample::watch(lab.runner(), seed, 0..Sample::size(games), replay)?,
        inputs: document.inputs().clone(),
    })
}
