//! Men of Iron: reach, fire, Shock and whole games.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use vaward_benches::{BATTLES, play, scenario};
use vaward_bots::BotSpec;
use vaward_bots::men_of_iron::bot;
use vaward_engine::dice::Dice;
use vaward_engine::men_of_iron::{Assault, Game, Position, Scenario, UnitId};
use vaward_engine::{BySide, Side};

/// A game played until the armies are well mixed.
fn mid_battle(scenario: &Scenario) -> Game<'_> {
    let [mut first, mut second] =
        [(); 2].map(|()| bot(&BotSpec::default(), scenario).expect("the default bot"));
    let mut game = Game::new(scenario);
    game.begin(Dice::new(1, 0), BySide([first.player(), second.player()]), None);
    while Side::BOTH.iter().map(|&side| game.position().flight_points(side)).sum::<u16>() < 10 {
        assert_eq!(game.step(BySide([first.player(), second.player()]), None), None);
    }
    game
}

fn fighters<'a>(position: &'a Position) -> impl Iterator<Item = UnitId> + 'a {
    position.unit_ids().filter(|&id| position.unit(id).can_act() && position.unit(id).side.is_some())
}

/// Times one call of `rule`, averaged over the cases.
fn time<T>(criterion: &mut Criterion, name: &str, cases: &[T], rule: impl Fn(&T) -> i16) {
    let mut cases = cases.iter().cycle();
    criterion.bench_function(name, |bench| {
        bench.iter(|| rule(black_box(cases.next().expect("at least one case"))))
    });
}

fn rules(criterion: &mut Criterion) {
    let scenario = scenario("towton");
    let game = mid_battle(&scenario);
    let (position, charts) = (game.position(), scenario.charts());

    let (horse, foot): (Vec<_>, Vec<_>) =
        fighters(position).partition(|&id| position.unit(id).kind.is_mounted());
    time(criterion, "reach/foot", &foot, |&id| position.reach(id).is_empty().into());
    time(criterion, "reach/horse", &horse, |&id| position.reach(id).is_empty().into());

    let pairs = fighters(position).flat_map(|a| fighters(position).map(move |b| (a, b)));
    let foes: Vec<_> = pairs.filter(|&(a, b)| position.unit(a).side != position.unit(b).side).collect();
    let shots = foes.iter().map(|&(a, b)| (position.unit(a), position.unit(b)));
    let shots: Vec<_> =
        shots.filter(|(firer, target)| position.aimed_shot(firer, target).is_some()).collect();
    time(criterion, "fire", &shots, |(firer, target)| {
        let mut drm = 0;
        position
            .aimed_shot(firer, target)
            .into_iter()
            .for_each(|shot| position.fire_drms(firer, target, shot, &mut drm));
        charts.fire_result(target.kind, target.is_disordered(), 5 + drm) as i16
    });

    let way = |a: UnitId, b: UnitId| position.unit(a).hex.direction_to(position.unit(b).hex);
    let shocks: Vec<_> = foes.iter().filter_map(|&(a, b)| Some((a, way(a, b)?, b))).collect();
    time(criterion, "shock", &shocks, |&(attacker, way, defender)| {
        let (attackers, mut drm) = (&[position.assailant(attacker, way)], 0);
        position.shock_drms(
            &Assault { attackers, defender, defenders: 1, continued: 0, counter_charged: false },
            &mut drm,
        );
        charts.shock_result(false, position.unit(defender).is_disordered(), 5 + drm).defender as i16
    });
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("orders");
    group.sample_size(10);
    for name in BATTLES {
        let scenario = scenario(name);
        let batch =
            || play(&scenario, ["captain"; 2], 1, 0..20_000 / scenario.unit_ids().len() as u64).orders;
        group.throughput(Throughput::Elements(batch()));
        group.bench_function(name, |bench| bench.iter(batch));
    }
    group.finish();
}

criterion_group!(benches, rules, games);
criterion_main!(benches);
