//! What a unit is good for, judged by its values and not by its name.

use vaward_engine::men_of_iron::{Kind, Position, Unit, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    HeavyFoot,
    Foot,
    LightFoot,
    HeavyHorse,
    LightHorse,
    LongRange,
    ShortRange,
    Guns,
}

#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// The type that it had when this was worked out.
    pub kind: Kind,
    pub role: Role,
    /// Its worth as a fighter. 100 is one Flight Point.
    pub body: i32,
    /// What its loss adds to its side's Flight Points.
    pub flight_points: i32,
    /// Its mean cell of the Weapons System Matrix against the enemy's army, in tenths.
    pub punch: i32,
    /// Its chances in ten of a hit, summed over its ranges.
    pub firepower: i32,
    pub shocks: bool,
}

/// The Weapons System Matrix.
#[inline]
pub fn matrix(position: &Position, attacker: &Unit, defender: &Unit) -> i32 {
    position.scenario().matrix_cell(attacker, defender).into()
}

/// The DRM at each range that a unit can shoot.
#[inline]
pub fn ranges<'s>(position: &Position<'s>, unit: &Unit) -> &'s [i8] {
    position.scenario().fire_ranges(unit)
}

impl Profile {
    /// `armies` is every unit as it is set up.
    pub fn of(position: &Position, id: UnitId, armies: &[Unit]) -> Profile {
        let (scenario, unit, values) = (position.scenario(), position.unit(id), position.values(id));
        let enemies = armies.iter().filter(|other| other.side != armies[id.index()].side);
        let shocks = scenario.shocks(unit);
        let cells: i32 = enemies.clone().map(|enemy| matrix(position, unit, enemy)).sum();
        let punch = if shocks { 10 * cells / enemies.count().max(1) as i32 } else { -15 };
        let ranges = ranges(position, unit);
        let hits: i32 = ranges.iter().map(|&drm| (5 + i32::from(drm)).clamp(0, 10)).sum();
        let defence = i32::from(values.defence.in_order);
        let role = match unit.kind {
            Kind::Artillery => Role::Guns,
            Kind::MountedMenAtArms => Role::HeavyHorse,
            Kind::Cavalry => Role::LightHorse,
            kind if kind.is_missile() && ranges.len() > 4 => Role::LongRange,
            kind if kind.is_missile() => Role::ShortRange,
            _ if defence < 0 => Role::HeavyFoot,
            _ if defence > 0 => Role::LightFoot,
            _ => Role::Foot,
        };
        let firepower = if role == Role::Guns { hits / 3 } else { hits };
        let mounted = if unit.kind.is_mounted() { 40 } else { 0 };
        let all_round = if unit.is_all_round() { 25 } else { 0 };
        let counted = scenario.setup().battles[unit.battle.index()].counts_flight_points;
        Profile {
            kind: unit.kind,
            role,
            body: (130 + 3 * punch - 35 * defence + 7 * firepower + mounted + all_round).clamp(30, 600),
            flight_points: if counted { values.flight_points.into() } else { 0 },
            punch,
            firepower,
            shocks,
        }
    }
}
