//! Real games at chosen levels, with bots that know them.

use std::collections::{BTreeMap, HashMap};

use vaward_engine::{BySide, Side};
use vaward_runner::{Layout, Row};

use super::grid::Pair;
use super::search::Games;
use super::{Goal, level_path};
use crate::experiment::varied;
use crate::stats::format::{list, whole_percent};
use crate::stats::ratio;
use crate::summary::Summary;
use crate::{Error, Plan, Record, Result, Subject, Trial, names};

/// A pair is given up once its interval lies this far outside the tolerance.
const HOPELESS: f64 = 0.03;
const FEWEST_GAMES: u64 = 500;
const LOSS_CHECK: &str = "loss-check";

pub(super) struct RealGames<'a> {
    plan: &'a Plan<'a>,
    base: &'a Trial,
    goal: &'a Goal,
    defeats: HashMap<Pair, BySide<Defeats>>,
    confirmations: u64,
    /// The last confirmation of each pair.
    pub confirmed: HashMap<Pair, (Summary, Record)>,
    /// Played so far.
    pub orders: u64,
}

/// How one side came to lose.
#[derive(Clone, Debug, Default)]
struct Defeats {
    by_ending: BTreeMap<u8, u64>,
    /// By a Loss Check, with no Flight Point against it.
    unhurt: u64,
}

pub(super) fn settings(layout: &Layout, pair: Pair) -> Vec<String> {
    layout.sides.iter().zip(pair.0).map(|(side, level)| format!("{}={level}", level_path(side))).collect()
}

impl<'a> RealGames<'a> {
    pub fn new(plan: &'a Plan, base: &'a Trial, goal: &'a Goal) -> RealGames<'a> {
        RealGames {
            plan,
            base,
            goal,
            defeats: HashMap::new(),
            confirmations: 0,
            confirmed: HashMap::new(),
            orders: 0,
        }
    }

    pub fn in_full(&mut self, pair: Pair) -> Result<Record> {
        self.until(pair, 0, |_| false)
    }

    fn trial(&self, pair: Pair) -> Result<Trial> {
        varied(self.base, &[], &settings(self.base.layout(), pair))
    }

    fn until(&mut self, pair: Pair, batch: u64, enough: impl Fn(&Record) -> bool) -> Result<Record> {
        let (trial, mut defeats) = (self.trial(pair)?, self.defeats.remove(&pair).unwrap_or_default());
        let note = |row: &Row| {
            self.orders += u64::from(row.orders);
            if let Some(loser) = row.verdict.winner().map(Side::enemy) {
                *defeats[loser].by_ending.entry(row.ending).or_default() += 1;
                let fled = trial.layout().ending(row) == LOSS_CHECK;
                defeats[loser].unhurt += u64::from(fled && row.flight_points[loser] == 0);
            }
        };
        let record = self.plan.batch(&trial, batch, note, enough)?;
        self.defeats.insert(pair, defeats);
        Ok(record)
    }

    /// The share of the decided games whose loser fled having lost nothing.
    pub fn unhurt_losers(&self, pair: Pair) -> f64 {
        let sides = &self.defeats[&pair].0;
        ratio(sides.iter().map(|side| side.unhurt).sum(), sides.iter().map(Defeats::games).sum())
    }

    /// What still beats the weaker side at the corner of the grid that is kindest to it.
    pub fn why_not(&self, corner: Pair, subject: &Subject) -> String {
        let (layout, defeats) = (self.base.layout(), &self.defeats[&corner]);
        let decided = defeats.0.iter().map(Defeats::games).sum();
        let at = list(layout.side_names.iter().zip(corner.0).map(|(name, level)| format!("{name} {level}")));
        if decided == 0 {
            return format!("even at {at}, no game is decided");
        }
        let side = layout.side(&subject.side).unwrap_or(Side::First);
        let share = ratio(defeats[side.enemy()].games(), decided);
        let weaker = if share < self.goal.target { side } else { side.enemy() };
        let mut endings: Vec<_> = defeats[weaker].by_ending.iter().collect();
        endings.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        let causes = endings.into_iter().take(2).map(|(&ending, &games)| {
            let ending = names::ending(&layout.endings[usize::from(ending)].id);
            format!("{} of them by {ending}", whole_percent(ratio(games, decided)))
        });
        format!("even at {at}, {} lost {}", layout.side_names[weaker.index()], list(causes))
    }
}

impl Defeats {
    fn games(&self) -> u64 {
        self.by_ending.values().sum()
    }
}

impl Games for RealGames<'_> {
    type Error = Error;

    fn play(&mut self, pair: Pair, batch: u64) -> Result<Record> {
        // The printed pair's figure is in the headline, so it is never cut short.
        let may_stop = self.base.layout().flight_levels != Some(pair.0.map(u32::from));
        let (target, reach) = (self.goal.target, self.goal.tolerance + HOPELESS);
        self.until(pair, batch, |record| {
            may_stop
                && record.games >= FEWEST_GAMES
                && (record.share.high < target - reach || record.share.low > target + reach)
        })
    }

    fn confirm(&mut self, pair: Pair) -> Result<Record> {
        self.confirmations += 1;
        let (summary, record) = self.plan.confirm(&self.trial(pair)?, self.confirmations)?;
        self.orders += (summary.means.orders * summary.games as f64).round() as u64;
        self.confirmed.insert(pair, (summary, record));
        Ok(record)
    }
}
