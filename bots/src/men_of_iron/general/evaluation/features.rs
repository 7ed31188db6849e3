//! How a network's inputs are declared: features that take one of a few levels, and linear terms.

use super::network::{MAX_FEATURES, MAX_TERMS, ROWS};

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
            #[allow(unused_assignments)]
            fn rows(&self) -> [u8; super::MAX_FEATURES] {
                let (mut rows, mut n, mut first) = ([0; super::MAX_FEATURES], 0, 0);
                $(
                    rows[n] = (first + self.$field.clamp(0, $levels - 1)) as u8;
                    n += 1;
                    first += $levels;
                )*
                rows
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
                let mut values = [0; super::MAX_TERMS];
                for (value, term) in values.iter_mut().zip([$(self.$field),*]) {
                    *value = term.clamp(-super::network::MAX_TERM, super::network::MAX_TERM) as i16;
                }
                values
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
