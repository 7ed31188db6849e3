//! An assessment in sentences.

use super::{Assessment, Effort};
use crate::balance::Balance;
use crate::players::{is_rough, marked};
use crate::stats::format::{counted, list, whole_percent};
use crate::{Target, warning};

impl Assessment {
    /// The headline: who is favoured, how surely, and what to change.
    pub fn sentence(&self) -> String {
        let action = self.balance.as_ref().filter(|_| self.share().is_some()).map(|balance| balance.action());
        [Some(self.verdict()), self.trust(), action].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The printed name of the side that clearly wins more than its half, by over the tolerance.
    pub fn favourite(&self) -> Option<&str> {
        let (subject, share) = (self.subject(), self.share()?);
        let is_ahead = |(id, _): &(&String, &String)| (**id == subject.side) == (share.rate > 0.5);
        let (_, name) = subject.side_names.iter().find(is_ahead)?;
        (share.distance_from(0.5).0 > Target::TOLERANCE).then_some(name)
    }

    fn verdict(&self) -> String {
        let (title, side) = (&self.run.title, self.subject().name());
        let Some(share) = self.share() else {
            return format!("Neither side won any of {} of {title}.", counted(self.run.games, "game"));
        };
        let finding = match self.favourite() {
            Some(favourite) => format!("favours {favourite}"),
            None if is_rough(share.error()) => "is too close to call in so few games".to_owned(),
            None => "is close to even".to_owned(),
        };
        format!("{title} {finding}: {side} won {} of the decided games.", marked(Some(share)))
    }

    /// How far other bots and other assumed values move the verdict.
    fn trust(&self) -> Option<String> {
        let bots = self.with_other_bots().map(|range| format!("other bots gave {range}"));
        let assumed = self
            .under_our_assumptions()
            .map(|range| format!("nine in ten redraws of our assumptions gave {range}"));
        let parts = list(bots.into_iter().chain(assumed));
        (self.share().is_some() && !parts.is_empty()).then(|| crate::names::capitalised(&parts) + ".")
    }

    /// `31% to 48%`: the least and the most share that other bots gave the side.
    #[doc(hidden)]
    pub fn with_other_bots(&self) -> Option<String> {
        let shares = || self.players.iter().filter_map(|players| players.share);
        let rates = || shares().map(|share| share.rate);
        let [least, most] = [rates().reduce(f64::min)?, rates().reduce(f64::max)?].map(whole_percent);
        let mark = if shares().any(|share| is_rough(share.error())) { " (rough)" } else { "" };
        Some(if least == most { least + mark } else { format!("{least} to {most}{mark}") })
    }

    /// The range under our assumptions, if the games show one.
    #[doc(hidden)]
    pub fn under_our_assumptions(&self) -> Option<String> {
        let mark = if self.is_rough() { " (rough)" } else { "" };
        self.assumptions.has_range().then(|| self.assumptions.range_in_words() + mark)
    }

    /// Whether it had far fewer games than usual, so that its ranges and rankings are rough.
    pub fn is_rough(&self) -> bool {
        self.run.games < Effort::Normal.games() / 3
    }

    /// Reasons to doubt the headline, or to think before acting on it.
    pub fn warnings(&self) -> Vec<String> {
        let advice = self.balance.iter().flat_map(Balance::cautions);
        self.doubts().into_iter().chain(advice).collect()
    }

    /// Those of the warnings that are about the games, and not about what to change.
    #[doc(hidden)]
    pub fn doubts(&self) -> Vec<String> {
        let mut warnings = self.run.warnings();
        warnings.extend(self.balance.iter().flat_map(|balance| balance.setup_warnings.clone()));
        let others =
            self.players.iter().map(|it| (format!("between {}", it.name()), it.unfinished, it.games));
        warnings.extend(warning::unfinished_in(others));
        let options = self.options.iter().flat_map(|options| {
            let batch = |it: &crate::compare::Variant| {
                (format!("with {}", options.title(it)), it.run.unfinished, it.run.games)
            };
            options.variants.iter().map(batch).collect::<Vec<_>>()
        });
        warnings.extend(warning::unfinished_in(options));
        warning::distinct(warnings)
    }

    /// What the search for exploits found in each seat, or why there was none.
    #[doc(hidden)]
    pub fn exploit_sentences(&self) -> Vec<String> {
        if self.exploits.is_empty() {
            return vec![
                "No search for exploits was made: it needs general or captain on both sides of a Men of Iron battle, and \
                 400 games or more."
                    .to_owned(),
            ];
        }
        let sentence = |it: &crate::ladder::Exploit| {
            let bot = self.run.bots.get(&it.side).map_or("", String::as_str);
            let is_wide = !it.tricks.is_empty() && is_rough(it.difference.error());
            it.sentence(self.subject().name_of(&it.side), bot) + if is_wide { " That is rough." } else { "" }
        };
        self.exploits.iter().map(sentence).collect()
    }
}
