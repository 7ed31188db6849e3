//! A game whose answer is known, for testing statistics and anything else built on the runner.

use vaward_engine::dice::Stream;
use vaward_engine::{BySide, Side};

use crate::{EndingName, Entry, Error, Layout, Matchup, Moves, Replay, Row, Verdict, Worker, column};

/// One draw from 0 to 1 decides the game: `red` wins at the bottom of the range, draws and unfinished
/// games lie at the top, and `white` wins between. Two toys on one seed share their draws, so they differ
/// in as few games as their rates allow, unless one is [`reshuffled`](Toy::reshuffled).
#[derive(Clone, Debug)]
pub struct Toy {
    layout: Layout,
    red_wins: f64,
    draws: f64,
    unfinished: f64,
    reshuffled: f64,
    red_win_work: u32,
    failing_game: Option<u64>,
}

impl Toy {
    /// A toy that `red` wins this share of the time.
    pub fn new(red_wins: f64) -> Toy {
        let mut layout = Layout::new("toy", BySide(["red", "white"]), BySide::from_fn(|_| "luck".to_owned()));
        layout.endings = vec![
            EndingName::new("rout", false),
            EndingName::new("nightfall", false),
            EndingName::new("cap", true),
        ];
        layout.rules = vec!["rain".to_owned()];
        layout.flight_levels = Some([10, 10]);
        layout.add_column(column::FIRST_MOVER);
        Toy {
            layout,
            red_wins,
            draws: 0.0,
            unfinished: 0.0,
            reshuffled: 0.0,
            red_win_work: 0,
            failing_game: None,
        }
    }

    /// These shares of all games are drawn and unfinished, at `white`'s expense.
    #[must_use]
    pub fn undecided(self, draws: f64, unfinished: f64) -> Toy {
        Toy { draws, unfinished, ..self }
    }

    /// This share of the games use a draw of their own. The rates stay, but pairs differ both ways.
    #[must_use]
    pub fn reshuffled(self, share: f64) -> Toy {
        Toy { reshuffled: share, ..self }
    }

    /// `red`'s wins take this many more activations, each costing a few nanoseconds of real work.
    #[must_use]
    pub fn slow_red_wins(self, activations: u32) -> Toy {
        Toy { red_win_work: activations, ..self }
    }

    /// This game gives an error, as it would if a bot crashed.
    #[must_use]
    pub fn failing_at(self, game: u64) -> Toy {
        Toy { failing_game: Some(game), ..self }
    }

    /// As a later version that has added a column: 1 if the rule `rain` fired.
    #[doc(hidden)]
    #[must_use]
    pub fn with_rain_column(mut self) -> Toy {
        self.layout.add_column("rain");
        self
    }

    /// Plays one game, with no need of a runner. The rule `rain` fires in a quarter of them.
    pub fn row(&self, seed: u64, game: u64) -> Row {
        let mut rng = Stream::new(seed, game, 0);
        let [shared, own, choice] = std::array::from_fn(|_| f64::from(rng.bits()) / 2f64.powi(32));
        let draw = if choice < self.reshuffled { own } else { shared };
        let (verdict, ending, flight_points) = if draw < self.red_wins {
            (Verdict::Win(Side::First), 0, [rng.below(10), 10])
        } else if draw < 1.0 - self.draws - self.unfinished {
            (Verdict::Win(Side::Second), 0, [10, rng.below(10)])
        } else if draw < 1.0 - self.unfinished {
            (Verdict::Draw, 1, [rng.below(10); 2])
        } else {
            (Verdict::Unfinished, 2, [rng.below(10); 2])
        };
        let (fired, first_mover) = (rng.below(4) == 0, rng.below(2));
        let activations = 10 + rng.below(10) + if draw < self.red_wins { self.red_win_work } else { 0 };
        let mut row = Row {
            game,
            verdict,
            ending,
            activations,
            orders: (0..activations).map(|_| 1 + rng.below(5)).sum(),
            rolls: 2 * activations,
            flight_points: BySide(flight_points),
            fired: fired.into(),
            ..Row::default()
        };
        row.set_columns([first_mover.into(), fired.into()].into_iter().take(self.layout.columns.len()));
        row
    }
}

impl Matchup for Toy {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error> {
        Ok(Box::new(self))
    }

    fn replay(&self, seed: u64, game: u64, _: Option<&Moves>) -> Result<Replay, Error> {
        let row = self.worker()?.play(seed, game)?;
        let text = format!("{} wins.", self.layout.winner(&row).unwrap_or("Nobody"));
        Ok(Replay::new(row, vec![Entry::new("ended", 0, text).with("ending", self.layout.ending(&row))]))
    }
}

impl Worker for &Toy {
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        if self.failing_game == Some(game) {
            return Err(Error::Game { seed, game, problem: "the toy was told to fail".to_owned() });
        }
        Ok(self.row(seed, game))
    }
}
