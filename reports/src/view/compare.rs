//! The page of `compare`.

use vaward_analysis::compare::{Comparison, Variant, Verdict};
use vaward_analysis::stats::Difference;
use vaward_analysis::stats::words::{count, counted, list, percent, points};
use vaward_analysis::summary::Summary;
use vaward_analysis::time::in_words;

use super::Names;
use crate::chart::{Axis, Interval, Intervals, Key, Scale, Shape, Swatch};
use crate::page::{Figure, Page, Section, Table};
use crate::palette::{self, Colour};
use crate::sides::{Side, Sides};
use crate::{Error, format};

pub(super) fn fill(page: &mut Page, result: &Comparison, names: &Names) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let pair @ [side, _] = sides.starting_with(&result.subject.side);
    let rate = |run: &Summary| super::run::won(run, &side.id);
    page.facts.push(format!("{} a variant", counted(result.base.games, "game")));
    page.verdict = sentence(result, names);
    let before = rate(&result.base);
    let label = format!("{} as it stands", side.name);
    page.figures
        .push(Figure::new(label, percent(before.rate), format::interval(&before)).coloured(side.colour));
    if let Some(most) =
        result.variants.iter().max_by(|a, b| a.difference.delta.abs().total_cmp(&b.difference.delta.abs()))
    {
        let (after, Difference { delta, low, high }) = (rate(&most.run), most.difference);
        let label = format!("With {}", names.variant(&most.name));
        page.figures
            .push(Figure::new(label, percent(after.rate), format::interval(&after)).coloured(side.colour));
        let label = if result.variants.len() == 1 { "The difference" } else { "The largest difference" };
        page.figures.push(Figure::new(
            label,
            points(delta),
            format!("points, {} to {}", points(low), points(high)),
        ));
    }

    let section = page.section("What each variant changes");
    evidence(section, result, names)?;
    let pairs = result.variants.iter().map(|Variant { name, pairs, .. }| {
        vec![names.variant(name), count(pairs.games), count(pairs.gained), count(pairs.lost)]
    });
    let head = ["Variant", "Pairs of games", "Won only with it", "Won only without it"];
    section.folded("The paired games", Table::new(&head, pairs));

    if !result.effects.is_empty() {
        let effects = result.effects.iter().map(|effect| {
            let label: Vec<_> = effect.factors.iter().map(|factor| names.variant(factor)).collect();
            row(label.join(" × "), effect.difference, effect.verdict, pair)
        });
        let chart = plot(effects.collect(), result.margin, pair);
        page.section("Do the effects add?").chart("effects", "Main effects and interactions", &chart)?.note(
            "A main effect is averaged over the other factors. An interaction (×) away from zero means that the two \
             together do not do the sum of what each does alone.",
        );
    }
    Ok(())
}

/// The result's own sentence, with the options' printed names.
pub(crate) fn sentence(result: &Comparison, names: &Names) -> String {
    let mut named = result.clone();
    let variants = named.variants.iter_mut().map(|variant| &mut variant.name);
    for name in variants.chain(named.effects.iter_mut().flat_map(|effect| &mut effect.factors)) {
        *name = names.variant(name);
    }
    named.sentence()
}

/// The forest plot, and the table of verdicts.
pub(crate) fn evidence(section: &mut Section, result: &Comparison, names: &Names) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let pair @ [side, _] = sides.starting_with(&result.subject.side);
    let rate = |run: &Summary| super::run::won(run, &side.id);
    section.chart(
        "forest",
        &format!("Change in the win rate of {}", side.name),
        &forest(result, names, pair),
    )?;
    section.note(method(result));
    let base = ["As it stands".to_owned(), rate(&result.base).to_string(), String::new(), String::new()];
    let base = [&base[..], &[in_words(result.base.time.all.median)]].concat();
    let rows = result.variants.iter().map(|variant| {
        vec![
            names.variant(&variant.name),
            rate(&variant.run).to_string(),
            verdict(variant.verdict, side),
            claim(variant, &sides),
            in_words(variant.run.time.all.median),
        ]
    });
    let head = ["Variant", &format!("Won by {}", side.name), "Verdict", "The source says", "Typical game"];
    section.table(&head, [base].into_iter().chain(rows));
    section.note(further_assumptions(result, names));
    section.list(
        result.skipped.iter().map(|it| format!("{} was left out: {}", names.variant(&it.name), it.reason)),
    );
    Ok(())
}

/// The variants that bring in values of ours which the base does not have.
fn further_assumptions(result: &Comparison, names: &Names) -> String {
    let groups = |run: &Summary| run.standings.values().flatten().cloned().collect::<Vec<_>>();
    let base = groups(&result.base);
    let adds = |variant: &&Variant| groups(&variant.run).iter().any(|group| !base.contains(group));
    match list(result.variants.iter().filter(adds).map(|variant| names.variant(&variant.name))) {
        none if none.is_empty() => none,
        some => format!("Further values are assumed, beyond the scenario's own, for {some}."),
    }
}

fn method(result: &Comparison) -> String {
    let holds = match result.comparisons {
        0 | 1 => "The line is the 95% interval".to_owned(),
        many => format!("The {many} intervals are widened so that all hold together with 95% confidence"),
    };
    format!("Each variant is played on the same seeds as the base, so the differences are paired. {holds}.")
}

fn forest(result: &Comparison, names: &Names, pair: [&Side; 2]) -> Intervals {
    let mut variants: Vec<_> = result.variants.iter().collect();
    variants.sort_by(|a, b| b.difference.delta.total_cmp(&a.difference.delta));
    let rows = variants.iter().map(|it| row(names.variant(&it.name), it.difference, it.verdict, pair));
    plot(rows.collect(), result.margin, pair)
}

fn plot(rows: Vec<Interval>, margin: f64, [side, enemy]: [&Side; 2]) -> Intervals {
    let title = format!("Change in the win rate of {}, in points", side.name);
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
            text: "never took effect".into(),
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
        Verdict::NeverFired => "Never took effect".to_owned(),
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
