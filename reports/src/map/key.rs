//! A sample of each symbol that this map uses, and of no other.

use serde_json::{Value, json};
use vaward_engine::men_of_iron::own::{Feature, OwnId, OwnTerrain};
use vaward_engine::men_of_iron::setup::{Mechanism, PrizeKind, StandardSetup};
use vaward_engine::men_of_iron::{Hexside, Terrain};
use vaward_scenarios::men_of_iron::{Compiled, Drawing};

use super::armies::Armies;
use super::counters::{self, Face, Livery};
use super::objectives::{self, Objectives};
use super::own;
use super::sheet::{Border, outline};
use super::svg::{Svg, put};
use super::terrain::{self, SCENERY_OPACITY};
use crate::palette::{MUTED, WHITE};

const ORIGIN: (f64, f64) = (0.0, 0.0);
const ANYONES: Livery = Livery { side: MUTED, stripe: WHITE };

pub(super) struct Entry {
    /// Drawn about the origin, at the map's scale.
    pub symbol: Svg,
    pub name: String,
}

#[derive(Default)]
struct Key(Vec<Entry>);

pub(super) fn entries(armies: &Armies, objectives: &Objectives, drawing: &Drawing) -> Vec<Entry> {
    let mut key = Key(of_ground(armies, objectives, drawing));
    key.pieces(armies);
    key.0
}

pub(super) fn of_ground(armies: &Armies, objectives: &Objectives, drawing: &Drawing) -> Vec<Entry> {
    let mut key = Key::default();
    key.ground(armies, drawing);
    key.objectives(objectives);
    key.0
}

/// A sample of every terrain that this scenario's charts have, used or not.
pub(super) fn paints(battle: &Compiled) -> Value {
    let built_in = Feature::all().map(|like| (like.id(), like.id(), like, None));
    let own =
        own::terrains(battle).map(|(id, it)| (it.id.as_str(), it.name.as_str(), it.like, Some((id, it))));
    let paint = |(id, name, like, own)| {
        let mut svg = Svg::default();
        sample_of(&mut svg, like, own);
        json!({ "id": id, "name": name, "hexside": matches!(like, Feature::Hexside(_)), "svg": svg.0 })
    };
    built_in.chain(own).map(paint).collect()
}

fn sample_of(svg: &mut Svg, like: Feature, own: Option<(OwnId, &OwnTerrain)>) {
    match like {
        Feature::Hex(like) => {
            terrain::fill(svg, like, &[ORIGIN]);
            own.into_iter().for_each(|(_, it)| own::name(svg, ORIGIN, &it.name));
        }
        Feature::Hexside(like) => enlarged(svg, |svg| {
            terrain::border(svg, like, &[hexside()]);
            own.into_iter().for_each(|(id, _)| own::studs(svg, id, &[hexside()]));
        }),
    }
}

fn hexside() -> Border {
    Border::between((0.0, -1.0), (0.0, 1.0))
}

impl Key {
    fn add(&mut self, used: bool, name: &str, draw: impl FnOnce(&mut Svg)) {
        if used {
            let mut symbol = Svg::default();
            draw(&mut symbol);
            self.0.push(Entry { symbol, name: name.to_owned() });
        }
    }

    /// A feature that may be in play, or scenery, or both.
    fn feature(&mut self, in_play: bool, scenery: bool, name: &str, draw: impl Fn(&mut Svg)) {
        self.add(in_play, name, &draw);
        self.add(scenery, &format!("{name} (no effect)"), |svg| {
            put!(svg, r#"<g opacity="{SCENERY_OPACITY}">"#);
            draw(svg);
            put!(svg, "</g>");
        });
    }

    fn ground(&mut self, armies: &Armies, drawing: &Drawing) {
        let (map, scenery) = (&armies.setup.map, &drawing.scenery);
        for kind in Terrain::ALL {
            let real = armies.compiled.extent(Feature::Hex(kind), None) > 0;
            let drawn = scenery.hexes.iter().any(|hex| hex.1 == kind);
            self.feature(real || kind == Terrain::Clear, drawn, kind.id(), |svg| {
                terrain::fill(svg, kind, &[ORIGIN])
            });
        }
        let sample = [hexside()];
        for kind in Hexside::ALL {
            let real = armies.compiled.extent(Feature::Hexside(kind), None) > 0;
            let drawn = scenery.hexsides.iter().any(|side| side.2 == kind);
            let name = if kind == Hexside::Slope { "slope, ticks down" } else { kind.id() };
            self.feature(real, false, name, |svg| enlarged(svg, |svg| terrain::border(svg, kind, &sample)));
            self.feature(false, drawn, kind.id(), |svg| {
                enlarged(svg, |svg| terrain::border(svg, kind, &sample))
            });
        }
        for (id, it) in own::terrains(armies.compiled) {
            self.add(armies.compiled.extent(it.like, Some(id)) > 0, &it.name, |svg| {
                sample_of(svg, it.like, Some((id, it)))
            });
        }
        self.feature(!map.roads.is_empty(), !scenery.roads.is_empty(), "road", |svg| {
            terrain::road(svg, "M-22 0H22")
        });
        let hex = outline(ORIGIN, 1.0);
        self.add(!map.out_of_play.is_empty(), "out of play", |svg| terrain::out_of_play(svg, &hex));
        let edges = armies.setup.sides.0.iter().any(|side| !side.edge.is_empty());
        self.add(edges, "Battle Flight edge", |svg| counters::edge(svg, &hex, MUTED));
        self.add(armies.entries().next().is_some(), "entry hex", |svg| counters::entry(svg, &hex, MUTED));
    }

    fn objectives(&mut self, Objectives { battle }: &Objectives) {
        let mut names_hexes = false;
        for victory in &battle.additions.conditions.victories {
            victory.when.walk(&mut |part| names_hexes |= !part.hexes().is_empty());
        }
        let hex = outline(ORIGIN, 0.85);
        self.add(names_hexes, "victory hexes", |svg| objectives::objective(svg, &hex, MUTED));
        let has_zones = !battle.additions.start.zones.is_empty();
        self.add(has_zones, "set-up zone", |svg| objectives::zone(svg, &hex, MUTED));
    }

    fn pieces(&mut self, armies: &Armies) {
        let nets = armies.mechanisms().any(|mechanism| matches!(mechanism, Mechanism::Netting(_)));
        self.add(nets, "site for netting", |svg| {
            enlarged(svg, |svg| terrain::border(svg, Hexside::Netting, &[hexside()]))
        });
        let battles = &armies.setup.battles;
        let leaders = || battles.iter().filter_map(|battle| battle.leader.as_ref());
        for (overall, name) in [(false, "leader"), (true, "overall commander")] {
            let used = leaders().any(|leader| leader.hex.is_some() && leader.overall == overall);
            self.add(used, name, |svg| counters::leader(svg, "Name", overall, ANYONES));
        }
        let fixed = battles.iter().any(|battle| matches!(battle.standard, StandardSetup::Own(Some(_))));
        self.add(fixed, "Standard", |svg| counters::standard(svg, ANYONES));
        let faces = || battles.iter().flat_map(|battle| armies.units(battle)).map(|unit| unit.1);
        let states = [
            ("Disordered", faces().any(|face| face.disordered), Face { disordered: true, ..Face::BLANK }),
            ("pavise", faces().any(|face| face.pavise), Face { pavise: true, ..Face::BLANK }),
            ("no flank or rear", faces().any(|face| face.all_round), Face { all_round: true, ..Face::BLANK }),
            ("limbered", faces().any(|face| face.limbered), Face { limbered: true, ..Face::BLANK }),
        ];
        for (name, used, face) in states {
            self.add(used, name, |svg| counters::counter(svg, face, ANYONES));
        }
        for (kind, name) in [(PrizeKind::King, "King, to be captured"), (PrizeKind::Baggage, "baggage")] {
            let used =
                armies.mechanisms().any(|rule| matches!(rule, Mechanism::Prize(prize) if prize.kind == kind));
            self.add(used, name, |svg| counters::prize(svg, kind, MUTED));
        }
        for (real, name) in [(true, "caltrops"), (false, "dummy caltrops")] {
            let used = armies.mechanisms().any(|rule| {
                matches!(rule, Mechanism::Caltrops(rule) if rule.placed.iter().any(|marker| marker.1 == real))
            });
            self.add(used, name, |svg| counters::caltrops(svg, real));
        }
    }
}

/// A hexside is short, so its sample undoes the key's reduction.
fn enlarged(svg: &mut Svg, draw: impl FnOnce(&mut Svg)) {
    put!(svg, r#"<g transform="scale(1.4)">"#);
    draw(svg);
    put!(svg, "</g>");
}
