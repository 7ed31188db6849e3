//! The page of `sensitivity`.

use vaward_analysis::sensitivity::{Group, Sensitivity};
use vaward_analysis::stats::format::{count, counted, percent, points};

use crate::chart::{Axis, Guide, Histogram, Interval, Intervals, Key, Scale, Shape, Stack, Swatch};
use crate::page::{Figure, Page, Section, Table};
use crate::palette::{self, Colour};
use crate::sides::Sides;
use crate::{Error, format};

const MAX_BARS: usize = 10;

pub(super) fn fill(page: &mut Page, result: &Sensitivity) -> Result<(), Error> {
    let draws = counted(result.draws.len() as u64, "draw");
    page.facts.push(format!("{draws} of {}", counted(result.games_per_draw, "game")));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    let exact = if result.variant.is_some() { points } else { percent };
    let printed = result.printed;
    let interval = format!("of all games; 95% interval {} to {}", exact(printed.low), exact(printed.high));
    page.figures
        .push(Figure::new("As the values stand", exact(printed.value), interval).coloured(colour(result)));
    if result.has_range() {
        page.figures.extend([
            Figure::new("Under our assumptions", result.range_in_words(), "in nine draws of ten")
                .coloured(colour(result)),
            Figure::new("Spread", format!("±{}", size(result.spread)), "points, one standard deviation"),
        ]);
    }

    tornado(page.section("Which assumptions matter"), result)?;
    to_look_up(page.section("The values to look up"), result, usize::MAX);
    if !result.alternatives.is_empty() {
        alternatives(page.section("With each listed alternative"), result)?;
    }
    if !result.draws.is_empty() {
        let section = page.section("All of them at once");
        section.chart("draws", &result.quantity(), &histogram(result))?.note(
            "Each draw gives every assumed value a plausible value at random. The bars include the luck of the dice; the \
             range has it taken out. It is a range under our assumptions, and not a confidence interval.",
        );
        if let Some(note) = result.unplayable_note() {
            section.note(note);
        }
    }
    Ok(())
}

fn colour(result: &Sensitivity) -> Colour {
    Sides::named(&result.subject.side_names).get(&result.subject.side).colour
}

fn size(share: f64) -> String {
    format!("{:.1}", share * 100.0)
}

pub(crate) fn tornado(section: &mut Section, result: &Sensitivity) -> Result<(), Error> {
    if result.groups.is_empty() {
        return Ok(());
    }
    let effect =
        |group: &Group| format!("±{} ({} to {})", size(group.effect), size(group.low), size(group.high));
    let rows = result.groups.iter().take(MAX_BARS).map(|group| Interval {
        label: format::heading(&group.name),
        text: effect(group),
        colour: colour(result).towards(palette::WHITE, if group.low > 0.0 { 0.15 } else { 0.6 }),
        shapes: vec![Shape::Bar(-group.effect, group.effect), Shape::Whisker(group.low, group.high)],
    });
    let rows: Vec<_> = rows.collect();
    let both_ways = Interval::values(&rows).flat_map(|value| [-value, value]);
    let axis =
        Axis::new(format!("{}: change in points", result.quantity()), Scale::Points, both_ways).padded();
    let unclear =
        Key::new(Swatch::Block, colour(result).towards(palette::WHITE, 0.6), "Not clearly above zero");
    let keys = result.groups.iter().take(MAX_BARS).any(|group| group.low <= 0.0).then_some(unclear);
    let chart = Intervals { axis, rows, band: None, reference: Some(0.0), keys: keys.into_iter().collect() };
    section.chart("tornado", "How far each group of assumed values moves the answer", &chart)?.note(
        "Each bar is one standard deviation either way, caused by that group. The line at its end is the 95% \
         interval of that size. Look up the values of the top group first.",
    );
    let groups = result.groups.iter();
    let groups = groups
        .map(|group| vec![format::heading(&group.name), effect(group), count(group.paths.len() as u64)]);
    let table = Table::new(&["Group", "Points", "Values"], groups);
    section.folded(format!("All {}", counted(result.groups.len() as u64, "group")), table);
    Ok(())
}

fn alternatives(section: &mut Section, result: &Sensitivity) -> Result<(), Error> {
    let estimates = [result.printed].into_iter().chain(result.alternatives.iter().map(|it| it.estimate));
    let rows = result.alternative_rows().into_iter().zip(estimates);
    let rows = rows.map(|([group, name, value, interval], found)| Interval {
        label: if group.is_empty() { name } else { format!("{}: {name}", format::heading(&group)) },
        text: format!("{value} ({interval})"),
        colour: colour(result),
        shapes: Shape::estimate(found.value, found.low, found.high),
    });
    let rows: Vec<_> = rows.collect();
    let (scale, even) = if result.variant.is_some() { (Scale::Points, 0.0) } else { (Scale::Percent, 0.5) };
    let axis = Axis::new(result.quantity(), scale, Interval::values(&rows).chain([even])).padded();
    let chart = Intervals { axis, rows, band: None, reference: Some(even), keys: Vec::new() };
    section
        .chart("alternatives", "The answer with each alternative", &chart)?
        .note("Every other value is as it stands. Each line is a 95% interval.");
    Ok(())
}

/// Every value of the first `most` groups. Those of the leading groups are open.
pub(super) fn to_look_up(section: &mut Section, result: &Sensitivity, most: usize) {
    let leading = result.leading_groups();
    let groups: Vec<_> = result.groups.iter().filter(|group| !group.paths.is_empty()).take(most).collect();
    if !groups.is_empty() {
        section.text(result.remedy());
    }
    for group in groups {
        let title =
            format!("{}: {}", format::heading(&group.name), counted(group.paths.len() as u64, "value"));
        if leading.iter().any(|other| other.name == group.name) {
            section.text(title).table(&Group::HEADER, group.rows());
        } else {
            section.folded(title, Table::new(&Group::HEADER, group.rows()));
        }
    }
}

fn histogram(result: &Sensitivity) -> Histogram {
    let least = result.draws.iter().copied().fold(f64::INFINITY, f64::min);
    let most = result.draws.iter().copied().fold(least, f64::max);
    // A draw is a whole number of games, so each bar holds equally many of those that there can be.
    let game = 1.0 / result.games_per_draw.max(1) as f64;
    let games_a_bar = ((most - least) / game / 20.0).ceil().max(1.0);
    let step = games_a_bar * game;
    let bin = |value: f64| ((value / game).round() / games_a_bar).floor() as i64;
    let mut counts = vec![0; (bin(most) - bin(least) + 1) as usize];
    result.draws.iter().for_each(|&draw| counts[(bin(draw) - bin(least)) as usize] += 1);
    let stack = Stack { name: "Draws".into(), colour: colour(result).towards(palette::WHITE, 0.35), counts };
    let guide =
        |what: &str, at: f64, colour| Guide::Place(at, colour, format!("{what} {}", result.in_words(at)));
    let mut guides = vec![guide("As the values stand:", result.printed.value, palette::INK)];
    if result.has_range() {
        guides.push(guide("Range from", result.range.from, palette::NEUTRAL));
        guides.push(guide("to", result.range.to, palette::NEUTRAL));
    }
    let scale = if result.variant.is_some() { Scale::Points } else { Scale::Percent };
    Histogram::new(
        [&result.quantity(), "Share of draws"],
        scale,
        (bin(least) as f64 * step - game / 2.0, step),
        vec![stack],
        guides,
    )
}
