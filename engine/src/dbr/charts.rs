//! Every number that the rules use. Distances are in paces.

use super::{Grade, Kind, Kinds, Troops, Weapon};

#[derive(Clone, Debug, PartialEq)]
pub struct Charts {
    /// The side of a square. Distances round down to whole squares.
    pub square: u16,
    /// In the order of [`Kind::NAMES`].
    pub troops: [TroopChart; 16],
    /// Superior, Ordinary, Inferior and Fast.
    pub grades: [GradeChart; 4],

    pub order_pips: u8,
    pub lost_general_pips: u8,
    pub group_width: u8,
    /// A march keeps further than this from all enemy.
    pub march_distance: u16,

    pub general: i8,
    pub overlap: i8,
    pub fortification: i8,
    pub demoralised: i8,
    /// To the target, for each shooter after the first.
    pub shooting_aid: i8,
    pub most_aids: u8,

    /// The percentage of its elements whose loss demoralises a command.
    pub command_breaks: u8,
    pub army_breaks: u8,

    /// What Blades (E) and Warband (E) count as without their amendments.
    pub unamended_blades: Grade,
    pub unamended_warband: Grade,
    /// The enemies against which Warband (E) are Superior.
    pub warband_superior_against: Kinds,
    /// The grade of the Pikes that Bowmen (E) count as.
    pub bowmen_pike_grade: Grade,
    /// To the enemy, for each of the second and third elements behind spearmen.
    pub spearmen_deep_ranks: i8,

    /// The first row that fits applies.
    pub exchanges: Vec<Exchange>,
    /// How near enemy fortifications or war wagons let any horse dismount.
    pub dismount_within: u16,

    pub unreliable_on: u8,
    pub commits_on: u8,
    pub unreliable_within: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TroopChart {
    pub against_foot: i8,
    pub against_mounted: i8,
    /// In close combat, when it or its enemy is in difficult going. Troops with a penalty also halt there.
    pub difficult: i8,
    pub tactical: u16,
    pub march: u16,
    /// Zero for troops that do not shoot.
    pub range: u16,
    pub support: Support,
    /// The enemies that destroy it merely by outscoring it in close combat, in good going.
    pub destroyed_by: Kinds,
    /// The enemies from which it flees when beaten in close combat, however badly.
    pub flees_from: Kinds,
    pub follows_up: bool,
    /// Whether two elements dismount as one.
    pub dismounts_in_pairs: bool,
}

/// Rear support in close combat, from ranks of the same type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Support {
    pub ranks: u8,
    /// For each rank.
    pub factor: i8,
    /// The grades that give and receive it.
    pub grades: Vec<Grade>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GradeChart {
    /// Added to a score that is less than the enemy's.
    pub outscored: i8,
    /// Added as well, in close combat in the enemy's bound.
    pub outscored_in_enemy_bound: i8,
    pub extra_move: u16,
}

/// A row of the dismounting table. An empty list fits anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub kinds: Kinds,
    pub grades: Vec<Grade>,
    pub weapons: Vec<Weapon>,
    pub regular: Option<bool>,
    pub becomes: Troops,
}

impl Charts {
    #[inline]
    pub fn of(&self, kind: Kind) -> &TroopChart {
        &self.troops[kind as usize]
    }

    /// The combat factor of `kind` against `enemy`.
    #[inline]
    pub fn factor(&self, kind: Kind, enemy: Kind) -> i32 {
        let chart = self.of(kind);
        i32::from(if enemy.is_mounted() { chart.against_mounted } else { chart.against_foot })
    }

    #[inline]
    pub fn squares(&self, paces: u16) -> i32 {
        i32::from(paces / self.square)
    }
}
