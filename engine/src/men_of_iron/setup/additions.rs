//! What a scenario says beyond its [`Setup`], which is released and cannot gain fields.

use super::{Setup, Start};
use crate::hex::HexNumber;
use crate::men_of_iron::BattleId;
use crate::men_of_iron::conditions::{Conditions, RollTests};

/// The default adds nothing, and plays as the set-up alone does.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Additions {
    pub charts: super::ChartAdditions,
    pub conditions: Conditions<HexNumber>,
    /// Modifiers that ask more of a roll, by their place in `Setup::modifiers`.
    pub roll_tests: Vec<(usize, RollTests)>,
    /// What a Battle's first leader costs his side if he dies, in place of the charts' value.
    pub leader_points: Vec<(BattleId, u8)>,
    pub start: Start,
}

impl Setup {
    /// 3: what a side pays if this Battle's first leader dies.
    #[doc(hidden)]
    pub fn leader_points(&self, additions: &Additions, battle: BattleId) -> u8 {
        let Some(leader) = &self.battles[battle.index()].leader else { return 0 };
        match additions.leader_points.iter().find(|own| own.0 == battle) {
            Some(&(_, points)) => points,
            None if leader.king => self.charts.victory.king,
            None if leader.overall => self.charts.victory.overall_commander,
            None => self.charts.victory.leader,
        }
    }
}
