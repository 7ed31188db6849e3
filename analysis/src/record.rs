//! How one batch of games went for one side.

use serde::{Deserialize, Serialize};
use vaward_engine::Side;
use vaward_runner::{Row, Verdict};

use crate::stats::{Confidence, Rate, ratio, wilson};
use crate::summary::Summary;
use crate::time::Model;

/// The few figures kept for each of many cells, where a whole summary would be too much.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub unfinished: u64,
    /// Wins over all games.
    #[serde(flatten)]
    pub won: Rate,
    /// Wins over the decided games, which is what a target means.
    pub share: Rate,
    /// The same share with the luck taken out, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Rate>,
    /// Mean playing time.
    pub minutes: f64,
}

impl Record {
    pub(crate) fn new([wins, losses, draws, unfinished]: [u64; 4], minutes: f64) -> Record {
        let games = wins + losses + draws + unfinished;
        let (won, share) = (wilson(wins, games), wilson(wins, wins + losses));
        Record { games, wins, losses, draws, unfinished, won, share, adjusted: None, minutes }
    }

    /// A run, as the side with this id saw it.
    pub(crate) fn of_run(run: &Summary, side: &str) -> Record {
        let wins = run.sides.get(side).map_or(0, |side| side.wins);
        let decided: u64 = run.sides.values().map(|side| side.wins).sum();
        let adjusted = run.sides.get(side).and_then(|side| side.adjusted_share);
        Record {
            adjusted,
            ..Record::new([wins, decided - wins, run.draws, run.unfinished], run.means.minutes)
        }
    }

    /// The share of the decided games: adjusted for luck if that was asked for.
    pub fn best_share(&self) -> Rate {
        self.adjusted.unwrap_or(self.share)
    }

    /// These games and others, taken together.
    pub(crate) fn plus(&self, other: &Record) -> Record {
        let weight = ratio(other.games, self.games + other.games);
        let counts = [
            self.wins + other.wins,
            self.losses + other.losses,
            self.draws + other.draws,
            self.unfinished + other.unfinished,
        ];
        let adjusted = self.adjusted.or(other.adjusted).map(|_| {
            let [own, other] = [self, other].map(Record::best_share);
            let games = own.effective_games() + other.effective_games();
            let weight = ratio(other.effective_games(), games);
            Rate::around(own.rate + weight * (other.rate - own.rate), games, Confidence::USUAL)
        });
        Record { adjusted, ..Record::new(counts, self.minutes + weight * (other.minutes - self.minutes)) }
    }

    /// The share of the decided games, with an interval that holds together with those of `records` in all.
    pub(crate) fn share_among(&self, records: usize) -> Rate {
        let games = self.adjusted.map_or(self.decided(), |adjusted| adjusted.effective_games());
        Rate::around(self.best_share().rate, games, Confidence::USUAL.shared_by(records))
    }

    /// The share of the decided games with its interval, or a dash if there were none.
    #[doc(hidden)]
    pub fn share_in_words(&self) -> String {
        if self.decided() == 0 { "-".to_owned() } else { self.best_share().to_string() }
    }

    pub fn decided(&self) -> u64 {
        self.wins + self.losses
    }

    /// `None` if no game was decided.
    pub(crate) fn decided_share(&self) -> Option<f64> {
        (self.decided() > 0).then_some(self.best_share().rate)
    }

    /// Of winning a decided game, kept finite by half a win and half a loss.
    pub(crate) fn log_odds(&self) -> Option<f64> {
        (self.decided() > 0).then(|| ((self.wins as f64 + 0.5) / (self.losses as f64 + 0.5)).ln())
    }

    /// How far the share of decided games is from a target: infinitely far if none was decided.
    pub(crate) fn miss(&self, target: f64) -> f64 {
        self.decided_share().map_or(f64::INFINITY, |share| (share - target).abs())
    }
}

/// The sums behind a [`Record`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// Games by the code of their verdict.
    verdicts: [u64; 4],
    pub orders: u64,
}

impl Counts {
    pub fn add(&mut self, row: &Row) {
        self.add_game(row.verdict, row.orders);
    }

    pub fn add_game(&mut self, verdict: Verdict, orders: u32) {
        self.verdicts[usize::from(verdict.code())] += 1;
        self.orders += u64::from(orders);
    }

    pub fn record(&self, side: Side, model: &Model) -> Record {
        let verdicts = [Verdict::Win(side), Verdict::Win(side.enemy()), Verdict::Draw, Verdict::Unfinished];
        let games = self.verdicts.iter().sum();
        let minutes = model.minutes(ratio(self.orders, games));
        Record::new(verdicts.map(|verdict| self.verdicts[usize::from(verdict.code())]), minutes)
    }
}
