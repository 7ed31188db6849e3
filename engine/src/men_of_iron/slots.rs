//! A list with room for every unit, so that indexing it needs no bounds check.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::setup::MAX_UNITS;

/// An index past its length gives a stale item, not a panic, so a player's ids must be checked first.
#[derive(Clone)]
pub struct UnitSlots<T> {
    items: [T; MAX_UNITS],
    len: usize,
}

impl<T: Copy> UnitSlots<T> {
    /// `spare` fills the room that is left.
    pub fn new(spare: T, items: impl IntoIterator<Item = T>) -> UnitSlots<T> {
        let mut slots = UnitSlots { items: [spare; MAX_UNITS], len: 0 };
        for item in items {
            slots.items[slots.len] = item;
            slots.len += 1;
        }
        slots
    }

    /// Copies only the items in use.
    #[inline]
    pub fn copy_from(&mut self, other: &UnitSlots<T>) {
        self.len = other.len;
        self.copy_from_slice(other);
    }
}

impl<T> Index<usize> for UnitSlots<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < self.len);
        &self.items[index % MAX_UNITS]
    }
}

impl<T> IndexMut<usize> for UnitSlots<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.len);
        &mut self.items[index % MAX_UNITS]
    }
}

impl<T> Deref for UnitSlots<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for UnitSlots<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

impl<T: PartialEq> PartialEq for UnitSlots<T> {
    fn eq(&self, other: &UnitSlots<T>) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for UnitSlots<T> {}

impl<T: std::fmt::Debug> std::fmt::Debug for UnitSlots<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}
