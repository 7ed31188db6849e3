//! What a chart set says beyond the released [`Charts`](crate::men_of_iron::Charts).

use crate::men_of_iron::charts::{Column, Faces};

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
}

/// Who must Retreat as well as being Disordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retreats {
    pub attacker: bool,
    pub defender: bool,
}

impl ChartAdditions {
    /// What goes with [`Charts::shock_result`](crate::men_of_iron::Charts::shock_result) for the same roll.
    #[inline]
    pub fn shock_retreats(&self, charge: bool, defender_disordered: bool, roll: i16) -> Retreats {
        match &self.retreats {
            Some(tables) => tables[usize::from(charge)].get(defender_disordered).result(roll),
            None => Retreats::default(),
        }
    }
}
