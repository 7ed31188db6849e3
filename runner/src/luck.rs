//! What the dice did in one game.

/// Sums over a game's rolls, each of a roll's effect less its exact expectation, times a weight that was fixed
/// before the roll. Each averages zero whatever the players do, and so is a control variate.
///
/// They are kept as bits, so that a [`Row`](crate::Row) stays `Eq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck(pub [u32; Luck::SUMS]);

impl Luck {
    pub const SUMS: usize = 48;
    /// Saved games carry this, and are played again if their sums are of another kind.
    pub const LABEL: &str = "luck 1";

    pub fn new(sums: [f32; Luck::SUMS]) -> Luck {
        Luck(sums.map(f32::to_bits))
    }

    pub fn sums(&self) -> [f32; Luck::SUMS] {
        self.0.map(f32::from_bits)
    }
}

impl Default for Luck {
    fn default() -> Luck {
        Luck([0; Luck::SUMS])
    }
}
