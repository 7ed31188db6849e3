//! Whole games of A Coat of Steel on one core. The target is 5,000 a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use vaward_engine::BySide;
use vaward_runner::BotSpec;
use vaward_scenarios::Document;

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("coat-of-steel");
    group.throughput(Throughput::Elements(1));
    for id in ["mortimers-cross", "coat-of-steel-mirror"] {
        let document = Document::load(id, &[], &[]).expect("it is bundled");
        for bot in ["captain", "random"] {
            let matchup = vaward_runner::compile(&document, &BySide::from_fn(|_| BotSpec::named(bot)));
            let matchup = matchup.expect("it compiles");
            let (mut worker, mut game) = (matchup.worker().expect("its bots are built in"), 0);
            group.bench_function(format!("{id}/{bot}"), |bencher| {
                bencher.iter(|| {
                    game += 1;
                    worker.play(1, game).expect("it plays")
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
