//! The position as the scenario sets it up.

use super::state::Tracks;
use super::{Absence, Arrival, Battle, Position, State, Status, Unit, Weather};
use crate::BySide;
use crate::men_of_iron::conditions::Effect;
use crate::men_of_iron::setup::{StandardSetup, Trigger};
use crate::men_of_iron::{BattleId, Kind, Scenario, Tally, UnitId, UnitSlots};

impl Position<'_> {
    pub(crate) fn opening_state(scenario: &Scenario) -> State {
        let start = &scenario.additions().start;
        let mut units = UnitSlots::new(Unit::SPARE, scenario.unit_ids().map(|id| opening_unit(scenario, id)));
        for &(battle, index) in &start.retired {
            units[scenario.unit_of(battle, index).index()].status = Status::Retired;
        }
        let battles = scenario.battle_ids().map(|id| opening_battle(scenario, &units, id)).collect();
        let (setup, specials) = (scenario.setup(), &scenario.specials);
        let tracks = Tracks {
            activation: 1,
            flight_levels: BySide::from_fn(|side| setup.sides[side].flight_level),
            flight_points: start.flight_points,
            clock: specials.clock.as_ref().map(|clock| start.clock.unwrap_or(clock.start)),
            weather: if specials.fog.is_some() { Weather::Fog } else { Weather::Clear },
            tally: Tally { fired: specials.always, ..Tally::default() },
            ..Tracks::default()
        };
        let holders = vec![None; scenario.contested.len()];
        State { units, battles, caltrops: Vec::new(), netting: Vec::new(), holders, tracks }
    }
}

fn opening_unit(scenario: &Scenario, id: UnitId) -> Unit {
    let (setup, battle) = (scenario.unit_setup(id), scenario.battle_of(id));
    let side = scenario.setup().battles[battle.index()].side;
    let hex = setup.hex.and_then(|number| scenario.grid().hex(number));
    let unruly = scenario.specials.indiscipline.as_ref().is_some_and(|rule| Some(rule.side) == side);
    let unit = Unit {
        hex: hex.or(scenario.hexes().first().copied()).unwrap_or_default(),
        facing: setup.facing,
        kind: setup.kind,
        side,
        battle,
        status: match hex {
            None => Status::Waiting,
            Some(_) if setup.disordered || unruly => Status::Disordered,
            Some(_) => Status::InOrder,
        },
        limbered: setup.kind == Kind::Artillery && (setup.limbered || hex.is_none()),
        pavise: setup.pavise,
        hidden: hex.is_none() && scenario.rules_of(battle).reinforcements.is_none(),
        ..Unit::SPARE
    };
    scenario.unit_as(id, &unit, unit.kind)
}

fn opening_battle(scenario: &Scenario, units: &[Unit], id: BattleId) -> Battle {
    let setup = &scenario.setup().battles[id.index()];
    let count = |test: fn(&Unit) -> bool| {
        scenario.units_of(id).filter(|unit| test(&units[unit.index()])).count() as u16
    };
    let hex = |number: Option<_>| scenario.grid().hex(number?);
    let leader = setup.leader.as_ref().and_then(|leader| hex(leader.hex));
    let standard = if let StandardSetup::Own(number) = setup.standard { hex(number) } else { None };
    let retired = count(|unit| unit.status == Status::Retired);
    let awaits_condition =
        scenario.conditions().rules.iter().any(|rule| rule.battle == id && rule.effect == Effect::Enters);
    Battle {
        side: setup.side,
        leader,
        replaced: false,
        standard,
        fled: false,
        on_map: count(Unit::on_map),
        retired,
        waiting: count(|unit| !unit.on_map() && !unit.hidden),
        pursuing: 0,
        hidden: count(|unit| unit.hidden),
        losses: retired,
        absence: if setup.leader.is_some() && leader.is_none() {
            Absence::Entering
        } else {
            Absence::ForGood
        },
        deaths: 0,
        arrival: match scenario.rules_of(id).reinforcements.as_ref().map(|rule| rule.trigger) {
            _ if awaits_condition => Arrival::Held,
            None | Some(Trigger::Always | Trigger::FreeActivation) => Arrival::Free,
            Some(Trigger::Message | Trigger::Countdown { .. }) => Arrival::Held,
            Some(Trigger::March { .. }) => Arrival::Marching(0),
        },
        standard_due: matches!(setup.standard, StandardSetup::Own(None)),
        entered: count(Unit::on_map) > 0,
        returning: false,
        engaged: false,
        flight_rolled: false,
        flank_attack_spent: false,
        obeyed: 0,
        standard_of: scenario.standard_of(id),
        order: 0,
        points_left_behind: 0,
    }
}
