use super::{Inspection, Subject};
use crate::men_of_iron::Kind;
use crate::men_of_iron::charts::{MAX_MOVEMENT, MAX_RANGE, UnitValues};

/// Keeps a whole army's Flight Points within sixteen bits.
const MAX_FLIGHT_POINTS: u8 = 99;

impl Inspection<'_> {
    pub(super) fn unit_values(&mut self, values: &UnitValues) {
        for disordered in [false, true] {
            self.bounded("a movement allowance", *values.movement.get(disordered), 0, MAX_MOVEMENT);
            self.drm("a defence", *values.defence.get(disordered));
        }
        self.bounded("a unit's Flight Points", values.flight_points, 0, MAX_FLIGHT_POINTS);
    }

    pub(super) fn charts(&mut self) {
        self.subject = Subject::Charts;
        let charts = &self.setup.charts;
        let (fire, shock, pavise) = (&charts.fire, &charts.shock, &charts.pavise);
        charts.units.0.iter().for_each(|values| self.unit_values(values));
        self.bounded("a leader's movement", charts.leaders.movement, 0, MAX_MOVEMENT);
        self.bounded("the rally range", charts.rally_range, 0, MAX_RANGE);
        self.bounded("the Army Activation distance", charts.activation.army_distance, 0, MAX_RANGE);
        self.bounded("a gun's chance of bursting", self.additions.charts.gun_burst_chance, 0, 10);
        let hex_costs =
            charts.terrain.hexes.iter().flat_map(|effects| [effects.foot, effects.mounted]).flatten();
        for cost in hex_costs.chain([charts.movement.road, charts.movement.along_trench]) {
            self.bounded("the cost of a hex", cost, 1, u8::MAX);
        }
        for kind in Kind::ALL {
            let reach = fire.ranges[kind].len();
            self.bounded(&format!("the range of {}", kind.id()), reach as i64, 0, MAX_RANGE);
            self.require(
                reach == 0 || kind.is_missile(),
                format!("{} cannot fire", kind.id()),
                "remove its ranges",
            );
        }
        let terrain = charts.terrain.hexes.iter().chain(&charts.terrain.hexsides);
        let others = [
            charts.activation.continuation_drm,
            charts.activation.into_the_breach_drm,
            charts.terrain.longbow_from_trench_drm,
            fire.disordered_drm,
            fire.longbow_at_horse_drm,
            fire.bows_at_armour_drm,
            fire.overhead_drm,
            shock.disordered_attacker_drm,
            shock.flank_drm,
            shock.rear_drm,
            shock.two_aspects_drm,
            shock.retired_defender_drm,
            shock.continued_attack_drm,
            shock.counter_charge_drm,
            pavise.fire_at_drm,
            pavise.shock_at_drm,
            pavise.fire_by_drm,
        ];
        let tables =
            fire.ranges.0.iter().flatten().copied().chain(shock.matrix.0.iter().flat_map(|row| row.0));
        for drm in terrain.flat_map(|effects| [effects.shock, effects.fire]).chain(tables).chain(others) {
            self.drm("a DRM in the charts", drm);
        }
    }
}
