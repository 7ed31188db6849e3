//! What is legal, but probably not meant.

use vaward_engine::Side;
use vaward_engine::men_of_iron::setup::{BattleSetup, Mechanism, UnitSetup};
use vaward_engine::men_of_iron::{Kind, Setup};

use crate::Field;

const HIGHEST_ROLL: u32 = 9;

pub(super) fn report(setup: &Setup, root: &Field) {
    for (side, (_, field)) in Side::BOTH.into_iter().zip(root.get("sides").entries()) {
        let army = &setup.sides[side];
        let (points, die) =
            (most_flight_points(setup, side), if army.loss_check_die { HIGHEST_ROLL } else { 0 });
        let level = u32::from(army.flight_level) + u32::from(!setup.charts.switches.loss_on_tie);
        if points + die < level {
            let with_die = if die > 0 { format!(", and the die adds at most {die}") } else { String::new() };
            field.get("flight_level").warn(
                format!("`{}` can never fail a Loss Check: its whole army is worth {points} Flight Points{with_die}", army.id),
                "lower its Flight Level, or add the units that are missing",
            );
        }
    }
}

fn most_flight_points(setup: &Setup, side: Side) -> u32 {
    let victory = &setup.charts.victory;
    let unit = |unit: &UnitSetup| {
        let kinds = Kind::ALL
            .into_iter()
            .filter(|kind| *kind == unit.kind || (kind.is_men_at_arms() && unit.kind.is_men_at_arms()));
        kinds.map(|kind| unit.values[kind].flight_points).fold(victory.retired, u8::max)
    };
    let battle = |battle: &BattleSetup| {
        let leader = battle.leader.as_ref().map(|leader| match (leader.king, leader.overall) {
            (true, _) => victory.king,
            (_, true) => victory.overall_commander,
            _ => victory.leader,
        });
        battle.units.iter().map(unit).chain(leader).map(u32::from).sum::<u32>()
    };
    let battles = setup
        .battles
        .iter()
        .filter(|battle| battle.side != Some(side.enemy()) && battle.counts_flight_points);
    let prizes = setup.specials.iter().map(|special| match &special.mechanism {
        Mechanism::Prize(prize) if prize.side == side => u32::from(prize.flight_points),
        _ => 0,
    });
    battles.map(battle).chain(prizes).sum()
}
