//! How a network's inputs are declared: features that take one of a few levels, and linear terms.

use std::array::from_fn;

use super::network::{MAX_FEATURES, MAX_TERM, MAX_TERMS, ROWS};

/// A name, and how many levels it has. Each level has a row of the network.
pub type Feature = (&'static str, usize);

/// The inputs of one network.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub name: &'static str,
    /// What is the same for every alternative.
    pub context: &'static [Feature],
    pub features: &'static [Feature],
    /// Each term's name, and the weight that training starts from, in hundredths of a logit for a term of 100.
    pub terms: &'static [(&'static str, i32)],
}

pub(in crate::men_of_iron::general) trait Features {
    const ALL: &'static [Feature];

    /// The row of each feature's level. A level past either end counts as that end.
    fn rows(&self) -> [u8; MAX_FEATURES];
}

pub(in crate::men_of_iron::general) trait Terms: Default {
    const ALL: &'static [(&'static str, i32)];

    fn values(&self) -> [i16; MAX_TERMS];
}

pub(super) const fn fits(features: &[Feature]) -> bool {
    let (mut rows, mut n) = (0, 0);
    while n < features.len() {
        rows += features[n].1;
        n += 1;
    }
    features.len() <= MAX_FEATURES && rows <= ROWS
}

/// Each feature's first row and last level.
#[repr(align(16))]
pub(super) struct Spans {
    first: [i16; MAX_FEATURES],
    last: [i16; MAX_FEATURES],
}

impl Spans {
    pub const fn of(features: &[Feature]) -> Spans {
        let (mut spans, mut first, mut n) = (Spans { first: [0; _], last: [0; _] }, 0, 0);
        while n < features.len() {
            spans.first[n] = first;
            spans.last[n] = features[n].1 as i16 - 1;
            first += features[n].1 as i16;
            n += 1;
        }
        spans
    }

    /// Kept apart from its callers, as the compiler then uses vector instructions.
    #[inline(never)]
    pub fn rows(&self, levels: &[i32; MAX_FEATURES]) -> [u8; MAX_FEATURES] {
        let rows: [i16; MAX_FEATURES] =
            from_fn(|n| narrow(levels[n]).max(0).min(self.last[n]) + self.first[n]);
        rows.map(|row| row.clamp(0, 255) as u8)
    }
}

#[inline(never)]
pub(super) fn narrow_terms(terms: &[i32; MAX_TERMS]) -> [i16; MAX_TERMS] {
    from_fn(|n| narrow(terms[n]).clamp(-MAX_TERM as i16, MAX_TERM as i16))
}

#[inline(always)]
fn narrow(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

macro_rules! features {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $levels:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(in crate::men_of_iron::general) struct $name {
            $($(#[$doc])* pub $field: i32,)*
        }

        const _: () = assert!(super::features::fits(<$name as super::Features>::ALL));

        impl super::Features for $name {
            const ALL: &'static [super::Feature] = &[$((stringify!($field), $levels)),*];

            #[inline(always)]
            fn rows(&self) -> [u8; super::MAX_FEATURES] {
                static SPANS: super::features::Spans = super::features::Spans::of(<$name as super::Features>::ALL);
                let (given, mut levels) = ([$(self.$field),*], [0; super::MAX_FEATURES]);
                levels[..given.len()].copy_from_slice(&given);
                SPANS.rows(&levels)
            }
        }
    };
}

macro_rules! terms {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident = $start:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(in crate::men_of_iron::general) struct $name {
            $($(#[$doc])* pub $field: i32,)*
        }

        impl super::features::Terms for $name {
            const ALL: &'static [(&'static str, i32)] = &[$((stringify!($field), $start)),*];

            #[inline(always)]
            fn values(&self) -> [i16; super::MAX_TERMS] {
                let (given, mut terms) = ([$(self.$field),*], [0; super::MAX_TERMS]);
                terms[..given.len()].copy_from_slice(&given);
                super::features::narrow_terms(&terms)
            }
        }
    };
}

pub(super) use {features, terms};

/// How many of the thresholds `value` reaches.
#[inline]
pub(in crate::men_of_iron::general) fn level<const N: usize>(value: i32, thresholds: [i32; N]) -> i32 {
    thresholds.into_iter().map(|threshold| i32::from(value >= threshold)).sum()
}

/// A roughly logarithmic level: 0, 1, 2, 3-4, 5-7, 8-11, 12-17, 18-26, 27-39, and more.
#[inline]
pub(in crate::men_of_iron::general) fn magnitude(value: i32) -> i32 {
    const LEVELS: [u8; 41] = {
        let (starts, mut levels, mut value) = ([1, 2, 3, 5, 8, 12, 18, 27, 40], [0; 41], 1);
        while value < 41 {
            let below = levels[value - 1];
            levels[value] = below + (value == starts[below as usize]) as u8;
            value += 1;
        }
        levels
    };
    LEVELS[value.clamp(0, 40) as usize].into()
}
