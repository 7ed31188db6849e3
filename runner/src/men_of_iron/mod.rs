//! Men of Iron in batches: its rows, its log, and seats for bots of your own.

mod board_history;
mod chances;
mod checks;
mod log;
mod luck;
mod names;
pub mod odds;
mod outside;
#[doc(hidden)]
pub mod play;
mod probe;
mod row;
mod style;
mod worker;

use std::ops::Range;
use std::sync::Arc;

use vaward_bots::men_of_iron::general::WinChance;
use vaward_bots::men_of_iron::{NAMES, SPOILERS, STYLES, bot};
use vaward_engine::men_of_iron::setup::Additions;
use vaward_engine::men_of_iron::{Player, Scenario, Setup};
use vaward_engine::{BySide, Side};
use vaward_scenarios::Document;

#[doc(hidden)]
pub use self::style::StyleCounts;
use crate::program::Launch;
use crate::registry::Factory;
use crate::seam::probe;
use crate::{
    BotRegistry, BotSpec, Error, Ignored, Layout, Matchup, Moves, Replay, Signature, System, Worker,
};
use log::Log;
use luck::LuckObserver;
use outside::ExternalBot;
use worker::SeatedPlayer;
pub use worker::{MatchWorker, MatchWorker as Table};

pub(crate) const SYSTEM: System = System {
    id: "men-of-iron",
    bots: NAMES,
    styles: STYLES,
    spoilers: SPOILERS,
    compile: |document, bots, registry| Ok(Box::new(Match::compile_with(document, bots, registry)?)),
};

/// A Men of Iron scenario with a bot in each seat.
pub struct Match {
    scenario: Scenario,
    layout: Layout,
    seats: BySide<Seat>,
}

enum Seat {
    Bot { spec: BotSpec, slow: bool },
    Outside(Launch),
    Own { spec: BotSpec, make: Arc<Factory> },
}

impl Match {
    pub fn compile(document: &Document, bots: &BySide<BotSpec>) -> Result<Match, Error> {
        Match::compile_with(document, bots, &BotRegistry::new())
    }

    fn compile_with(
        document: &Document,
        bots: &BySide<BotSpec>,
        registry: &BotRegistry,
    ) -> Result<Match, Error> {
        let compiled = vaward_scenarios::men_of_iron::compile(document).map_err(Error::scenario)?;
        Match::seat(compile_setup(compiled.setup, compiled.additions)?, bots, registry)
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
        Match::seat(compile_setup(setup, additions)?, bots, &BotRegistry::new())
    }

    fn seat(scenario: Scenario, bots: &BySide<BotSpec>, registry: &BotRegistry) -> Result<Match, Error> {
        let mut layout = row::layout(&scenario, bots.clone().map(String::from));
        let mut seat = |side: Side| {
            let spec = bots[side].clone();
            if let Some(launch) = Launch::of(&spec, &registry.directory)? {
                return Ok::<_, Error>(Seat::Outside(launch));
            }
            if let Some(make) = registry.factory(&spec) {
                // A wrong setting is reported now, not at the first game.
                make(&spec, &scenario)?;
                return Ok(Seat::Own { spec, make: Arc::clone(make) });
            }
            if !registry.names().contains(&spec.name()) {
                return Err(spec.unknown("bot", spec.name(), &registry.names()).into());
            }
            let bot = bot(&spec, &scenario)?;
            layout.bot_settings[side.index()] = bot.settings();
            layout.ignored.extend(ignored(&spec, &scenario, side));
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
        let make: Arc<Factory> = Arc::new(move |_, scenario| Ok(Box::new(make(scenario))));
        self.seats[side] = Seat::Own { spec: BotSpec::named(name), make };
        self.layout.bots[side.index()] = name.to_owned();
        self.layout.ignored.retain(|it| it.side != self.layout.sides[side.index()]);
        self.layout.bot_settings[side.index()] = serde_json::Value::Null;
        self
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// A worker for one thread, with which games can be watched as well as played.
    pub fn table(&self) -> Result<MatchWorker<'_>, Error> {
        self.worker_with(|side| self.seated_player(side, None))
    }

    fn worker_with<'s>(
        &'s self,
        seated_player: impl Fn(Side) -> Result<SeatedPlayer<'s>, Error>,
    ) -> Result<MatchWorker<'s>, Error> {
        Ok(MatchWorker::new(self, BySide([seated_player(Side::First)?, seated_player(Side::Second)?])))
    }

    fn replay_into(
        &self,
        mut log: Log,
        seed: u64,
        game: u64,
        moves: Option<&Moves>,
    ) -> Result<Replay, Error> {
        let row = self.worker_with(|side| self.seated_player(side, moves))?.watch(seed, game, &mut log)?;
        Ok(log.into_replay(row))
    }

    /// A fresh estimate of the win chance is worth its cost more often where the games cost more.
    fn luck_observer(&self) -> LuckObserver<'_> {
        let is_quick =
            |seat: &Seat| matches!(seat, Seat::Bot { spec, slow: false } if spec.name() != "general");
        LuckObserver::new(&self.scenario, if self.seats.0.iter().all(is_quick) { 12 } else { 2 })
    }

    fn seated_player(&self, side: Side, moves: Option<&Moves>) -> Result<SeatedPlayer<'_>, Error> {
        Ok(match (&self.seats[side], moves) {
            (Seat::Bot { spec, .. }, _) => SeatedPlayer::Bot(Box::new(bot(spec, &self.scenario)?)),
            (Seat::Own { spec, make }, _) => SeatedPlayer::Own(make(spec, &self.scenario)?),
            (Seat::Outside(launch), None) => {
                SeatedPlayer::Outside(Box::new(ExternalBot::live(&self.scenario, launch.clone())))
            }
            (Seat::Outside(_), Some(moves)) => {
                SeatedPlayer::Outside(Box::new(ExternalBot::recorded(&self.scenario, moves.of(side)?)))
            }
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
        self.replay_into(Log::new(&self.scenario), seed, game, moves)
    }

    fn replay_with_chances(&self, seed: u64, game: u64, moves: Option<&Moves>) -> Result<Replay, Error> {
        let mut log = Log::new(&self.scenario);
        log.win_chance = Some(WinChance::new(&self.scenario));
        self.replay_into(log, seed, game, moves)
    }

    fn style(&self, seed: u64, games: Range<u64>) -> Result<Option<BySide<StyleCounts>>, Error> {
        if self.seats.0.iter().any(|seat| matches!(seat, Seat::Outside(_))) {
            return Ok(None);
        }
        let (mut worker, mut observer) = (self.table()?, style::StyleObserver::default());
        games.into_iter().try_for_each(|game| worker.watch(seed, game, &mut observer).map(drop))?;
        Ok(Some(observer.counts))
    }

    fn probe(&self) -> Result<Signature, Error> {
        probe(&mut self.worker_with(|side| match self.seats[side] {
            Seat::Bot { slow: true, .. } | Seat::Outside(_) => {
                Ok(SeatedPlayer::Bot(Box::new(bot(&BotSpec::default(), &self.scenario)?)))
            }
            Seat::Bot { .. } | Seat::Own { .. } => self.seated_player(side, None),
        })?)
    }

    fn probe_slow_bots(&self) -> Result<Signature, Error> {
        let mut signature = Signature::default();
        for seat in &self.seats.0 {
            if let Seat::Bot { spec, slow: true } = seat {
                signature.merge(probe::signature_of(spec.name())?);
            }
        }
        Ok(signature)
    }
}

/// Of the built-in bots, only `general` reads a scenario's victory conditions and orders.
fn ignored(spec: &BotSpec, scenario: &Scenario, side: Side) -> Option<Ignored> {
    let (conditions, setup) = (scenario.conditions(), scenario.setup());
    let victory = !conditions.victories.is_empty();
    let orders =
        conditions.orders.iter().any(|plan| setup.battles[plan.0.index()].side != Some(side.enemy()));
    let ignored =
        Ignored { side: setup.sides[side].id.clone(), bot: spec.name().to_owned(), victory, orders };
    (spec.name() != "general" && (victory || orders)).then_some(ignored)
}

fn compile_setup(setup: Setup, additions: Additions) -> Result<Scenario, Error> {
    Scenario::with_additions(setup, additions).map_err(|faults| {
        let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
        Error::Scenario(format!("the set-up cannot be played: {}", faults.join("; ")).into())
    })
}
