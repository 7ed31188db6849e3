//! What a change does: paired games of a base and its variants.

mod change;
mod contrasts;
mod headline;
mod play;
mod result;
mod running;

#[doc(hidden)]
pub use self::running::RunningChange;
pub(crate) use change::{Change, split};
pub(crate) use play::paired_difference;
pub use result::{Comparison, Effect, Skipped, Variant, Verdict};

use self::contrasts::Contrasts;
use crate::experiment::document;
use crate::names::Names;
use crate::stats::format::counted;
use crate::stats::{Difference, Pairs};
use crate::summary::Summary;
use crate::{Amount, Error, Plan, Result, Trial, warning};

const MAX_FACTORS: usize = 6;

/// Which variants to play. Each is options, `PATH=VALUE` settings or another scenario, joined by `+`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Design {
    Variants(Vec<String>),
    /// Every option on offer, each with those that it requires.
    EachOption,
    /// Every combination of these variants, which are separated by commas.
    Factorial(String),
}

/// Plays the base and each variant on the same seeds. An effect within `margin`, a share, is negligible.
pub fn compare(plan: &Plan, base: &Trial, design: &Design, margin: f64) -> Result<Comparison> {
    let (subject, _) = plan.subject(base)?;
    let factors = factors(design)?;
    let (mut changes, mut trials, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for name in names(base, design, &factors)? {
        let change = Change::parse(&name, document(base)?, plan.lab.directory())?;
        if matches!(design, Design::EachOption)
            && let Err(faults) = document(base)?.vary(&change.options, &[])
        {
            let reason = faults.all().first().map(|fault| fault.message().to_owned()).unwrap_or_default();
            skipped.push(Skipped { name, reason });
            continue;
        }
        trials.push(change.apply(plan.lab, base)?);
        changes.push(change);
    }
    if trials.is_empty() {
        let problem = format!("{} has no further option to compare", subject.title);
        return Err(Error::input(problem, "name a change with --variant PATH=VALUE"));
    }

    let mut contrasts = if factors.is_empty() {
        Contrasts::of_variants(trials.len())
    } else {
        Contrasts::factorial(factors.len())
    };
    // Games that share a seed are seldom less alike than strangers.
    let games = match plan.amount {
        Amount::Games(games) => games,
        Amount::Precision(precision) if plan.is_shard() => {
            play::shard_games(precision, contrasts.confidence())
        }
        Amount::Precision(precision) => {
            precision.games_for(0.5, contrasts.confidence()).next_multiple_of(vaward_runner::BLOCK_GAMES)
        }
    };
    let arms: Vec<&Trial> = [base].into_iter().chain(&trials).collect();
    plan.begin(
        &format!("{} and the base", counted(trials.len() as u64, "variant")),
        games * arms.len() as u64,
    );
    let mut runs = play::arms(plan, &arms, &mut contrasts)?;
    let base_run = runs.remove(0);

    let judge = Judge { trial: base, base: &base_run, side: &subject.side, margin };
    let best = contrasts.best();
    let measured = runs.into_iter().zip(contrasts.differences()).zip(changes).enumerate();
    let variants = measured.map(|(place, ((run, difference), change))| Variant {
        difference,
        adjusted: base.adjusts_luck.then_some(best[place]),
        ..judge.variant(change, &trials[place], run, best[place], contrasts.pairs[place])
    });
    let effects = contrasts.effects().zip(&best[trials.len()..]).map(|((bits, difference), &best)| Effect {
        factors: chosen(&factors, bits),
        difference,
        adjusted: base.adjusts_luck.then_some(best),
        verdict: Verdict::of(&best, margin),
    });
    let (variants, effects) = (variants.collect(), effects.collect());
    let mut comparison = Comparison {
        subject,
        target: result::even(),
        margin,
        comparisons: contrasts.comparisons(),
        base: base_run,
        base_share: None,
        fairest: None,
        variants,
        effects,
        skipped,
        names: Names::default(),
        setup_warnings: warning::of_setup(plan, base),
    };
    comparison.describe(document(base)?);
    comparison.aim_at(comparison.target);
    Ok(comparison)
}

fn factors(design: &Design) -> Result<Vec<&str>> {
    let Design::Factorial(text) = design else { return Ok(Vec::new()) };
    let factors = change::split(text, ',');
    let repeated = (1..factors.len()).any(|place| factors[..place].contains(&factors[place]));
    if repeated || !(2..=MAX_FACTORS).contains(&factors.len()) {
        let problem = format!("a factorial design needs from 2 to {MAX_FACTORS} different factors");
        return Err(Error::input(problem, "separate them with commas, or use --variant for one"));
    }
    Ok(factors)
}

fn chosen(factors: &[&str], bits: usize) -> Vec<String> {
    let on = factors.iter().enumerate().filter(|(factor, _)| bits >> factor & 1 == 1);
    on.map(|(_, &name)| name.to_owned()).collect()
}

fn names(base: &Trial, design: &Design, factors: &[&str]) -> Result<Vec<String>> {
    Ok(match design {
        Design::Variants(names) => names.clone(),
        Design::Factorial(_) => (1..1 << factors.len()).map(|bits| chosen(factors, bits).join("+")).collect(),
        Design::EachOption => {
            let document = document(base)?;
            let is_new = |id: &String| !document.chosen().contains(id);
            let with_required = |id: &String| {
                document.with_required(id).into_iter().rev().filter(is_new).collect::<Vec<_>>().join("+")
            };
            document
                .options()
                .iter()
                .map(|option| &option.id)
                .filter(|id| is_new(id))
                .map(with_required)
                .collect()
        }
    })
}

struct Judge<'a> {
    trial: &'a Trial,
    base: &'a Summary,
    side: &'a str,
    margin: f64,
}

impl Judge<'_> {
    fn variant(
        &self,
        change: Change,
        trial: &Trial,
        mut run: Summary,
        difference: Difference,
        pairs: Pairs,
    ) -> Variant {
        let only_options = change.scenario.is_none() && change.sets.is_empty();
        let added: Vec<_> = run.options.iter().filter(|id| !self.base.options.contains(id)).collect();
        let idle =
            only_options && !added.is_empty() && added.iter().all(|&id| run.fired.get(id) == Some(&0.0));
        let same_as_base = !idle
            && run.signature == self.base.signature
            && self.trial.document().zip(trial.document()).is_some_and(|(base, own)| base.plays_as(own));
        // To override one of the base's settings is what such a variant is for.
        let path = |set: &String| set.split('=').next().map(|path| path.trim().to_owned());
        if change.sets.iter().any(|own| self.base.sets.iter().any(|base| path(base) == path(own))) {
            run.setup_warnings.clone_from(&self.base.setup_warnings);
        }
        // A rule that never fires can still change how the bots play, and then that is the news.
        let verdict = if idle && run.games > 0 && difference.covers(0.0) {
            Verdict::NeverFired
        } else if same_as_base {
            Verdict::Negligible
        } else {
            Verdict::of(&difference, self.margin)
        };
        // The source speaks of one option at a time.
        let offered = trial.document().map(|document| document.options()).unwrap_or_default();
        let option = offered.iter().find(|option| only_options && change.options == [option.id.as_str()]);
        let favours = option.and_then(|option| option.favours.clone());
        let agrees = favours.as_deref().and_then(|favoured| match verdict {
            Verdict::Undecided | Verdict::NeverFired => None,
            _ if !run.sides.contains_key(favoured) => Some(verdict == Verdict::Negligible),
            // An effect too small to matter can still lean the way that the source says.
            _ => Some(if favoured == self.side { difference.low > 0.0 } else { difference.high < 0.0 }),
        });
        Variant {
            name: change.name,
            run,
            share: None,
            difference,
            adjusted: None,
            verdict,
            pairs,
            favours,
            agrees,
            same_as_base,
            about: String::new(),
        }
    }
}
