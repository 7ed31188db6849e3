//! How the bots played, in the measures that a wargamer would notice first.

use std::convert::Infallible;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use vaward_runner::Runner;
use vaward_runner::men_of_iron::StyleCounts;

use crate::sample::Sample;
use crate::stats::format::{counted, percent, whole_percent};
use crate::stats::ratio;
use crate::summary::Summary;
use crate::{Result, Trial};

/// The games that one thread watches at a time.
const GAMES_A_TASK: u64 = 10;

/// One side's play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Style {
    /// Its Passes as a share of its Passes and activations, over all the games.
    pub passes: f64,
    /// Only `run` measures these, and not where an outside program plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lapses: Option<Lapses>,
}

/// Shares over a run's first games. Each is `None` if nothing in them bears on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lapses {
    pub games: u64,
    /// Of the units next to an enemy as their Battle's activation ends, those with no friend on either flank.
    pub flanks_open: Option<f64>,
    /// Of the units of activated Battles.
    pub out_of_command: Option<f64>,
    /// Of the activations of a Battle or the army, those in which no unit moved, turned, fought or rallied.
    pub idle: Option<f64>,
}

impl Lapses {
    fn of(games: u64, counts: &[StyleCounts]) -> Lapses {
        let share = |count: fn(&StyleCounts) -> (u64, u64)| {
            let (part, whole) = counts.iter().map(count).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            (whole > 0).then(|| ratio(part, whole))
        };
        Lapses {
            games,
            flanks_open: share(|it| (it.flanks_open, it.engaged)),
            out_of_command: share(|it| (it.out_of_command, it.activated)),
            idle: share(|it| (it.idle, it.activations)),
        }
    }
}

#[doc(hidden)]
impl Summary {
    /// Plays the run's first games again, to measure its lapses of style.
    pub fn watch_style(&mut self, runner: &Runner, trial: &Trial, seed: u64) -> Result<()> {
        let (games, mut counts) = (Sample::size(self.games), Vec::new());
        let watch = |(): &mut (), task: u64| {
            trial.matchup().style(seed, task * GAMES_A_TASK..games.min((task + 1) * GAMES_A_TASK))
        };
        let keep = |watched| {
            counts.extend(watched);
            ControlFlow::<Infallible>::Continue(())
        };
        _ = runner.map(seed, 0..games.div_ceil(GAMES_A_TASK), || Ok(()), watch, keep)?;
        for (side, style) in self.quality.style.values_mut().enumerate().filter(|_| !counts.is_empty()) {
            let own: Vec<_> = counts.iter().map(|both: &vaward_engine::BySide<_>| both.0[side]).collect();
            style.lapses = Some(Lapses::of(games, &own));
        }
        Ok(())
    }

    /// A heading and a row for each measure, with a column for each side.
    pub fn style_table(&self) -> Option<([String; 3], Vec<[String; 3]>)> {
        let sides = [self.quality.style.get_index(0)?, self.quality.style.get_index(1)?];
        let [first, second] = sides.map(|(id, _)| self.sides.get(id).map_or(id, |side| &side.name).clone());
        let row = |measure: String, share: &dyn Fn(&Style) -> Option<f64>| {
            let [first, second] =
                sides.map(|(_, style)| share(style).map_or_else(|| "none seen".to_owned(), percent));
            [measure, first, second]
        };
        let mut rows = vec![row("Passes, of Passes and activations".to_owned(), &|style| Some(style.passes))];
        if let Some(Lapses { games, .. }) = sides[0].1.lapses {
            let seen = |measure: &str| format!("{measure}, in {}", counted(games, "game"));
            rows.extend([
                row(seen("Engaged units with both flanks open"), &|style| style.lapses?.flanks_open),
                row(seen("Units out of command"), &|style| style.lapses?.out_of_command),
                row(seen("Activations that do nothing"), &|style| style.lapses?.idle),
            ]);
        }
        Some((["Style of play".to_owned(), first, second], rows))
    }

    pub(crate) fn pass_warnings(&self) -> impl Iterator<Item = String> {
        let passers = self.quality.style.iter().filter(|(_, style)| style.passes > 0.5);
        passers.map(|(id, style)| {
            format!(
                "{} Passed on {} of their chances to act, so these games may not be the battle that is meant.",
                self.sides.get(id).map_or(id, |side| &side.name),
                whole_percent(style.passes)
            )
        })
    }
}
