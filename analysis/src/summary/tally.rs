//! From rows to a summary, in memory that does not grow with the games.

use std::time::Instant;

use indexmap::IndexMap;
use vaward_runner::{Row, Totals};

use super::{Means, SideResult, Summary, Timing};
use crate::names::Names;
use crate::quality::QualityTally;
use crate::sample::Picker;
use crate::stats::{LuckTally, ratio, wilson};
use crate::time::{Model, PlayingTime, PlaytestLog, TimeTally};
use crate::{FORMAT, Table, Trial, warning};

/// The running sums of one trial's games.
#[derive(Clone, Debug)]
pub struct Tally {
    totals: Totals,
    time: TimeTally,
    quality: QualityTally,
    picker: Picker,
    luck: Option<LuckTally>,
    /// Every game, if they are to be kept.
    rows: Option<Vec<Row>>,
    began: Instant,
}

impl Tally {
    pub fn new(trial: &Trial) -> Tally {
        let layout = trial.layout();
        let (time, quality) = (TimeTally::new(layout, Model::of(trial)), QualityTally::new(layout));
        Tally {
            totals: Totals::new(layout),
            time,
            quality,
            picker: Picker::new(layout),
            luck: trial.adjusts_luck.then(LuckTally::default),
            rows: None,
            began: Instant::now(),
        }
    }

    /// Keeps every game that is added from now on.
    #[doc(hidden)]
    pub fn keep_games(&mut self) {
        self.rows.get_or_insert_default();
    }

    /// The games that were kept.
    #[doc(hidden)]
    pub fn take_games(&mut self, trial: &Trial) -> Option<Table> {
        Some(Table::of_games(self.rows.take()?, trial.layout()))
    }

    pub fn add(&mut self, row: &Row) {
        self.totals.add(row);
        self.time.add(row);
        self.quality.add(row);
        self.picker.add(row);
        self.luck.iter_mut().for_each(|luck| luck.add(row));
        if let Some(rows) = &mut self.rows {
            rows.push(*row);
        }
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub(crate) fn adjusts_luck(&self) -> bool {
        self.luck.is_some()
    }

    /// The wider of the two sides' intervals, which is what a precision applies to.
    pub(crate) fn error(&self) -> f64 {
        let plain = || self.totals.wins.map(|wins| wilson(wins, self.totals.games));
        let [first, second] = self.luck.as_ref().map_or_else(plain, |luck| luck.rates().won);
        first.error().max(second.error())
    }

    pub(crate) fn picker(&self) -> &Picker {
        &self.picker
    }

    /// `slot` is in minutes. A `log` with times in it sets the pace in place of the sources.
    pub fn playing_time(&self, slot: Option<f64>, log: Option<&PlaytestLog>) -> PlayingTime {
        self.time.playing_time(slot, log)
    }

    pub fn summary(&self, trial: &Trial, seed: u64) -> Summary {
        self.summary_with(trial, seed, self.playing_time(None, None))
    }

    /// The summary, with its minutes taken from `time`.
    pub fn summary_with(&self, trial: &Trial, seed: u64, time: PlayingTime) -> Summary {
        let (layout, totals, about) = (trial.layout(), &self.totals, &trial.about);
        let mean = |sum| ratio(sum, totals.games);
        let adjusted = self.luck.as_ref().map(LuckTally::rates);
        let side = |side: usize| SideResult {
            name: layout.side_names[side].clone(),
            wins: totals.wins[side],
            won: wilson(totals.wins[side], totals.games),
            adjusted: adjusted.map(|rates| rates.won[side]),
            adjusted_share: adjusted.map(|rates| rates.share[side]),
            flight_points: mean(totals.flight_points[side]),
            flight_level: layout.flight_levels.map(|levels| levels[side]),
        };
        Summary {
            format: FORMAT,
            scenario: about.id.clone(),
            title: about.title.clone(),
            system: layout.system.clone(),
            options: about.options.clone(),
            sets: trial.case().sets.clone(),
            seed: seed.to_string(),
            games: totals.games,
            shard: None,
            interrupted: false,
            bots: named(&layout.sides, layout.bots.iter().cloned()),
            ignored: layout.ignored.clone(),
            sides: named(&layout.sides, [0, 1].map(side)),
            draws: totals.draws,
            unfinished: totals.unfinished,
            dice_share: adjusted.and_then(|rates| rates.dice_share),
            endings: named(layout.endings.iter().map(|ending| &ending.id), totals.endings.iter().copied()),
            fired: named(&layout.rules, totals.fired.iter().copied().map(mean)),
            means: Means {
                activations: mean(totals.activations),
                orders: mean(totals.orders),
                rolls: mean(totals.rolls),
                minutes: time.all.mean,
            },
            time,
            quality: self.quality.quality(),
            standings: about.standings.clone(),
            names: trial.document().map(|document| Names::in_play(document, layout)).unwrap_or_default(),
            setup_warnings: trial.document().map(warning::of_scenario).unwrap_or_default(),
            signature: totals.signature.to_string(),
            timing: Timing { seconds: self.began.elapsed().as_secs_f64() },
        }
    }
}

fn named<'a, T>(
    names: impl IntoIterator<Item = &'a String>,
    values: impl IntoIterator<Item = T>,
) -> IndexMap<String, T> {
    names.into_iter().cloned().zip(values).collect()
}
