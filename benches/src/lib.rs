//! What Vaward's benchmarks and bot trials share: Men of Iron games played straight on the engine.

use std::collections::BTreeMap;
use std::ops::Range;

use vaward_bots::BotSpec;
use vaward_bots::men_of_iron::bot;
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::{Game, Scenario};
use vaward_engine::{BySide, Side};

pub const BATTLES: [&str; 8] = [
    "first-st-albans",
    "blore-heath",
    "second-st-albans",
    "towton",
    "barnet",
    "tewkesbury",
    "bosworth",
    "agincourt",
];

/// A bundled battle or a file, with any options after a `+`.
///
/// # Panics
/// If it does not load.
pub fn scenario(name: &str) -> Scenario {
    let mut words = name.split('+').map(String::from);
    let (id, options) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>());
    let compiled =
        vaward_scenarios::men_of_iron::load(&id, &options, &[]).unwrap_or_else(|faults| panic!("{faults}"));
    Scenario::with_additions(compiled.setup, compiled.additions).expect("the loader checks the set-up")
}

#[derive(Clone, Debug, Default)]
pub struct Results {
    pub games: u64,
    pub wins: BySide<u64>,
    pub unfinished: u64,
    pub orders: u64,
    pub activations: u64,
    pub endings: BTreeMap<&'static str, u64>,
}

impl Results {
    /// A win scores 1, a draw a half, and an unfinished game nothing for either side.
    pub fn score(&self, side: Side) -> f64 {
        let draws = self.games - self.wins[side] - self.wins[side.enemy()] - self.unfinished;
        (self.wins[side] as f64 + draws as f64 / 2.0) / self.games as f64
    }
}

/// Plays some games of a seed on this thread.
///
/// # Panics
/// If a bot spec is wrong, or a bot breaks the rules.
pub fn play(scenario: &Scenario, specs: [&str; 2], seed: u64, games: Range<u64>) -> Results {
    let mut bots = specs.map(|spec| {
        spec.parse().and_then(|spec: BotSpec| bot(&spec, scenario)).unwrap_or_else(|error| panic!("{error}"))
    });
    let (mut game, mut results) = (Game::new(scenario), Results::default());
    for number in games {
        let [first, second] = &mut bots;
        let mut players = BySide([first.player(), second.player()]);
        Side::BOTH.into_iter().for_each(|side| players[side].seed(Stream::for_bot(seed, number, side)));
        let [first, second] = players.0;
        let outcome = game.play(Dice::new(seed, number), BySide([first, second]), None);
        assert_eq!(game.fault(), None, "{}, seed {seed}, game {number}", scenario.setup().name);
        results.games += 1;
        outcome.winner.into_iter().for_each(|side| results.wins[side] += 1);
        results.unfinished += u64::from(outcome.ending.is_unfinished());
        results.orders += u64::from(game.tally().orders.0.iter().sum::<u32>());
        results.activations += u64::from(game.tally().activations.0.iter().sum::<u32>());
        *results.endings.entry(outcome.ending.id()).or_default() += 1;
    }
    results
}
