//! A ladder in sentences.

use super::{Balance, Field, Ladder};
use crate::stats::format::{counted, list};
use crate::warning;

impl Field {
    /// The bots whose games against themselves clearly favour this side, or with `None` neither.
    fn bots_favouring(&self, side: Option<&str>) -> String {
        let favours = |level: &&Balance| level.favourite.as_deref() == side;
        list(self.balance.iter().filter(favours).map(|level| level.bot.as_str()))
    }

    /// Each side that is some bot's favourite, by its printed name, with those bots.
    fn favourites(&self) -> Vec<(&str, String)> {
        let sides = self.side_names.iter().map(|(id, name)| (name.as_str(), self.bots_favouring(Some(id))));
        sides.filter(|(_, bots)| !bots.is_empty()).collect()
    }

    /// Whether the favourite depends on who plays. Unlike in `favourite_changes`, styles and spoilers count.
    #[doc(hidden)]
    pub fn verdict(&self) -> String {
        let unclear = self.bots_favouring(None);
        match &self.favourites()[..] {
            _ if self.balance.iter().all(|level| level.record.decided() == 0) => {
                "No game of a bot against itself was decided.".to_owned()
            }
            [] => format!("Neither side is clearly the favourite with {unclear} bots."),
            [(side, bots)] if unclear.is_empty() => {
                format!("The favourite is {side} with every bot that played itself: {bots}.")
            }
            [(side, bots)] => {
                format!(
                    "The favourite is {side} with {bots} bots; with {unclear} bots, neither side clearly is."
                )
            }
            both => format!(
                "The favourite changes with {}: it is {}.",
                if self.favourite_changes { "skill" } else { "the style of play" },
                both.iter()
                    .map(|(side, bots)| format!("{side} with {bots} bots"))
                    .collect::<Vec<_>>()
                    .join(", but ")
            ),
        }
    }
}

impl Ladder {
    /// The headline.
    pub fn sentence(&self) -> String {
        let ladder = (self.ratings.len() > 1).then(|| [self.favourite(), self.skill()]).into_iter().flatten();
        self.best_exploit().into_iter().chain(ladder).chain(self.spoiler()).collect::<Vec<_>>().join(" ")
    }

    /// Reasons to doubt the headline, most often none.
    pub fn warnings(&self) -> Vec<String> {
        let mut batches = Vec::new();
        for field in &self.scenarios {
            let at = if self.scenarios.len() > 1 { format!(" at {}", field.title) } else { String::new() };
            for exploit in field.exploits.iter().filter(|exploit| !exploit.tricks.is_empty()) {
                let seat = format!("with {} as {}{at}", exploit.bot, field.name_of(&exploit.side));
                batches.push((seat, exploit.unfinished, exploit.games));
            }
            for pairing in &field.pairings {
                let seats =
                    list(pairing.bots.iter().map(|(side, bot)| format!("{bot} as {}", field.name_of(side))));
                batches.push((
                    format!("between {seats}{at}"),
                    pairing.record.unfinished,
                    pairing.record.games,
                ));
            }
        }
        self.setup_warnings.iter().cloned().chain(warning::unfinished_in(batches)).collect()
    }

    fn best_exploit(&self) -> Option<String> {
        let confirmed = self.exploits().filter(|(_, exploit)| exploit.is_confirmed());
        let Some((field, best)) =
            confirmed.max_by(|a, b| a.1.difference.delta.total_cmp(&b.1.difference.delta))
        else {
            let games = counted(
                self.exploits().map(|(_, exploit)| exploit.search_games).reduce(|a, b| a + b)?,
                "game",
            );
            return Some(format!(
                "A search of {games} found no trick that clearly beats {}'s normal play.",
                self.reference
            ));
        };
        let at = if self.scenarios.len() > 1 { format!(" at {}", field.title) } else { String::new() };
        Some(best.sentence(&format!("{}{at}", field.name_of(&best.side)), &self.reference))
    }

    fn favourite(&self) -> String {
        if let [only] = &self.scenarios[..] {
            return only.verdict();
        }
        let changing = self.scenarios.iter().filter(|field| field.favourites().len() > 1);
        match list(changing.map(|field| field.title.as_str())) {
            none if none.is_empty() => format!(
                "The favourite does not clearly change with the bots in any of the {}.",
                counted(self.scenarios.len() as u64, "scenario")
            ),
            some => format!("The favourite changes with the bots at {some}."),
        }
    }

    fn skill(&self) -> String {
        let scores = self.ratings.iter().filter_map(|rating| Some((rating, rating.score?)));
        let apart = scores.filter(|(_, score)| !score.covers(0.5));
        let Some((other, score)) = apart.min_by_key(|(rating, _)| !rating.skill) else {
            return format!("No bot is clearly stronger or weaker than {}.", self.reference);
        };
        let opening = if other.skill { "Skill matters" } else { "Style matters" };
        format!("{opening}: over all games against {}, {} scores {score}.", self.reference, other.bot)
    }

    fn spoiler(&self) -> Option<String> {
        let seats = self.scenarios.iter().flat_map(|field| field.seats.iter().map(move |seat| (field, seat)));
        let spoilt = seats.filter(|(_, seat)| seat.spoils);
        let (field, seat) = spoilt.max_by(|a, b| a.1.difference.delta.total_cmp(&b.1.difference.delta))?;
        let (bot, side, gain) = (&seat.bot, field.name_of(&seat.side), seat.difference);
        Some(format!("As {side} at {}, {bot} beats normal play by {gain}.", field.title))
    }
}
