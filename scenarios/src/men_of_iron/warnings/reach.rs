//! Armies, Battles and places that the terrain keeps apart.

use vaward_engine::Side;
use vaward_engine::hex::{Direction, Hex, HexNumber, HexSet};
use vaward_engine::men_of_iron::setup::{BattleSetup, Mechanism, PrizeKind};
use vaward_engine::men_of_iron::{BattleId, Kind, Routes, Scenario};

use super::{battle_field, may_fight_for, rule_field};
use crate::Field;

/// Routes give out a little past this cost, so a search goes on from there.
const FAR: u8 = 200;
const REMEDY: &str = "leave a way through the terrain, or add a road across it";

/// Every hex that some units could ever stand in, were no other unit in the way.
#[derive(Default)]
struct Range {
    hexes: HexSet,
    /// The furthest that any of them can shoot.
    fire: u8,
}

pub(super) fn report(scenario: &Scenario, root: &Field) {
    let setup = scenario.setup();
    // A unit that comes on in some other way could be anywhere.
    let Some(ranges) = scenario.battle_ids().map(|id| range(scenario, id)).collect::<Option<Vec<_>>>() else {
        return;
    };
    let battles = || setup.battles.iter().zip(&ranges);
    let army = |side: Side| {
        let own = scenario.battle_ids().zip(&ranges).filter(|&(id, _)| may_fight_for(scenario, id, side));
        own.fold(Range::default(), |all, (_, range)| all.with(range, scenario))
    };
    let armies = Side::BOTH.map(army);
    if !meet(scenario, &armies[0], &armies[1]) {
        let message =
            if shoots_at(scenario, &armies[0], &armies[1]) || shoots_at(scenario, &armies[1], &armies[0]) {
                "the armies can never come to blows, only shoot: the terrain keeps them apart"
            } else {
                "the armies can never meet: the terrain keeps them apart"
            };
        return root.get("map").warn(message, REMEDY);
    }
    for (battle, range) in battles().filter(|(battle, _)| !battle.units.is_empty()) {
        let Some(enemy) = battle.side.map(|side| &armies[side.enemy().index()]) else { continue };
        if !meet(scenario, range, enemy) && !shoots_at(scenario, range, enemy) {
            let message = format!("Battle `{}` can never meet the enemy: the terrain shuts it in", battle.id);
            battle_field(scenario.setup(), battle, root).warn(message, REMEDY);
        }
    }
    for special in &setup.specials {
        let reaches = |range: &Range, hex: HexNumber, within: u8| {
            scenario.grid().hex(hex).is_some_and(|hex| range.hexes.any_within(hex, within))
        };
        let problem = match &special.mechanism {
            Mechanism::Prize(prize) => {
                let within = u8::from(prize.kind == PrizeKind::Baggage);
                let taken = reaches(&armies[prize.side.enemy().index()], prize.hex, within);
                (!taken).then(|| format!("no enemy can ever reach {} in hex {}", prize.name, prize.hex))
            }
            Mechanism::Withdrawal(rule) => {
                let leaves = rule.exits.iter().any(|&exit| reaches(&ranges[rule.battle.index()], exit, 0));
                (!leaves).then(|| "this Battle can never reach any of its exits".to_owned())
            }
            _ => None,
        };
        if let Some(problem) = problem {
            rule_field(setup, special.rules, root).warn(problem, REMEDY);
        }
    }
}

/// `None` if some unit of the Battle has neither a hex nor hexes to enter by.
fn range(scenario: &Scenario, id: BattleId) -> Option<Range> {
    let battle: &BattleSetup = &scenario.setup().battles[id.index()];
    let entries = scenario.mechanisms().find_map(|mechanism| match mechanism {
        Mechanism::Reinforcements(rule) if rule.battle == id => Some(&rule.hexes[..]),
        Mechanism::Ambush(rule) if rule.battle == id => Some(&rule.hexes[..]),
        _ => None,
    });
    let mut range = Range::default();
    for kind in Kind::ALL {
        let mut hexes = HexSet::default();
        // Men-at-arms may mount or dismount.
        let may_be = |own: Kind| own == kind || (own.is_men_at_arms() && kind.is_men_at_arms());
        for (index, unit) in battle.units.iter().enumerate().filter(|(_, unit)| may_be(unit.kind)) {
            let starts = match scenario.additions().start.zone_of(id, index) {
                Some(zone) => &zone.hexes,
                None if unit.hex.is_some() => unit.hex.as_slice(),
                None => entries?,
            };
            let starts = starts.iter().filter_map(|&start| scenario.grid().hex(start));
            for start in starts.filter(|&start| scenario.in_play(start)) {
                spread(scenario, kind, start, &mut hexes);
            }
            let (additions, charts) = (scenario.additions(), scenario.charts());
            let ranges = additions.charts.ranges(charts, scenario.setup().unit_type(additions, id, index));
            range.fire = range.fire.max(ranges.len() as u8);
        }
        range = range.with(&Range { hexes, fire: 0 }, scenario);
    }
    Some(range)
}

/// Adds all the hexes that a unit of this type could walk between and `start`.
fn spread(scenario: &Scenario, kind: Kind, start: Hex, hexes: &mut HexSet) {
    let mut origins = if hexes.contains(start) { Vec::new() } else { vec![start] };
    hexes.insert(start);
    while let Some(origin) = origins.pop().filter(|&origin| scenario.can_stand(kind, origin)) {
        let routes = scenario.routes(kind, origin);
        for &hex in scenario.hexes() {
            if routes.from(hex) != Routes::NONE && !hexes.contains(hex) && scenario.can_stand(kind, hex) {
                hexes.insert(hex);
                origins.extend((routes.from(hex) > FAR).then_some(hex));
            }
        }
    }
}

impl Range {
    fn with(mut self, other: &Range, scenario: &Scenario) -> Range {
        other.list(scenario).for_each(|hex| self.hexes.insert(hex));
        Range { fire: self.fire.max(other.fire), ..self }
    }

    fn list(&self, scenario: &Scenario) -> impl Iterator<Item = Hex> {
        scenario.hexes().iter().copied().filter(|&hex| self.hexes.contains(hex))
    }
}

fn meet(scenario: &Scenario, one: &Range, other: &Range) -> bool {
    let may_attack = |hex: Hex, way: Direction| {
        let next = hex.neighbour(way);
        let mut features =
            scenario.hexside_effects(hex, way).chain(scenario.hexside_effects(next, way.opposite()));
        other.hexes.contains(next) && !features.any(|(_, effects)| effects.no_attack)
    };
    one.list(scenario).any(|hex| Direction::ALL.into_iter().any(|way| may_attack(hex, way)))
}

fn shoots_at(scenario: &Scenario, firers: &Range, targets: &Range) -> bool {
    firers.fire > 0 && firers.list(scenario).any(|hex| targets.hexes.any_within(hex, firers.fire))
}
