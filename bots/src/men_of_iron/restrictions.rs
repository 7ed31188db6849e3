//! Restricted play: what a side loses without a rule is what the rule is worth to it.

use crate::{BotSpec, SpecError};

#[derive(Clone, Copy, Debug)]
pub(super) enum Restriction {
    Seize,
    /// Return and reaction fire are automatic, and go on.
    Fire,
    Charge,
    Pass,
    Army,
    Rally,
    Ambush,
    Allies,
    FlankAttack,
    Turncoat,
    Withdraw,
}

const NAMES: [&str; 11] = [
    "seize",
    "fire",
    "charge",
    "pass",
    "army",
    "rally",
    "ambush",
    "allies",
    "flank-attack",
    "turncoat",
    "withdraw",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowed(u16);

impl Allowed {
    pub fn of(spec: &BotSpec) -> Result<Allowed, SpecError> {
        spec.all("forbid").try_fold(Allowed(u16::MAX), |allowed, word| {
            let restriction = NAMES
                .iter()
                .position(|name| *name == word)
                .ok_or_else(|| spec.unknown("action", word, &NAMES))?;
            Ok(Allowed(allowed.0 & !(1 << restriction)))
        })
    }

    #[inline]
    pub fn to(self, restriction: Restriction) -> bool {
        self.0 >> restriction as u16 & 1 == 1
    }
}
