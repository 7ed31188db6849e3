//! Who plays for a verdict, and whether it holds when others do.

use serde::{Deserialize, Serialize};
use vaward_runner::{BotSpec, System, default_bot};

use crate::experiment::{document, varied_for};
use crate::stats::Rate;
use crate::stats::format::{interval, percent};
use crate::summary::Summary;
use crate::{Amount, Case, Lab, Plan, Result, Trial};

const GENERAL: &str = "general";
/// A figure whose interval reaches further than this is marked as rough.
const ROUGH: f64 = 0.05;

/// Games with another bot on both sides.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Players {
    /// As `--bot` takes it.
    pub bot: String,
    pub games: u64,
    pub unfinished: u64,
    /// The measured side's share of the decided games, if any were decided.
    pub share: Option<Rate>,
}

impl Players {
    pub(crate) fn of(run: &Summary, side: &str) -> Players {
        let bot = run.bots.values().next().cloned().unwrap_or_default();
        Players { bot, games: run.games, unfinished: run.unfinished, share: decided_share(run, side) }
    }

    /// `bold generals`.
    pub fn name(&self) -> String {
        match self.bot.split_once(':') {
            None if [GENERAL, "captain", "marshal"].contains(&self.bot.as_str()) => format!("{}s", self.bot),
            Some((GENERAL, "effort=2")) => "generals who look further ahead".to_owned(),
            Some((name, setting)) if setting.starts_with("style=") => format!("{} {name}s", &setting[6..]),
            _ => format!("{} bots", self.bot),
        }
    }
}

/// Compiles a case for a verdict: any seat that it leaves open goes to the strongest bot of ordinary cost.
#[doc(hidden)]
pub fn prepare(lab: &Lab, case: &Case) -> Result<Trial> {
    let (document, mut case) = (lab.load(case)?, case.clone());
    let is_for_one_side = |bot: &String| bot.split_once('=').is_some_and(|(side, _)| !side.contains(':'));
    if case.bots.iter().all(is_for_one_side) {
        let has_general = System::find(document.system())?.bots.contains(&GENERAL);
        case.bots
            .insert(0, if has_general { GENERAL.to_owned() } else { default_bot(&document).to_string() });
    }
    Ok(Trial::with_bots(&case, document, lab.bots())?.adjusting_luck())
}

/// The bot that is in both seats, if one is.
pub(crate) fn on_both_sides(trial: &Trial) -> Option<BotSpec> {
    let [first, second] = &trial.layout().bots;
    first.parse().ok().filter(|_| first == second)
}

/// The other styles of the trial's bot, and then any weaker bot that plays for the same ends.
pub(crate) fn others(trial: &Trial) -> Result<Vec<BotSpec>> {
    let (general, captain) = (BotSpec::named(GENERAL), BotSpec::default());
    let Some(bot) = on_both_sides(trial).filter(|bot| [&general, &captain].contains(&bot)) else {
        return Ok(Vec::new());
    };
    let mut others = System::find(&trial.layout().system)?.styles_of(&bot);
    if bot == general && default_bot(document(trial)?) == captain {
        others.push(captain);
    }
    Ok(others)
}

/// Plays `games` with each bot on both sides.
pub(crate) fn play(plan: &Plan, trial: &Trial, bots: &[BotSpec], games: u64) -> Result<Vec<Players>> {
    let side = trial.layout().side_id(trial.side(plan.side)?);
    let play = |bot: &BotSpec| {
        let seated = varied_for(vec![bot.to_string()], trial, &[], &[])?;
        Ok(Players::of(&plan.lab.run(&seated, plan.seed, Amount::Games(games))?, side))
    };
    bots.iter().map(play).collect()
}

/// The best estimate of a side's share of the decided games, if there were any.
pub(crate) fn decided_share(run: &Summary, side: &str) -> Option<Rate> {
    run.sides.values().any(|side| side.wins > 0).then(|| run.share(side))
}

/// Whether an interval that reaches this far makes its figure a rough one.
#[doc(hidden)]
pub fn is_rough(error: f64) -> bool {
    error > ROUGH
}

/// `43.2% (36.0% to 50.6%, rough)`, where the last word is only for a wide interval.
#[doc(hidden)]
pub fn marked(share: Option<Rate>) -> String {
    let Some(share) = share else { return "no game decided".to_owned() };
    let mark = if is_rough(share.error()) { ", rough" } else { "" };
    format!("{} ({}{mark})", percent(share.rate), interval(&share))
}
