//! One hidden layer over one-hot features, as in chess's NNUE, beside a linear sum. It is all in integers,
//! so that a seed gives the same game on every machine.

use super::Head;

pub const WIDTH: usize = 64;
pub const ROWS: usize = 256;
pub const MAX_FEATURES: usize = 32;
pub const MAX_TERMS: usize = 24;
pub(super) const MAX_TERM: i32 = 4000;
/// 1.0 in a row or the output layer.
pub const ONE: i32 = 128;
/// One logit in a score.
pub const LOGIT: i32 = ONE * ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Default for Row {
    fn default() -> Row {
        Row([0; WIDTH])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub context: [Row; ROWS],
    pub features: [Row; ROWS],
    pub output: Row,
    /// The score for one point of each term.
    pub terms: [i16; MAX_TERMS],
}

/// One network for each [`Head`], in its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Networks(pub Vec<Network>);

impl Default for Network {
    fn default() -> Network {
        let rows = [Row::default(); ROWS];
        Network { context: rows, features: rows, output: Row::default(), terms: [0; MAX_TERMS] }
    }
}

impl std::ops::Index<Head> for Networks {
    type Output = Network;

    #[inline]
    fn index(&self, head: Head) -> &Network {
        &self.0[head as usize]
    }
}

impl Row {
    #[inline(always)]
    pub(super) fn plus(mut self, table: &[Row; ROWS], rows: &[u8]) -> Row {
        for &row in rows {
            for (sum, &weight) in self.0.iter_mut().zip(&table[usize::from(row)].0) {
                *sum = sum.saturating_add(weight);
            }
        }
        self
    }
}

impl Network {
    /// `base` is the sum of the context's rows.
    #[inline(never)]
    pub(super) fn hidden_score(&self, base: &Row, rows: &[u8]) -> i32 {
        // The first unit is not rectified, so that a feature can count by itself.
        const FLOOR: [i16; WIDTH] = {
            let mut floor = [0; WIDTH];
            floor[0] = i16::MIN;
            floor
        };
        let mut hidden = base.plus(&self.features, rows).0;
        for (unit, floor) in hidden.iter_mut().zip(FLOOR) {
            *unit = floor.max(*unit);
        }
        dot(&hidden, &self.output.0)
    }
}

/// Sixteen at a time is the form that compiles to the fewest vector instructions.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let part = |a: &[i16], b: &[i16]| {
        a.iter().zip(b).fold(0_i32, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    };
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    a.iter().zip(b).fold(part(a_rest, b_rest), |sum, (a, b)| sum.wrapping_add(part(a, b)))
}
