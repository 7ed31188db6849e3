//! What is legal, but probably not meant.

mod armies;
mod reach;
mod rules;

use vaward_engine::Side;
use vaward_engine::men_of_iron::setup::{Additions, BattleSetup, Mechanism, UnitSetup};
use vaward_engine::men_of_iron::{BattleId, Kind, Rules, Scenario, Setup};

use crate::Field;

const HIGHEST_ROLL: u32 = 9;

pub(super) fn report(setup: &Setup, additions: &Additions, root: &Field) {
    loss_checks(setup, additions, root);
    if root.is_reviewed()
        && let Ok(scenario) = Scenario::with_additions(setup.clone(), additions.clone())
    {
        armies::report(&scenario, root);
        rules::report(&scenario, root);
        reach::report(&scenario, root);
    }
}

/// Whether a Battle is on a side, or could come to be.
fn may_fight_for(scenario: &Scenario, id: BattleId, side: Side) -> bool {
    scenario.setup().battles[id.index()].side != Some(side.enemy())
        || scenario.additions().conditions.may_join(id, side)
}

/// Where a Battle is written.
fn battle_field<'a>(setup: &Setup, battle: &BattleSetup, root: &Field<'a>) -> Field<'a> {
    let army = battle
        .side
        .map_or_else(|| root.get("neutral"), |side| entry(&root.get("sides"), &setup.sides[side].id));
    entry(&army.get("battles"), &battle.id)
}

/// Where the first of these rules, or the option of that id, is written.
fn rule_field<'a>(setup: &Setup, rules: Rules, root: &Field<'a>) -> Field<'a> {
    let id = setup.rules.get(rules.0.trailing_zeros() as usize).map_or("", String::as_str);
    let mut all = ["rules", "options"].into_iter().flat_map(|key| root.get(key).entries());
    all.find(|entry| entry.0 == id).map_or_else(|| root.clone(), |entry| entry.1)
}

/// As `Field::get`, which would have every other id in the table reported as misspelt.
fn entry<'a>(table: &Field<'a>, id: &str) -> Field<'a> {
    table.entries().into_iter().find(|entry| entry.0 == id).map_or_else(|| table.clone(), |entry| entry.1)
}

fn loss_checks(setup: &Setup, additions: &Additions, root: &Field) {
    for (side, (_, field)) in Side::BOTH.into_iter().zip(root.get("sides").entries()) {
        let army = &setup.sides[side];
        let (points, die) =
            (most_flight_points(setup, additions, side), if army.loss_check_die { HIGHEST_ROLL } else { 0 });
        let level = u32::from(army.flight_level) + u32::from(!setup.charts.switches.loss_on_tie);
        // A side may be meant to fight on until a victory condition beats it.
        let can_lose_otherwise = additions.conditions.victories.iter().any(|victory| victory.side != side);
        if points + die < level && !can_lose_otherwise {
            let with_die = if die > 0 { format!(", and the die adds at most {die}") } else { String::new() };
            field.get("flight_level").warn(
                format!("`{}` can never fail a Loss Check: its whole army is worth {points} Flight Points{with_die}", army.id),
                "lower its Flight Level, or add the units that are missing",
            );
        }
    }
}

pub(super) fn most_flight_points(setup: &Setup, additions: &Additions, side: Side) -> u32 {
    let victory = &setup.charts.victory;
    let unit = |unit: &UnitSetup| {
        let kinds = Kind::ALL
            .into_iter()
            .filter(|kind| *kind == unit.kind || (kind.is_men_at_arms() && unit.kind.is_men_at_arms()));
        kinds.map(|kind| unit.values[kind].flight_points).fold(victory.retired, u8::max)
    };
    let battle = |(id, battle): (BattleId, &BattleSetup)| {
        battle.units.iter().map(unit).chain([setup.leader_points(additions, id)]).map(u32::from).sum::<u32>()
    };
    let battles = (0..=u8::MAX).map(BattleId).zip(&setup.battles).filter(|&(id, battle)| {
        (battle.side != Some(side.enemy()) || additions.conditions.may_join(id, side))
            && battle.counts_flight_points
    });
    let prizes = setup.specials.iter().map(|special| match &special.mechanism {
        Mechanism::Prize(prize) if prize.side == side => u32::from(prize.flight_points),
        _ => 0,
    });
    battles.map(battle).chain(prizes).sum::<u32>() + u32::from(additions.start.flight_points[side])
}
