//! The page of `run`.

use vaward_analysis::names::Names;
use vaward_analysis::stats::format::{count, counted, percent, whole_percent};
use vaward_analysis::stats::{Rate, ratio, wilson};
use vaward_analysis::summary::Summary;
use vaward_analysis::time::{exactly, in_words};
use vaward_scenarios::{Document, Scalar};

use super::scenario;
use crate::chart::{
    Axis, Curve, Curves, Guide, Histogram, Interval, Intervals, Key, Point, Scale, Shape, Stack, Swatch,
};
use crate::map::Ground;
use crate::page::{Block, Figure, Page, Section};
use crate::palette::{self, Colour};
use crate::sides::Sides;
use crate::{Error, format, player};
use vaward_analysis::sample::Sample;

/// The shares that count as balanced.
pub(crate) const BALANCED: (f64, f64) = (0.45, 0.55);

pub(super) fn fill(
    page: &mut Page,
    run: &Summary,
    sample: Result<&Sample, &str>,
    document: Option<&Document>,
) -> Result<(), Error> {
    open(page, run);
    if run.games == 0 {
        return Ok(());
    }
    who_wins(page.section("Who wins"), run, document)?;
    how_long(page.section("How it ends, and how long it takes"), run, document)?;
    let ground = document.and_then(Ground::of);
    let unwatched = Sample::default();
    course(page.section("How the battle goes"), run, sample.unwrap_or(&unwatched), ground.as_ref())?;
    if let Some(fighting) = sample.ok().and_then(|sample| sample.fighting.as_ref()) {
        super::fighting::tables(page.section("Who does the fighting"), fighting, &sides(run));
    }
    rules(page.section("Which rules came into play"), run, document);
    let section = page.section("Watch a game");
    match sample.map(|sample| player::player(&sample.replays, &sides(run), ground.as_ref())) {
        Ok(Some(player)) => _ = section.add(Block::Player(player)),
        Ok(None) => {}
        Err(error) => _ = section.text(format!("No game could be played again: {error}")),
    }
    Ok(())
}

/// The verdict, and the figures under it.
pub(crate) fn open(page: &mut Page, run: &Summary) {
    page.title.clone_from(&run.title);
    page.facts.push(counted(run.games, "game"));
    page.verdict = run.sentence();
    page.warnings = run.warnings();
    if run.games == 0 {
        return;
    }
    page.figures.extend(sides(run).0.iter().map(|side| {
        let won = won(run, &side.id);
        Figure::new(
            format!("Won by {}", side.name),
            percent(won.rate),
            format!("of all games; {}", format::interval(&won)),
        )
        .coloured(side.colour)
    }));
    let note = run.time.at_most().unwrap_or_default();
    page.figures.push(Figure::new("A typical game", in_words(run.time.all.median), note));
}

pub(crate) fn sides(run: &Summary) -> Sides {
    Sides::named(&run.sides.iter().map(|(id, side)| (id.clone(), side.name.clone())).collect())
}

/// A side's wins over all games.
pub(crate) fn won(run: &Summary, side: &str) -> Rate {
    run.sides.get(side).map_or(wilson(0, 0), |side| side.best())
}

/// Rows of shares, against the band that counts as balanced.
pub(crate) fn against_even(title: impl Into<String>, rows: Vec<Interval>) -> Intervals {
    let band = format!("Balanced: {} to {}", whole_percent(BALANCED.0), whole_percent(BALANCED.1));
    let keys = vec![Key::new(Swatch::Block, palette::BAND, band)];
    Intervals { axis: Axis::shares(title), rows, band: Some(BALANCED), reference: Some(0.5), keys }
}

/// Each side's wins, then any other results, as games and as a share.
fn results(run: &Summary) -> Vec<(String, Colour, u64, Rate)> {
    let sides = sides(run).0.into_iter().zip(run.sides.values());
    let wins = sides.map(|(side, it)| (side.name, side.colour, it.wins, it.best()));
    let others = [("Drawn", run.draws), ("Unfinished", run.unfinished)].into_iter().filter(|it| it.1 > 0);
    wins.chain(others.map(|(what, games)| (what.into(), palette::NEUTRAL, games, wilson(games, run.games))))
        .collect()
}

pub(crate) fn win_rate(section: &mut Section, run: &Summary) -> Result<(), Error> {
    let rows = results(run).into_iter().map(|(label, colour, _, share)| {
        let shapes = vec![Shape::Bar(0.0, share.rate), Shape::Whisker(share.low, share.high)];
        Interval { label, text: share.to_string(), colour, shapes }
    });
    let chart = against_even("Share of all games, with its 95% interval", rows.collect());
    section.chart("win-rate", "Win rate against the target band", &chart).map(drop)
}

fn who_wins(section: &mut Section, run: &Summary, document: Option<&Document>) -> Result<(), Error> {
    win_rate(section, run)?;
    let rows =
        results(run).into_iter().map(|(label, _, games, share)| vec![label, count(games), share.to_string()]);
    let share = if run.is_adjusted() { "Share of all games, without luck" } else { "Share of all games" };
    section.table(&["Result", "Games", &format!("{share} (95% interval)")], rows);
    if let Some(note) = run.luck_note() {
        section.note(note);
    }
    if let Some(document) = document {
        scenario::claim(section, document);
    }
    let sides = sides(run);
    if let Some(playtests) = &run.time.playtests {
        section.text(format!(
            "Of your {}, people won these shares of all that have a result:",
            counted(playtests.games, "playtest")
        ));
        section.list(playtests.sides.iter().map(|(id, rate)| format!("{}: {rate}", sides.get(id).name)));
    }
    Ok(())
}

pub(crate) fn how_long(
    section: &mut Section,
    run: &Summary,
    document: Option<&Document>,
) -> Result<(), Error> {
    let time = &run.time;
    let claimed = document.and_then(|document| document.claims().minutes).map(f64::from);
    let source = claimed.map_or(String::new(), |minutes| format!(" The source says {}.", exactly(minutes)));
    section.text(time.sentence() + &source);
    let mut endings: Vec<_> = time.by_ending.iter().collect();
    endings.sort_by_key(|(_, ending)| std::cmp::Reverse(ending.games));
    let stacks = endings.iter().zip(palette::KINDS.iter().cycle()).map(|((id, ending), &colour)| Stack {
        name: format::ending(id),
        colour,
        counts: ending.histogram.clone(),
    });
    let mut guides = vec![];
    guides.extend(claimed.map(|at| Guide::Place(at, palette::INK, format!("The source: {}", exactly(at)))));
    guides.extend(
        time.slot.map(|it| {
            Guide::Place(it.minutes, palette::NEUTRAL, format!("Your slot: {}", exactly(it.minutes)))
        }),
    );
    let titles = ["Minutes at the table", "Share of games"];
    let chart = Histogram::new(titles, Scale::Whole, (0.0, time.bin_minutes), stacks.collect(), guides);
    section.chart("playing-time", "Playing time by ending", &chart)?;
    let rows = endings.iter().map(|(id, ending)| {
        let share = percent(ratio(ending.games, run.games));
        vec![format::ending(id), count(ending.games), share, in_words(ending.spread.median)]
    });
    section.table(&["Ended by", "Games", "Of all games", "Typical"], rows);
    let means = run.means;
    section.note(format!(
        "The mean game has {:.1} activations, {:.1} orders and {:.1} rolls. {}",
        means.activations,
        means.orders,
        means.rolls,
        time.model.caveat()
    ));
    Ok(())
}

/// Flight Points through the game, and where units fight and die.
pub(crate) fn course(
    section: &mut Section,
    run: &Summary,
    sample: &Sample,
    ground: Option<&Ground>,
) -> Result<(), Error> {
    section.text(run.quality.sentence_with(&run.names).unwrap_or_default());
    if let Some((head, rows)) = run.style_table() {
        section.table(&head, rows.into_iter().map(Vec::from));
    }
    if sample.games == 0 {
        return Ok(());
    }
    let (sides, watched) = (sides(run), counted(sample.games, "game"));
    let curves = sides.0.iter().zip(&sample.flight_points).map(|(side, steps)| {
        let points = steps.iter().enumerate().map(|(step, it)| Point {
            x: step as f64 / (steps.len().max(2) - 1) as f64,
            y: it.median.into(),
            low: it.low.into(),
            high: it.high.into(),
        });
        Curve { name: side.name.clone(), colour: side.colour, points: points.collect() }
    });
    let levels = sides
        .0
        .iter()
        .zip(run.sides.values())
        .filter_map(|(side, it)| Some((side, f64::from(it.flight_level?))));
    let highs = sample.flight_points.iter().flatten().map(|it| f64::from(it.high));
    let chart = Curves {
        x: Axis::shares("Share of the game's activations played"),
        y: Axis::new("Flight Points", Scale::Whole, highs.chain(levels.clone().map(|it| it.1)).chain([0.0]))
            .padded(),
        curves: curves.collect(),
        guides: levels
            .map(|(side, at)| Guide::Level(at, side.colour, format!("Flight Level {at}")))
            .collect(),
    };
    section.chart("flight-points", "Flight Points through the game", &chart)?;
    section.note(format!(
        "The line is the median of the first {watched}, and the shading holds eight in ten of them."
    ));
    if let Some(svg) = ground.and_then(|ground| ground.fighting(sample, &sides)) {
        section.drawing("fighting", "Where units fight and die", svg);
        section.note(format!(
            "Over the same {watched}. The darker a hex, the more often a unit in it was shot at or attacked. The area of \
             a half disc is the number of that side's units eliminated there."
        ));
    }
    Ok(())
}

pub(super) fn rules(section: &mut Section, run: &Summary, document: Option<&Document>) {
    let names = document.map(Names::of_options).unwrap_or_default();
    let rows = run.fired.iter().map(|(id, &share)| {
        let option = document.and_then(|it| it.options().iter().find(|option| &option.id == id));
        let rule = || match &document?.parameter(&format!("rules.{id}.about"))?.value {
            Scalar::Text(about) => Some(about.clone()),
            _ => None,
        };
        let about = option.map(|option| option.about.clone()).or_else(rule).unwrap_or_default();
        vec![names.get(id), about, percent(share)]
    });
    if !run.fired.is_empty() {
        section.table(&["Rule", "What it is", "Came into play in"], rows).note(Summary::FIRED_NOTE);
    }
}
