//! Special rules and modifiers that can never take effect.

use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::own::UnitType;
use vaward_engine::men_of_iron::setup::{Mechanism, ModifiedRoll, Modifier, Watch};
use vaward_engine::men_of_iron::{BattleId, Hexside, Hexsides, Kind, Kinds, Scenario, Terrain};

use super::{HIGHEST_ROLL, may_fight_for, most_flight_points, rule_field};
use crate::Field;

pub(super) fn report(scenario: &Scenario, root: &Field) {
    let setup = scenario.setup();
    for modifier in &setup.modifiers {
        if let Some(reason) = why_never_applied(scenario, modifier) {
            let message = format!("the modifier `{}` can never apply: {reason}", modifier.name);
            rule_field(setup, modifier.rules, root).warn(message, "correct its `when`, or remove it");
        }
    }
    for special in &setup.specials {
        if let Some(reason) = why_never_used(scenario, &special.mechanism) {
            let rule = rule_field(setup, special.rules, root);
            let message = format!("the rule `{}` can never take effect: {reason}", rule.key());
            rule.warn(message, "correct it, or remove it");
        }
    }
}

/// The types that units of this side and Battle are or may become, of those in `kinds`.
fn fielded(scenario: &Scenario, side: Option<Side>, battle: Option<BattleId>, kinds: Kinds) -> Vec<UnitType> {
    let fits = |&id: &BattleId| {
        battle.is_none_or(|own| own == id) && side.is_none_or(|side| may_fight_for(scenario, id, side))
    };
    let (setup, additions) = (scenario.setup(), scenario.additions());
    let mut types = Vec::new();
    for id in scenario.battle_ids().filter(fits) {
        for unit_type in (0..scenario.units_of(id).len()).map(|index| setup.unit_type(additions, id, index)) {
            let may_become = |kind: &Kind| {
                *kind != unit_type.kind && kind.is_men_at_arms() && unit_type.kind.is_men_at_arms()
            };
            types.extend(Kind::ALL.into_iter().filter(may_become).map(UnitType::from).chain([unit_type]));
        }
    }
    types.retain(|&unit_type| kinds.covers(unit_type));
    types
}

fn has_hexside(scenario: &Scenario, features: Hexsides) -> bool {
    let (setup, own) = (scenario.setup(), &scenario.additions().ground.hexsides);
    let netting = setup.specials.iter().any(|special| matches!(special.mechanism, Mechanism::Netting(_)));
    (netting && features.contains(Hexside::Netting))
        || setup.map.hexsides.iter().any(|it| features.contains(it.2))
        || own.iter().flatten().any(|&own| features.meets(Hexsides::of_own(own)))
}

fn why_never_applied(scenario: &Scenario, Modifier { roll, when, .. }: &Modifier) -> Option<&'static str> {
    let setup = scenario.setup();
    if *roll == ModifiedRoll::Continuity {
        return None;
    }
    let rollers = fielded(scenario, when.side, when.battle, when.kinds.unwrap_or(Kinds::ALL));
    let target_kinds = when.target_kinds.unwrap_or(Kinds::ALL);
    let targets = fielded(scenario, when.side.map(Side::enemy), when.target_battle, target_kinds);
    let furthest = rollers
        .iter()
        .map(|&it| scenario.additions().charts.ranges(&setup.charts, it).len())
        .max()
        .unwrap_or(0);
    let wind = setup.specials.iter().any(|special| matches!(special.mechanism, Mechanism::Wind(_)));
    let out_of_play = |hexes: &Vec<HexNumber>| hexes.iter().all(|hex| setup.map.out_of_play.contains(hex));
    let is_fire = *roll == ModifiedRoll::Fire;
    if rollers.is_empty() {
        Some("there is no unit of that side, Battle and type")
    } else if targets.is_empty() {
        Some("there is no such unit to be its target")
    } else if is_fire && furthest == 0 {
        Some("none of its units can fire")
    } else if is_fire
        && !wind
        && when.range.is_some_and(|(least, most)| usize::from(least) > furthest || most == 0)
    {
        Some("none of its units fires at that range")
    } else if [&when.from, &when.target_in].into_iter().flatten().any(out_of_play) {
        Some("none of its hexes is in play")
    } else if [when.across, when.target_beside].into_iter().flatten().any(|it| !has_hexside(scenario, it)) {
        Some("the map has no such hexside")
    } else {
        None
    }
}

fn why_never_used(scenario: &Scenario, mechanism: &Mechanism) -> Option<&'static str> {
    const NO_UNIT: &str = "there is no unit of its `types`";
    const NO_ROLL: &str = "the die reads 0 to 9, and never reaches its number";
    let setup = scenario.setup();
    let lacks = |side, battle, kinds| fielded(scenario, side, battle, kinds).is_empty().then_some(NO_UNIT);
    let beyond = |roll: u8| (u32::from(roll) > HIGHEST_ROLL).then_some(NO_ROLL);
    let has_fog = || setup.specials.iter().any(|special| matches!(special.mechanism, Mechanism::Fog(_)));
    match *mechanism {
        Mechanism::Turncoat(rule) => lacks(None, Some(rule.battle), rule.kinds),
        Mechanism::Wind(rule) => lacks(None, None, rule.kinds),
        Mechanism::NoRally(rule) => lacks(Some(rule.side), None, rule.kinds),
        Mechanism::Crush(rule) => lacks(Some(rule.side), None, rule.kinds),
        Mechanism::Misfire(rule) => lacks(Some(rule.side), None, rule.kinds).or(beyond(rule.fails_on)),
        Mechanism::FogLifting(rule) => beyond(rule.starts_on.max(rule.lifts_on)),
        Mechanism::Treachery(_) => (!has_fog()).then_some("it needs fog, and there is none"),
        Mechanism::Withdrawal(ref rule) => {
            let enemy = setup.battles[rule.battle.index()].side?.enemy();
            (u32::from(rule.enemy_flight_points) > most_flight_points(setup, scenario.additions(), enemy))
                .then_some("the enemy's whole army is worth fewer Flight Points than it waits for")
        }
        Mechanism::Watch(Watch::Terrain(terrain)) => {
            let there = terrain == Terrain::Clear || setup.map.hexes.iter().any(|hex| hex.1 == terrain);
            (!there).then_some("the map has no such terrain")
        }
        Mechanism::Watch(Watch::Hexside(feature)) => {
            (!has_hexside(scenario, Hexsides::of(feature))).then_some("the map has no such hexside")
        }
        Mechanism::Watch(Watch::Pavise) => {
            let carried = setup.battles.iter().flat_map(|battle| &battle.units).any(|unit| unit.pavise);
            (!carried).then_some("no unit has a pavise")
        }
        _ => None,
    }
}
