//! The spread of playing times over a batch.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use statrs::distribution::{ContinuousCDF, StudentsT};
use vaward_engine::BySide;
use vaward_runner::{Layout, Row, column};

use super::{Ending, Model, PlayingTime, PlaytestLog, Slot, Spread};
use crate::stats::{Moments, ratio};

const PER_SIDE: [&str; 4] = [column::ACTIVATIONS, column::ORDERS, column::ROLLS, column::DECISIONS];
/// Times are counted in tenths of a minute, so that memory does not grow with the games.
const TICKS: f64 = 10.0;
const BAR_MINUTES: [f64; 7] = [2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0];
const MAX_BARS: f64 = 40.0;

/// Takes rows one at a time, in any order.
#[derive(Clone, Debug)]
pub(crate) struct TimeTally {
    model: Model,
    sides: [String; 2],
    endings: Vec<(String, Lengths)>,
    per_side: Vec<(&'static str, BySide<usize>, BySide<i64>)>,
}

/// Games by their length in ticks.
#[derive(Clone, Debug, Default)]
struct Lengths {
    games: BTreeMap<u32, u64>,
    activations: u64,
    orders: u64,
}

impl TimeTally {
    pub fn new(layout: &Layout, model: Model) -> TimeTally {
        let counted = |name| Some((name, layout.side_columns(name)?, BySide::default()));
        TimeTally {
            model,
            sides: layout.sides.clone(),
            endings: layout.endings.iter().map(|ending| (ending.id.clone(), Lengths::default())).collect(),
            per_side: PER_SIDE.into_iter().filter_map(counted).collect(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        let minutes = self.model.minutes(row.orders.into());
        let lengths = &mut self.endings[usize::from(row.ending)].1;
        *lengths.games.entry((minutes * TICKS).round() as u32).or_default() += 1;
        lengths.activations += u64::from(row.activations);
        lengths.orders += u64::from(row.orders);
        for (_, places, sums) in &mut self.per_side {
            for (side, &place) in places.iter() {
                sums[side] += row.columns[place];
            }
        }
    }

    /// `slot` is in minutes. A `log` with times in it sets the pace in place of the sources.
    pub fn playing_time(&self, slot: Option<f64>, log: Option<&PlaytestLog>) -> PlayingTime {
        let all = self.all();
        let (activations, orders) = all.means();
        let refit = log.and_then(|log| log.refit(&self.model, activations, orders, all.variation()));
        let (model, pace) = refit.unwrap_or_else(|| (self.model.clone(), 1.0));
        let longest = all.quantile(0.995) * pace;
        let bin_minutes =
            BAR_MINUTES.into_iter().find(|bar| longest < bar * MAX_BARS).unwrap_or(longest / MAX_BARS);
        let ending = |lengths: &Lengths| Ending {
            games: lengths.count(),
            spread: lengths.spread(&model, pace),
            histogram: lengths.histogram(bin_minutes / pace, (longest / bin_minutes) as usize + 1),
        };
        let seen = self.endings.iter().filter(|(_, lengths)| lengths.count() > 0);
        PlayingTime {
            all: all.spread(&model, pace),
            within: (all.count() > 0).then(|| all.within(&model) * pace),
            bin_minutes,
            by_ending: seen.map(|(id, lengths)| (id.clone(), ending(lengths))).collect(),
            sides: self.side_means(all.count()),
            slot: slot.map(|minutes| Slot { minutes, overrun: all.overrun(minutes / pace, &model) }),
            playtests: log.map(|log| log.playtests(&self.sides)),
            model,
        }
    }

    fn all(&self) -> Lengths {
        let mut all = Lengths::default();
        for (_, lengths) in &self.endings {
            lengths.games.iter().for_each(|(&ticks, games)| *all.games.entry(ticks).or_default() += games);
            all.activations += lengths.activations;
            all.orders += lengths.orders;
        }
        all
    }

    fn side_means(&self, games: u64) -> IndexMap<String, IndexMap<String, f64>> {
        let means = |side: usize| {
            let mean = |sums: &BySide<i64>| sums.0[side] as f64 / games.max(1) as f64;
            self.per_side.iter().map(|(name, _, sums)| ((*name).to_owned(), mean(sums))).collect()
        };
        self.sides.iter().enumerate().map(|(side, id)| (id.clone(), means(side))).collect()
    }
}

impl Lengths {
    fn count(&self) -> u64 {
        self.games.values().sum()
    }

    fn minutes(&self) -> impl Iterator<Item = (f64, u64)> {
        self.games.iter().map(|(&ticks, &games)| (f64::from(ticks) / TICKS, games))
    }

    fn means(&self) -> (f64, f64) {
        (ratio(self.activations, self.count()), ratio(self.orders, self.count()))
    }

    /// The standard deviation over the mean.
    fn variation(&self) -> f64 {
        let mut moments = Moments::default();
        self.minutes().for_each(|(minutes, games)| moments.add_many(minutes, games));
        moments.variance().sqrt() / moments.mean().max(1.0 / TICKS)
    }

    fn quantile(&self, share: f64) -> f64 {
        let (wanted, mut seen) = (share * self.count() as f64, 0);
        let reached = self.minutes().find(|&(_, games)| {
            seen += games;
            seen as f64 >= wanted
        });
        reached.map_or(0.0, |(minutes, _)| minutes)
    }

    fn spread(&self, model: &Model, pace: f64) -> Spread {
        let mean = if self.count() > 0 { model.minutes(self.means().1) } else { 0.0 };
        let [median, p90] = [0.5, 0.9].map(|share| self.quantile(share) * pace);
        Spread { mean, median, p90 }
    }

    fn histogram(&self, width: f64, bars: usize) -> Vec<u64> {
        let mut counts = vec![0; bars];
        self.minutes()
            .for_each(|(minutes, games)| counts[((minutes / width) as usize).min(bars - 1)] += games);
        counts
    }

    /// The time that one game in ten overruns.
    fn within(&self, model: &Model) -> f64 {
        let (mut short, mut long) = (1.0 / TICKS, 1e6_f64);
        for _ in 0..16 {
            let middle = (short * long).sqrt();
            *if self.overrun(middle, model) > 0.1 { &mut short } else { &mut long } = middle;
        }
        long
    }

    /// The model may be out by a factor whose logarithm is its error times Student's t.
    fn overrun(&self, slot: f64, model: &Model) -> f64 {
        let doubt = StudentsT::new(0.0, model.error, model.freedom.max(1) as f64).ok();
        let chance = |minutes: f64| match &doubt {
            Some(doubt) if minutes > 0.0 => doubt.cdf((minutes / slot).ln()),
            _ => f64::from(u8::from(minutes > slot)),
        };
        self.minutes().map(|(minutes, games)| chance(minutes) * games as f64).sum::<f64>()
            / self.count().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use vaward_runner::Matchup;
    use vaward_runner::toy::Toy;

    use super::*;

    /// A game of each length in minutes, the long ones ending at nightfall.
    fn tally(minutes: impl IntoIterator<Item = u32>, error: f64) -> TimeTally {
        let model = Model { per_order: 1.0, error, freedom: 3, ..Model::default() };
        let mut tally = TimeTally::new(Toy::new(0.5).layout(), model);
        for minutes in minutes {
            let mut row = Row::default();
            (row.orders, row.ending) = (minutes, u8::from(minutes > 80));
            tally.add(&row);
        }
        tally
    }

    #[test]
    fn quantiles_are_given_for_all_games_and_by_ending() {
        let time = tally(1..=100, 0.0).playing_time(Some(75.0), None);
        assert_eq!(time.all, Spread { mean: 50.5, median: 50.0, p90: 90.0 });
        let long = &time.by_ending["nightfall"];
        assert_eq!((long.games, long.spread.median, long.histogram.iter().sum::<u64>()), (20, 90.0, 20));
        assert_eq!(time.slot.map(|slot| slot.overrun), Some(0.25));
    }

    #[test]
    fn the_models_error_is_in_the_chance_of_overrunning() {
        // One error above the game's length: the tail of Student's t past 1, at 3 degrees of freedom.
        let time = tally([100], 0.3).playing_time(Some(100.0 * 0.3_f64.exp()), None);
        assert!((time.slot.unwrap().overrun - 0.195_501).abs() < 1e-5, "{:?}", time.slot);
    }

    #[test]
    fn nine_in_ten_end_within_the_time_that_one_in_ten_overruns() {
        let tally = tally(40..=100, 0.3);
        let time = tally.playing_time(None, None);
        let overrun = tally.playing_time(time.within, None).slot.unwrap().overrun;
        assert!((0.099..=0.1).contains(&overrun) && time.within > Some(time.all.p90), "{overrun}");
    }

    #[test]
    fn no_games_give_zeros() {
        let time = tally([], 0.3).playing_time(Some(60.0), None);
        assert_eq!((time.all, time.slot.map(|slot| slot.overrun)), (Spread::default(), Some(0.0)));
    }
}
