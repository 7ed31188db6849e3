//! What the charts say of a unit or a hex, whether its type is built in or the scenario's own.

use super::Scenario;
use crate::hex::{Direction, Hex};
use crate::men_of_iron::charts::TerrainEffects;
use crate::men_of_iron::ground::Lines;
use crate::men_of_iron::own::{OwnId, OwnTerrain, UnitAdditions};
use crate::men_of_iron::position::Flag;
use crate::men_of_iron::setup::{Additions, Setup};
use crate::men_of_iron::{Hexside, Kind, Reason, Unit, UnitId};

/// The Weapons System Matrix with a row and a column for every type; empty if there is no own type.
#[derive(Debug)]
pub(super) struct FullMatrix {
    width: usize,
    cells: Vec<i8>,
}

impl FullMatrix {
    pub fn new(setup: &Setup, additions: &Additions) -> FullMatrix {
        let (charts, types) = (&additions.charts, additions.charts.all_types());
        let mut cells = Vec::new();
        for attacker in types.clone().filter(|_| !charts.unit_types.is_empty()) {
            cells.extend(types.clone().map(|defender| charts.matrix_cell(&setup.charts, attacker, defender)));
        }
        FullMatrix { width: types.count(), cells }
    }
}

#[doc(hidden)]
impl Scenario {
    /// The cell of the Weapons System Matrix for one unit against another.
    #[inline]
    pub fn matrix_cell(&self, attacker: &Unit, defender: &Unit) -> i8 {
        if attacker.own_type.is_none() && defender.own_type.is_none() {
            return self.charts().shock.matrix[attacker.kind][defender.kind];
        }
        self.matrix.cells[attacker.unit_type().index() * self.matrix.width + defender.unit_type().index()]
    }

    /// A unit's DRM at 1, 2, 3… hexes, as far as it can shoot with no wind.
    #[inline]
    pub fn fire_ranges(&self, unit: &Unit) -> &[i8] {
        self.additions.charts.ranges(self.charts(), unit.unit_type())
    }

    /// Whether a unit's type ever attacks by Shock.
    #[inline]
    pub fn shocks(&self, unit: &Unit) -> bool {
        self.charts().shock.attackers.covers(unit.unit_type())
    }

    #[inline]
    pub fn terrain_effects(&self, hex: Hex) -> &TerrainEffects {
        self.ground.effects(hex)
    }

    /// Each feature that a unit meets as it crosses out of `hex`: what it is or is like, and its effects.
    #[inline]
    pub fn hexside_effects(
        &self,
        hex: Hex,
        way: Direction,
    ) -> impl Iterator<Item = (Hexside, &TerrainEffects)> {
        let lines = self.ground.lines().hexsides(self.ground.tiles[hex].ahead[way.index()]);
        lines.map(|line| (line.like, &line.effects))
    }

    pub fn own_terrain(&self, hex: Hex) -> Option<&OwnTerrain> {
        self.additions.charts.terrain.get(Lines::own(self.ground.tiles[hex].line)?.index())
    }

    /// The own terrain that gave a DRM to a roll against `target`, since a [`Reason`] names only what it is like.
    pub fn own_terrain_behind(
        &self,
        (reason, drm): (Reason, i8),
        from: &[Hex],
        target: Hex,
    ) -> Option<OwnId> {
        let like = match reason {
            Reason::Terrain(_) => return Lines::own(self.ground.tiles[target].line),
            Reason::Hexside(like) => like,
            _ => return None,
        };
        let faces_enemy = |way: &Direction| {
            from.iter().any(|hex| hex.distance(target.neighbour(*way)) < hex.distance(target))
        };
        let crossed = Direction::ALL.into_iter().filter(faces_enemy).flat_map(|way| {
            self.ground
                .lines()
                .hexsides(self.ground.tiles[target.neighbour(way)].ahead[way.opposite().index()])
        });
        let mut fitting = crossed.filter(|line| [line.effects.shock, line.effects.fire].contains(&drm));
        fitting.find(|line| line.like == like)?.own
    }

    pub fn unit_additions(&self, id: UnitId) -> Option<&UnitAdditions> {
        let battle = self.battle_of(id);
        self.additions.units.get(&(battle, usize::from(id.0 - self.battles[battle.index()].units.start)))
    }

    /// A copy of a unit as it would be if it were of this kind, as men-at-arms are when they dismount.
    pub fn unit_as(&self, id: UnitId, unit: &Unit, kind: Kind) -> Unit {
        let mut unit = Unit { kind, ..*unit };
        if let Some(added) = self.unit_additions(id) {
            unit.own_type = added.own_type.filter(|_| kind == self.unit_setup(id).kind);
            unit.set(Flag::AllRound, added.all_round.contains(kind));
        }
        unit
    }
}
