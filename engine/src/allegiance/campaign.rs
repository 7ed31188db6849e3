//! The players, and the numbers that the rules use.

/// The most players at one table.
pub const MAX_PLAYERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    Lancaster,
    York,
}

impl House {
    /// The sign of the modifiers that favour it.
    pub fn sign(self) -> i32 {
        match self {
            House::Lancaster => -1,
            House::York => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    /// The Allegiance Modifier at the start. A player with no figures of his own has none.
    pub modifier: Option<i32>,
    /// What borrowed figures add to it.
    pub borrowed: i32,
    /// The house of the claimant that he fields whenever his modifier lets him.
    pub claimant: Option<House>,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// What a claimant adds toward his house, and the modifier toward it that fielding him needs.
    pub claimant_modifier: i32,
    pub claimant_needs: i32,
    /// The score that leans to neither house.
    pub neutral_score: i32,
    /// The highest roll of one die on which a neutral joins Lancaster.
    pub neutral_joins_lancaster: u8,
    /// Whether players add their modifiers when they roll again to break a tie.
    pub ties_keep_modifiers: bool,
    /// The same, when several have the neutral score and the others are evenly divided.
    pub sevens_keep_modifiers: bool,

    pub games: u32,
    /// How far a game moves its winners, and its losers, toward the house that they fought for.
    pub winner_step: i32,
    pub loser_step: i32,
    /// Drift takes no modifier further from zero than this.
    pub drift_limit: i32,
    /// The sides' chances are in proportion to their points raised to this power, from 0 to 4.
    pub points_power: u32,
}

/// From two to [`MAX_PLAYERS`] players, with at most one claimant of each house.
#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    pub rules: Rules,
    pub players: Vec<Player>,
}

impl Rules {
    /// Whether a player whose current modifier is this may field a claimant of `house`.
    pub fn may_claim(&self, house: House, current: i32) -> bool {
        current * house.sign() >= self.claimant_needs
    }
}
