//! Batches of games under the DBR medieval amendments.

mod field;
mod log;

use vaward_bots::dbr::{Bot, NAMES, bot};
use vaward_engine::dbr::{Ending, Game};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::{BySide, Side};
use vaward_scenarios::Document;
use vaward_scenarios::dbr::Battle;

use crate::{
    BotSpec, EndingName, Error, Layout, Matchup, Moves, Replay, Row, System, Verdict, Worker, column,
};

pub(crate) const SYSTEM: System = System {
    id: "dbr",
    bots: NAMES,
    styles: &["captain:style=bold", "captain:style=cautious"],
    spoilers: &[],
    compile: |document, bots, _| Ok(Box::new(Match::compile(document, bots)?)),
};

const ENDINGS: [(&str, bool); 3] = [("army-broken", false), ("both-broken", false), ("bound-limit", true)];
const SIDE_COLUMNS: [&str; 6] = [
    column::ACTIVATIONS,
    column::PASSES,
    column::ORDERS,
    column::ROLLS,
    column::DECISIONS,
    column::WORST_DEFICIT,
];
const COLUMNS: [&str; 5] = [column::MARGIN, column::FIRST_MOVER, column::FOUGHT, "bounds", "changed_sides"];

struct Match {
    battle: Battle,
    bots: BySide<Bot>,
    layout: Layout,
}

impl Match {
    fn compile(document: &Document, specs: &BySide<BotSpec>) -> Result<Match, Error> {
        let battle = vaward_scenarios::dbr::compile(document).map_err(Error::scenario)?;
        let bots = BySide([bot(&specs[Side::First])?, bot(&specs[Side::Second])?]);
        let ids = BySide::from_fn(|side| document.sides()[side.index()].id.as_str());
        let mut layout = Layout::of(document, specs);
        layout.bot_settings = bots.0.each_ref().map(Bot::settings);
        layout.flight_levels = Some(Side::BOTH.map(|each| battle.scenario.break_point(each)));
        layout.endings = ENDINGS.map(|(id, unfinished)| EndingName::new(id, unfinished)).into();
        layout.rules = battle.rules.iter().take(u64::BITS as usize).map(|rule| rule.id.clone()).collect();
        let commands = battle.scenario.setup().commands.iter();
        layout.battles = commands.map(|command| format!("{}.{}", ids[command.side], command.id)).collect();
        SIDE_COLUMNS.iter().for_each(|name| layout.add_side_columns(name));
        COLUMNS.iter().for_each(|name| layout.add_column(name));
        Ok(Match { battle, bots, layout })
    }

    fn new_worker<'m>(&'m self, game: Game<'m>) -> MatchWorker<'m> {
        MatchWorker { battle: &self.battle, game, bots: self.bots.clone() }
    }
}

impl Matchup for Match {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error> {
        Ok(Box::new(self.new_worker(Game::new(&self.battle.scenario))))
    }

    fn replay(&self, seed: u64, game: u64, _: Option<&Moves>) -> Result<Replay, Error> {
        let mut worker = self.new_worker(Game::logged(&self.battle.scenario));
        let row = worker.play(seed, game)?;
        let field = Some(field::field(&self.battle.scenario, worker.game.log()));
        Ok(Replay { field, ..Replay::new(row, log::entries(&worker.game, &self.layout, &row)) })
    }
}

struct MatchWorker<'m> {
    battle: &'m Battle,
    game: Game<'m>,
    bots: BySide<Bot>,
}

impl Worker for MatchWorker<'_> {
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        let mut players = BySide(self.bots.0.each_mut().map(Bot::player));
        for side in Side::BOTH {
            players[side].begin(Stream::for_bot(seed, game, side));
        }
        let outcome = self.game.play(Dice::new(seed, game), players);
        let ending = match outcome.ending {
            Ending::ArmyBroken { .. } => 0,
            Ending::BothBroken => 1,
            Ending::Unfinished => 2,
            Ending::IllegalOrder { order, .. } => {
                return Err(Error::Game {
                    seed,
                    game,
                    problem: format!("a bot gave the illegal order {order:?}"),
                });
            }
        };
        let (tally, position) = (self.game.tally(), self.game.position());
        let fired = self.battle.rules.iter().zip(0..u64::BITS).map(|(rule, bit)| {
            u64::from(rule.always || rule.amendments.iter().any(|&amendment| tally.fired.has(amendment)))
                << bit
        });
        let mut row = Row {
            game,
            verdict: Verdict::new(outcome.winner, outcome.ending == Ending::Unfinished),
            ending,
            activations: tally.activations.0.iter().sum(),
            orders: tally.orders.0.iter().sum(),
            rolls: tally.rolls.0.iter().sum(),
            flight_points: position.losses(),
            fired: fired.sum(),
            ..Row::default()
        };
        let counts = [tally.activations, tally.passes, tally.orders, tally.rolls, tally.decisions];
        let strain = position.strain();
        let whole = [
            outcome.winner.map_or(0, |winner| strain[winner.enemy()] - strain[winner]).into(),
            tally.first.map_or(-1, |side| side.index() as i64),
            tally.fought.into(),
            position.bound().into(),
            tally.changed_sides.into(),
        ];
        let by_side = counts.into_iter().flat_map(|count| count.0.map(i64::from));
        row.set_columns(by_side.chain(tally.worst_deficit.0.map(i64::from)).chain(whole));
        Ok(row)
    }
}
