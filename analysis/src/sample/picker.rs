//! Choosing the games that a run's page lets the reader watch.

use std::collections::BTreeMap;

use vaward_runner::{Layout, Row, column};

/// Finds the games worth watching as a run's rows go by, in memory that does not grow with them.
#[derive(Clone, Debug)]
pub(crate) struct Picker {
    deficits: Option<[usize; 2]>,
    /// The first game of each result, ending and length, and how many there were.
    kinds: BTreeMap<(u8, u8), BTreeMap<u32, (u64, u64)>>,
    /// The fewest activations, and the game.
    shortest: Option<(u32, u64)>,
    /// The furthest that a winner trailed, and the game.
    comeback: Option<(i64, u64)>,
}

impl Picker {
    pub fn new(layout: &Layout) -> Picker {
        let deficits = layout.side_columns(column::WORST_DEFICIT).map(|places| places.0);
        Picker { deficits, kinds: BTreeMap::new(), shortest: None, comeback: None }
    }

    pub fn add(&mut self, row: &Row) {
        let lengths = self.kinds.entry((row.verdict.code(), row.ending)).or_default();
        lengths.entry(row.activations).or_insert((row.game, 0)).1 += 1;
        if self.shortest.is_none_or(|(fewest, _)| row.activations < fewest) {
            self.shortest = Some((row.activations, row.game));
        }
        if let (Some(winner), Some(places)) = (row.verdict.winner(), self.deficits) {
            let deficit = row.columns[places[winner.index()]];
            if deficit > self.comeback.map_or(0, |(worst, _)| worst) {
                self.comeback = Some((deficit, row.game));
            }
        }
    }

    /// The commonest result and ending, at its median length.
    fn typical(&self) -> Option<u64> {
        let games =
            |lengths: &BTreeMap<u32, (u64, u64)>| lengths.values().map(|&(_, games)| games).sum::<u64>();
        let lengths = self.kinds.values().max_by_key(|lengths| games(lengths))?;
        let (all, mut seen) = (games(lengths), 0);
        lengths.values().find_map(|&(game, games)| {
            seen += games;
            (2 * seen >= all).then_some(game)
        })
    }

    /// Titles and game numbers.
    pub fn picks(&self) -> Vec<(&'static str, u64)> {
        let found = [
            ("A typical game", self.typical()),
            ("The shortest", self.shortest.map(|(_, game)| game)),
            ("The best comeback", self.comeback.map(|(_, game)| game)),
        ];
        found.into_iter().filter_map(|(title, game)| Some((title, game?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use vaward_engine::{BySide, Side};
    use vaward_runner::Verdict;

    use super::*;

    #[test]
    fn picks_the_median_of_the_commonest_result_the_shortest_and_the_winner_who_trailed_most() {
        let mut layout = Layout::new("toy", BySide(["a", "b"]), BySide::default());
        layout.add_side_columns(column::WORST_DEFICIT);
        let mut picker = Picker::new(&layout);
        let games = [
            (Side::First, 30, [0, 90]),
            (Side::Second, 5, [0, 10]),
            (Side::First, 10, [40, 0]),
            (Side::First, 20, [0, 0]),
        ];
        for (game, (winner, activations, deficits)) in (0..).zip(games) {
            let mut row = Row::default();
            (row.game, row.verdict, row.activations) = (game, Verdict::Win(winner), activations);
            row.set_columns(deficits);
            picker.add(&row);
        }
        assert_eq!(picker.picks(), [("A typical game", 3), ("The shortest", 1), ("The best comeback", 2)]);
    }
}
