//! A comparison in sentences.

use vaward_scenarios::Document;

use super::{Comparison, Effect, Variant, Verdict, split};
use crate::names::Names;
use crate::stats::format::{as_given, counted, list, percent};
use crate::summary::Summary;
use crate::{Record, warning};

/// The most rivals of the fairest variant that a headline names.
const MAX_RIVALS: usize = 3;

impl Comparison {
    /// Takes the options' names, and what each variant does, from the base's scenario.
    #[doc(hidden)]
    pub fn describe(&mut self, document: &Document) {
        self.names = Names::of_options(document);
        for variant in &mut self.variants {
            let named = split(&variant.name, '+');
            let added = document.options().iter().filter(|option| {
                variant.run.options.contains(&option.id) && !self.base.options.contains(&option.id)
            });
            let (own, included): (Vec<_>, Vec<_>) =
                added.partition(|option| named.contains(&option.id.as_str()));
            let mut parts: Vec<String> = own.iter().map(|option| option.about.clone()).collect();
            if !included.is_empty() {
                parts.push(format!(
                    "It includes {}.",
                    list(included.iter().map(|option| self.names.get(&option.id)))
                ));
            }
            parts.retain(|part| !part.is_empty());
            variant.about = parts.join(" ");
        }
    }

    /// Judges the variants by another target: a share of the decided games for the measured side.
    pub fn aim_at(&mut self, target: f64) {
        let share = |run: &Summary| {
            let record = Record::of_run(run, &self.subject.side);
            (record.decided() > 0).then_some(record.share)
        };
        self.base_share = share(&self.base);
        for variant in &mut self.variants {
            variant.share = share(&variant.run);
        }
        self.target = target;
        self.fairest = self.fairest().map(|variant| variant.name.clone());
    }

    /// A variant's printed name.
    #[doc(hidden)]
    pub fn title(&self, variant: &Variant) -> String {
        self.names.variant(&variant.name)
    }

    /// An effect's printed name.
    #[doc(hidden)]
    pub fn effect_title(&self, effect: &Effect) -> String {
        effect.factors.iter().map(|factor| self.names.variant(factor)).collect::<Vec<_>>().join(" × ")
    }

    /// How the base's or a variant's games went for the measured side, with the rates that are to be shown.
    #[doc(hidden)]
    pub fn record(&self, run: &Summary) -> Record {
        let record = Record::of_run(run, &self.subject.side);
        let won = run.sides.get(&self.subject.side).map_or(record.won, |side| side.best());
        Record { won, share: record.best_share(), ..record }
    }

    /// What came of adjusting for luck, if that was asked for.
    #[doc(hidden)]
    pub fn luck_note(&self) -> Option<String> {
        let is_adjusted =
            |variant: &Variant| variant.run.is_adjusted() || variant.best() != variant.difference;
        if self.base.is_adjusted() || self.variants.iter().any(is_adjusted) {
            return Some("The rates and differences have the luck of the dice taken out.".to_owned());
        }
        self.base.luck_note()
    }

    /// Of the variants that are clearly nearer the target than the base is, the nearest.
    pub fn fairest(&self) -> Option<&Variant> {
        let fairer = self.variants.iter().filter(|variant| self.is_fairer(variant));
        fairer.min_by(|a, b| self.miss(&a.run).total_cmp(&self.miss(&b.run)))
    }

    fn miss(&self, run: &Summary) -> f64 {
        self.record(run).miss(self.target)
    }

    /// The least and the most that a run may miss the target by.
    fn miss_interval(&self, run: &Summary) -> (f64, f64) {
        self.record(run).share_among(self.variants.len()).distance_from(self.target)
    }

    fn is_fairer(&self, variant: &Variant) -> bool {
        let (before, after) = (self.record(&self.base), self.record(&variant.run));
        if before.decided() == 0 || after.decided() == 0 {
            return after.decided() > 0;
        }
        // Short of the target, the paired difference is the sharper test. Past it, only the two shares can tell.
        let (from, to) = (before.share.rate, after.share.rate);
        let approaches = match variant.verdict {
            Verdict::Helps => from < to && to <= self.target,
            Verdict::Hurts => self.target <= to && to < from,
            _ => false,
        };
        approaches || self.miss_interval(&variant.run).1 < self.miss_interval(&self.base).0
    }

    /// The headline.
    pub fn sentence(&self) -> String {
        let mut runs = self.variants.iter().map(|variant| &variant.run).chain([&self.base]);
        if runs.all(|run| self.record(run).decided() == 0) {
            return "No game was decided, so nothing could be compared.".to_owned();
        }
        match self.variants.as_slice() {
            [only] => self.effect_of(only),
            _ => self.fairest_of_several() + &self.interactions(),
        }
    }

    /// Reasons to doubt the headline, most often none.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        let mut batches = vec![("as it stands".to_owned(), self.base.unfinished, self.base.games)];
        for variant in &self.variants {
            let (title, run) = (self.title(variant), &variant.run);
            let own = run.setup_warnings.iter().filter(|own| !self.base.setup_warnings.contains(own));
            warnings.extend(own.map(|own| format!("With {title}: {own}")));
            warnings.extend(vaward_runner::Ignored::warnings(&run.ignored));
            if variant.same_as_base {
                warnings.push(format!("{title} changes nothing: the scenario has those values already."));
            }
            batches.push((format!("with {title}"), run.unfinished, run.games));
        }
        warnings.extend(warning::unfinished_in(batches));
        let skipped = self.skipped.iter();
        warnings.extend(
            skipped.map(|it| format!("{} was left out: {}.", self.names.variant(&it.name), it.reason)),
        );
        warning::distinct(warnings)
    }

    fn share(&self, run: &Summary) -> String {
        self.record(run).decided_share().map_or("none".to_owned(), percent)
    }

    fn fairest_of_several(&self) -> String {
        let (side, target) = (self.subject.name(), as_given(self.target));
        let (all, now) = (counted(self.variants.len() as u64, "variant"), self.share(&self.base));
        let Some(best) = self.fairest() else {
            let undecided = self.variants.iter().any(|variant| variant.verdict == Verdict::Undecided);
            return format!(
                "None of the {all} is clearly fairer than the battle as it stands, in which {side} won {now} of \
                 the decided games against a target of {target}%{}.",
                if undecided { "; more games may tell" } else { "" }
            );
        };
        let at_most = self.miss_interval(&best.run).1;
        let is_rival =
            |other: &&Variant| other.name != best.name && self.miss_interval(&other.run).0 <= at_most;
        let rivals: Vec<_> = self.variants.iter().filter(is_rival).map(|other| self.title(other)).collect();
        let (claim, doubt) = match rivals.len() {
            0 => ("is", String::new()),
            1..=MAX_RIVALS => ("looks", format!(" {} may be as fair.", list(rivals))),
            many => ("looks", format!(" {many} others may be as fair.")),
        };
        format!(
            "{} {claim} the fairest of the {all}: {side} won {} of the decided games, against {now} as it stands \
             and a target of {target}%.{doubt}",
            self.title(best),
            self.record(&best.run).share
        )
    }

    fn interactions(&self) -> String {
        let clear = self.effects.iter().filter(|effect| {
            effect.factors.len() > 1 && matches!(effect.verdict, Verdict::Helps | Verdict::Hurts)
        });
        match list(clear.map(|effect| self.effect_title(effect))) {
            none if none.is_empty() => none,
            some => format!(" The effects do not simply add for {some}."),
        }
    }

    fn effect_of(&self, variant: &Variant) -> String {
        let (name, side, difference) = (self.title(variant), self.subject.name(), variant.best());
        let rate = |run: &Summary| percent(self.record(run).won.rate);
        match variant.verdict {
            _ if variant.same_as_base => {
                format!("{name} is the battle as it stands, so nothing was compared.")
            }
            Verdict::Helps | Verdict::Hurts => format!(
                "{name} {} {side}, whose share of all games goes from {} to {}, {difference}. Of the decided games \
                 that is {}, against a target of {}%.",
                variant.verdict.id(),
                rate(&self.base),
                rate(&variant.run),
                self.share(&variant.run),
                as_given(self.target)
            ),
            Verdict::Negligible => {
                format!(
                    "{name} makes no difference that matters to {side}: {difference} in its share of all games."
                )
            }
            Verdict::Undecided => format!(
                "These games cannot tell whether {name} helps or hurts {side}: {difference} in its share of all games."
            ),
            Verdict::NeverFired => {
                format!("{name} never came into play in {}.", counted(variant.pairs.games, "game"))
            }
        }
    }
}
