/// A unit: its place in the set-up, counting through the Battles in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u16);

impl UnitId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A Battle, and so also its leader and its Standard: its place in [`Setup::battles`](super::Setup).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BattleId(pub u8);

impl BattleId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of named special rules and options: bit `n` is [`Setup::rules`](super::Setup)`[n]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules(pub u64);

impl Rules {
    pub const NONE: Rules = Rules(0);

    pub const fn contains(self, rule: usize) -> bool {
        self.0 >> rule & 1 == 1
    }
}

impl std::ops::BitOrAssign for Rules {
    #[inline]
    fn bitor_assign(&mut self, other: Rules) {
        self.0 |= other.0;
    }
}
