//! Trains `general` by self-play, for strength and sound play alone.
//!
//! `cargo run --release -p vaward-benches --example train` writes `bots/data/general.txt` afresh, the same on
//! every machine. `train ROUNDS FILE` makes a shorter trial, and `train waiting FILE` repeats only the second stage.

mod battles;
mod learn;
mod luck;
mod model;

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use vaward_bots::BotSpec;
use vaward_bots::men_of_iron::bot;
use vaward_bots::men_of_iron::general::General;
use vaward_bots::men_of_iron::general::evaluation::{Head, LOGIT, Networks, Trace};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::{Game, Player, Scenario};
use vaward_engine::{BySide, Side};

use learn::{Gradient, Lesson, WAITING_HANDICAP, learn};
use luck::{Fit, Luck, REGRESSORS};
use model::{Optimiser, Weights};

const SEED: u64 = 1415;
const ROUNDS: u64 = 14_000;
/// The second stage has this many times fewer.
const WAITING_SHARE: u64 = 7;
/// How many scenarios there are to draw from.
const POOL: u64 = 900;
/// Each round plays this many scenarios, each for about this many units' worth of games.
const SCENARIOS: u64 = 24;
const UNITS: usize = 130;
/// The win chance is learned alone for these first rounds, as the choices are judged by it.
const WARM_UP: u64 = 60;
const RATE: f32 = 0.015;
/// How often a copy of the networks is kept, to be played against later.
const SNAPSHOT: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Everything but waiting.
    Fighting,
    /// Waiting alone, since what it is worth depends on how well both sides fight.
    Waiting,
}

impl Stage {
    /// The learning rate of a network at first, if it learns in this round.
    fn rate(self, head: Head, round: u64) -> Option<f32> {
        match (self, head) {
            (Stage::Fighting, Head::Win) => Some(RATE / 4.0),
            _ if round < WARM_UP || (self == Stage::Waiting) != (head == Head::Waiting) => None,
            (Stage::Fighting, _) => Some(RATE),
            (Stage::Waiting, _) => Some(RATE / 4.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Itself,
    PastSelf,
    Captain,
    Turtle,
}

/// What one scenario's games of a round came to.
struct Batch {
    scenario: usize,
    opponent: Opponent,
    gradient: Gradient,
    games: u32,
    score: f32,
    unfinished: u32,
    activations: u32,
}

struct Trainer<'a> {
    stage: Stage,
    scenarios: &'a [Scenario],
    /// For each scenario, the mean variance of the result as its games go on. A foregone one teaches little.
    suspense: Vec<f32>,
    weights: Vec<Weights>,
    networks: Arc<Networks>,
    snapshots: Vec<Arc<Networks>>,
    /// For each kind of opponent.
    offsets: [f32; 4],
    coefficients: [f32; REGRESSORS],
    noise: Vec<i32>,
}

fn quantised(weights: &[Weights]) -> Networks {
    Networks(weights.iter().map(Weights::quantised).collect())
}

impl Trainer<'_> {
    fn learner<'s>(&self, scenario: &'s Scenario, networks: &Arc<Networks>) -> General<'s> {
        let mut general = General::new(&BotSpec::named("general"), scenario, Arc::clone(networks))
            .expect("it has no settings");
        let only = (self.stage == Stage::Waiting).then_some(Head::Waiting);
        *general.trace() = Some(Box::new(Trace { noise: self.noise.clone(), only, ..Trace::default() }));
        general
    }

    fn play(&self, round: u64, place: u64, progress: f32) -> Batch {
        let number = round * SCENARIOS + place;
        let mut rng = Stream::new(SEED, number, 20);
        let chosen = loop {
            let n = rng.below(self.scenarios.len() as u32) as usize;
            if (rng.below(1000) as f32) < 1000.0 * (0.1 + 5.0 * self.suspense[n]) {
                break n;
            }
        };
        let scenario = &self.scenarios[chosen];
        let opponent = match rng.below(40) {
            _ if self.stage == Stage::Waiting => Opponent::Itself,
            0 => Opponent::Turtle,
            1..18 => Opponent::Captain,
            18..21 => Opponent::PastSelf,
            _ => Opponent::Itself,
        };
        let past = &self.snapshots[rng.below(self.snapshots.len() as u32) as usize];
        let networks = if opponent == Opponent::PastSelf { past } else { &self.networks };
        let (mut learner, mut other) =
            (self.learner(scenario, &self.networks), self.learner(scenario, networks));
        let name = match opponent {
            Opponent::Captain if rng.below(8) == 0 => "headhunter",
            Opponent::Captain => "captain",
            Opponent::Turtle => "turtle",
            _ => "random",
        };
        let mut rival = bot(&BotSpec::named(name), scenario).expect("it is built in");
        let mut batch = Batch {
            scenario: chosen,
            opponent,
            gradient: Gradient::zero(),
            games: 0,
            score: 0.0,
            unfinished: 0,
            activations: 0,
        };
        let levels: u16 = scenario.setup().sides.0.iter().map(|side| side.flight_level.min(80)).sum();
        let (mut game, first) = (Game::new(scenario), rng.below(2) as usize);
        for n in 0..(UNITS / scenario.unit_ids().len()).clamp(1, 8) {
            let (side, number) = (Side::BOTH[(first + n) % 2], number * 8 + n as u64);
            let enemy: &mut dyn Player = if matches!(opponent, Opponent::Captain | Opponent::Turtle) {
                rival.player()
            } else {
                &mut other
            };
            let mut players = BySide([&mut learner as &mut dyn Player, enemy]);
            players.0.rotate_left(side.index());
            Side::BOTH.into_iter().for_each(|side| players[side].seed(Stream::for_bot(SEED, number, side)));
            let mut luck = Luck::default();
            let outcome = game.play(Dice::new(SEED, number), players, Some(&mut luck));
            assert_eq!(game.fault(), None, "{}, game {number}", scenario.setup().name);
            let result = |side| match outcome.winner {
                Some(winner) => f32::from(winner == side),
                None => 0.5 * f32::from(!outcome.ending.is_unfinished()),
            };
            for (general, side, learns) in
                [(&mut learner, side, true), (&mut other, side.enemy(), opponent == Opponent::Itself)]
            {
                let trace = general.trace().as_mut().expect("it was given one");
                if learns {
                    let (offset, size) = (self.offsets[opponent as usize], (f32::from(levels) / 40.0).sqrt());
                    learn(
                        &self.weights,
                        &Lesson {
                            trace,
                            side,
                            luck: &luck.0,
                            coefficients: &self.coefficients,
                            result: result(side),
                            offset,
                            size,
                            choices: round >= WARM_UP,
                            progress,
                        },
                        &mut batch.gradient,
                    );
                }
                trace.decisions.clear();
                trace.alternatives.clear();
                trace.estimates.clear();
            }
            batch.games += 1;
            batch.score += result(side);
            batch.unfinished += u32::from(outcome.ending.is_unfinished());
            batch.activations += game.tally().activations.0.iter().sum::<u32>();
        }
        batch
    }
}

fn report(round: u64, batches: &[Batch], began: Instant) {
    let sum = |of: &dyn Fn(&Batch) -> f32| batches.iter().map(of).sum::<f32>();
    let captain = |batch: &Batch| f32::from(batch.opponent == Opponent::Captain);
    let against_captain = sum(&|it| captain(it) * it.games as f32);
    let score = (against_captain > 0.0).then(|| {
        format!("{:.1}% against captain, ", 100.0 * sum(&|it| captain(it) * it.score) / against_captain)
    });
    let games = sum(&|it| it.games as f32);
    println!(
        "round {round:5} at {:4} s: {games} games, {}{:.2}% unfinished, {:.0} activations, entropy {:.2}, Brier score {:.3}, {:.0}% luck",
        began.elapsed().as_secs(),
        score.unwrap_or_default(),
        100.0 * sum(&|it| it.unfinished as f32) / games,
        sum(&|it| it.activations as f32) / games,
        sum(&|it| it.gradient.entropy.0) / sum(&|it| it.gradient.entropy.1).max(1.0),
        sum(&|it| it.gradient.error.0) / sum(&|it| it.gradient.error.1),
        100.0 - 100.0 * sum(&|it| it.gradient.variance.1) / sum(&|it| it.gradient.variance.0),
    );
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let first = arguments.next();
    let file =
        arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../bots/data/general.txt").into());
    let rounds = first.as_deref().filter(|&word| word != "waiting");
    let rounds = rounds.map_or(ROUNDS, |word| word.parse().expect("usage: train [ROUNDS | waiting] [FILE]"));
    let (scenarios, mut rng) = (battles::all(SEED, rounds.min(POOL)), Stream::new(SEED, 0, 21));
    let initial: Vec<Weights> =
        Head::ALL.iter().map(|head| Weights::initial(&head.shape(), &mut rng)).collect();
    let fighting = if first.as_deref() == Some("waiting") {
        Networks::bundled()
    } else {
        let (mut weights, mut never_waits) = (initial.clone(), Weights::ZERO);
        never_waits.terms[0] = -100.0;
        weights[Head::Waiting as usize] = never_waits;
        Arc::new(train(Stage::Fighting, &scenarios, weights, rounds, &file))
    };
    let mut weights: Vec<Weights> = fighting.0.iter().map(Weights::of).collect();
    weights[Head::Waiting as usize].clone_from(&initial[Head::Waiting as usize]);
    let mut networks = train(Stage::Waiting, &scenarios, weights, rounds / WAITING_SHARE, &file);
    networks.0[Head::Waiting as usize].terms[0] += (WAITING_HANDICAP * LOGIT as f32 / 100.0).round() as i16;
    std::fs::write(&file, networks.to_text()).expect("the weights can be written");
}

/// Saves the networks to `file` as it goes, and gives the last that it saved.
fn train(stage: Stage, scenarios: &[Scenario], weights: Vec<Weights>, rounds: u64, file: &str) -> Networks {
    let began = Instant::now();
    let networks = Arc::new(quantised(&weights));
    let gumbel = |n: u16| (-libm::logf(-libm::logf((f32::from(n) + 0.5) / 4096.0)) * LOGIT as f32) as i32;
    let (mut optimisers, mut mean) = (Head::ALL.map(|head| Optimiser::new(head.shape())), weights.clone());
    let mut trainer = Trainer {
        stage,
        scenarios,
        suspense: vec![0.15; scenarios.len()],
        weights,
        snapshots: vec![Arc::clone(&networks)],
        networks,
        offsets: [0.0; _],
        coefficients: [0.0; _],
        noise: (0..4096).map(gumbel).collect(),
    };
    let (mut history, mut fit) = (Vec::new(), Fit::default());
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let mut batches: Vec<Batch> = (0..SCENARIOS as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|place| trainer.play(round, place as u64, progress))
            .collect();
        let mut gradient = Gradient::zero().networks;
        for batch in &mut batches {
            for (sum, part) in gradient.iter_mut().zip(std::mem::take(&mut batch.gradient.networks)) {
                sum.values_mut().zip(part.values()).for_each(|(sum, part)| *sum += part);
            }
            let (suspense, lessons) = (
                &mut trainer.suspense[batch.scenario],
                batch.games << u32::from(batch.opponent == Opponent::Itself),
            );
            *suspense += 0.2 * (batch.gradient.suspense / lessons as f32 - *suspense);
            fit.update(&batch.gradient.fit, &mut trainer.coefficients);
            if batch.opponent != Opponent::Itself {
                trainer.offsets[batch.opponent as usize] +=
                    0.3 * batch.gradient.offset / batch.gradient.error.1.max(1.0);
            }
        }
        for (n, head) in Head::ALL.into_iter().enumerate() {
            let Some(rate) = stage.rate(head, round) else { continue };
            optimisers[n].step(&mut trainer.weights[n], &gradient[n], rate * (1.02 - progress));
            // The mean of recent weights is steadier, and stronger, than the last.
            mean[n]
                .values_mut()
                .zip(trainer.weights[n].values())
                .for_each(|(mean, now)| *mean += (now - *mean) / 300.0);
        }
        trainer.networks = Arc::new(quantised(&trainer.weights));
        history.append(&mut batches);
        if (round + 1) % SNAPSHOT == 0 || round + 1 == rounds {
            trainer.snapshots.push(Arc::clone(&trainer.networks));
            report(round + 1, &std::mem::take(&mut history), began);
            std::fs::write(file, quantised(&mean).to_text()).expect("the weights can be written");
        }
    }
    quantised(&mean)
}
