//! Real games at the points that the search asks for.

use std::collections::HashMap;

use vaward_scenarios::{Scalar, Setting};

use super::evidence::Evidence;
use super::search::Games;
use super::space::{Point, Space, new_options};
use crate::experiment::{document, varied};
use crate::summary::{Summary, Tally};
use crate::{Plan, Result, Trial};

pub(super) struct RealGames<'a> {
    plan: &'a Plan<'a>,
    base: &'a Trial,
    space: &'a Space,
    /// The id of the measured side.
    side: &'a str,
    /// No two batches share a game, so their luck is independent.
    next_game: u64,
    confirmations: u64,
    /// The last confirmation of each point.
    pub confirmed: HashMap<Point, Summary>,
}

impl<'a> RealGames<'a> {
    /// The games before `first_game` have been used already.
    pub fn new(
        plan: &'a Plan,
        base: &'a Trial,
        space: &'a Space,
        side: &'a str,
        first_game: u64,
    ) -> RealGames<'a> {
        RealGames {
            plan,
            base,
            space,
            side,
            next_game: first_game,
            confirmations: 0,
            confirmed: HashMap::new(),
        }
    }
}

/// A point as `--option` and `--set` take it.
pub(super) fn flags(base: &Trial, space: &Space, point: &Point) -> Result<(Vec<String>, Vec<String>)> {
    let (mut options, mut sets) = (Vec::new(), Vec::new());
    for (lever, value) in space.settings(point) {
        match lever.option() {
            Some(id) => options.extend(new_options(document(base)?, id)),
            None => sets.push(Setting::new(&lever.path, Scalar::Int(value)).to_string()),
        }
    }
    Ok((crate::warning::distinct(options), sets))
}

/// An error if its changes cannot be played together.
pub(super) fn trial(base: &Trial, space: &Space, point: &Point) -> Result<Trial> {
    let (options, sets) = flags(base, space, point)?;
    varied(base, &options, &sets)
}

impl Games for RealGames<'_> {
    fn play(&mut self, points: &[Point], games: u64) -> Result<Vec<Option<Evidence>>> {
        let (base, space, side) = (self.base, self.space, self.side);
        let batches: Vec<(&Point, u64)> =
            points.iter().zip((0..).map(|n| self.next_game + n * games)).collect();
        self.next_game += points.len() as u64 * games;
        self.plan.map(&batches, |plan, &(point, first)| {
            let Ok(trial) = trial(base, space, point) else { return Ok(None) };
            let mut tally = Tally::new(&trial);
            plan.lab.rows(&trial, plan.seed, first..first + games, |row| tally.add(row))?;
            Ok(Some(Evidence::of(&tally.summary(&trial, plan.seed), side)))
        })
    }

    fn confirm(&mut self, point: &Point) -> Result<Option<Evidence>> {
        let Ok(trial) = trial(self.base, self.space, point) else { return Ok(None) };
        self.confirmations += 1;
        let (run, _) = self.plan.confirm(&trial, self.confirmations)?;
        let evidence = Evidence::of(&run, self.side);
        self.confirmed.insert(point.clone(), run);
        Ok(Some(evidence))
    }
}
