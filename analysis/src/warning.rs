//! The warnings that several results share.

use vaward_runner::{Ignored, Shard};
use vaward_scenarios::{Document, Fault};

use crate::stats::format::percent;
use crate::stats::ratio;
use crate::{Plan, Trial};

/// More unfinished games than this share could move the rates that matter.
const MAX_UNFINISHED: f64 = 0.005;

/// What was typed but is not read as it was probably meant.
pub fn of_scenario(document: &Document) -> Vec<String> {
    document.warnings().iter().map(Fault::portable_sentence).collect()
}

/// Of a scenario and its bots.
pub(crate) fn of_trial(trial: &Trial) -> Vec<String> {
    let mut warnings = trial.document().map(of_scenario).unwrap_or_default();
    warnings.extend(Ignored::warnings(&trial.layout().ignored));
    warnings
}

/// All that is known to be amiss before an experiment plays a game.
pub(crate) fn of_setup(plan: &Plan, trial: &Trial) -> Vec<String> {
    of_trial(trial).into_iter().chain(shard(plan.lab.shard())).collect()
}

pub(crate) fn shard(shard: Shard) -> Option<String> {
    (shard != Shard::WHOLE)
        .then(|| format!("These games are only shard {shard}; vaward merge joins the shards."))
}

/// Of one batch.
pub(crate) fn unfinished(unfinished: u64, games: u64) -> Option<String> {
    unfinished_in([(String::new(), unfinished, games)])
}

/// Of several batches, each with words that place it (`with Fog`), its unfinished games and all its games.
pub(crate) fn unfinished_in(batches: impl IntoIterator<Item = (String, u64, u64)>) -> Option<String> {
    let all: Vec<_> = batches.into_iter().map(|(place, part, whole)| (place, ratio(part, whole))).collect();
    let affected: Vec<_> = all.iter().filter(|(_, share)| *share > MAX_UNFINISHED).collect();
    let (place, share) = affected.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let games = format!("the games {place}");
    let mut warning = format!(
        "{} of {} were stopped unfinished, and count as wins for neither side.",
        percent(*share),
        games.trim_end()
    );
    if affected.len() > 1 {
        let limit = percent(MAX_UNFINISHED);
        warning +=
            &format!(" Of the {} batches played, {} had over {limit} unfinished.", all.len(), affected.len());
    }
    Some(warning)
}

/// In the order given, each once.
pub fn distinct(warnings: impl IntoIterator<Item = String>) -> Vec<String> {
    warnings.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
}
