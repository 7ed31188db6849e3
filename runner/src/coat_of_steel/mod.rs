//! Batches of games of A Coat of Steel.

mod field;
mod log;

use vaward_bots::coat_of_steel::{Bot, NAMES, bot};
use vaward_engine::coat_of_steel::{Ending, Game, Member, Named, Observer, Tally};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::{BySide, Side};
use vaward_scenarios::coat_of_steel::Battle;
use vaward_scenarios::{Document, Scalar};

use crate::{
    BotSpec, EndingName, Error, Layout, Matchup, Moves, Replay, Row, System, Verdict, Worker, column,
};

pub(crate) const SYSTEM: System = System {
    id: "coat-of-steel",
    bots: NAMES,
    styles: &["captain:style=bold", "captain:style=cautious"],
    spoilers: &[],
    compile: |document, bots, _| Ok(Box::new(Match::compile(document, bots)?)),
};

type Count = fn(&Tally) -> BySide<u32>;

const SIDE_COLUMNS: [(&str, Count); 8] = [
    (column::ACTIVATIONS, |tally| tally.activations),
    (column::ORDERS, |tally| tally.orders),
    (column::DECISIONS, |tally| tally.decisions),
    ("bands_lost", |tally| tally.bands_lost),
    ("companies_broken", |tally| tally.companies_broken),
    ("commanders_slain", |tally| tally.commanders_slain),
    ("commanders_captured", |tally| tally.commanders_captured),
    ("commanders_executed", |tally| tally.commanders_executed),
];

struct Match {
    battle: Battle,
    bots: BySide<Bot>,
    layout: Layout,
    cast_down: u32,
}

impl Match {
    fn compile(document: &Document, specs: &BySide<BotSpec>) -> Result<Match, Error> {
        let battle = vaward_scenarios::coat_of_steel::compile(document).map_err(Error::scenario)?;
        let bots = BySide([bot(&specs[Side::First])?, bot(&specs[Side::Second])?]);
        let (scenario, mut layout) = (&battle.scenario, Layout::of(document, specs));
        layout.bot_settings = bots.0.each_ref().map(Bot::settings);
        layout.endings =
            Ending::ALL.iter().map(|&it| EndingName::new(it.id(), it == Ending::TurnLimit)).collect();
        layout.rules = battle.rules.iter().map(|rule| rule.id.clone()).take(u64::BITS as usize).collect();
        let name = |ward| {
            format!("{}.{}", layout.side_id(scenario.side_of(ward)), scenario.ward_setup(ward).station.id())
        };
        layout.battles = scenario.wards().map(name).collect();
        SIDE_COLUMNS.iter().for_each(|(name, _)| layout.add_side_columns(name));
        [column::FIRST_MOVER, column::FOUGHT, "turns"].iter().for_each(|name| layout.add_column(name));
        let cast_down = match document.parameter("charts.chronicle.cast_down").map(|it| &it.value) {
            Some(&Scalar::Int(verses)) => verses as u32,
            _ => 0,
        };
        Ok(Match { battle, bots, layout, cast_down })
    }

    fn new_worker(&self) -> MatchWorker<'_> {
        MatchWorker { battle: &self.battle, game: Game::new(&self.battle.scenario), bots: self.bots.clone() }
    }
}

impl Matchup for Match {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error> {
        Ok(Box::new(self.new_worker()))
    }

    fn replay(&self, seed: u64, game: u64, _: Option<&Moves>) -> Result<Replay, Error> {
        let mut events = Vec::new();
        let row = self.new_worker().watch(seed, game, Some(&mut events))?;
        let (scenario, events) = (&self.battle.scenario, log::merged(&events));
        let field = Some(field::field(scenario, &events, self.cast_down));
        Ok(Replay { field, ..Replay::new(row, log::entries(scenario, &events)) })
    }
}

struct MatchWorker<'m> {
    battle: &'m Battle,
    game: Game<'m>,
    bots: BySide<Bot>,
}

impl MatchWorker<'_> {
    fn watch(&mut self, seed: u64, game: u64, observer: Option<&mut dyn Observer>) -> Result<Row, Error> {
        let mut players = BySide(self.bots.0.each_mut().map(Bot::player));
        Side::BOTH.into_iter().for_each(|side| players[side].seed(Stream::for_bot(seed, game, side)));
        let outcome = self.game.play(Dice::new(seed, game), players, observer);
        if let Some(problem) = self.game.fault() {
            return Err(Error::Game { seed, game, problem: problem.to_owned() });
        }
        let tally = self.game.tally();
        let fired = self.battle.rules.iter().zip(0..u64::BITS).map(|(rule, bit)| {
            u64::from(rule.watches.is_empty() || rule.watches.iter().any(|&it| tally.incidents.has(it)))
                << bit
        });
        let mut row = Row {
            game,
            verdict: Verdict::new(outcome.winner, outcome.ending == Ending::TurnLimit),
            ending: outcome.ending.index() as u8,
            activations: tally.activations.0.iter().sum(),
            orders: tally.orders.0.iter().sum(),
            rolls: tally.cards,
            flight_points: tally.verses,
            fired: fired.sum(),
            ..Row::default()
        };
        let first_mover = tally.first_mover.map_or(-1, |side| side.index() as i64);
        let by_side = SIDE_COLUMNS.iter().flat_map(|(_, count)| count(tally).0.map(i64::from));
        row.set_columns(by_side.chain([first_mover, tally.fought.bits().into(), outcome.turn.into()]));
        Ok(row)
    }
}

impl Worker for MatchWorker<'_> {
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        self.watch(seed, game, None)
    }
}
