//! `general:effort=N`: tries out several ways of using a Free Activation, each through to the enemy's answer.

use std::sync::Arc;

use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::{Action, Game, Player, Scenario, View};
use vaward_engine::{BySide, Side};

use super::General;
use super::evaluation::{Chooser, LOGIT, Networks};
use super::settings::Settings;
use super::win_chance::{CERTAIN, Moment};

/// The playouts for each Free Activation that each unit of effort past the first buys.
const PLAYOUTS: u32 = 16;
const MAX_CANDIDATES: u32 = 16;
/// A playout that has not come back to the side by now is judged where it stands.
const MAX_STEPS: u32 = 12;
/// What another candidate must gain over the usual one, in all its playouts together, to be believed.
const DOUBT: i32 = CERTAIN / 8;

/// An action, and how to carry it out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub action: Action,
    /// These fix the noise in its choices, so that the activation goes as it did when it was imagined.
    pub seed: u32,
    pub noise: i32,
}

pub(super) struct Search<'s> {
    game: Game<'s>,
    /// The players of its imagined games: one for itself, and one for the enemy.
    players: [General<'s>; 2],
    playouts: u32,
    /// Each with the sum of its playouts' chances of winning.
    candidates: Vec<(Intent, i32)>,
}

impl<'s> Search<'s> {
    /// `settings` are its own, and those that it supposes the enemy to have.
    pub fn new(settings: [Settings; 2], scenario: &'s Scenario, networks: &Arc<Networks>) -> Search<'s> {
        let players = settings.map(|it| General::without_search(it, scenario, Arc::clone(networks)));
        let candidates = Vec::with_capacity(MAX_CANDIDATES as usize);
        Search {
            game: Game::new(scenario),
            players,
            playouts: PLAYOUTS * (settings[0].effort - 1),
            candidates,
        }
    }

    /// Sequential halving: every candidate left plays on the same dice, and the worse half is dropped.
    pub fn choose(&mut self, general: &mut General<'s>, view: &View) -> Intent {
        let count = (1 << ((2 * self.playouts).ilog2() / 2)).min(MAX_CANDIDATES);
        self.candidates.clear();
        for n in 0..count {
            general.chooser.noise = if n == 0 { Chooser::USUAL_NOISE } else { 3 * LOGIT };
            let (action, seed) = (general.choose_action(view), general.rng.bits());
            let noise = if n == 0 { Chooser::USUAL_NOISE } else { LOGIT };
            self.candidates.push((Intent { action, seed, noise }, if n == 0 { DOUBT } else { 0 }));
        }
        while self.candidates.len() > 1 {
            for _ in 0..(self.playouts / count.ilog2() / self.candidates.len() as u32).max(1) {
                let seed = general.rng.bits();
                for n in 0..self.candidates.len() {
                    self.candidates[n].1 += self.play_out(general, view, self.candidates[n].0, seed.into());
                }
            }
            self.candidates.sort_unstable_by_key(|&(intent, total)| (-total, intent.seed));
            self.candidates.truncate(self.candidates.len() / 2);
        }
        self.candidates[0].0
    }

    /// The chance of winning when the side's next Free Activation comes round.
    fn play_out(&mut self, general: &General<'s>, view: &View, intent: Intent, seed: u64) -> i32 {
        let (side, [own, enemy]) = (view.side(), &mut self.players);
        self.game.imagine(view, Dice::new(seed, 0));
        own.follow(general);
        own.rng = Stream::for_bot(seed, 0, side);
        own.intent = Some(intent);
        enemy.rng = Stream::for_bot(seed, 0, side.enemy());
        enemy.forget();
        let mut answered = false;
        for _ in 0..MAX_STEPS {
            let players: [&mut dyn Player; 2] = if side == Side::First { [own, enemy] } else { [enemy, own] };
            if let Some(outcome) = self.game.step(BySide(players), None) {
                return outcome.winner.map_or(CERTAIN / 2, |winner| if winner == side { CERTAIN } else { 0 });
            }
            if self.game.active_side() != Some(side) {
                answered = true;
            } else if answered {
                break;
            }
        }
        let view = self.game.view(side);
        own.look(&view);
        own.win_chance(&view, Moment::Free)
    }
}
