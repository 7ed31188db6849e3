//! Both armies as they are set up.

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::{BattleSetup, Mechanism, StandardSetup, UnitSetup};
use vaward_engine::men_of_iron::{BattleId, Hexside, Setup};
use vaward_engine::{BySide, Side};
use vaward_scenarios::men_of_iron::Compiled;

use super::counters::{self, Face, Livery};
use super::sheet::Sheet;
use super::svg::{BOLD_CENTRED, Lettering, Svg, escape, put, shortened};
use super::terrain;
use crate::palette::{self, Colour, MUTED, STRIPES};

pub(super) struct Armies<'a> {
    pub compiled: &'a Compiled,
    pub setup: &'a Setup,
    colours: BySide<Colour>,
}

impl<'a> Armies<'a> {
    pub fn new(compiled: &'a Compiled) -> Armies<'a> {
        let setup = &compiled.setup;
        Armies {
            compiled,
            setup,
            colours: palette::sides(setup.sides.0.each_ref().map(|side| side.id.as_str())),
        }
    }

    pub fn colour(&self, side: Option<Side>) -> Colour {
        side.map_or(MUTED, |side| self.colours[side])
    }

    /// The Battles of a side, or the neutral ones.
    pub fn battles(&self, side: Option<Side>) -> impl Iterator<Item = (&'a BattleSetup, Livery)> + use<'a> {
        let colour = self.colour(side);
        let own = self.setup.battles.iter().filter(move |battle| battle.side == side);
        own.zip(STRIPES.into_iter().cycle().map(move |stripe| Livery { side: colour, stripe }))
    }

    fn every_battle(&self) -> impl Iterator<Item = (&'a BattleSetup, Livery)> {
        Side::BOTH.map(Some).into_iter().chain([None]).flat_map(|side| self.battles(side))
    }

    /// `battle` must be one of these armies'.
    pub fn id(&self, battle: &BattleSetup) -> BattleId {
        let is_it = |id: &BattleId| std::ptr::eq(&self.setup.battles[id.index()], battle);
        self.compiled.battle_ids().find(is_it).unwrap_or_default()
    }

    /// Each unit of a Battle: its set-up, its counter, and what it is called.
    pub fn units(&self, battle: &'a BattleSetup) -> impl Iterator<Item = (&'a UnitSetup, Face<'a>, String)> {
        let (compiled, charts) = (self.compiled, &self.compiled.additions.charts);
        battle.units.iter().zip(compiled.units_of(self.id(battle))).map(move |(unit, (unit_type, added))| {
            let all_round = added.is_some_and(|added| added.all_round.contains(unit.kind));
            let face = Face { letters: charts.letters(unit_type), all_round, ..Face::of(unit) };
            let name = added.and_then(|added| added.name.as_ref()).map(|name| format!("{name}, "));
            (unit, face, name.unwrap_or_default() + charts.type_name(unit_type))
        })
    }

    pub fn mechanisms(&self) -> impl Iterator<Item = &'a Mechanism> + use<'a> {
        self.setup.specials.iter().map(|special| &special.mechanism)
    }

    /// Each Battle that has units to bring on, and where they enter.
    pub fn entries(&self) -> impl Iterator<Item = (&'a BattleSetup, &'a [HexNumber])> + use<'a> {
        let battles = &self.setup.battles;
        let entry =
            move |battle: BattleId, hexes: &'a [HexNumber]| Some((battles.get(battle.index())?, hexes));
        self.mechanisms().filter_map(move |mechanism| match mechanism {
            Mechanism::Reinforcements(rule) => entry(rule.battle, &rule.hexes),
            Mechanism::Ambush(rule) => entry(rule.battle, &rule.hexes),
            _ => None,
        })
    }

    pub fn draw(&self, svg: &mut Svg, sheet: &Sheet) {
        self.ground_marks(svg, sheet);
        for (battle, livery) in self.every_battle() {
            for (unit, face, name) in self.units(battle) {
                let Some(hex) = unit.hex else { continue };
                svg.at(sheet.centre(hex), |svg| {
                    let title = format!("{hex}: {name}, {}", battle.name);
                    put!(svg, "<title>{}</title>", escape(&title));
                    svg.at((0.0, 2.0), |svg| counters::counter(svg, face, livery));
                });
            }
        }
        self.markers(svg, sheet);
        for (battle, livery) in self.every_battle() {
            if let StandardSetup::Own(Some(hex)) = battle.standard {
                svg.at(self.beside_counter(sheet, hex, 20.0), |svg| counters::standard(svg, livery));
            }
        }
        self.leaders(svg, sheet);
    }

    /// Battle Flight edges and entry hexes, which lie under the counters.
    pub fn ground_marks(&self, svg: &mut Svg, sheet: &Sheet) {
        for side in Side::BOTH {
            let edge = self.setup.sides[side].edge.iter().copied();
            counters::edge(svg, &sheet.outlines(edge, 1.0), self.colours[side]);
        }
        for (battle, hexes) in self.entries() {
            counters::entry(svg, &sheet.outlines(hexes.iter().copied(), 0.9), self.colour(battle.side));
        }
    }

    pub fn markers(&self, svg: &mut Svg, sheet: &Sheet) {
        for mechanism in self.mechanisms() {
            match mechanism {
                Mechanism::Prize(prize) => svg.at(self.beside_counter(sheet, prize.hex, -25.0), |svg| {
                    let colour = self.colours[prize.side];
                    counters::prize(svg, prize.kind, colour);
                    let name = Lettering { size: 9.0, colour, style: BOLD_CENTRED };
                    svg.outlined_text((0.0, 20.0), name, &shortened(&prize.name, 18));
                }),
                Mechanism::Caltrops(rule) => {
                    for &(hex, real) in &rule.placed {
                        svg.at(self.beside_counter(sheet, hex, -25.0), |svg| counters::caltrops(svg, real));
                    }
                }
                Mechanism::Netting(rule) => {
                    let sites: Vec<_> = rule.sites.iter().map(|site| sheet.border(site.0, site.1)).collect();
                    terrain::border(svg, Hexside::Netting, &sites);
                }
                _ => {}
            }
        }
    }

    fn leaders(&self, svg: &mut Svg, sheet: &Sheet) {
        let mut taken = Vec::new();
        for (battle, livery) in self.every_battle() {
            let Some((leader, hex)) = battle.leader.as_ref().and_then(|leader| Some((leader, leader.hex?)))
            else {
                continue;
            };
            // Leaders stack freely, so each one's tag goes beyond the last. None hides a counter's point.
            let stacked = taken.iter().filter(|&&other| other == hex).count() as f64;
            taken.push(hex);
            let faces_down = self.unit_at(hex).is_some_and(|unit| matches!(unit.facing.oclock(), 5 | 7));
            let (x, y) = sheet.centre(hex);
            let y = if faces_down { y - 16.0 - 13.0 * stacked } else { y + 19.0 + 13.0 * stacked };
            svg.at((x, y), |svg| counters::leader(svg, &leader.name, leader.overall, livery));
        }
    }

    fn unit_at(&self, hex: HexNumber) -> Option<&UnitSetup> {
        self.setup.battles.iter().flat_map(|battle| &battle.units).find(|unit| unit.hex == Some(hex))
    }

    /// The middle of `hex`, or `aside` from it if a unit stands there.
    fn beside_counter(&self, sheet: &Sheet, hex: HexNumber, aside: f64) -> (f64, f64) {
        let (x, y) = sheet.centre(hex);
        if self.unit_at(hex).is_some() { (x + aside, y + 2.0) } else { (x, y + 2.0) }
    }
}
