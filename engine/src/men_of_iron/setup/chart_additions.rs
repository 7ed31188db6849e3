//! What a chart set says beyond the released [`Charts`].

use crate::men_of_iron::charts::{Column, Faces};
use crate::men_of_iron::own::{Feature, Named, OwnId, OwnTerrain, OwnType, UnitType};
use crate::men_of_iron::{Charts, Hexside, Kind, Kinds, Terrain};

/// The default plays as the released charts alone do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChartAdditions {
    /// A gun that has fired never limbers again.
    pub guns_stay_once_fired: bool,
    /// The chance in ten that a gun bursts when its firing die shows 0.
    pub gun_burst_chance: u8,
    /// An ambushed unit that is already Disordered Retires, rather than being eliminated.
    pub ambush_retires: bool,
    /// Every reinforcement pays for its entry hex once, however many came on before it.
    pub flat_entry_cost: bool,
    /// For the Shock table and then the Charge table, if either has a "Disordered and Retreats".
    pub retreats: Option<[Faces<Column<Retreats>>; 2]>,
    pub unit_types: Vec<OwnType>,
    /// The cells of the Weapons System Matrix that name an own type: attacker, defender and DRM.
    pub matrix: Vec<(UnitType, UnitType, i8)>,
    /// The built-in types that have no flank or rear while in order.
    pub all_round: Kinds,
    pub terrain: Vec<OwnTerrain>,
}

/// Who must Retreat as well as being Disordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retreats {
    pub attacker: bool,
    pub defender: bool,
}

impl ChartAdditions {
    /// The built-in types, and then the scenario's own.
    pub fn all_types(&self) -> impl Iterator<Item = UnitType> + Clone {
        let own = self.unit_types.iter().enumerate();
        let own = own.map(|(index, own)| UnitType { kind: own.like, own: Some(OwnId::new(index)) });
        Kind::ALL.map(UnitType::from).into_iter().chain(own)
    }

    pub fn own_type(&self, unit_type: UnitType) -> Option<&OwnType> {
        self.unit_types.get(unit_type.own?.index())
    }

    pub fn type_id(&self, unit_type: UnitType) -> &str {
        self.own_type(unit_type).map_or(unit_type.kind.id(), |own| &own.id)
    }

    /// What a reader is shown. A built-in type goes by its id.
    pub fn type_name(&self, unit_type: UnitType) -> &str {
        self.own_type(unit_type).map_or(unit_type.kind.id(), |own| &own.name)
    }

    pub fn letters(&self, unit_type: UnitType) -> &str {
        self.own_type(unit_type).map_or(unit_type.kind.abbreviation(), |own| &own.letters)
    }

    /// The cell that names both types, or else the defender's own, the attacker's own, or neither.
    pub fn matrix_cell(&self, charts: &Charts, attacker: UnitType, defender: UnitType) -> i8 {
        let pairs =
            [(attacker, defender), (attacker.kind.into(), defender), (attacker, defender.kind.into())];
        let given = |pair| self.matrix.iter().rev().find(|cell| (cell.0, cell.1) == pair);
        pairs
            .into_iter()
            .find_map(given)
            .map_or(charts.shock.matrix[attacker.kind][defender.kind], |cell| cell.2)
    }

    /// The DRM at 1, 2, 3… hexes, as far as the type can shoot.
    #[inline]
    pub fn ranges<'a>(&'a self, charts: &'a Charts, unit_type: UnitType) -> &'a [i8] {
        let own = self.own_type(unit_type).and_then(|own| own.ranges.as_ref());
        own.unwrap_or(&charts.fire.ranges[unit_type.kind])
    }

    fn features(&self) -> impl Iterator<Item = Named<'_, Feature>> {
        let own = self.terrain.iter().enumerate();
        let own = own.map(|(index, own)| (own.id.as_str(), (own.like, Some(OwnId::new(index)))));
        Feature::all().map(|feature| (feature.id(), (feature, None))).chain(own)
    }

    /// Everything that can fill a hex.
    pub fn terrains(&self) -> Vec<Named<'_, Terrain>> {
        let hex =
            |(id, (like, own))| if let Feature::Hex(like) = like { Some((id, (like, own))) } else { None };
        self.features().filter_map(hex).collect()
    }

    /// Everything that can lie on a hexside.
    pub fn hexside_features(&self) -> Vec<Named<'_, Hexside>> {
        let side = |(id, (like, own))| {
            if let Feature::Hexside(like) = like { Some((id, (like, own))) } else { None }
        };
        self.features().filter_map(side).collect()
    }

    /// What goes with [`Charts::shock_result`] for the same roll.
    #[inline]
    pub fn shock_retreats(&self, charge: bool, defender_disordered: bool, roll: i16) -> Retreats {
        match &self.retreats {
            Some(tables) => tables[usize::from(charge)].get(defender_disordered).result(roll),
            None => Retreats::default(),
        }
    }
}
