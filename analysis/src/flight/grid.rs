//! The pairs of Flight Levels that are looked at.

use std::ops::RangeInclusive;

use vaward_engine::{BySide, Side};

pub(super) type Pair = BySide<u16>;

/// Cells are numbered with the second side's level changing fastest.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub printed: Pair,
    pub levels: BySide<RangeInclusive<u16>>,
}

impl Grid {
    /// Half the printed level either way, and never fewer than 31 levels.
    pub fn usual_levels(printed: u16) -> RangeInclusive<u16> {
        let reach = (printed / 2).clamp(15, 50);
        let lowest = printed.saturating_sub(reach).max(1).min(printed);
        lowest..=lowest.saturating_add(2 * reach)
    }

    pub fn highest(&self) -> Pair {
        BySide::from_fn(|side| *self.levels[side].end())
    }

    /// The pair that is kindest to `side`.
    pub fn best_for(&self, side: Side) -> Pair {
        BySide::from_fn(
            |each| if each == side { *self.levels[each].end() } else { *self.levels[each].start() },
        )
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let [first, second] = &self.levels.0;
        first.clone().flat_map(|a| second.clone().map(move |b| BySide([a, b])))
    }

    /// Nine pairs: the middle of each ninth of the grid.
    pub fn spread(&self) -> Vec<Pair> {
        let [firsts, seconds] = self.levels.0.each_ref().map(|levels| {
            [1, 3, 5].map(|sixths| levels.start() + (levels.end() - levels.start()) * sixths / 6)
        });
        firsts.into_iter().flat_map(|a| seconds.map(|b| BySide([a, b]))).collect()
    }

    pub fn cell(&self, pair: Pair) -> usize {
        let [row, column] = Side::BOTH.map(|side| usize::from(pair[side] - self.levels[side].start()));
        row * self.levels[Side::Second].len() + column
    }

    /// The eight pairs around this one, or fewer at the edge.
    pub fn around(&self, pair: Pair) -> impl Iterator<Item = Pair> {
        self.pairs().filter(move |&other| other != pair && steps(pair, other).iter().all(|&step| step <= 1))
    }

    /// Points changed from the printed pair, both sides together.
    pub fn change(&self, pair: Pair) -> u16 {
        distance(self.printed, pair)
    }
}

fn steps(a: Pair, b: Pair) -> [u16; 2] {
    Side::BOTH.map(|side| a[side].abs_diff(b[side]))
}

pub(super) fn distance(a: Pair, b: Pair) -> u16 {
    steps(a, b).iter().sum()
}
