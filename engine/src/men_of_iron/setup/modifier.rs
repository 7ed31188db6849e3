use crate::Side;
use crate::hex::HexNumber;
use crate::men_of_iron::{BattleId, Hexsides, Kinds, Rules};

/// A DRM that a scenario or an option adds to some rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    /// What the log calls it.
    pub name: String,
    /// Counted as having taken effect whenever it applies to a roll.
    pub rules: Rules,
    pub roll: ModifiedRoll,
    pub drm: i8,
    pub when: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifiedRoll {
    Fire,
    /// Shock and Charge. The condition must hold for at least one attacker.
    Shock,
    /// Only `side` and `battle` can be tested.
    Continuity,
}

/// Every part that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// The side that rolls.
    pub side: Option<Side>,
    pub battle: Option<BattleId>,
    pub kinds: Option<Kinds>,
    pub from: Option<Vec<HexNumber>>,
    pub target_battle: Option<BattleId>,
    pub target_kinds: Option<Kinds>,
    pub target_in: Option<Vec<HexNumber>>,
    /// One of the target's own six hexsides has one of these.
    pub target_beside: Option<Hexsides>,
    /// The line to the target crosses one of these, or runs along it.
    pub across: Option<Hexsides>,
    /// The least and the greatest range.
    pub range: Option<(u8, u8)>,
}
