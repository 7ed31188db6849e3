//! Ids, and small sets of them.

use std::marker::PhantomData;

/// Something numbered below 32, which a [`Set`] can hold.
pub trait Member: Copy {
    fn index(self) -> usize;
    fn from_index(index: usize) -> Self;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub(crate) u8);

        impl Member for $name {
            #[inline]
            fn index(self) -> usize {
                self.0.into()
            }

            #[inline]
            fn from_index(index: usize) -> Self {
                $name(index as u8)
            }
        }
    )*};
}

ids! {
    /// A ward, numbered through both hosts.
    WardId,
    /// A company, or the commander that it began with, numbered through both hosts.
    CompanyId
}

/// A set that is also an iterator over its members, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<T>(u32, PhantomData<T>);

impl<T> Default for Set<T> {
    #[inline]
    fn default() -> Self {
        Set(0, PhantomData)
    }
}

impl<T: Member> Set<T> {
    /// Holds member `n` if flag `n` is true. It has no branches, which matters in the innermost loops.
    #[inline]
    pub(crate) fn from_flags(flags: impl DoubleEndedIterator<Item = bool>) -> Self {
        Set(flags.rfold(0, |bits, flag| bits << 1 | u32::from(flag)), PhantomData)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Set(self.0 | other.0, PhantomData)
    }

    #[inline]
    pub fn has(self, member: T) -> bool {
        self.0 >> member.index() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn first(mut self) -> Option<T> {
        self.next()
    }

    /// The members that pass a test.
    #[inline]
    #[must_use]
    pub fn only(self, mut test: impl FnMut(T) -> bool) -> Self {
        self.filter(|&member| test(member)).collect()
    }

    #[inline]
    pub fn insert(&mut self, member: T) {
        self.0 |= 1 << member.index();
    }

    /// Takes a member out, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, member: T) -> bool {
        let had = self.has(member);
        self.0 &= !(1 << member.index());
        had
    }

    /// Bit `n` is set if the member numbered `n` is in the set.
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl<T: Member> Iterator for Set<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let lowest = (self.0 != 0).then(|| T::from_index(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let size = self.0.count_ones() as usize;
        (size, Some(size))
    }
}

impl<T: Member> ExactSizeIterator for Set<T> {}

impl<T: Member> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Set(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }
}
