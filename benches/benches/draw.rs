//! What one `sensitivity` draw of 1st St Albans costs, beside the games that are played with it.
//!
//! Routes are worked out as games need them, so `draw/prepare` alone flatters. The whole cost of a draw is
//! `draw/prepare and play` less `draw/play`, and the aim is no more than 80 games.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use vaward_engine::BySide;
use vaward_runner::{Matchup, Worker};
use vaward_scenarios::Document;

const SEED: u64 = 1;
/// As `sensitivity` plays by default.
const GAMES: u64 = 100;
/// Draws differ in the length of their games, so each measure takes the same ones.
const DRAWS: u64 = 8;

fn prepare(base: &Document, groups: &[String], draw: u64) -> Box<dyn Matchup> {
    let drawn = base.with_settings(&base.assumed().draw(SEED, draw, groups)).expect("a playable draw");
    vaward_runner::compile(&drawn, &BySide::default()).expect("a playable draw")
}

fn play(worker: &mut dyn Worker) {
    for game in 0..GAMES {
        black_box(worker.play(SEED, game).expect("a game"));
    }
}

fn draws(criterion: &mut Criterion) {
    let base = Document::load("first-st-albans", &[], &[]).expect("a bundled battle");
    let groups: Vec<String> = base.groups().into_iter().map(|group| group.name).collect();
    let prepared = || (0..DRAWS).map(|draw| prepare(&base, &groups, draw));
    let mut group = criterion.benchmark_group("draw");
    group.sample_size(10);
    group.bench_function("prepare", |bench| {
        bench.iter(|| prepared().for_each(|matchup| drop(black_box(matchup.worker().expect("a worker")))))
    });
    group.bench_function("prepare and play", |bench| {
        bench.iter(|| prepared().for_each(|matchup| play(&mut *matchup.worker().expect("a worker"))))
    });
    group.bench_function("play", |bench| {
        let matchups: Vec<_> = prepared().collect();
        let mut workers: Vec<_> =
            matchups.iter().map(|matchup| matchup.worker().expect("a worker")).collect();
        workers.iter_mut().for_each(|worker| play(&mut **worker));
        bench.iter(|| workers.iter_mut().for_each(|worker| play(&mut **worker)))
    });
    group.finish();
}

criterion_group!(benches, draws);
criterion_main!(benches);
