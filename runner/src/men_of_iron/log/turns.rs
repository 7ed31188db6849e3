//! Who acts, and how the game ends.

use vaward_engine::Side;
use vaward_engine::men_of_iron::{Action, Ending, Grant, Outcome, Position};

use super::Log;
use crate::Entry;

impl Log<'_> {
    pub(super) fn activation(&self, side: Side, grant: Grant, action: Action, position: &Position) -> Entry {
        let names = self.names;
        let (grant_id, grant) = match grant {
            Grant::Free => ("free", "Free Activation"),
            Grant::Continuation => ("continuation", "Continuation"),
            Grant::Seized => ("seized", "seized activation"),
        };
        let what = match action {
            Action::Pass => {
                return self
                    .of_side("pass", 0, side, "Pass")
                    .with("flight_points", self.score_fact(position));
            }
            Action::Battle(battle) => names.battle(battle),
            Action::Army => "Army Activation".to_owned(),
            Action::Rally(battle) => format!("rally at {} Standard", names.whose(battle)),
            Action::MoveStandard(battle, _) => format!("move {} Standard", names.whose(battle)),
            Action::Recall(battle) => format!("recall {}", names.battle(battle)),
            Action::DrawAllyCounter => "draw an ally counter".to_owned(),
            Action::PlayAllyCounter => "play the ally counter".to_owned(),
            Action::ReturnAllyCounter => "return the ally counter".to_owned(),
        };
        let ((id, battle), number) = (super::names::action(action), activations(position));
        let text = format!("{number}. {}, {grant}: {what}. {}.", names.side(side), self.score(position));
        Entry::new("activation", 0, text)
            .with("number", number)
            .with("side", names.side_id(side))
            .with("grant", grant_id)
            .with("action", id)
            .with("battle", battle.map(|battle| names.battle_id(battle)))
            .with("flight_points", self.score_fact(position))
    }

    pub(super) fn loss_check(
        &self,
        side: Side,
        die: Option<u8>,
        points: u16,
        level: u16,
        failed: bool,
    ) -> Entry {
        let sum = match die {
            Some(die) => format!("die {die} + {points} Flight Points = {}", u16::from(die) + points),
            None => format!("no die, {points} Flight Points"),
        };
        let verdict = if failed { "fails" } else { "holds" };
        let text =
            format!("Loss Check, {}: {sum} against Flight Level {level}: {verdict}.", self.names.side(side));
        Entry::new("loss-check", 1, text)
            .with("side", self.names.side_id(side))
            .with("die", die)
            .with("points", points)
            .with("level", level)
            .with("failed", failed)
    }

    pub(super) fn ended(&self, outcome: Outcome, position: &Position) -> Entry {
        let Outcome { winner, ending } = outcome;
        let loser = winner.map_or("each side", |winner| self.names.side(winner.enemy()));
        let cause = match ending {
            Ending::LossCheck => format!("{loser} failed a Loss Check"),
            Ending::KingLost => format!("{loser} failed a Loss Check, with the King lost"),
            Ending::BothFled => "both sides failed the Loss Check".to_owned(),
            Ending::Clock => format!("the clock ran out on {loser}"),
            Ending::NoUnits => format!("{loser} had no unit left on the map"),
            Ending::CoverFled => "the Battle that covered the withdrawal fled".to_owned(),
            Ending::StandOff => "nobody fought for a long time (Vaward's limit, not a rule)".to_owned(),
            Ending::Cap => "too many activations (Vaward's limit, not a rule)".to_owned(),
            Ending::Fault => "a bot broke the rules".to_owned(),
        };
        let cause = position.victory().map_or(cause, |(index, _)| {
            let victory = &self.names.0.additions().conditions.victories[index];
            format!("{}, as {}", victory.id, self.names.wording().condition(&victory.when))
        });
        let result = match winner {
            Some(side) => format!("{} won", self.names.side(side)),
            None if ending.is_unfinished() => "Unfinished".to_owned(),
            None => "Drawn".to_owned(),
        };
        let number = activations(position);
        let plural = if number == 1 { "" } else { "s" };
        let text = format!("{result} after {number} activation{plural}: {cause}. {}.", self.score(position));
        Entry::new("ended", 0, text)
            .with("winner", winner.map(|side| self.names.side_id(side)))
            .with("ending", self.names.ending(outcome, position))
            .with("flight_points", self.score_fact(position))
    }
}

fn activations(position: &Position) -> u32 {
    position.tally().activations.0.iter().sum()
}
