//! The atlas's front page: every battle in one picture and one table.

use indexmap::IndexSet;
use vaward_analysis::flight::Levels;
use vaward_analysis::stats::format::{count, counted, list, whole_percent};
use vaward_analysis::stats::wilson;
use vaward_analysis::summary::Summary;
use vaward_analysis::time::{exactly, in_words};

use super::{Atlas, Battle, Entry};
use crate::chart::{Interval, Intervals, Key, Shape, Swatch};
use crate::page::{Block, Page, Table};
use crate::view::{run, scenario};
use crate::{Error, palette};

/// With an `extension`, each battle is a link to its page.
pub(super) fn page(atlas: &Atlas, battles: &[Battle], extension: Option<&str>) -> Result<Page, Error> {
    let entries = &atlas.battles;
    let options: usize =
        entries.iter().filter_map(|it| it.options.as_ref()).map(|it| it.variants.len()).sum();
    let mut page = Page {
        kind: "Atlas".to_owned(),
        title: "The balance atlas".to_owned(),
        facts: vec![
            counted(entries.len() as u64, "battle"),
            counted(options as u64, "option"),
            format!("Vaward {}", atlas.version),
        ],
        verdict: atlas.sentence(),
        warnings: atlas.warnings(),
        caveat: Some(scenario::caveat(entries.iter().any(|entry| !entry.run.standings.is_empty()))),
        footer: scenario::footer(battles.iter().map(|(_, document)| document)),
        ..Page::default()
    };
    page.section("Who wins").chart("balance", "Who wins each battle, and how surely", &picture(entries))?;
    for system in battles.chunk_by(|a, b| a.0.run.system == b.0.run.system) {
        let games =
            system.iter().flat_map(|(_, document)| document.credits()).filter(|(what, _)| what == "game");
        let games = list(games.filter_map(|(_, game)| game.split(',').next()).collect::<IndexSet<_>>());
        let heading = if games.is_empty() { system[0].0.run.system.clone() } else { games };
        page.section(heading).add(Block::Table(table(system, extension)));
    }
    page.section("How to read it").list(
        [
            "Pairs are in the order of the sides. Win rates are over all games, so with draws a pair falls short of 100%. \
             The ± is the wider of their 95% intervals, in points.",
            "The range is where the first side's win rate falls in nine of ten redraws of every assumed value. It is a \
             range under our assumptions, and not a confidence interval.",
            "Recommended Flight Levels give each side half of the decided games with the least change, between the \
             ordinary bots. They rest on the same assumptions.",
            "The time is the median game's, from a model fitted to the sources' own playing times.",
            "Each battle's page has its map, its options, what is assumed and its credits. Every figure is in atlas.json.",
        ]
        .map(String::from),
    );
    page.section("Reproduce it").add(Block::Command(atlas.command(&atlas.scenarios)));
    Ok(page)
}

fn picture(entries: &[Entry]) -> Intervals {
    let row = |entry: &Entry| {
        let [side, _] = &run::sides(&entry.run).0;
        let (won, range) = (run::won(&entry.run, &side.id), entry.assumptions.range);
        let mut shapes =
            Vec::from_iter(entry.assumptions.has_range().then_some(Shape::Range(range.from, range.to)));
        shapes.extend(entry.skilled.iter().map(|skilled| Shape::Ring(run::won(skilled, &side.id).rate)));
        shapes.push(Shape::Dot(won.rate));
        let text = format!("{} {}", side.name, whole_percent(won.rate));
        Interval { label: entry.run.title.clone(), text, colour: side.colour, shapes }
    };
    let mut chart =
        run::against_even("Share of all games won by the side named", entries.iter().map(row).collect());
    let bots = |run: &Summary| {
        let error = (wilson(run.games / 2, run.games).error() * 100.0).ceil();
        format!("{} bots, to about ±{error}", run.bots.values().next().map_or("", String::as_str))
    };
    let ordinary = entries.first().map(|entry| Key::new(Swatch::Dot, palette::INK, bots(&entry.run)));
    let skilled = entries.iter().find_map(|entry| entry.skilled.as_ref());
    let skilled = skilled.map(|run| Key::new(Swatch::Ring, palette::INK, bots(run)));
    let range =
        Key::new(Swatch::Block, palette::NEUTRAL.towards(palette::WHITE, 0.4), "Range under our assumptions");
    chart.keys.splice(..0, ordinary.into_iter().chain(skilled).chain([range]));
    chart
}

/// The front table of one rule system, without the columns that mean nothing in it.
fn table(battles: &[Battle], extension: Option<&str>) -> Table {
    let bot = |run: Option<&Summary>| {
        format!("Wins, {}", run.and_then(|it| it.bots.values().next()).map_or("", |it| it))
    };
    let ordinary = bot(battles.first().map(|(entry, _)| &entry.run));
    let skilled = bot(battles.iter().find_map(|(entry, _)| entry.skilled.as_ref()));
    let head = [
        "Battle",
        "Sides",
        "Printed Flight Levels",
        &ordinary,
        &skilled,
        "Range",
        "The source",
        "Recommended levels",
        "Time",
    ];
    let pair = |levels: &Levels| levels.values().map(u16::to_string).collect::<Vec<_>>().join(" / ");
    let row = |(entry, document): &Battle| {
        let (run, flight) = (&entry.run, entry.flight.as_ref());
        let claims = document.claims();
        let favours = claims.favours.as_ref().map(|id| match run.sides.get(id) {
            Some(side) => format!("Favours {}", side.name),
            None => "Even".to_owned(),
        });
        let minutes = claims.minutes.map(|minutes| exactly(minutes.into()));
        let calibrated = claims.calibrated.then(|| "rules calibrated to this".to_owned());
        let recommended =
            flight.map(|it| it.recommended.as_ref().map_or("none".to_owned(), |best| pair(&best.levels)));
        vec![
            run.title.clone(),
            run.sides.values().map(|side| side.name.as_str()).collect::<Vec<_>>().join(" / "),
            flight.map(|it| pair(&it.printed.levels)).unwrap_or_default(),
            wins(run),
            entry.skilled.as_ref().map(wins).unwrap_or_default(),
            entry.assumptions.range_in_words(),
            favours.into_iter().chain(minutes).chain(calibrated).collect::<Vec<_>>().join("; "),
            recommended.unwrap_or_default(),
            in_words(run.time.all.median),
        ]
    };
    let links = battles.iter().filter_map(|(entry, _)| Some(format!("{}.{}", entry.page, extension?)));
    Table::new(&head, battles.iter().map(row)).linked(links.collect())
}

/// `32% / 68% ±1`.
fn wins(run: &Summary) -> String {
    let rates: Vec<_> = run.sides.values().map(|side| whole_percent(side.won.rate)).collect();
    let error = run.sides.values().map(|side| side.won.error()).fold(0.0, f64::max);
    format!("{} ±{}", rates.join(" / "), count((error * 100.0).ceil() as u64))
}
