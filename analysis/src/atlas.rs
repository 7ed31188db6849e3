//! Playing the atlas's games.

use serde::{Deserialize, Serialize};
use vaward_runner::{BotSpec, System};
use vaward_scenarios::Inputs;

use crate::assess::{Assessment, assess, without_adjustment};
use crate::balance::Goal;
use crate::experiment::{document, varied_for};
use crate::flight::Flight;
use crate::players::{self, Players};
use crate::sample::Sample;
use crate::sensitivity::{Sensitivity, Study, sensitivity};
use crate::summary::Summary;
use crate::{Amount, Case, Lab, Plan, Result, Trial};

const MARSHAL: &str = "marshal";
/// The bundled options whose effect is also given a range under our assumptions. A range for a small effect takes
/// nearly as many games as a whole assessment, so not every option can have one.
const RANGED: [(&str, &str); 2] = [("first-st-albans", "tonman-embankment"), ("barnet", "fog-lifting")];

/// All that is measured of one battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// The name of its page and of its folder of pictures.
    pub page: String,
    /// A bundled id or a path.
    pub scenario: String,
    #[serde(flatten)]
    pub assessment: Assessment,
    /// The run between marshals, if one was asked for.
    pub skilled: Option<Summary>,
    /// Only in an atlas of 0.1.0, which had no `balance`.
    pub flight: Option<Flight>,
    /// The effects of some options, under our assumptions.
    #[serde(default)]
    pub option_ranges: Vec<Sensitivity>,
    pub sample: Sample,
    pub inputs: Inputs,
}

/// Assesses these scenarios, or every bundled battle if there are none. `games` is the size of each main run,
/// and `marshal_games` of a run between marshals. `begin` is told the name of each battle in turn.
pub fn measure(
    lab: &Lab,
    scenarios: &[String],
    seed: u64,
    games: u64,
    marshal_games: u64,
    mut begin: impl FnMut(&str),
) -> Result<Vec<Entry>> {
    let mut battles: Vec<Entry> = vec![];
    let (trials, plan) = (trials(lab, scenarios)?, Plan::new(lab, seed, Amount::Games(games)));
    for (trial, page) in trials.iter().zip(page_names(&trials)) {
        begin(&trial.about.title);
        battles.push(entry(&plan, trial, page, marshal_games)?);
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
        return scenarios.iter().map(|scenario| players::prepare(lab, &Case::of(scenario))).collect();
    }
    let mut bundled = vec![];
    for case in vaward_scenarios::bundled_ids().into_iter().map(Case::of) {
        let document = case.load()?;
        // A campaign is bundled too, and has no games to play.
        if let Some(system) = System::ALL.iter().position(|system| system.id == document.system()) {
            let year = document.date().rsplit(' ').next().and_then(|year| year.parse::<u32>().ok());
            bundled.push(((system, year.unwrap_or(u32::MAX)), players::prepare(lab, &case)?));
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

fn entry(plan: &Plan, trial: &Trial, page: String, marshal_games: u64) -> Result<Entry> {
    let (document, scenario) = (document(trial)?, trial.case().scenario.clone());
    let (mut assessment, mut sample) = assess(plan, trial, &Goal::new(0.5))?;
    // The pages are kept in Git, and Markdown cannot step through a game.
    sample.replays.clear();
    let mut skilled = None;
    if marshal_games > 0 && System::find(document.system())?.bots.contains(&MARSHAL) {
        let marshals = varied_for(vec![BotSpec::named(MARSHAL).to_string()], trial, &[], &[])?;
        let run = skilled.insert(plan.lab.run(&marshals, plan.seed, Amount::Games(marshal_games))?);
        assessment.players.push(Players::of(run, &assessment.subject().side));
    }
    let ranged = RANGED.iter().filter(|(battle, _)| *battle == scenario);
    let option_ranges = ranged.map(|(_, option)| option_range(plan, trial, option)).collect::<Result<_>>()?;
    let inputs = document.inputs().clone();
    Ok(Entry { page, scenario, assessment, skilled, flight: None, option_ranges, sample, inputs })
}

/// Few draws of many games, since a small effect's spread is hard to tell from luck.
fn option_range(plan: &Plan, trial: &Trial, option: &str) -> Result<Sensitivity> {
    let root = (plan.amount.most_games() as f64).sqrt();
    let mut study = Study::new((root as u64).max(2));
    study.variant = Some(option.to_owned());
    study.ranking_draws = 0;
    let amount = Amount::Games((plan.amount.most_games() / 12).max(2));
    sensitivity(&Plan { amount, ..*plan }, &without_adjustment(trial)?, &study)
}
