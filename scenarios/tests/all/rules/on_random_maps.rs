//! The bitboards against the plainest code that could do the same job, on seeded random positions.

use std::collections::{BTreeMap, BTreeSet};

use vaward_engine::Side;
use vaward_engine::dice::Stream;
use vaward_engine::hex::{Aspect, Facing, Grid, Hex, HexNumber};
use vaward_engine::men_of_iron::setup::{Caltrops, Mechanism, Netting, Special};
use vaward_engine::men_of_iron::{Hexside, Kind, Rules, Setup, Terrain, Unit, UnitId};

use super::harness::{Table, drill_with};

const MAPS: u64 = 24;

/// A random position, and its map as plain lists.
struct Plain {
    table: Table,
    terrain: BTreeMap<Hex, Terrain>,
    /// From the outer hex to the sheltered one.
    hexsides: BTreeMap<(Hex, Hex), Hexside>,
    roads: BTreeSet<(Hex, Hex)>,
    hexes: BTreeSet<Hex>,
}

fn random_setup(seed: u64) -> Setup {
    let mut lots = Stream::new(seed, 0, 0);
    let army =
        |column: u16| (0..11).map(|n| format!("Inf {}", column * 100 + 13 + n)).collect::<Vec<_>>().join(",");
    let mut setup = drill_with(&army(20), &army(30), "").0;
    let grid = Grid::new(setup.map.grid.from(), setup.map.grid.to(), seed.is_multiple_of(2)).unwrap();
    setup.map.grid = grid;
    setup.charts.switches.pass_through_missile = lots.below(4) != 0;
    setup.charts.switches.stakes_stop_dismounted = lots.below(2) != 0;
    let mut free: Vec<HexNumber> = grid.numbers().filter(|it| ![16, 33].contains(&it.column)).collect();
    lots.shuffle(&mut free);
    for battle in &mut setup.battles {
        for unit in &mut battle.units {
            (unit.hex, unit.kind) = (free.pop(), lots.pick(Kind::ALL).unwrap());
            (unit.facing, unit.disordered) = (lots.pick(Facing::ALL).unwrap(), lots.below(4) == 0);
            unit.limbered = unit.kind == Kind::Artillery && lots.below(3) != 0;
        }
        battle.leader.as_mut().unwrap().hex =
            if lots.below(2) == 0 { battle.units[0].hex } else { free.pop() };
    }
    let placed: Vec<_> = free.drain(..12).map(|hex| (hex, true)).collect();
    setup.map.out_of_play = free.drain(..6).collect();
    let rough = lots.below(90) as usize;
    setup.map.hexes = free.drain(..rough).map(|hex| (hex, lots.pick(Terrain::ALL).unwrap())).collect();
    let in_play = |hex: &Hex| grid.contains(*hex) && !setup.map.out_of_play.contains(&grid.number(*hex));
    let pairs = grid.hexes().flat_map(|a| a.neighbours().map(|b| (a, b)));
    let mut pairs: Vec<_> = pairs.filter(|(a, b)| a < b && in_play(a) && in_play(b)).collect();
    lots.shuffle(&mut pairs);
    let mut pairs = pairs.into_iter().enumerate().map(|(n, (a, b))| if n % 2 == 0 { (a, b) } else { (b, a) });
    let mut some =
        |count| pairs.by_ref().take(count).map(|(a, b)| (grid.number(a), grid.number(b))).collect::<Vec<_>>();
    setup.map.hexsides =
        some(2 * rough).into_iter().map(|(a, b)| (a, b, lots.pick(Hexside::ALL).unwrap())).collect();
    setup.map.roads = some(40);
    setup.map.roads.extend(setup.map.hexsides.iter().take(10).map(|&(a, b, _)| (a, b)));
    let area = grid.numbers().collect();
    let caltrops =
        Caltrops { side: Side::Second, real: 12, dummies: 0, area, within: 30, near: None, placed };
    let netting = Netting { side: Side::Second, count: 8, sites: some(8) };
    let mechanisms = [Mechanism::Caltrops(caltrops), Mechanism::Netting(netting)];
    setup.specials = mechanisms.map(|mechanism| Special { rules: Rules::NONE, mechanism }).into();
    setup
}

fn positions() -> impl Iterator<Item = Plain> {
    (0..MAPS).map(|seed| {
        let table = super::harness::Field(random_setup(seed), Default::default()).begin();
        let map = &table.names.0.setup().map;
        let hex = |number| map.grid.hex(number).unwrap();
        let gates = map.hexsides.iter().filter(|it| it.2 == Hexside::Gate).map(|it| (it.0, it.1));
        let roads = map.roads.iter().copied().chain(gates);
        Plain {
            terrain: map.hexes.iter().map(|&(at, terrain)| (hex(at), terrain)).collect(),
            hexsides: map.hexsides.iter().map(|&(a, b, feature)| ((hex(a), hex(b)), feature)).collect(),
            roads: roads.flat_map(|(a, b)| [(hex(a), hex(b)), (hex(b), hex(a))]).collect(),
            hexes: map.grid.numbers().filter(|it| !map.out_of_play.contains(it)).map(hex).collect(),
            table,
        }
    })
}

impl Plain {
    fn terrain(&self, hex: Hex) -> Terrain {
        self.terrain.get(&hex).copied().unwrap_or_default()
    }

    fn between(&self, a: Hex, b: Hex) -> Option<Hexside> {
        self.hexsides.get(&(a, b)).or(self.hexsides.get(&(b, a))).copied()
    }

    fn unit_at(&self, hex: Hex) -> Option<&Unit> {
        self.table.position().units().iter().find(|unit| unit.hex == hex)
    }

    /// What the printed map makes one step cost.
    fn printed_cost(&self, kind: Kind, from: Hex, to: Hex) -> Option<u8> {
        let charts = self.table.names.0.charts();
        let (terrain, feature) = (self.terrain(to), self.between(from, to));
        if !self.hexes.contains(&to) {
            return None;
        } else if self.roads.contains(&(from, to)) {
            return Some(1);
        }
        let marshy = terrain == Terrain::Marsh || self.terrain(from) == Terrain::Marsh;
        let staked = feature == Some(Hexside::Stakes) && charts.switches.stakes_stop_dismounted;
        if kind == Kind::Artillery && marshy || kind.is_men_at_arms() && staked {
            return None;
        }
        let effects = charts.terrain.hex(terrain);
        let mut cost = if kind.moves_as_mounted() { effects.mounted } else { effects.foot }?;
        let trenches = to.neighbours().into_iter().filter(|&it| self.terrain(it) == Terrain::Trench).count();
        if terrain == Terrain::Trench && (trenches < 2 || self.terrain(from) == Terrain::Trench) {
            cost = 1;
        }
        let downhill = self.hexsides.get(&(to, from)) == Some(&Hexside::Slope);
        Some(cost + feature.filter(|_| !downhill).map_or(Some(0), |it| self.hexside_cost(kind, it))?)
    }

    fn hexside_cost(&self, kind: Kind, feature: Hexside) -> Option<u8> {
        let effects = self.table.names.0.charts().terrain.hexside(feature);
        if kind.moves_as_mounted() { effects.mounted } else { effects.foot }
    }

    fn cost(&self, kind: Kind, from: Hex, to: Hex) -> Option<u8> {
        let mut nets = self.table.position().netting().iter().map(|&(hex, way)| (hex, hex.neighbour(way)));
        let netted = nets.any(|net| net == (from, to) || net == (to, from));
        Some(
            self.printed_cost(kind, from, to)?
                + if netted { self.hexside_cost(kind, Hexside::Netting)? } else { 0 },
        )
    }

    fn enemies(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.table.position().units().iter().filter(move |unit| unit.side != Some(side))
    }

    fn is_controlled(&self, hex: Hex, side: Side) -> bool {
        self.enemies(side).any(|enemy| {
            enemy.hex.direction_to(hex).is_some_and(|way| enemy.facing.aspect(way) == Aspect::Front)
                && enemy.kind != Kind::Artillery
                && self.printed_cost(enemy.kind, enemy.hex, hex).is_some()
        })
    }

    /// Every hex that can be entered, by trying every step until none is any cheaper.
    fn flood(
        &self,
        kind: Kind,
        side: Side,
        from: Hex,
        points: u8,
        toll: impl Fn(&Unit) -> Option<u8>,
    ) -> BTreeSet<Hex> {
        let has_caltrops = |hex| self.table.position().caltrops().iter().any(|marker| marker.hex == hex);
        let (mut spent, mut open) = (BTreeMap::from([(from, 0)]), vec![from]);
        let mut one_hex = Vec::new();
        while let Some(hex) = open.pop() {
            for next in hex.neighbours() {
                let step = self.cost(kind, hex, next).zip(self.unit_at(next).map_or(Some(0), &toll));
                let Some((terrain, passing)) = step else { continue };
                if hex == from && !has_caltrops(next) {
                    one_hex.push(next);
                }
                let total = spent[&hex] + terrain + passing + u8::from(has_caltrops(next));
                if total <= points && spent.get(&next).is_none_or(|&known| total < known) {
                    spent.insert(next, total);
                    open.extend((!self.is_controlled(next, side)).then_some(next));
                }
            }
        }
        spent.into_keys().chain(one_hex).collect()
    }

    fn unit_reach(&self, id: UnitId) -> BTreeSet<Hex> {
        let position = self.table.position();
        let (unit, through) = (position.unit(id), position.scenario().charts().switches.pass_through_missile);
        if unit.kind == Kind::Artillery && !unit.limbered {
            return BTreeSet::new();
        }
        let side = unit.side.unwrap();
        let leaving = self.is_controlled(unit.hex, side);
        let points = position.values(id).movement.get(unit.is_disordered()) - u8::from(leaving);
        let toll =
            |other: &Unit| (through && other.side == unit.side && other.kind.is_missile()).then_some(1);
        let mut reach = self.flood(unit.kind, side, unit.hex, points, toll);
        let in_contact = |hex: Hex| self.enemies(side).any(|enemy| enemy.hex.distance(hex) == 1);
        reach.retain(|&hex| self.unit_at(hex).is_none() && !(leaving && in_contact(hex)));
        reach
    }

    /// The hexes that a line passes through when it is moved a hair to one side, in order.
    fn path(from: Hex, to: Hex, aside: f64) -> Vec<Hex> {
        let point = |hex: Hex| {
            (1.5 * f64::from(hex.q()), 3f64.sqrt() * (f64::from(hex.r()) + f64::from(hex.q()) / 2.0))
        };
        let (start, end) = (point(from), point(to));
        let (dx, dy) = (end.0 - start.0, end.1 - start.1);
        let start = (start.0 + aside * dy, start.1 - aside * dx);
        // When the line crosses the hexside between two neighbours, if it is heading that way.
        let crossing = |a: Hex, b: Hex| {
            let (a, b) = (point(a), point(b));
            let (normal, middle) = ((b.0 - a.0, b.1 - a.1), ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0));
            let speed = dx * normal.0 + dy * normal.1;
            (speed > 1e-9)
                .then(|| ((middle.0 - start.0) * normal.0 + (middle.1 - start.1) * normal.1) / speed)
        };
        let (mut path, mut hex, mut entered) = (Vec::new(), from, 0.0);
        while hex != to {
            let exits = hex.neighbours().into_iter().filter_map(|next| Some((crossing(hex, next)?, next)));
            let (left, next) = exits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            // A hex that is touched only at a corner is not passed through.
            path.extend((left - entered > 1e-4).then_some(hex));
            (hex, entered) = (next, left);
        }
        path.push(to);
        path
    }

    /// `None` if terrain blocks the line, and otherwise whether units do.
    fn sight(&self, from: Hex, to: Hex) -> Option<bool> {
        let [left, right] = [1e-6, -1e-6].map(|aside| Plain::path(from, to, aside));
        // A hex blocks if the line is inside it, or runs between it and another that blocks.
        let blocked =
            |blocks: &dyn Fn(Hex) -> bool| (1..left.len() - 1).any(|n| blocks(left[n]) && blocks(right[n]));
        let chart = &self.table.names.0.charts().terrain;
        let thick = |hex| chart.hex(self.terrain(hex)).blocks_sight;
        let hedged = |path: &Vec<Hex>| {
            path[1..path.len() - 1].windows(2).any(|it| self.between(it[0], it[1]) == Some(Hexside::Hedgerow))
        };
        let hidden = blocked(&thick) || hedged(&left) && hedged(&right);
        (!hidden).then(|| blocked(&|hex| thick(hex) || self.unit_at(hex).is_some()))
    }
}

#[test]
fn a_units_reach_agrees_with_a_plain_search() {
    let mut hexes = 0;
    for mut plain in positions() {
        let names = plain.table.names;
        for battle in names.0.battle_ids() {
            let units = names.0.units_of(battle);
            let expected: Vec<_> = units.clone().map(|id| plain.unit_reach(id)).collect();
            plain.table.play(&format!("activate {}", names.of_battle(battle)), &[]);
            for (id, expected) in units.zip(expected) {
                let found = plain.table.reach(&names.of_unit(id)).iter().map(|it| names.hex(&it.to_string()));
                assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{:?}", plain.table.position().unit(id));
                hexes += expected.len();
            }
        }
    }
    assert!(hexes > 10_000, "only {hexes} hexes were compared");
}

#[test]
fn a_leaders_reach_agrees_with_a_plain_search_and_with_its_short_cut() {
    for plain in positions() {
        let position = plain.table.position();
        for (battle, side) in position.scenario().battle_ids().zip(Side::BOTH) {
            let toll = |unit: &Unit| (unit.side == Some(side)).then_some(0);
            let expected = plain.flood(Kind::Cavalry, side, position.battle(battle).leader.unwrap(), 8, toll);
            let reach = position.leader_reach(battle);
            for hex in position.scenario().grid().hexes() {
                let found = [reach.contains(hex), position.leader_can_reach(battle, hex)];
                assert_eq!(found, [expected.contains(&hex); 2], "{}", plain.table.names.number(hex));
            }
        }
    }
}

#[test]
fn sight_agrees_with_a_plain_line() {
    let mut seen = BTreeSet::new();
    for (plain, seed) in positions().zip(0..) {
        let mut lots = Stream::new(seed, 1, 0);
        for _ in 0..150 {
            let from = lots.pick(plain.hexes.iter().copied()).unwrap();
            let to = lots
                .pick(plain.hexes.iter().copied().filter(|it| (1..=10).contains(&it.distance(from))))
                .unwrap();
            let sight = plain.table.position().sight(from, to, from);
            assert_eq!(sight, plain.sight(from, to), "map {seed}, from {from:?} to {to:?}");
            seen.insert(sight);
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn sight_is_symmetric() {
    for plain in positions() {
        let position = plain.table.position();
        for &a in &plain.hexes {
            for &b in plain.hexes.range(..a).filter(|b| b.distance(a) <= 10) {
                assert_eq!(position.sight(a, b, a), position.sight(b, a, b), "{a:?} and {b:?}");
            }
        }
    }
}
