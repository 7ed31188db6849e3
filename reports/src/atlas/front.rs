//! The atlas's front page: every battle in one picture and one table.

use indexmap::IndexSet;
use vaward_analysis::assess::Assessment;
use vaward_analysis::balance::{Advice, Balance};
use vaward_analysis::players::marked;
use vaward_analysis::sensitivity::Sensitivity;
use vaward_analysis::stats::format::{counted, list, points, whole_percent};
use vaward_analysis::time::{exactly, in_words};

use super::{Atlas, Battle};
use crate::chart::{Interval, Intervals, Key, Shape, Swatch};
use crate::page::{Block, Page, Table};
use crate::view::{run, scenario};
use crate::{Error, palette};

/// With an `extension`, each battle is a link to its page.
pub(super) fn page(atlas: &Atlas, battles: &[Battle], extension: Option<&str>) -> Result<Page, Error> {
    let all: Vec<&Assessment> = atlas.battles.iter().map(|entry| &entry.assessment).collect();
    let options: usize = all.iter().filter_map(|it| it.options.as_ref()).map(|it| it.variants.len()).sum();
    let mut page = Page {
        kind: "Atlas".to_owned(),
        title: "The balance atlas".to_owned(),
        facts: vec![
            counted(all.len() as u64, "battle"),
            counted(options as u64, "option"),
            format!("Vaward {}", atlas.version),
        ],
        verdict: atlas.sentence(),
        warnings: atlas.warnings(),
        caveat: Some(scenario::caveat(all.iter().any(|it| !it.run.standings.is_empty()))),
        footer: scenario::footer(battles.iter().map(|(_, document)| document)),
        ..Page::default()
    };
    page.section("Who wins").chart("balance", "Who wins each battle, and how surely", &picture(&all))?;
    for system in battles.chunk_by(|a, b| a.1.system() == b.1.system()) {
        let games =
            system.iter().flat_map(|(_, document)| document.credits()).filter(|(what, _)| what == "game");
        let games = list(games.filter_map(|(_, game)| game.split(',').next()).collect::<IndexSet<_>>());
        let heading = if games.is_empty() { system[0].1.system().to_owned() } else { games };
        let players =
            list(system.iter().map(|(entry, _)| entry.assessment.main_players()).collect::<IndexSet<_>>());
        page.section(heading)
            .add(Block::Table(table(system, extension)))
            .note(format!("Played by {players}."));
    }
    let ranges = atlas.battles.iter().flat_map(|entry| &entry.option_ranges);
    page.section("Options under our assumptions").list(ranges.map(option_range));
    page.section("How to read it").list(
        [
            "A share is the named side's, of the decided games, with its 95% interval. Other bots are the same bot's \
             other styles and weaker bots, each on both sides.",
            "The range is where that side's share of all games falls in nine of ten redraws of every assumed value. It is a \
             range under our assumptions, and not a confidence interval.",
            "A fix is the gentlest change that was found to give each side half of the decided games, with the share that \
             it gave in fresh games. It makes at most four changes, and at most halves or doubles a Flight Level. It rests on \
             the same assumptions, and may not hold with other bots.",
            "The time is the median game's, from a model fitted to the sources' own playing times.",
            "Each battle's page has its map, its options, other fixes, what is assumed and its credits. Every figure is in \
             atlas.json.",
        ]
        .map(String::from),
    );
    page.section("Reproduce it").add(Block::Command(atlas.command(&atlas.scenarios)));
    Ok(page)
}

/// An option's effect as the values stand, and under our assumptions.
pub(super) fn option_range(found: &Sensitivity) -> String {
    let (option, printed) = (found.variant_name.as_deref().unwrap_or_default(), found.printed);
    let range = if found.has_range() {
        format!("{} under our assumptions", found.range_in_words())
    } else {
        format!(
            "{} on average under our assumptions; the games cannot tell its range from luck, but its standard deviation \
             is at most {:.1} points",
            points(found.mean),
            100.0 * found.spread_at_most
        )
    };
    format!(
        "At {}, {option} changes the share of all games won by {} by {} points ({} to {}) as the values stand, and by {range}.",
        found.subject.title,
        found.subject.name(),
        points(printed.value),
        points(printed.low),
        points(printed.high)
    )
}

fn picture(all: &[&Assessment]) -> Intervals {
    let row = |found: &&Assessment| {
        let (side, range) =
            (run::sides(&found.run).get(&found.subject().side).clone(), found.assumptions.range);
        let mut shapes =
            Vec::from_iter(found.assumptions.has_range().then_some(Shape::Range(range.from, range.to)));
        shapes.extend(found.players.iter().filter_map(|it| Some(Shape::Ring(it.share?.rate))));
        shapes.extend(found.share().map(|share| Shape::Dot(share.rate)));
        let share = found.share().map_or("no game decided".to_owned(), |share| whole_percent(share.rate));
        Interval {
            label: found.run.title.clone(),
            text: format!("{} {share}", side.name),
            colour: side.colour,
            shapes,
        }
    };
    let mut chart = run::against_even("Share of games won by the side named", all.iter().map(row).collect());
    let keys = [
        Key::new(Swatch::Dot, palette::INK, "The verdict"),
        Key::new(Swatch::Ring, palette::INK, "With other bots"),
        Key::new(Swatch::Block, palette::NEUTRAL.towards(palette::WHITE, 0.4), "Range under our assumptions"),
    ];
    chart.keys.splice(..0, keys);
    chart
}

/// The front table of one rule system, without the columns that mean nothing in it.
fn table(battles: &[Battle], extension: Option<&str>) -> Table {
    let head = ["Battle", "Side", "Share", "With other bots", "Range", "The source", "Gentlest fix", "Time"];
    let row = |(entry, document): &Battle| {
        let (found, claims) = (&entry.assessment, document.claims());
        let favours = claims.favours.as_ref().map(|id| match found.run.sides.get(id) {
            Some(side) => format!("Favours {}", side.name),
            None => "Even".to_owned(),
        });
        let minutes = claims.minutes.map(|minutes| exactly(minutes.into()));
        let calibrated = claims.calibrated.then(|| "rules calibrated to this".to_owned());
        vec![
            found.run.title.clone(),
            found.subject().name().to_owned(),
            marked(found.share()),
            found.with_other_bots().unwrap_or_default(),
            found.under_our_assumptions().unwrap_or_else(|| found.assumptions.range_in_words()),
            favours.into_iter().chain(minutes).chain(calibrated).collect::<Vec<_>>().join("; "),
            found.balance.as_ref().map(fix).unwrap_or_default(),
            in_words(found.run.time.all.median),
        ]
    };
    let links = battles.iter().filter_map(|(entry, _)| Some(format!("{}.{}", entry.page, extension?)));
    Table::new(&head, battles.iter().map(row)).linked(links.collect())
}

fn fix(found: &Balance) -> String {
    match (found.advice, found.proposals.first()) {
        (_, Some(first)) => {
            let share = first.share.map(|share| whole_percent(share.rate)).unwrap_or_default();
            format!("{}: {share}{}", first.title(), if first.rough { " (rough)" } else { "" })
        }
        (Advice::Keep, _) => "None is needed".to_owned(),
        (Advice::None, _) => "None was found".to_owned(),
        _ => "Too few games".to_owned(),
    }
}
