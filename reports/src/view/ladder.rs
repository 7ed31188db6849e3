//! The page of `ladder`.

use vaward_analysis::ladder::{Balance, Field, Ladder, Rating};
use vaward_analysis::stats::format::{count, counted, percent};

use super::shares::decided_share;
use crate::chart::{Axis, Interval, Intervals, Scale, Shape};
use crate::page::{Figure, Page, Section, Table};
use crate::sides::Sides;
use crate::{Error, format, palette};

pub(super) fn fill(page: &mut Page, result: &Ladder) -> Result<(), Error> {
    if result.scenarios.len() > 1 {
        page.title = counted(result.scenarios.len() as u64, "scenario");
    }
    page.facts.push(counted(result.ratings.len() as u64, "bot"));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    if let [field] = &result.scenarios[..] {
        page.figures = figures(field, &result.reference);
    }
    for field in result.scenarios.iter().filter(|field| !field.exploits.is_empty()) {
        let at = if result.scenarios.len() > 1 { format!(" at {}", field.title) } else { String::new() };
        exploits(page.section(format!("Can a trick beat normal play{at}?")), field, &result.reference);
    }
    if result.ratings.len() == 1 {
        return Ok(());
    }
    for (field, number) in result.scenarios.iter().zip(1..) {
        let section = match result.scenarios.len() {
            1 => page.section("Does the favourite change with the bots?"),
            _ => page.section(&field.title).text(field.verdict()),
        };
        balance(section, field, &format!("balance-{number}"), &result.reference)?;
    }
    let section = page.section("Does skill matter?");
    let scores = result.ratings.iter().filter_map(|it| Some(vec![it.bot.clone(), it.score?.to_string()]));
    section.table(&["Bot", &format!("Score over all games against {}", result.reference)], scores);
    section.chart("ratings", "Rating of each bot", &ratings(result))?.note(
        "The bots play each other from both sides on the same seeds, and the advantage of the side is taken out. \
         A win scores 1, and a draw or an unfinished game a half. Lines are 95% intervals.",
    );
    Ok(())
}

fn exploits(section: &mut Section, field: &Field, reference: &str) {
    section.list(field.exploits.iter().map(|it| it.sentence(field.name_of(&it.side), reference)));
    let found = field.exploits.iter().filter(|it| it.is_confirmed());
    let rows: Vec<_> = found.map(|it| vec![field.name_of(&it.side).to_owned(), it.bot.clone()]).collect();
    if !rows.is_empty() {
        section.folded("The bots that play these tricks", Table::new(&["Playing", "Bot"], rows));
    }
    section.note(format!(
        "{} The search tries only the bot's own weights and plans, so a person may find a trick that it cannot.",
        field.exploits[0].method()
    ));
}

/// The balance in normal play, and with the bots that move it furthest either way.
fn figures(field: &Field, reference: &str) -> Vec<Figure> {
    let sides = Sides::named(&field.side_names);
    let side = sides.get(&field.side);
    let mut levels: Vec<_> = field.balance.iter().filter(|level| level.record.decided() > 0).collect();
    levels.sort_by(|a, b| a.record.share.rate.total_cmp(&b.record.share.rate));
    let is_shown = |&(place, level): &(usize, &&Balance)| {
        place == 0 || place + 1 == levels.len() || level.bot == reference
    };
    let figure = |(_, level): (usize, &&Balance)| {
        let share = level.record.share;
        let note = format!("of decided games to {}; {}", side.name, format::interval(&share));
        Figure::new(format!("With {} bots", level.bot), percent(share.rate), note).coloured(side.colour)
    };
    levels.iter().enumerate().filter(is_shown).map(figure).collect()
}

fn elo(rating: f64) -> String {
    if rating.abs() < 0.5 { "0".to_owned() } else { format!("{rating:+.0}") }
}

fn ratings(result: &Ladder) -> Intervals {
    let row = |it: &Rating| {
        let (text, shapes) = match it.bot == result.reference {
            true => ("0, by definition".to_owned(), vec![Shape::Ring(it.rating)]),
            false => (
                format!("{} ({} to {})", elo(it.rating), elo(it.low), elo(it.high)),
                Shape::estimate(it.rating, it.low, it.high),
            ),
        };
        Interval { label: it.bot.clone(), text, colour: palette::INK, shapes }
    };
    let rows: Vec<_> = result.ratings.iter().map(row).collect();
    let title = format!("Elo points above {}", result.reference);
    let axis = Axis::new(title, Scale::Whole, Interval::values(&rows).chain([-10.0, 10.0])).padded();
    Intervals { axis, rows, band: None, reference: Some(0.0), keys: vec![] }
}

fn balance(section: &mut Section, field: &Field, file: &str, reference: &str) -> Result<(), Error> {
    let sides = Sides::named(&field.side_names);
    let side = sides.get(&field.side);
    let rows = field.balance.iter().map(|level| {
        let colour = level.favourite.as_ref().map_or(palette::NEUTRAL, |id| sides.get(id).colour);
        decided_share(level.bot.clone(), &level.record, colour)
    });
    let title = format!("Share of decided games won by {}", side.name);
    let mut chart = super::run::against_even(title, rows.collect());
    chart.keys.extend(sides.favours());
    section.chart(file, "Each bot against itself, weakest first", &chart)?;
    section.text(format!(
        "Over all the pairings, playing {} is worth {} Elo points.",
        side.name,
        elo(field.tilt)
    ));

    let seats = field.seats.iter().map(|seat| {
        let spoils = if seat.spoils { "Beats normal play" } else { "" };
        let figures =
            [percent(seat.score), percent(seat.normal), format::change(&seat.difference), spoils.into()];
        [seat.bot.clone(), field.name_of(&seat.side).to_owned()].into_iter().chain(figures).collect()
    });
    let normal = format!("{reference} scores");
    let table = Table::new(&["Bot", "Playing", "Scores", &normal, "Difference, in points", ""], seats);
    section.list(field.seats.iter().filter(|seat| seat.spoils).map(|seat| {
        format!("{} beats normal play as {}, by {}.", seat.bot, field.name_of(&seat.side), seat.difference)
    }));
    section.folded(format!("Each bot in each seat against {reference}"), table);

    let pairings = field.pairings.iter().map(|pairing| {
        pairing
            .bots
            .values()
            .cloned()
            .chain([count(pairing.record.games), pairing.record.won.to_string()])
            .collect()
    });
    let head = [&sides.0[0].name, &sides.0[1].name, "Games", &format!("All games won by {}", side.name)];
    section.folded("Every pairing", Table::new(&head, pairings));
    Ok(())
}
