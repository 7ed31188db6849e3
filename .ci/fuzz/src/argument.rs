//! The command line's small grammars: settings and their paths, variants, ranges, targets, bots, shards,
//! precisions, filters and lengths of time. One text goes to them all.

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::stats::Precision;
use vaward_analysis::sweep::Vary;
use vaward_analysis::time::parse_slot;
use vaward_analysis::{Amount, Case, Filter, Lab, Plan, Target, Trial};
use vaward_engine::BySide;
use vaward_runner::{BotSpec, Runner, Shard};

use super::{explained, ford};

const SEEDS: &str = "captain:style=bold,forbid=charge
    red=marshal:effort=4
    sides.red.flight_level=8..16:2
    sides.*.flight_level=8,12
    red=55%
    2/4
    0.5
    2h 30m
    2:30:00
    activations<10
    winner=red
    low-sun+sides.red.flight_level=12
    low-sun,stout-hearts
    sides.*.battles.*.units.longbow.pavise=true
    sides.red.values.longbow={ flight_points = 1, defence = 1 }
    options.low-sun.modifiers.1.drm=-3
    rules.clock={ mechanism = \"clock\", timed = \"red\", start = 8 }
    map.hexes.bog=08xx-09xx, XX01 except 0801:0903
    map.roads.lane=0701>0910>1301
    victory.dusk={ side = \"red\", when = { any = [{ activations = 9 }, { holds = \"0505\", side = \"red\" }] } }
    exec:python3 'my bot.py' --depth 2
    charts=men-of-iron";

pub fn seeds() -> Vec<Vec<u8>> {
    SEEDS.lines().map(|line| line.trim().into()).collect()
}

pub fn feed(input: &[u8]) -> bool {
    thread_local! {
        static BASE: Trial = Trial::new(&Case::of("ford"), ford()).expect("the ford");
        static LAB: Lab = Lab::new(Runner::new(Some(1)).expect("a thread"));
    }
    let Ok(text) = str::from_utf8(input) else { return false };
    let parsed = [
        text.parse::<Vary>().is_ok(),
        text.parse::<Target>().is_ok(),
        text.parse::<Shard>().is_ok(),
        text.parse::<Precision>().is_ok(),
        parse_slot(text).is_ok(),
    ];
    // It could name a file outside the scratch folder.
    if text.contains(['/', '\\']) {
        return parsed.contains(&true);
    }
    BASE.with(|base| {
        let document = base.document().expect("the ford's file");
        // Compiling starts no `exec:` bot, and these bots play no game.
        let seated = explained(BotSpec::seat(&[text], BySide(["red", "white"])));
        let compared = |design| {
            LAB.with(|lab| {
                explained(compare(&Plan::new(lab, 1, Amount::Games(1)), base, &design, 0.01)).is_some()
            })
        };
        let used = [
            seated.is_some_and(|bots| explained(vaward_runner::compile(document, &bots)).is_some()),
            explained(Filter::new(&[text], base.layout())).is_some(),
            compared(Design::Variants(vec![text.to_owned()])),
            text.matches(',').count() == 1 && compared(Design::Factorial(text.to_owned())),
        ];
        parsed.contains(&true) || used.contains(&true)
    })
}
