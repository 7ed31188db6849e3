//! The page of `assess`, which is also a battle's page in the atlas.

use vaward_analysis::assess::Assessment;
use vaward_analysis::compare::{Comparison, Verdict};
use vaward_analysis::ladder::Exploit;
use vaward_analysis::names::{capitalised, words};
use vaward_analysis::sample::Sample;
use vaward_analysis::stats::format::{counted, list};
use vaward_analysis::time::in_words;
use vaward_scenarios::Document;

use super::shares::against_target;
use super::{balance, battle, compare, fighting, run, scenario, sensitivity};
use crate::chart::{Interval, Key, Shape, Swatch};
use crate::map::Ground;
use crate::page::{Block, Figure, Page, Section};
use crate::sides::{Side, Sides};
use crate::{Error, palette, player};

/// The groups of assumed values whose keys are listed.
const GROUPS_LISTED: usize = 3;

pub(crate) fn fill(
    page: &mut Page,
    result: &Assessment,
    sample: Option<&Sample>,
    document: Option<&Document>,
) -> Result<(), Error> {
    let (run, sides) = (&result.run, run::sides(&result.run));
    let side = sides.get(&result.subject().side);
    open(page, result, side);
    trust(page.section("How far to trust it"), result, side, document)?;
    if let Some(found) = &result.balance {
        let section = page.section("What to change").text(found.action() + &found.most_promising());
        if !found.proposals.is_empty() {
            balance::proposals(section, found)?;
        } else if !found.tried.is_empty() {
            section.note(found.method());
        }
    }
    page.section("The designer's notes").blocks.extend(result.notes.iter().cloned().map(Block::Text));
    if let Some(document) = document {
        scenario::set_up(page.section("The battle").text(document.about()), document);
        battle::order_of_battle(page.section("Order of battle"), document);
        let section = page.section("Special rules");
        run::rules(section, run, Some(document));
        if !run.fired.is_empty() {
            mark_if_rough(section, result);
        }
        battle::conditions(section, document);
    }
    if let Some(found) = &result.options {
        options(
            page.section("What each option changes"),
            result,
            &compare::described(found, document),
            &sides,
        )?;
    }
    let section = page.section("Playing time");
    run::how_long(section, run, document)?;
    mark_if_rough(section, result);
    if result.balance.is_some() {
        exploits(page.section("Can a trick break it?"), result);
    }

    let (ground, unwatched) = (document.and_then(Ground::of), Sample::default());
    let (sample, section) = (sample.unwrap_or(&unwatched), page.section("Why games are won and lost"));
    mark_if_rough(section.list(result.how_won()), result);
    if let Some(found) = &result.fighting {
        fighting::tables(section, found, &sides);
    }
    run::course(section, run, sample, ground.as_ref())?;
    look_up(page.section("What to look up first"), result)?;
    let player = player::player(&sample.replays, &sides, ground.as_ref());
    page.section("Games to watch").blocks.extend(player.map(Block::Player));
    Ok(())
}

/// The first screen: who is favoured, how surely, and what to change.
fn open(page: &mut Page, result: &Assessment, side: &Side) {
    let time = &result.run.time;
    page.title.clone_from(&result.run.title);
    page.facts.extend(result.balance.iter().flat_map(balance::facts));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    page.figures.extend(result.share().map(|share| balance::figure("As it stands", share, side)));
    let first = result.balance.as_ref().and_then(|found| found.proposals.first());
    let label = if first.is_some_and(|first| first.rough) { "With the rough fix" } else { "With the fix" };
    page.figures.extend(first.and_then(|first| Some(balance::figure(label, first.share?, side))));
    page.figures.push(Figure::new(
        "A typical game",
        in_words(time.all.median),
        time.at_most().unwrap_or_default(),
    ));
}

/// For the figures that have no interval to show it.
fn mark_if_rough(section: &mut Section, result: &Assessment) {
    if result.is_rough() {
        section.note(format!("These figures are rough: they rest on {}.", counted(result.run.games, "game")));
    }
}

fn trust(
    section: &mut Section,
    result: &Assessment,
    side: &Side,
    document: Option<&Document>,
) -> Result<(), Error> {
    let mut rows = vec![balance::row(capitalised(&result.main_players()), result.share(), side.colour)];
    let pale = side.colour.towards(palette::WHITE, 0.45);
    rows.extend(result.players.iter().map(|it| balance::row(capitalised(&it.name()), it.share, pale)));
    let assumed = result.under_our_assumptions().map(|text| {
        let shapes = vec![Shape::Range(result.assumptions.range.from, result.assumptions.range.to)];
        Interval { label: "Under our assumptions".to_owned(), text, colour: side.colour, shapes }
    });
    let key = assumed
        .as_ref()
        .map(|_| Key::new(Swatch::Block, side.colour.towards(palette::WHITE, 0.7), "Nine draws in ten"));
    rows.extend(assumed);
    let (target, tolerance) = result.balance.as_ref().map_or((0.5, 0.02), |it| (it.target, it.tolerance));
    let mut chart = against_target(format!("Share of games won by {}", side.name), rows, target, tolerance);
    chart.keys.extend(key);
    section.chart("trust", "Sampling, skill and assumptions", &chart)?;
    let (head, rows) = result.trust_rows();
    section.table(&head, rows).note(
        "A bot's figure is a share of the decided games, with the 95% interval that sampling leaves. One that is not known \
         to five points is marked as rough. The range under our assumptions is a share of all games: it holds nine in \
         ten redraws of the values that we had to assume, and is not a confidence interval.",
    );
    if let Some(luck) = result.run.luck_note() {
        section.note(luck);
    }
    if let Some(document) = document {
        scenario::claim(section, document);
    }
    Ok(())
}

fn options(
    section: &mut Section,
    result: &Assessment,
    found: &Comparison,
    sides: &Sides,
) -> Result<(), Error> {
    let pair @ [side, _] = sides.starting_with(&found.subject.side);
    let about = found.variants.iter().map(|variant| {
        let claim = variant.favours.as_ref().map(|favours| {
            let side =
                sides.0.iter().find(|side| &side.id == favours).map_or("neither side", |side| &side.name);
            let found = match variant.agrees {
                Some(true) => ", and the games bear that out",
                Some(false) if variant.verdict == Verdict::Negligible => {
                    ", but here it had little or no effect"
                }
                Some(false) => ", but the games do not bear that out",
                None => "",
            };
            format!(" It is meant to help {side}{found}.")
        });
        let claim = claim.unwrap_or_default();
        format!("{}. {}{claim}", found.title(variant), variant.about)
    });
    let (head, rows) = result.option_rows();
    let method = format!(
        "Each was played for {}, and its change is in the share of all games. {} {}",
        counted(found.base.games, "game"),
        compare::method(found),
        compare::further_assumptions(found)
    );
    section.list(about).table(&head, rows).note(method.trim_end());
    let rough = if result.is_rough() { " (rough)" } else { "" };
    let title = format!("Change in the share of all games won by {}{rough}", side.name);
    section.chart("forest", &title, &compare::forest(found, pair)).map(drop)
}

fn exploits(section: &mut Section, result: &Assessment) {
    section.list(result.exploit_sentences());
    if let Some(method) = result.exploits.first().map(Exploit::method) {
        let rough = if result.is_rough() { " That is a rough search." } else { "" };
        section
            .note(format!("{method}{rough} Finding nothing does not show that a person could find nothing."));
    }
}

fn look_up(section: &mut Section, result: &Assessment) -> Result<(), Error> {
    let found = &result.assumptions;
    if found.groups.is_empty() {
        return Ok(());
    }
    let rough = if result.is_rough() { " The ranking is rough." } else { "" };
    section.text(match list(found.leading_groups().iter().map(|group| words(&group.name))) {
        none if none.is_empty() => {
            format!("In these games no one group of assumed values stands out.{rough}")
        }
        groups => format!("Of the values that we had to assume, look up these first: {groups}.{rough}"),
    });
    sensitivity::tornado(section, found)?;
    sensitivity::to_look_up(section, found, GROUPS_LISTED);
    Ok(())
}
