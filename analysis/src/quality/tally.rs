//! Counts behind the quality measures, taken from the columns that rule systems share.

use vaward_engine::{BySide, Side};
use vaward_runner::{Layout, Row, column};

use super::{Margin, Quality, Style};
use crate::stats::{Difference, ratio, wilson};

/// A quarter of the way to defeat: further behind is a comeback, and a smaller margin is close.
const QUARTER: i64 = 25;
const CLOCK: &str = "clock";

/// Takes rows one at a time, in any order, in fixed memory.
#[derive(Clone, Debug)]
pub(crate) struct QualityTally {
    places: Places,
    games: u64,
    decided: u64,
    /// Decided games by who moved first, then by who won.
    by_first_mover: BySide<BySide<u64>>,
    comebacks: u64,
    margins: i64,
    close: u64,
    by_leader: u64,
    by_clock: u64,
    idle: Vec<(String, u64)>,
    sides: [String; 2],
    passes: BySide<u64>,
    activations: BySide<u64>,
}

/// Where the system keeps each thing, if it does.
#[derive(Clone, Debug)]
struct Places {
    first_mover: Option<usize>,
    worst_deficit: Option<BySide<usize>>,
    margin: Option<usize>,
    leader_decided: Option<usize>,
    fought: Option<usize>,
    clock: Option<usize>,
    passes_and_activations: Option<(BySide<usize>, BySide<usize>)>,
}

impl QualityTally {
    pub fn new(layout: &Layout) -> QualityTally {
        let places = Places {
            first_mover: layout.column(column::FIRST_MOVER),
            worst_deficit: layout.side_columns(column::WORST_DEFICIT),
            margin: layout.column(column::MARGIN),
            leader_decided: layout.column(column::LEADER_DECIDED),
            fought: layout.column(column::FOUGHT),
            clock: layout.endings.iter().position(|ending| ending.id == CLOCK),
            passes_and_activations: layout
                .side_columns(column::PASSES)
                .zip(layout.side_columns(column::ACTIVATIONS)),
        };
        let battles = layout.battles.iter().filter(|_| places.fought.is_some());
        QualityTally {
            idle: battles.map(|battle| (battle.clone(), 0)).collect(),
            places,
            games: 0,
            decided: 0,
            by_first_mover: BySide::default(),
            comebacks: 0,
            margins: 0,
            close: 0,
            by_leader: 0,
            by_clock: 0,
            sides: layout.sides.clone(),
            passes: BySide::default(),
            activations: BySide::default(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        let value = |place: Option<usize>| place.map(|place| row.columns[place]);
        self.games += 1;
        let fought = value(self.places.fought).unwrap_or(0);
        for (battle, (_, games)) in self.idle.iter_mut().enumerate() {
            *games += u64::from(fought >> battle & 1 == 0);
        }
        if let Some((passes, activations)) = self.places.passes_and_activations {
            for side in Side::BOTH {
                self.passes[side] += row.columns[passes[side]].unsigned_abs();
                self.activations[side] += row.columns[activations[side]].unsigned_abs();
            }
        }
        let Some(winner) = row.verdict.winner() else { return };
        self.decided += 1;
        match value(self.places.first_mover) {
            Some(0) => self.by_first_mover[Side::First][winner] += 1,
            Some(1) => self.by_first_mover[Side::Second][winner] += 1,
            _ => {}
        }
        let deficit = value(self.places.worst_deficit.map(|places| places[winner])).unwrap_or(0);
        self.comebacks += u64::from(deficit >= QUARTER);
        let margin = value(self.places.margin).unwrap_or(0);
        self.margins += margin;
        self.close += u64::from(margin < QUARTER);
        self.by_leader += u64::from(value(self.places.leader_decided) == Some(1));
        self.by_clock += u64::from(self.places.clock == Some(usize::from(row.ending)));
    }

    pub fn quality(&self) -> Quality {
        let share = |counted: bool, games| (counted && self.decided > 0).then(|| wilson(games, self.decided));
        let mean = self.margins as f64 / 100.0 / self.decided.max(1) as f64;
        let counted =
            Side::BOTH.into_iter().filter(|_| self.places.passes_and_activations.is_some() && self.games > 0);
        let style = |side| Style {
            passes: ratio(self.passes[side], self.passes[side] + self.activations[side]),
            lapses: None,
        };
        Quality {
            first_move: self.first_move(),
            comebacks: share(self.places.worst_deficit.is_some(), self.comebacks),
            margin: share(self.places.margin.is_some(), self.close).map(|close| Margin { mean, close }),
            leader_decided: share(self.places.leader_decided.is_some(), self.by_leader),
            clock_decided: share(self.places.clock.is_some(), self.by_clock),
            never_fought: self
                .idle
                .iter()
                .map(|(name, games)| (name.clone(), ratio(*games, self.games)))
                .collect(),
            style: counted.map(|side| (self.sides[side.index()].clone(), style(side))).collect(),
        }
    }

    /// Comparing one side with itself keeps the scenario's own tilt out of the figure.
    fn first_move(&self) -> Option<Difference> {
        let [first, second] = self
            .by_first_mover
            .0
            .map(|BySide([wins, losses])| (wins + losses > 0).then(|| wilson(wins, wins + losses)));
        Some(first?.less(&second?))
    }
}

#[cfg(test)]
mod tests {
    use vaward_runner::{EndingName, Verdict};

    use super::*;

    fn layout() -> Layout {
        let mut layout = Layout::new("test", BySide(["a", "b"]), BySide::default());
        layout.endings = vec![EndingName::new("rout", false), EndingName::new(CLOCK, false)];
        layout.battles = vec!["a.van".to_owned(), "b.rear".to_owned()];
        for name in [column::FIRST_MOVER, column::MARGIN, column::LEADER_DECIDED, column::FOUGHT] {
            layout.add_column(name);
        }
        layout.add_side_columns(column::WORST_DEFICIT);
        layout
    }

    fn tally(games: &[(Verdict, u8, [i64; 6])]) -> Quality {
        let mut tally = QualityTally::new(&layout());
        for &(verdict, ending, columns) in games {
            let mut row = Row::default();
            (row.verdict, row.ending) = (verdict, ending);
            row.set_columns(columns);
            tally.add(&row);
        }
        tally.quality()
    }

    #[test]
    fn each_measure_counts_the_games_that_its_definition_names() {
        let [a, b] = Side::BOTH.map(Verdict::Win);
        let quality = tally(&[
            (a, 0, [0, 10, 1, 0b01, 25, 0]),
            (a, 0, [0, 50, 0, 0b01, 24, 90]),
            (a, 0, [1, 25, 0, 0b11, 0, 0]),
            (b, 1, [1, -5, 0, 0b01, 90, 30]),
            (Verdict::Draw, 0, [0, 0, 0, 0b01, 90, 90]),
        ]);
        assert_eq!(quality.first_move.map(|first| first.delta), Some(0.5));
        assert_eq!(quality.comebacks, Some(wilson(2, 4)));
        assert_eq!(quality.margin, Some(Margin { mean: 0.2, close: wilson(2, 4) }));
        assert_eq!((quality.leader_decided, quality.clock_decided), (Some(wilson(1, 4)), Some(wilson(1, 4))));
        assert_eq!(quality.idle().collect::<Vec<_>>(), [("b.rear", 0.8)]);
    }

    #[test]
    fn what_no_game_bears_on_is_not_measured() {
        assert_eq!(tally(&[]).sentence(), None);
        assert_eq!(tally(&[(Verdict::Win(Side::First), 0, [0; 6])]).first_move, None);
    }
}
