use std::sync::LazyLock;

use super::coord::STRIDE;
use super::{Direction, Hex};

const RADIUS: i32 = 10;
const SPAN: i32 = 2 * RADIUS + 1;

/// The hexes that a line from centre to centre passes through, as offsets from its start.
///
/// It is kept as two paths, which differ only where the line runs along a hexspine.
#[derive(Debug, Default)]
pub(crate) struct Line {
    between: Vec<[i16; 2]>,
    /// Each hexside crossed, by the hex before it and the way out.
    crossings: [Vec<(i16, Direction)>; 2],
}

static LINES: LazyLock<Vec<Line>> =
    LazyLock::new(|| (0..SPAN * SPAN).map(|n| Line::trace(n / SPAN - RADIUS, n % SPAN - RADIUS)).collect());

impl Line {
    /// Empty if the two hexes are more than ten apart, which is further than anything shoots.
    #[inline]
    pub fn of(from: Hex, to: Hex) -> &'static Line {
        let to = if from.distance(to) > RADIUS as u8 { from } else { to };
        &LINES[((to.q() - from.q() + RADIUS) * SPAN + to.r() - from.r() + RADIUS) as usize]
    }

    /// Each hex between the ends, twice; or the two on either side of a hexspine.
    #[inline]
    pub fn between(&self, from: Hex) -> impl Iterator<Item = [Hex; 2]> {
        self.between.iter().map(move |&[left, right]| [from.shifted(left), from.shifted(right)])
    }

    /// The hexsides that one of the two paths crosses.
    #[inline]
    pub fn crossings(
        &self,
        from: Hex,
        path: usize,
    ) -> impl DoubleEndedIterator<Item = (Hex, Direction)> + ExactSizeIterator {
        self.crossings[path].iter().map(move |&(offset, direction)| (from.shifted(offset), direction))
    }

    fn trace(dq: i32, dr: i32) -> Line {
        let origin = Hex::new(64, 64);
        if !(1..=RADIUS as u8).contains(&origin.distance(origin.offset(dq, dr))) {
            return Line::default();
        }
        // Three times the cross product with each kind of corner: how far a hex reaches to either side.
        let corners = [dq - dr, dq + 2 * dr, 2 * dq + dr].map(i32::abs);
        let (width, on_spines) = (corners[0].max(corners[1]).max(corners[2]), corners.contains(&0));
        let along = |&(q, r): &(i32, i32)| q * dq + r * dr + (q + r) * (dq + dr);
        let paths = [width, -width].map(|edge| {
            let mut path: Vec<(i32, i32)> = (0..SPAN * SPAN)
                .map(|n| (n / SPAN - RADIUS, n % SPAN - RADIUS))
                .filter(|hex @ &(q, r)| {
                    let aside = 3 * (dq * r - dr * q);
                    (aside.abs() < width || on_spines && aside == edge)
                        && (0..=along(&(dq, dr))).contains(&along(hex))
                })
                .collect();
            path.sort_by_key(along);
            path.into_iter().map(|(q, r)| (q * STRIDE + r) as i16).collect::<Vec<i16>>()
        });
        let crossing = |pair: &[i16]| {
            let way = origin.shifted(pair[0]).direction_to(origin.shifted(pair[1]));
            (pair[0], way.expect("a line passes from each hex to a neighbour"))
        };
        Line {
            between: (1..paths[0].len() - 1).map(|n| [paths[0][n], paths[1][n]]).collect(),
            crossings: [0, 1].map(|path| paths[path].windows(2).map(crossing).collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hexes under many points along a line that is moved a hair to one side.
    fn sampled(from: Hex, to: Hex, aside: f32) -> Vec<Hex> {
        let (dq, dr) = ((to.q() - from.q()) as f32, (to.r() - from.r()) as f32);
        let mut hexes: Vec<Hex> = (0..=4000)
            .map(|n| n as f32 / 4000.0)
            .map(|t| hexx::Hex::round([t * dq - aside * (dq + 2.0 * dr), t * dr + aside * (2.0 * dq + dr)]))
            .map(|hex| from.offset(hex.x, hex.y))
            .collect();
        hexes.dedup();
        hexes
    }

    #[test]
    fn lines_agree_with_sampling_by_hexx() {
        let from = Hex::new(40, 40);
        for to in (1..=10).flat_map(|radius| from.ring(radius)) {
            let (left, right) = (sampled(from, to, 1e-4), sampled(from, to, -1e-4));
            let certain: Vec<Hex> =
                left.iter().copied().filter(|hex| right.contains(hex) && ![from, to].contains(hex)).collect();
            let (inside, spines): (Vec<_>, Vec<_>) =
                Line::of(from, to).between(from).partition(|[a, b]| a == b);
            assert_eq!(inside.iter().map(|pair| pair[0]).collect::<Vec<_>>(), certain);
            assert!(spines.iter().all(|[a, b]| left.contains(a) && right.contains(b) && a.distance(*b) == 1));
        }
    }
}
