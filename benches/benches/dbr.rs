//! Whole games of the DBR amendments on one core. The target is 5,000 a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use vaward_engine::BySide;
use vaward_runner::BotSpec;
use vaward_scenarios::Document;

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dbr");
    group.throughput(Throughput::Elements(1));
    for id in ["dbr-burgundian-wars", "dbr-mirror"] {
        let plain = Document::load(id, &[], &[]).expect("it is bundled");
        let amendments: Vec<String> = plain.options().iter().map(|option| option.id.clone()).collect();
        let amended = plain.vary(&amendments, &[]).expect("the amendments go together");
        for (name, document) in [("plain", plain), ("amended", amended)] {
            let matchup =
                vaward_runner::compile(&document, &BySide::<BotSpec>::default()).expect("it compiles");
            let (mut worker, mut games) = (matchup.worker().expect("its bots are built in"), 0..);
            group.bench_function(format!("{id}/{name}"), |bencher| {
                bencher.iter(|| worker.play(1, games.next().unwrap_or_default()).expect("it plays"));
            });
        }
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
