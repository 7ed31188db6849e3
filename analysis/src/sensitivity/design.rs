//! Measuring every group with the same games.
//!
//! Two draws give each group two settings. The rows of a Hadamard matrix say which to use in each of a few
//! blends, so that any group has each setting in half of them, evenly paired with every other group's.

use vaward_engine::dice::Stream;

use crate::stats::Moments;

pub(super) struct Design {
    /// Each group's column of the matrix.
    columns: Vec<usize>,
}

impl Design {
    /// The interaction of two groups falls on some third's column. Drawing lots for the columns spreads it thin.
    pub fn new(groups: usize, rng: &mut Stream) -> Design {
        let mut columns: Vec<usize> = (1..Design::blends(groups)).collect();
        rng.shuffle(&mut columns);
        columns.truncate(groups);
        Design { columns }
    }

    pub fn blends(groups: usize) -> usize {
        (groups + 1).next_power_of_two()
    }

    /// Whether the group has its second setting in this blend. In blend 0 none has.
    pub fn swaps(&self, blend: usize, group: usize) -> bool {
        (blend & self.columns[group]).count_ones() % 2 == 1
    }

    /// What the group's second setting changes, seed by seed. `values` is by blend, then by seed.
    pub fn change(&self, group: usize, values: &[Vec<f64>]) -> Moments {
        let on_seed = |seed: usize| {
            let signed = |(blend, values): (usize, &Vec<f64>)| {
                if self.swaps(blend, group) { values[seed] } else { -values[seed] }
            };
            values.iter().enumerate().map(signed).sum::<f64>() * 2.0 / values.len() as f64
        };
        (0..values[0].len()).map(on_seed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_groups_change_is_told_from_all_the_others() {
        let changes = [0.25, 0.0, -0.125, 0.5, 0.0];
        let design = Design::new(changes.len(), &mut Stream::new(1, 0, 0));
        let value =
            |blend| (0..changes.len()).filter(|&g| design.swaps(blend, g)).map(|g| changes[g]).sum::<f64>();
        let values: Vec<_> =
            (0..Design::blends(changes.len())).map(|blend| vec![0.25 + value(blend)]).collect();
        assert_eq!([0, 1, 2, 3, 4].map(|group| design.change(group, &values).mean()), changes);
    }
}
