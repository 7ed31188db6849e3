//! The first side's chance of winning through a game, beside its log.

use vaward_bots::men_of_iron::general::WinChance;
use vaward_engine::Side;
use vaward_engine::men_of_iron::{Action, Event, Position};

use super::luck::logistic;

/// The chance that an event sets, if it begins an activation or ends the game. A draw counts a half.
pub(super) fn after(event: &Event, position: &Position, win_chance: &mut WinChance) -> Option<f32> {
    match *event {
        Event::Activation { side, action, .. } => {
            let battle = if let Action::Battle(battle) = action { Some(battle) } else { None };
            Some(logistic(win_chance.log_odds(position, side, battle)))
        }
        Event::Ended(outcome) => Some(outcome.winner.map_or(0.5, |winner| f32::from(winner == Side::First))),
        _ => None,
    }
}
