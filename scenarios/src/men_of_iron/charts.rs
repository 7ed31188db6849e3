//! `[charts]`.

use std::ops::RangeInclusive;

use vaward_engine::men_of_iron::charts::*;
use vaward_engine::men_of_iron::setup::{ChartAdditions, Retreats};
use vaward_engine::men_of_iron::{ByKind, Hexside, Kind, Kinds, Terrain};

use super::own::Own;
use super::{names, results};
use crate::Field;

pub(super) const DRM: RangeInclusive<i8> = -MAX_DRM..=MAX_DRM;
pub(super) const MOVEMENT: RangeInclusive<u8> = 0..=MAX_MOVEMENT;
pub(super) const FLIGHT_POINTS: RangeInclusive<u8> = 0..=99;
pub(super) const RANGE: RangeInclusive<u8> = 0..=MAX_RANGE;
/// A roll to reach or to stay under. The die reads 0 to 9, so 10 is never, or always.
pub(super) const THRESHOLD: RangeInclusive<u8> = 0..=10;
pub(super) const HEX_COST: RangeInclusive<u8> = 1..=MAX_MOVEMENT;

pub(super) fn read(charts: &Field) -> (Charts, Own) {
    let mut own = Own::default();
    let released = released(charts, &mut own);
    own.read_terrain(&charts.get("terrain"), &released);
    own.read_ranges(&charts.get("fire").get("ranges"));
    own.read_matrix(&charts.get("shock").get("matrix"), released.shock.attackers);
    let additions = &mut own.charts;
    let switches = charts.get("switches");
    additions.flat_entry_cost = switches.get("flat_entry_cost").flag_or(false);
    additions.ambush_retires = switches.get("ambush_retires").flag_or(false);
    if let Some(guns) = charts.get("guns").given() {
        additions.guns_stay_once_fired = guns.get("stay_once_fired").flag_or(false);
        let (burst, chance) = (guns.get("burst").flag_or(false), guns.get("burst_chance").int_or(0..=10, 10));
        additions.gun_burst_chance = if burst { chance } else { 0 };
    }
    (released, own)
}

fn released(charts: &Field, own: &mut Own) -> Charts {
    let (units, victory, leaders) = (charts.get("units"), charts.get("victory"), charts.get("leaders"));
    let (movement, pavise, switches) = (charts.get("movement"), charts.get("pavise"), charts.get("switches"));
    let points = |key| victory.get(key).int(FLIGHT_POINTS);
    let counters = ByKind::from_fn(|kind| counter(&units.get(kind.id())));
    own.read_types(&units, &counters);
    Charts {
        units: counters,
        victory: VictoryChart {
            retired: points("retired"),
            king: points("king"),
            overall_commander: points("overall_commander"),
            leader: points("leader"),
            replacement: points("replacement"),
            fled: points("fled"),
        },
        leaders: LeaderChart {
            movement: leaders.get("movement").int(MOVEMENT),
            shock_death_on: leaders.get("shock_death_on").int(THRESHOLD),
            eliminated_death_on: leaders.get("eliminated_death_on").int(THRESHOLD),
            fire_death_on: leaders.get("fire_death_on").int(THRESHOLD),
            replacement_penalty: leaders.get("replacement_penalty").int(0..=9),
        },
        activation: activation(&charts.get("activation")),
        movement: MovementChart {
            road: movement.get("road").int(HEX_COST),
            leave_zone_of_control: movement.get("leave_zone_of_control").int(MOVEMENT),
            pass_through: movement.get("pass_through").int(MOVEMENT),
            caltrops: movement.get("caltrops").int(MOVEMENT),
            along_trench: movement.get("along_trench").int(HEX_COST),
        },
        terrain: terrain(&charts.get("terrain"), &charts.get("hazards")),
        fire: fire(&charts.get("fire")),
        shock: shock(&charts.get("shock"), &mut own.charts),
        pavise: PaviseChart {
            movement_penalty: pavise.get("movement_penalty").int(MOVEMENT),
            fire_at_drm: pavise.get("fire_at_drm").int(DRM),
            shock_at_drm: pavise.get("shock_at_drm").int(DRM),
            fire_by_drm: pavise.get("fire_by_drm").int(DRM),
        },
        rally_range: charts.get("rally").get("range").int(RANGE),
        switches: Switches {
            loss_on_tie: switches.get("loss_on_tie").flag(),
            declining_moves_clock: switches.get("declining_moves_clock").flag(),
            pass_through_missile: switches.get("pass_through_missile").flag(),
            stakes_stop_dismounted: switches.get("stakes_stop_dismounted").flag(),
            disordered_attacker_retreats: switches.get("disordered_attacker_retreats").flag(),
            losses_hold_clock: switches.get("losses_hold_clock").flag(),
        },
    }
}

fn counter(unit: &Field) -> UnitValues {
    let (movement, defence) = (|key| unit.get(key).int(MOVEMENT), |key| unit.get(key).int(DRM));
    UnitValues {
        movement: Faces { in_order: movement("movement"), disordered: movement("disordered_movement") },
        defence: Faces { in_order: defence("defence"), disordered: defence("disordered_defence") },
        flight_points: unit.get("flight_points").int(FLIGHT_POINTS),
    }
}

pub(super) fn seizure_counter(field: &Field) -> Counter {
    let named = [
        ("negation", Counter::Negation),
        ("battle-cry", Counter::BattleCry),
        ("unsteady-troops", Counter::UnsteadyTroops),
        ("into-the-breach", Counter::IntoTheBreach),
    ];
    if field.is_text() { field.choice(&named) } else { Counter::Opportunity(field.int(0..=9)) }
}

fn activation(chart: &Field) -> ActivationChart {
    let cup = chart.get("counters");
    let counters =
        cup.items().iter().map(seizure_counter).collect::<Vec<_>>().try_into().unwrap_or_else(|_| {
            cup.expected("a list of eight counters");
            [Counter::Negation; 8]
        });
    ActivationChart {
        continuation_drm: chart.get("continuation_drm").int(DRM),
        army_distance: chart.get("army_distance").int(RANGE),
        counters,
        into_the_breach_drm: chart.get("into_the_breach_drm").int(DRM),
    }
}

fn terrain(chart: &Field, hazards: &Field) -> TerrainChart {
    TerrainChart {
        hexes: Terrain::ALL.map(|terrain| effects(&chart.get(terrain.id()), HEX_COST)),
        hexsides: Hexside::ALL.map(|feature| effects(&chart.get(feature.id()), MOVEMENT)),
        hazard_disorder_on: hazards.get("disorder_on").int(THRESHOLD),
        marsh_unhorse_on: hazards.get("marsh_unhorse_on").int(THRESHOLD),
        longbow_from_trench_drm: hazards.get("longbow_from_trench_drm").int(DRM),
    }
}

/// `None` is closed.
pub(super) fn cost(field: &Field, costs: RangeInclusive<u8>) -> Option<u8> {
    if !field.is_text() {
        return Some(field.int(costs));
    }
    let text = field.text();
    if text.trim().eq_ignore_ascii_case("closed") {
        return field.choice(&[("closed", None)]);
    }
    let help = format!("write a whole number from {} to {}, or `closed`", costs.start(), costs.end());
    field.fault(format!("`{}` cannot be `{text}`", field.path()), help);
    // Taken as closed, it would make a false fault of every unit that stands there.
    Some(*costs.start())
}

fn effects(line: &Field, costs: RangeInclusive<u8>) -> TerrainEffects {
    TerrainEffects {
        foot: cost(&line.get("foot"), costs.clone()),
        mounted: cost(&line.get("mounted"), costs),
        shock: line.get("shock").int_or(DRM, 0),
        fire: line.get("fire").int_or(DRM, 0),
        blocks_sight: line.get("blocks_sight").flag_or(false),
        no_charge: line.get("no_charge").flag_or(false),
        no_attack: line.get("no_attack").flag_or(false),
    }
}

fn fire(chart: &Field) -> FireChart {
    let ranges = chart.get("ranges");
    let drms = |kind: Kind| ranges.get(kind.id()).items().iter().map(|drm| drm.int(DRM)).collect();
    FireChart {
        ranges: ByKind::from_fn(|kind| if kind.is_missile() { drms(kind) } else { Vec::new() }),
        disordered_drm: chart.get("disordered_drm").int(DRM),
        longbow_at_horse_drm: chart.get("longbow_at_horse_drm").int(DRM),
        bows_at_armour_drm: chart.get("bows_at_armour_drm").int(DRM),
        overhead_drm: chart.get("overhead_drm").int(DRM),
        at_foot: results::fire(&chart.get("at_foot")),
        at_horse: results::fire(&chart.get("at_horse")),
    }
}

fn shock(chart: &Field, additions: &mut ChartAdditions) -> ShockChart {
    let (list, matrix) = (chart.get("attackers"), chart.get("matrix"));
    let attackers = names::kinds(&list, additions).unwrap_or_else(|| {
        list.expected("a list of unit types");
        Kinds::NONE
    });
    let row = |attacker: Kind| match matrix.get(attacker.abbreviation()) {
        row if row.given().is_none() && !attackers.contains(attacker) => ByKind::default(),
        row => ByKind::from_fn(|defender| row.get(defender.abbreviation()).int(DRM)),
    };
    let drm = |key| chart.get(key).int(DRM);
    let mut retreats = Vec::new();
    let mut table = |key| {
        let (results, with_retreats) = results::shock(&chart.get(key));
        retreats.push(with_retreats);
        results
    };
    let shock = ShockChart {
        attackers,
        matrix: ByKind::from_fn(row),
        disordered_attacker_drm: drm("disordered_attacker_drm"),
        flank_drm: drm("flank_drm"),
        rear_drm: drm("rear_drm"),
        two_aspects_drm: drm("two_aspects_drm"),
        retired_defender_drm: drm("retired_defender_drm"),
        continued_attack_drm: drm("continued_attack_drm"),
        counter_charge_drm: drm("counter_charge_drm"),
        balk_on: chart.get("balk_on").int(THRESHOLD),
        counter_charge_on: chart.get("counter_charge_on").int(THRESHOLD),
        counter_shock_on: chart.get("counter_shock_on").int(THRESHOLD),
        shock: table("results"),
        charge: table("charge_results"),
    };
    let none = Column::from_fn(|_| Retreats::default());
    if retreats.iter().any(|table| table.in_order != none || table.disordered != none) {
        additions.retreats = retreats.try_into().ok();
    }
    shock
}
