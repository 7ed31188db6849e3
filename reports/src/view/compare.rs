//! The page of `compare`.

use vaward_analysis::Record;
use vaward_analysis::compare::{Comparison, Variant, Verdict};
use vaward_analysis::stats::Difference;
use vaward_analysis::stats::format::{as_given, count, counted, list, percent};
use vaward_analysis::summary::Summary;
use vaward_analysis::time::in_words;
use vaward_scenarios::Document;

use super::shares::{against_target, decided_share};
use crate::chart::{Axis, Interval, Intervals, Key, Scale, Shape, Swatch};
use crate::page::{Figure, Page, Section, Table};
use crate::palette::{self, Colour};
use crate::sides::{Side, Sides};
use crate::{Error, format};

pub(super) fn fill(page: &mut Page, result: &Comparison, document: Option<&Document>) -> Result<(), Error> {
    let result = &described(result, document);
    let sides = Sides::named(&result.subject.side_names);
    let pair @ [side, _] = sides.starting_with(&result.subject.side);
    page.facts.push(format!("{} a variant", counted(result.base.games, "game")));
    page.facts.push(format!("Target: {}% for {}", as_given(result.target), side.name));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    let mut shown = vec![("As it stands".to_owned(), &result.base)];
    match &result.variants[..] {
        [only] => shown.push((format!("With {}", result.title(only)), &only.run)),
        _ => shown.extend(result.fairest().map(|best| (format!("With {}", result.title(best)), &best.run))),
    }
    for (label, run) in shown {
        let record = result.record(run);
        if record.decided() > 0 {
            let note = format!("of decided games to {}; {}", side.name, format::interval(&record.share));
            page.figures.push(Figure::new(label, percent(record.share.rate), note).coloured(side.colour));
        }
    }

    let title = format!("Share of decided games won by {}", side.name);
    page.section("Which is fairest").chart("fairness", &title, &fairness(result, side))?;
    let section = page.section("What each variant changes");
    evidence(section, result)?;
    let about = result.variants.iter().filter(|variant| !variant.about.is_empty());
    let about = about.map(|variant| vec![result.title(variant), variant.about.clone(), variant.name.clone()]);
    section.table(&["Variant", "What it includes", "Typed as"], about);
    let pairs = result.variants.iter().map(|Variant { name, pairs, .. }| {
        vec![result.names.variant(name), count(pairs.games), count(pairs.gained), count(pairs.lost)]
    });
    let head = ["Variant", "Pairs of games", "Won only with it", "Won only without it"];
    section.folded("The paired games", Table::new(&head, pairs));

    if !result.effects.is_empty() {
        let effects = result
            .effects
            .iter()
            .map(|effect| row(result.effect_title(effect), effect.best(), effect.verdict, pair));
        let chart = plot(effects.collect(), result.margin, pair);
        page.section("Do the effects add?").chart("effects", "Main effects and interactions", &chart)?.note(
            "A main effect is averaged over the other factors. An interaction (×) away from zero means that the two \
             together do not do the sum of what each does alone.",
        );
    }
    Ok(())
}

/// With the options' names, which the first release did not store.
pub(crate) fn described(result: &Comparison, document: Option<&Document>) -> Comparison {
    let mut result = result.clone();
    if let Some(document) = document {
        result.describe(document);
    }
    result
}

/// The base and each variant against the target, the nearest first.
fn fairness(result: &Comparison, side: &Side) -> Intervals {
    let variants = result.variants.iter().map(|variant| (result.title(variant), result.record(&variant.run)));
    let mut runs: Vec<_> = variants.collect();
    let miss = |record: &Record| (record.share.rate - result.target).abs();
    runs.sort_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1)));
    let base = decided_share("As it stands".to_owned(), &result.record(&result.base), palette::NEUTRAL);
    let rows = runs.into_iter().map(|(label, record)| decided_share(label, &record, side.colour));
    let title = format!("Share of decided games won by {}", side.name);
    against_target(title, [base].into_iter().chain(rows).collect(), result.target, result.margin)
}

/// The forest plot, and the table of verdicts.
pub(crate) fn evidence(section: &mut Section, result: &Comparison) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let pair @ [side, _] = sides.starting_with(&result.subject.side);
    let rate = |run: &Summary| super::run::won(run, &side.id);
    section.chart(
        "forest",
        &format!("Change in the share of all games won by {}", side.name),
        &forest(result, pair),
    )?;
    section.note(method(result));
    if let Some(note) = result.luck_note() {
        section.note(note);
    }
    let base = ["As it stands".to_owned(), rate(&result.base).to_string(), String::new(), String::new()];
    let base = [&base[..], &[in_words(result.base.time.all.median)]].concat();
    let rows = result.variants.iter().map(|variant| {
        vec![
            result.title(variant),
            rate(&variant.run).to_string(),
            verdict(variant.verdict, side),
            claim(variant, &sides),
            in_words(variant.run.time.all.median),
        ]
    });
    let head =
        ["Variant", &format!("All games won by {}", side.name), "Verdict", "The source says", "Typical game"];
    section.table(&head, [base].into_iter().chain(rows));
    section.note(further_assumptions(result));
    Ok(())
}

/// The variants that bring in values of ours which the base does not have.
pub(super) fn further_assumptions(result: &Comparison) -> String {
    let groups = |run: &Summary| run.standings.values().flatten().cloned().collect::<Vec<_>>();
    let base = groups(&result.base);
    let adds = |variant: &&Variant| groups(&variant.run).iter().any(|group| !base.contains(group));
    match list(result.variants.iter().filter(adds).map(|variant| result.title(variant))) {
        none if none.is_empty() => none,
        some => format!("Further values are assumed, beyond the scenario's own, for {some}."),
    }
}

pub(super) fn method(result: &Comparison) -> String {
    let holds = match result.comparisons {
        0 | 1 => "The line is the 95% interval".to_owned(),
        many => format!("The {many} intervals are widened so that all hold together with 95% confidence"),
    };
    format!("Each variant is played on the same seeds as the base, so the differences are paired. {holds}.")
}

pub(super) fn forest(result: &Comparison, pair: [&Side; 2]) -> Intervals {
    let mut variants: Vec<_> = result.variants.iter().collect();
    variants.sort_by(|a, b| b.best().delta.total_cmp(&a.best().delta));
    let rows = variants.iter().map(|it| row(result.title(it), it.best(), it.verdict, pair));
    plot(rows.collect(), result.margin, pair)
}

fn plot(rows: Vec<Interval>, margin: f64, [side, enemy]: [&Side; 2]) -> Intervals {
    let title = format!("Change in the share of all games won by {}, in points", side.name);
    Intervals {
        axis: Axis::new(title, Scale::Points, Interval::values(&rows).chain([-2.0 * margin, 2.0 * margin]))
            .padded(),
        rows,
        band: Some((-margin, margin)),
        reference: Some(0.0),
        keys: vec![
            Key::new(Swatch::Dot, side.colour, format!("Helps {}", side.name)),
            Key::new(Swatch::Dot, enemy.colour, format!("Hurts {}", side.name)),
            Key::new(Swatch::Dot, palette::NEUTRAL, "Neither, or not known"),
            Key::new(Swatch::Block, palette::BAND, "Too small to matter"),
        ],
    }
}

fn row(label: String, difference: Difference, verdict: Verdict, [side, enemy]: [&Side; 2]) -> Interval {
    let colour: Colour = match verdict {
        Verdict::Helps => side.colour,
        Verdict::Hurts => enemy.colour,
        _ => palette::NEUTRAL,
    };
    if verdict == Verdict::NeverFired {
        return Interval {
            label,
            text: "never came into play".into(),
            colour,
            shapes: vec![Shape::Ring(difference.delta)],
        };
    }
    let shapes = Shape::estimate(difference.delta, difference.low, difference.high);
    Interval { label, text: format::change(&difference), colour, shapes }
}

fn verdict(verdict: Verdict, side: &Side) -> String {
    match verdict {
        Verdict::Helps => format!("Helps {}", side.name),
        Verdict::Hurts => format!("Hurts {}", side.name),
        Verdict::NeverFired => "Never came into play".to_owned(),
        other => format::heading(other.id()),
    }
}

/// Whom the source says that a variant favours, and whether the games agree.
fn claim(variant: &Variant, sides: &Sides) -> String {
    let Some(favours) = &variant.favours else { return String::new() };
    let side = sides.0.iter().find(|side| &side.id == favours);
    let says = side.map_or("Helps neither".to_owned(), |side| format!("Helps {}", side.name));
    let found = match variant.agrees {
        Some(true) => ": borne out",
        Some(false) => ": not borne out",
        None => "",
    };
    says + found
}
