//! The column beside the map: north, the order of battle, the key and the standings.

use vaward_engine::Side;
use vaward_engine::men_of_iron::setup::{BattleSetup, Mechanism, StandardSetup};
use vaward_scenarios::men_of_iron::Drawing;
use vaward_scenarios::{Document, Standing};

use super::armies::Armies;
use super::counters::{self, Face};
use super::key;
use super::objectives::{self, Objectives};
use super::svg::{BOLD, BOLD_CENTRED, Lettering, Svg, put, shortened};
use crate::palette::{INK, MUTED, WHITE};

pub(super) const WIDTH: f64 = 400.0;
const PLAIN: Lettering = Lettering::ink(13.0, "");
const QUIET: Lettering = Lettering { colour: MUTED, ..PLAIN };
const HEADING: Lettering = Lettering::ink(15.0, BOLD);
/// Where text starts when a symbol stands before it.
const INDENT: f64 = 40.0;

/// The legend about the origin, and its height.
pub(super) fn legend(
    document: &Document,
    armies: &Armies,
    objectives: &Objectives,
    drawing: &Drawing,
) -> (Svg, f64) {
    let mut column = Column { svg: Svg::default(), y: 0.0 };
    column.title(document, drawing.north);
    for side in Side::BOTH.map(Some).into_iter().chain([None]) {
        column.army(armies, side);
    }
    column.victories(objectives);
    column.key(armies, objectives, drawing);
    column.standings(document);
    (column.svg, column.y + 10.0)
}

struct Column {
    svg: Svg,
    /// The bottom of what is written so far.
    y: f64,
}

impl Column {
    /// Writes `text` between `left` and `right`, on as many lines as it needs.
    fn write(&mut self, (left, right): (f64, f64), lettering: Lettering, text: &str) {
        let letter = if lettering.style == BOLD { 0.58 } else { 0.5 };
        for line in wrapped(text, ((right - left) / (lettering.size * letter)) as usize) {
            self.y += lettering.size * 1.3;
            self.svg.text((left, self.y), lettering, &line);
        }
    }

    fn heading(&mut self, lettering: Lettering, text: &str) {
        self.y += 14.0;
        self.write((0.0, WIDTH), lettering, text);
    }

    fn title(&mut self, document: &Document, north: u8) {
        let beside_compass = (0.0, WIDTH - 90.0);
        self.write(beside_compass, Lettering::ink(26.0, BOLD), document.name());
        self.y += 4.0;
        let facts: Vec<&str> =
            [document.place(), document.date()].into_iter().filter(|it| !it.is_empty()).collect();
        self.write(beside_compass, QUIET, &facts.join(", "));
        for (what, chosen) in [("Options", &document.chosen()[..]), ("Set", document.sets())] {
            if !chosen.is_empty() {
                self.write(beside_compass, PLAIN, &format!("{what}: {}", chosen.join(", ")));
            }
        }
        self.svg.at((WIDTH - 44.0, 44.0), |svg| compass(svg, north));
        self.y = self.y.max(76.0);
    }

    fn army(&mut self, armies: &Armies, side: Option<Side>) {
        let heading = match side.map(|side| &armies.setup.sides[side]) {
            Some(side) => format!("{}, Flight Level {}", side.name, side.flight_level),
            None if armies.battles(None).next().is_some() => "Neutral".to_owned(),
            None => return,
        };
        self.heading(Lettering { colour: armies.colour(side), ..HEADING }, &heading);
        for (battle, livery) in armies.battles(side) {
            self.y += 4.0;
            self.svg.at((14.0, self.y + 19.0), |svg| counters::counter(svg, Face::BLANK, livery));
            self.write((INDENT, WIDTH), Lettering { style: BOLD, ..PLAIN }, &command(battle));
            self.write((INDENT, WIDTH), PLAIN, &strength(armies, battle));
            self.write((INDENT, WIDTH), QUIET, &arrival(armies, battle));
            self.write((INDENT, WIDTH), QUIET, &plans(armies, battle));
        }
        self.y += 3.0;
        self.write((0.0, WIDTH), QUIET, &free_placements(armies, side));
    }

    fn victories(&mut self, objectives: &Objectives) {
        let battle = objectives.battle;
        for (index, victory) in battle.additions.conditions.victories.iter().enumerate() {
            if index == 0 {
                self.heading(HEADING, "Victory conditions");
            }
            self.y += 4.0;
            let colour = objectives.colour(Some(victory.side));
            self.svg.at((14.0, self.y + 13.0), |svg| objectives::number(svg, index, colour));
            let title = format!("{}: a win for {}", victory.id, battle.setup.sides[victory.side].name);
            self.write((INDENT, WIDTH), Lettering { style: BOLD, ..PLAIN }, &title);
            self.write(
                (INDENT, WIDTH),
                PLAIN,
                &format!("As soon as {}.", battle.wording().condition(&victory.when)),
            );
        }
    }

    fn key(&mut self, armies: &Armies, objectives: &Objectives, drawing: &Drawing) {
        const ROW: f64 = 36.0;
        self.heading(HEADING, "Key");
        let entries = key::entries(armies, objectives, drawing);
        for pair in entries.chunks(2) {
            for (entry, left) in pair.iter().zip([0.0, WIDTH / 2.0]) {
                let middle = self.y + 6.0 + ROW / 2.0;
                self.svg.at((left + 16.0, middle), |svg| {
                    put!(svg, r#"<g transform="scale(.68)">{}</g>"#, entry.symbol.0);
                });
                self.svg.text((left + INDENT + 2.0, middle + 4.5), PLAIN, &shortened(&entry.name, 24));
            }
            self.y += ROW;
        }
        self.y += 12.0;
        let (compiled, charts) = (armies.compiled, &armies.compiled.additions.charts);
        let units = || compiled.battle_ids().flat_map(|id| compiled.units_of(id));
        let used = charts.all_types().filter(|&wanted| units().any(|unit| unit.0 == wanted));
        let names: Vec<String> = used
            .map(|it| {
                format!(
                    "{}\u{a0}{}",
                    charts.letters(it),
                    charts.type_name(it).replacen("-men", "\u{a0}men", 1)
                )
            })
            .collect();
        let facing = "A counter points to the corner that it faces; its stripe shows its Battle.";
        self.write((0.0, WIDTH), QUIET, &format!("{}. {facing}", names.join(", ")));
    }

    fn standings(&mut self, document: &Document) {
        self.heading(HEADING, "Standing");
        let parts = [
            ("Map", document.standing("map")),
            ("Deployment", shared_standing(document, ".units.", "hexes")),
            ("Unit counts", shared_standing(document, ".units.", "count")),
            ("Activation ratings", shared_standing(document, ".leader.", "activation")),
        ];
        for (what, standing) in parts {
            let meaning = match standing {
                Standing::Source => "as published or typed",
                Standing::Reported => "from players' accounts",
                Standing::Calibrated => "changed after seeing results",
                Standing::Partial => "partly reconstructed",
                Standing::Assumed => "reconstructed",
            };
            self.write((0.0, WIDTH), PLAIN, &format!("{what}: {standing} ({meaning})"));
        }
    }
}

/// The standing that every `key` under `part` has, or partial if they differ.
fn shared_standing(document: &Document, part: &str, key: &str) -> Standing {
    let values = document.parameters().iter().filter(|value| {
        !value.default
            && value.path.split_once(part).is_some_and(|path| path.1.split('.').any(|it| it == key))
    });
    let shared = |so_far, next| if so_far == next { so_far } else { Standing::Partial };
    values.map(|value| value.standing).reduce(shared).unwrap_or(Standing::Source)
}

fn command(battle: &BattleSetup) -> String {
    let Some(leader) = &battle.leader else { return format!("{}, no leader", battle.name) };
    let who = if leader.name == battle.name {
        battle.name.clone()
    } else {
        format!("{}: {}", battle.name, leader.name)
    };
    format!("{who}, Activation {}", leader.activation)
}

/// Such as "3 DM, 8 Inf".
fn strength(armies: &Armies, battle: &BattleSetup) -> String {
    let counts = armies.compiled.strength(armies.id(battle));
    let counts: Vec<String> = counts.iter().map(|count| count.replacen(' ', "\u{a0}", 1)).collect();
    if counts.is_empty() { "No units".to_owned() } else { counts.join(", ") }
}

fn arrival(armies: &Armies, battle: &BattleSetup) -> String {
    let Some((_, hexes)) = armies.entries().find(|entry| std::ptr::eq(entry.0, battle)) else {
        return String::new();
    };
    let waiting = battle.units.iter().filter(|unit| unit.hex.is_none()).count();
    let who =
        if waiting == battle.units.len() { "Enters".to_owned() } else { format!("{waiting} in ambush,") };
    let hexes: Vec<String> = hexes.iter().map(ToString::to_string).collect();
    shortened(&format!("{who} by {}", hexes.join(", ")), 50)
}

/// A Battle's conditional rules and its orders.
fn plans(armies: &Armies, battle: &BattleSetup) -> String {
    let compiled = armies.compiled;
    let (id, words) = (armies.id(battle), compiled.wording());
    let rules = compiled.additions.conditions.rules.iter().filter(|rule| rule.battle == id);
    let orders = Some(words.orders(id)).filter(|orders| !orders.is_empty());
    let sentences = rules.map(|rule| format!("It {}.", words.rule(rule)));
    sentences.chain(orders.map(|orders| format!("Orders: {orders}."))).collect::<Vec<_>>().join(" ")
}

/// What the map cannot show, because a player chooses where it goes.
fn free_placements(armies: &Armies, side: Option<Side>) -> String {
    let standards =
        armies.battles(side).filter(|battle| battle.0.standard == StandardSetup::Own(None)).count();
    let mut pieces = vec![(standards, if standards == 1 { "Standard" } else { "Standards" })];
    pieces.extend(armies.mechanisms().filter_map(|mechanism| match mechanism {
        Mechanism::Caltrops(rule) if Some(rule.side) == side => {
            let all = usize::from(rule.real) + usize::from(rule.dummies);
            Some((all.saturating_sub(rule.placed.len()), "hidden caltrop markers"))
        }
        Mechanism::Netting(rule) if Some(rule.side) == side => Some((rule.count.into(), "netting counters")),
        _ => None,
    }));
    let zones = armies.compiled.additions.start.zones.iter();
    let zoned = zones.filter(|zone| armies.setup.battles[zone.battle.index()].side == side);
    let zoned: usize = zoned.map(|zone| zone.units.len()).sum();
    pieces.push((
        zoned,
        if zoned == 1 { "unit in a zone, drawn as an example" } else { "units in zones, drawn as examples" },
    ));
    let pieces: Vec<String> =
        pieces.iter().filter(|piece| piece.0 > 0).map(|(count, name)| format!("{count} {name}")).collect();
    if pieces.is_empty() { String::new() } else { format!("Its player places {}.", pieces.join(", ")) }
}

fn compass(svg: &mut Svg, north: u8) {
    let degrees = f64::from(north) * 30.0;
    put!(
        svg,
        r#"<circle r="23" fill="none" stroke="{MUTED}"/><g transform="rotate({degrees})" stroke="{INK}">"#
    );
    put!(svg, r#"<path d="M0-22L6 0H-6Z" fill="{INK}"/><path d="M0 22L6 0H-6Z" fill="{WHITE}"/></g>"#);
    let (across, up) = degrees.to_radians().sin_cos();
    svg.text((across * 33.0, 5.0 - up * 33.0), Lettering::ink(14.0, BOLD_CENTRED), "N");
}

fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace().map(|word| shortened(word, most)) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < most => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}
