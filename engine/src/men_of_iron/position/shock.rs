//! 12: who can shock whom, and with what DRMs.

use super::{Drms, Mark, Position, Status, Unit};
use crate::hex::{Aspect, Direction, Directions, Hex};
use crate::men_of_iron::charts::ShockResult;
use crate::men_of_iron::ground::Gait;
use crate::men_of_iron::{Charts, Hexside, Hexsides, Kind, Reason, Terrain, UnitId};

/// One attacker, next to the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assailant {
    /// The unit as it stands, or a copy of it where it would be.
    pub unit: Unit,
    /// The way from it to the defender.
    pub way: Direction,
    /// The best Charisma stacked with it.
    pub charisma: Option<i8>,
}

/// Everything that bears on one Shock or Charge roll.
#[derive(Clone, Copy, Debug)]
pub struct Assault<'a> {
    pub attackers: &'a [Assailant],
    pub defender: UnitId,
    /// How many defenders these attackers attack in all.
    pub defenders: u8,
    /// How many Continued Attacks have led to this one.
    pub continued: u8,
    pub counter_charged: bool,
}

impl Charts {
    #[inline]
    pub fn shock_result(&self, charge: bool, defender_disordered: bool, roll: i16) -> ShockResult {
        if charge { &self.shock.charge } else { &self.shock.shock }.get(defender_disordered).result(roll)
    }
}

impl Position<'_> {
    /// Whether a unit of the active Battle is fit to attack.
    #[inline]
    pub fn may_attack(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        self.scenario.shocks(unit)
            && unit.can_act()
            && self.is_marked(id, Mark::Active)
            && !self.is_marked(id, Mark::Spent)
    }

    /// Whether terrain lets a unit of this type in `from` shock its neighbour.
    #[inline(always)]
    pub fn may_shock_across(&self, kind: Kind, from: Hex, way: Direction) -> bool {
        let tile = &self.scenario.ground.tiles[from];
        tile.terrain != Terrain::Trench && !tile.edged.contains(way)
            || self.may_shock_over_works(kind, from, way)
    }

    #[inline(never)]
    fn may_shock_over_works(&self, kind: Kind, from: Hex, way: Direction) -> bool {
        let (ground, charts) = (&self.scenario.ground, self.scenario.charts());
        let tile = &ground.tiles[from];
        if tile.terrain == Terrain::Trench && ground.tiles[from.neighbour(way)].terrain != Terrain::Trench {
            return false;
        }
        if !tile.edged.contains(way) || tile.roads.contains(way) {
            return true;
        }
        let features = ground.hexside(from, way);
        let staked =
            kind.is_mounted() || Gait::of(kind) == Gait::Armour && charts.switches.stakes_stop_dismounted;
        !ground
            .lines()
            .hexsides(features)
            .any(|it| it.effects.no_attack || it.like == Hexside::Stakes && staked)
    }

    /// The ways to the enemies in a unit's front hexes that it could shock.
    #[inline]
    pub fn shock_targets(&self, unit: &Unit) -> Directions {
        let enemies = self.neighbours(unit.hex, unit.owner().enemy()) & unit.facing.hexes(Aspect::Front);
        enemies.keep(|way| self.may_shock_across(unit.kind, unit.hex, way))
    }

    /// A unit as it stands, attacking its neighbour in this direction.
    #[inline]
    pub fn assailant(&self, id: UnitId, way: Direction) -> Assailant {
        let unit = *self.unit(id);
        Assailant { unit, way, charisma: self.charisma_at(unit.hex, unit.owner()) }
    }

    /// The DRMs to a roll on the Shock table.
    #[inline(always)]
    pub fn shock_drms(&self, assault: &Assault, drms: &mut impl Drms) {
        self.assault_drms(assault, false, drms);
    }

    /// The DRMs to a roll on the Shock table or, with `charge`, the Charge table. Only a scenario's own
    /// modifiers can make the two differ.
    #[inline(always)]
    pub fn assault_drms(&self, assault: &Assault, charge: bool, drms: &mut impl Drms) {
        let (scenario, charts) = (self.scenario, self.scenario.charts());
        let (chart, defender, attackers) = (&charts.shock, self.unit(assault.defender), assault.attackers);
        let (mut matrix, mut disordered, mut aspects, mut charisma) = (i8::MIN, false, 0u8, None);
        for attacker in attackers {
            matrix = matrix.max(scenario.matrix_cell(&attacker.unit, defender));
            disordered |= attacker.unit.is_disordered();
            aspects |= 1 << defender.aspect(attacker.way.opposite()) as u8;
            charisma = charisma.max(attacker.charisma);
        }
        drms.add(Reason::Defence, *self.values(assault.defender).defence.get(defender.is_disordered()));
        drms.add(Reason::Strength, attackers.len() as i8 - assault.defenders as i8);
        drms.add(Reason::Matrix, matrix);
        if disordered {
            drms.add(Reason::AttackerDisordered, chart.disordered_attacker_drm);
        }
        match aspects {
            1 => {}
            2 => drms.add(Reason::Flank, chart.flank_drm),
            4 => drms.add(Reason::Rear, chart.rear_drm),
            _ => drms.add(Reason::TwoAspects, chart.two_aspects_drm),
        }
        drms.add(Reason::Charisma, charisma.unwrap_or(0));
        let tile = &scenario.ground.tiles[defender.hex];
        let cover = scenario.terrain_effects(defender.hex).shock;
        if defender.pavise && aspects == 1 && charts.pavise.shock_at_drm <= cover {
            drms.add(Reason::Pavise, charts.pavise.shock_at_drm);
        } else {
            drms.add(Reason::Terrain(tile.terrain), cover);
        }
        if tile.edged.any() || !self.state.netting.is_empty() {
            let lines = scenario.ground.lines();
            let harm = |features: &Hexsides| {
                lines.hexsides(*features).map(|it| i16::from(it.effects.shock)).sum::<i16>()
            };
            let crossed = attackers.iter().map(|attacker| self.crossed(attacker.unit.hex, attacker.way));
            for line in lines.hexsides(crossed.max_by_key(harm).unwrap_or_default()) {
                drms.add(Reason::Hexside(line.like), line.effects.shock);
            }
        }
        if defender.status == Status::Retired {
            drms.add(Reason::RetiredDefender, chart.retired_defender_drm);
        }
        drms.add(Reason::ContinuedAttack, chart.continued_attack_drm.saturating_mul(assault.continued as i8));
        if assault.counter_charged {
            drms.add(Reason::CounterCharge, chart.counter_charge_drm);
        }
        for modifier in &scenario.modifiers.shock {
            let applies = |it: &Assailant| {
                modifier.applies(&scenario.ground, it.unit.owner(), it.unit.party(), defender.party())
                    && self.admits(modifier, &it.unit, defender, charge)
            };
            if attackers.iter().any(applies) {
                drms.add(modifier.reason, modifier.drm);
            }
        }
    }

    /// What an attack out of `from` must cross.
    #[inline]
    fn crossed(&self, from: Hex, way: Direction) -> Hexsides {
        let netted = self.state.netting.contains(&(from, way));
        self.scenario.ground.tiles[from].ahead[way.index()]
            | if netted { Hexsides::of(Hexside::Netting) } else { Hexsides::NONE }
    }
}
