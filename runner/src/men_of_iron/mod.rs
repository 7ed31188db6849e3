//! Men of Iron in batches: its rows, its log, and seats for bots of your own.

mod checks;
mod film;
mod log;
mod names;
pub mod odds;
mod outside;
mod row;
mod table;

use vaward_bots::men_of_iron::{NAMES, SPOILERS, STYLES, bot};
use vaward_engine::men_of_iron::setup::Additions;
use vaward_engine::men_of_iron::{Player, Scenario, Setup};
use vaward_engine::{BySide, Side};
use vaward_scenarios::Document;

use crate::program::Launch;
use crate::seam::probe;
use crate::{BotSpec, Error, Layout, Matchup, Moves, Replay, Signature, System, Worker};
use log::Log;
use outside::Outsider;
use table::Sitter;
pub use table::Table;

pub(crate) const SYSTEM: System = System {
    id: "men-of-iron",
    bots: NAMES,
    styles: STYLES,
    spoilers: SPOILERS,
    compile: |document, bots| Ok(Box::new(Match::compile(document, bots)?)),
};

/// A Men of Iron scenario with a bot in each seat.
pub struct Match {
    scenario: Scenario,
    layout: Layout,
    seats: BySide<Seat>,
}

type MakePlayer = dyn Fn(&Scenario) -> Box<dyn Player> + Send + Sync;

enum Seat {
    Bot { spec: BotSpec, slow: bool },
    Outside(Launch),
    Own(Box<MakePlayer>),
}

impl Match {
    pub fn compile(document: &Document, bots: &BySide<BotSpec>) -> Result<Match, Error> {
        let compiled = vaward_scenarios::men_of_iron::compile(document).map_err(Error::scenario)?;
        Match::with_additions(compiled.setup, compiled.additions, bots)
    }

    /// Outside programs are not started until a game needs them.
    pub fn new(setup: Setup, bots: &BySide<BotSpec>) -> Result<Match, Error> {
        Match::with_additions(setup, Additions::default(), bots)
    }

    #[doc(hidden)]
    pub fn with_additions(
        setup: Setup,
        additions: Additions,
        bots: &BySide<BotSpec>,
    ) -> Result<Match, Error> {
        let scenario = compile_setup(setup, additions)?;
        let mut layout = row::layout(&scenario, bots.clone().map(String::from));
        let mut seat = |side: Side| {
            let spec = bots[side].clone();
            if let Some(launch) = Launch::of(&spec)? {
                return Ok::<_, Error>(Seat::Outside(launch));
            }
            let bot = bot(&spec, &scenario)?;
            layout.bot_settings[side.index()] = bot.settings();
            Ok(Seat::Bot { spec, slow: bot.is_slow() })
        };
        let seats = BySide([seat(Side::First)?, seat(Side::Second)?]);
        Ok(Match { scenario, layout, seats })
    }

    /// Seats a bot of your own, which results will call `name`. Each thread calls `make` once.
    ///
    /// The bot must forget each game in [`Player::begin`], and draw lots only from the stream that
    /// [`Player::seed`] gives it. Otherwise its results change with the number of threads.
    #[must_use]
    pub fn with_player<P: Player + 'static>(
        mut self,
        side: Side,
        name: &str,
        make: impl Fn(&Scenario) -> P + Send + Sync + 'static,
    ) -> Match {
        self.seats[side] = Seat::Own(Box::new(move |scenario| Box::new(make(scenario))));
        self.layout.bots[side.index()] = name.to_owned();
        self.layout.bot_settings[side.index()] = serde_json::Value::Null;
        self
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// A table for one thread, at which games can be watched as well as played.
    pub fn table(&self) -> Result<Table<'_>, Error> {
        self.table_with(|side| self.sitter(side, None))
    }

    fn table_with<'s>(
        &'s self,
        sitter: impl Fn(Side) -> Result<Sitter<'s>, Error>,
    ) -> Result<Table<'s>, Error> {
        Ok(Table::new(self, BySide([sitter(Side::First)?, sitter(Side::Second)?])))
    }

    fn sitter(&self, side: Side, moves: Option<&Moves>) -> Result<Sitter<'_>, Error> {
        Ok(match (&self.seats[side], moves) {
            (Seat::Bot { spec, .. }, _) => Sitter::Bot(Box::new(bot(spec, &self.scenario)?)),
            (Seat::Own(make), _) => Sitter::Own(make(&self.scenario)),
            (Seat::Outside(launch), None) => Sitter::Outside(Box::new(Outsider::live(launch.clone()))),
            (Seat::Outside(_), Some(moves)) => Sitter::Outside(Box::new(Outsider::recorded(moves.of(side)?))),
        })
    }
}

impl Matchup for Match {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error> {
        Ok(Box::new(self.table()?))
    }

    fn replay(&self, seed: u64, game: u64, moves: Option<&Moves>) -> Result<Replay, Error> {
        let mut log = Log::new(&self.scenario);
        let row = self.table_with(|side| self.sitter(side, moves))?.watch(seed, game, &mut log)?;
        Ok(log.into_replay(row))
    }

    fn probe(&self) -> Result<Signature, Error> {
        probe(&mut self.table_with(|side| match self.seats[side] {
            Seat::Bot { slow: true, .. } | Seat::Outside(_) => {
                Ok(Sitter::Bot(Box::new(bot(&BotSpec::default(), &self.scenario)?)))
            }
            Seat::Bot { .. } | Seat::Own(_) => self.sitter(side, None),
        })?)
    }
}

fn compile_setup(setup: Setup, additions: Additions) -> Result<Scenario, Error> {
    Scenario::with_additions(setup, additions).map_err(|faults| {
        let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
        Error::Scenario(format!("the set-up cannot be played: {}", faults.join("; ")).into())
    })
}
