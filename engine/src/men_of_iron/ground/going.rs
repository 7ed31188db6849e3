//! Movement costs (7), as numbers for single steps and as bitboards for whole moves.

use std::ops::Range;

use super::{Gait, Lines, Survey, Tile};
use crate::hex::{Direction, Hex, HexMap, HexSet, Near, Wide, Window};
use crate::men_of_iron::charts::TerrainEffects;
use crate::men_of_iron::{Hexside, Terrain};

pub(crate) const CLOSED: u8 = u8::MAX;

/// What the map costs one gait, in one weather.
#[derive(Debug)]
pub(crate) struct Going {
    pub(super) costs: HexMap<[u8; 6]>,
    pub(super) horse: bool,
    pub near: Steps<Near>,
    pub wide: Steps<Wide>,
    /// Hexes where something may happen to a unit that passes through.
    pub eventful: HexSet,
}

impl Going {
    pub(super) fn new(
        costs: HexMap<[u8; 6]>,
        tiles: &HexMap<Tile>,
        lines: &Lines,
        hexes: &[Hex],
        horse: bool,
        fast: bool,
    ) -> Going {
        let eventful = |&hex: &Hex| {
            let tile = &tiles[hex];
            let brook = tile.ahead.iter().any(|&features| lines.likes(features).contains(Hexside::Brook));
            tile.terrain == Terrain::Houses || horse && (brook || tile.terrain == Terrain::Marsh)
        };
        let eventful = hexes.iter().copied().filter(eventful).collect();
        Going {
            near: Steps::new(&costs, hexes, &eventful),
            wide: Steps::new(&costs, if fast { hexes } else { &[] }, &eventful),
            eventful,
            costs,
            horse,
        }
    }

    #[inline]
    pub fn cost(&self, from: Hex, way: Direction) -> u8 {
        self.costs[from][way.index()]
    }
}

pub(super) fn costs(
    survey: &Survey,
    tiles: &HexMap<Tile>,
    hexes: &[Hex],
    gait: Gait,
    clear_cost: Option<u8>,
) -> HexMap<[u8; 6]> {
    let mounted = matches!(gait, Gait::Horse | Gait::Guns);
    let price = |effects: &TerrainEffects| if mounted { effects.mounted } else { effects.foot };
    let step = |from: Hex, way: Direction| {
        let (here, next) = (&tiles[from], from.neighbour(way));
        let terrain = tiles[next].terrain;
        if tiles[next].number == 0 {
            return None;
        }
        if here.roads.contains(way) {
            return Some(survey.movement.road);
        }
        if gait == Gait::Guns && [here.terrain, terrain].contains(&Terrain::Marsh) {
            return None;
        }
        let mut cost = price(survey.lines.hex(tiles[next].line))?;
        let in_trench = |hex: &Hex| tiles[*hex].terrain == Terrain::Trench;
        if terrain == Terrain::Clear {
            cost = clear_cost.map_or(cost, |clear_cost| survey.lines.cost_in_fog(cost, clear_cost, mounted));
        } else if in_trench(&next)
            && (in_trench(&from) || next.neighbours().into_iter().filter(in_trench).count() < 2)
        {
            cost = survey.movement.along_trench;
        }
        let inward = here.ahead[way.index()];
        let outward = tiles[next].ahead[way.opposite().index()];
        let uphill = |line| survey.lines.hexsides(inward).any(|ahead| ahead == line);
        for line in survey.lines.hexsides(inward | outward) {
            let feature = line.like;
            // A slope costs only going up; stakes are in the way from either side.
            if feature == Hexside::Stakes && gait == Gait::Armour && survey.stakes_stop_dismounted {
                return None;
            } else if feature != Hexside::Slope || uphill(line) {
                cost = cost.saturating_add(price(&line.effects)?);
            }
        }
        Some(cost)
    };
    let mut costs = HexMap::filled([CLOSED; 6]);
    for &hex in hexes {
        costs[hex] =
            Direction::ALL.map(|way| step(hex, way).map_or(CLOSED, |cost| cost.clamp(1, CLOSED / 2)));
    }
    costs
}

/// For each hex, the windows around it of the hexes that can be entered at each cost.
#[derive(Debug)]
pub(crate) struct Steps<W> {
    surroundings: Vec<Surroundings<W>>,
    prices: Vec<Price<W>>,
}

#[derive(Debug)]
pub(crate) struct Surroundings<W> {
    prices: Range<u32>,
    pub eventful: W,
    /// The neighbours that terrain allows, whatever they cost.
    pub neighbours: W,
}

#[derive(Debug)]
pub(crate) struct Price<W> {
    pub cost: u8,
    /// The hexes that cost this by every way in.
    pub even: W,
    /// Those that cost this by only some ways, and for each way which they are.
    pub uneven: W,
    pub by_way: Option<Box<[W; 6]>>,
}

/// The hexes of the whole map that can be entered at one cost.
#[derive(Default)]
struct Entries {
    cost: u8,
    by_way: [HexSet; 6],
    any: HexSet,
    /// Those that cost something else by some other way.
    uneven: HexSet,
}

impl Entries {
    /// For each cost up to `most` that occurs, cheapest first.
    fn by_cost(costs: &HexMap<[u8; 6]>, hexes: &[Hex], most: u8) -> Vec<Entries> {
        let mut all: Vec<Option<Entries>> = (0..most).map(|_| None).collect();
        let steps = || {
            hexes
                .iter()
                .flat_map(|&hex| Direction::ALL.map(|way| (way, hex.neighbour(way), costs[hex][way.index()])))
        };
        for (way, to, cost) in steps().filter(|step| (1..=most).contains(&step.2)) {
            let entries =
                all[usize::from(cost) - 1].get_or_insert_with(|| Entries { cost, ..Entries::default() });
            entries.by_way[way.index()].insert(to);
            entries.any.insert(to);
        }
        let mut all: Vec<Entries> = all.into_iter().flatten().collect();
        for (_, to, cost) in steps() {
            for entries in all.iter_mut().filter(|entries| entries.cost != cost && entries.any.contains(to)) {
                entries.uneven.insert(to);
            }
        }
        all
    }
}

impl<W: Window> Steps<W> {
    fn new(costs: &HexMap<[u8; 6]>, hexes: &[Hex], eventful: &HexSet) -> Steps<W> {
        let entries = Entries::by_cost(costs, hexes, W::RADIUS);
        let mut steps = Steps { surroundings: Vec::with_capacity(hexes.len()), prices: Vec::new() };
        // A disc is the same around any hex.
        let disc = hexes.first().map_or(W::EMPTY, |&hex| W::disc(hex, hex, W::RADIUS));
        for &hex in hexes {
            let first = steps.prices.len() as u32;
            let around = |set: &HexSet| W::of(set, hex) & disc;
            for entries in &entries {
                let any = around(&entries.any);
                if !any.is_empty() {
                    let uneven = around(&entries.uneven);
                    let by_way =
                        (!uneven.is_empty()).then(|| Box::new(entries.by_way.each_ref().map(around)));
                    steps.prices.push(Price {
                        cost: entries.cost,
                        even: any.without(uneven),
                        uneven,
                        by_way,
                    });
                }
            }
            let open = Direction::ALL.into_iter().filter(|way| costs[hex][way.index()] != CLOSED);
            steps.surroundings.push(Surroundings {
                prices: first..steps.prices.len() as u32,
                eventful: W::of(eventful, hex),
                neighbours: open.fold(W::EMPTY, |all, way| all | W::single(hex, hex.neighbour(way))),
            });
        }
        steps
    }

    /// What lies around the hex of this number, and each cost that occurs there, cheapest first.
    #[inline]
    pub fn around(&self, number: u16) -> (&Surroundings<W>, &[Price<W>]) {
        let around = &self.surroundings[usize::from(number) - 1];
        (around, &self.prices[around.prices.start as usize..around.prices.end as usize])
    }
}
