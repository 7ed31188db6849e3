//! One thread's game, and its two players.

use vaward_bots::men_of_iron::Bot;
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::{Game, Observer, Player};
use vaward_engine::{BySide, Side};

use super::checks::Checks;
use super::luck::LuckObserver;
use super::outside::ExternalBot;
use super::{Match, row};
use crate::{Error, LossCheck, Moves, Row, Worker};

pub(super) enum SeatedPlayer<'s> {
    Bot(Box<Bot<'s>>),
    Outside(Box<ExternalBot<'s>>),
    Own(Box<dyn Player + 's>),
}

impl<'s> SeatedPlayer<'s> {
    fn player(&mut self) -> &mut dyn Player {
        match self {
            SeatedPlayer::Bot(bot) => bot.player(),
            SeatedPlayer::Outside(external) => external.as_mut(),
            SeatedPlayer::Own(player) => player.as_mut(),
        }
    }

    fn external(&mut self) -> Option<&mut ExternalBot<'s>> {
        if let SeatedPlayer::Outside(external) = self { Some(external) } else { None }
    }
}

/// The [`Worker`] of a [`Match`].
pub struct MatchWorker<'s> {
    of: &'s Match,
    game: Game<'s>,
    seated: BySide<SeatedPlayer<'s>>,
    last_game: u64,
    /// Made when it is first wanted.
    luck: Option<Box<LuckObserver<'s>>>,
}

impl<'s> MatchWorker<'s> {
    pub(super) fn new(of: &'s Match, seated: BySide<SeatedPlayer<'s>>) -> MatchWorker<'s> {
        MatchWorker { of, game: Game::new(&of.scenario), seated, last_game: 0, luck: None }
    }

    /// Plays one game, showing `observer` its events. The row is the same as if nobody watched.
    pub fn watch(&mut self, seed: u64, game: u64, observer: &mut dyn Observer) -> Result<Row, Error> {
        self.play_with(seed, game, Checks { watcher: Some(observer), ..Checks::default() })
    }

    fn play_with(&mut self, seed: u64, game: u64, mut checks: Checks) -> Result<Row, Error> {
        let mut players = BySide(self.seated.0.each_mut().map(SeatedPlayer::player));
        for side in Side::BOTH {
            players[side].seed(Stream::for_bot(seed, game, side));
        }
        let outcome = self.game.play(Dice::new(seed, game), players, Some(&mut checks));
        self.last_game = game;
        let layout = &self.of.layout;
        let blame = |side: Side, fault: &str| {
            format!("the bot of `{}` ({}) {fault}", layout.side_id(side), layout.bots[side.index()])
        };
        if let Some(fault) = self.game.fault() {
            let culprit =
                Side::BOTH.into_iter().find(|&side| self.seated[side].player().fault() == Some(fault));
            let problem = culprit.map_or_else(|| fault.to_owned(), |side| blame(side, fault));
            return Err(Error::Game { seed, game, problem });
        }
        let position = self.game.position();
        for side in Side::BOTH {
            if let Some(Err(fault)) = self.seated[side].external().map(|bot| bot.end(outcome, position)) {
                return Err(Error::Game { seed, game, problem: blame(side, &fault) });
            }
        }
        Ok(row::row(game, outcome, position, checks.needs))
    }
}

impl Worker for MatchWorker<'_> {
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        self.play_with(seed, game, Checks::default())
    }

    fn play_with_luck(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        let mut observer = self.luck.take().unwrap_or_else(|| Box::new(self.of.luck_observer()));
        observer.begin();
        let row = self.watch(seed, game, observer.as_mut())?;
        Ok(Row { luck: self.luck.insert(observer).luck(), ..row })
    }

    fn play_on(
        &mut self,
        seed: u64,
        game: u64,
        levels: [u16; 2],
        checks: &mut Vec<LossCheck>,
    ) -> Result<Row, Error> {
        checks.clear();
        self.game.play_on_to(BySide(levels));
        let row = self.play_with(seed, game, Checks { list: Some(checks), ..Checks::default() });
        self.game.play_on_to(BySide::default());
        row
    }

    fn take_moves(&mut self) -> Option<Moves> {
        let answers = self
            .seated
            .0
            .each_mut()
            .map(|seated_player| seated_player.external().map(ExternalBot::take_answers));
        answers
            .iter()
            .any(Option::is_some)
            .then(|| Moves::new(self.last_game, answers.map(Option::unwrap_or_default)))
    }
}
