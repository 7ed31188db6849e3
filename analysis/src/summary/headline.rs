//! A summary in sentences.

use indexmap::IndexSet;

use super::{SideResult, Summary};
use crate::stats::format::{counted, list, percent, whole_percent};
use crate::stats::wilson;
use crate::{names, warning};

impl Summary {
    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let (title, games) = (&self.title, counted(self.games, "game"));
        let mut sides: Vec<&SideResult> = self.sides.values().collect();
        sides.sort_by(|a, b| b.best().rate.total_cmp(&a.best().rate));
        let (ahead, behind) = match sides[..] {
            _ if self.games == 0 => return format!("No game of {title} was finished."),
            [ahead, behind] if ahead.wins > 0 => (ahead, behind),
            _ => return format!("Neither side won any of {games} of {title}."),
        };
        let (rate, other) = (percent(ahead.best().rate), percent(behind.best().rate));
        let error = format!("give or take {} points", points_upward(ahead.best().error()));
        let is_close =
            ahead.adjusted_share.unwrap_or(wilson(ahead.wins, ahead.wins + behind.wins)).covers(0.5);
        if self.is_adjusted() {
            let (ahead, behind) = (&ahead.name, &behind.name);
            let verdict = if is_close { format!("{title} is too close to call. ") } else { String::new() };
            return format!(
                "{verdict}With the luck of {games} of {title} taken out, the win rate is {rate} for {ahead}, {error}, \
                 and {other} for {behind}."
            );
        }
        if is_close {
            return format!(
                "{title} is too close to call after {games}: {} won {rate} of them and {} {other}, {error}.",
                ahead.name, behind.name
            );
        }
        format!("{} won {rate} of {games} of {title}, {error}; {} won {other}.", ahead.name, behind.name)
    }

    /// What came of adjusting for luck, if that was asked for.
    #[doc(hidden)]
    pub fn luck_note(&self) -> Option<String> {
        self.sides.values().find_map(|side| side.adjusted)?;
        Some(match self.dice_share {
            Some(share) => format!(
                "The dice decide at least {} of the result: that much of the variation in who wins follows from \
                 rolls that went better or worse than their odds.",
                whole_percent(share)
            ),
            None if self.is_adjusted() => "The rates are adjusted for the luck of the dice.".to_owned(),
            None if self.system != "men-of-iron" => {
                "Luck is measured only in Men of Iron, so the intervals are the plain ones.".to_owned()
            }
            None => "There are too few games, or too few wins for one side, to take out the luck, so the intervals \
                     are the plain ones."
                .to_owned(),
        })
    }

    /// Who played, and that players may differ.
    pub fn bots_caveat(&self) -> String {
        let mut bots: Vec<&str> = self.bots.values().map(String::as_str).collect();
        bots.dedup();
        let who = match bots[..] {
            [both] => format!("{both} on both sides"),
            _ => list(
                self.bots
                    .values()
                    .zip(self.sides.values())
                    .map(|(bot, side)| format!("{bot} as {}", side.name)),
            ),
        };
        format!("Played by bots, {who}; people may play it differently.")
    }

    /// Which values are not from the published game. `None` if all are.
    pub fn standings_caveat(&self) -> Option<String> {
        let parts: Vec<String> = self
            .standings
            .iter()
            .map(|(standing, groups)| {
                let parts: IndexSet<_> = groups.iter().map(|group| part_of_game(group)).collect();
                format!("{standing}: {}", Vec::from_iter(parts).join(", "))
            })
            .collect();
        (!parts.is_empty())
            .then(|| format!("Not every value is from the published game ({}).", parts.join("; ")))
    }

    /// Reasons to doubt the rates, most often none.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        warnings.extend(vaward_runner::Ignored::warnings(&self.ignored));
        warnings.extend(warning::unfinished(self.unfinished, self.games));
        warnings.extend(self.pass_warnings());
        warnings.extend(self.shard.and_then(warning::shard));
        if self.interrupted {
            warnings.push("The run was interrupted, and these are its games so far.".to_owned());
        }
        warnings.extend(self.time.warnings());
        warnings
    }

    /// How `fired` is to be read.
    #[doc(hidden)]
    pub const FIRED_NOTE: &str =
        "A rule that came into play need not have decided the game: vaward compare measures what it does.";
}

/// Values that are in no named group go by their key, which means little away from its file.
fn part_of_game(group: &str) -> String {
    match group {
        "hex" | "hexes" | "spare" | "facing" | "edge" | "neutral" | "file" | "row" | "lane" => "deployment",
        "count" | "width" => "unit counts",
        "type" | "troops" => "unit types",
        "activation" => "leader ratings",
        "name" | "id" => "names",
        "first" => "first move",
        other => return names::words(other),
    }
    .to_owned()
}

/// Rounded away from zero, so that an error is never understated or printed as none.
fn points_upward(error: f64) -> String {
    let decimals = if error < 0.000_5 { 2 } else { 1 };
    let scale = 10_f64.powi(decimals);
    format!("{:.*}", decimals as usize, (error * 100.0 * scale).ceil() / scale)
}
