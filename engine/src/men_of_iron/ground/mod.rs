//! The map, compiled: what is in each hex, what each step costs, and how far it is to anywhere.

mod going;
mod lines;
mod routes;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use going::{CLOSED, Going, Price, Steps};
pub(crate) use lines::Lines;
pub use routes::Routes;

use super::charts::{MovementChart, TerrainEffects};
use super::own::OwnGround;
use super::setup::MapSetup;
use super::{Hexside, Hexsides, Kind, Terrain};
use crate::hex::{Direction, Directions, Hex, HexMap};

/// The ways in which units pay for terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Foot,
    /// Men-at-arms on foot, whom stakes may stop.
    Armour,
    Horse,
    Guns,
}

impl Gait {
    const ALL: [Gait; 4] = [Gait::Foot, Gait::Armour, Gait::Horse, Gait::Guns];

    #[inline]
    pub const fn of(kind: Kind) -> Gait {
        use Gait::*;
        [Horse, Horse, Armour, Armour, Foot, Foot, Foot, Foot, Foot, Foot, Guns][kind as usize]
    }
}

/// One hex of the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    /// What a unit meets as it crosses out of this hex in each direction. An own feature stands for itself alone.
    pub ahead: [Hexsides; 6],
    /// Its place among the hexes in play, counting from 1; 0 if it is not in play.
    pub number: u16,
    pub terrain: Terrain,
    /// The line of the chart that gives its effects.
    pub line: u8,
    pub roads: Directions,
    /// The directions with a feature on the hexside, whichever hex it shelters.
    pub edged: Directions,
    pub blocks_sight: bool,
    /// The hexsides that block sight.
    pub screens: Directions,
    /// Where each gait can step to.
    pub exits: [Directions; 4],
}

/// Everything that a [`Ground`] depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Survey {
    pub map: MapSetup,
    pub own: OwnGround,
    pub lines: Lines,
    pub movement: MovementChart,
    pub stakes_stop_dismounted: bool,
    pub fog_cost: Option<u8>,
    /// Whether any foot or gun moves further than a near window reaches.
    pub fast_foot: bool,
}

#[derive(Debug)]
pub(crate) struct Ground {
    survey: Survey,
    pub tiles: HexMap<Tile>,
    pub hexes: Vec<Hex>,
    /// By fog, then gait.
    goings: [[Arc<Going>; 4]; 2],
    routes: [Arc<routes::RouteTable>; 4],
}

impl Ground {
    /// Experiments compile one map many times over with other numbers, so the last few are kept.
    pub fn shared(survey: Survey) -> Arc<Ground> {
        static RECENT: Mutex<Vec<Arc<Ground>>> = Mutex::new(Vec::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ground) = recent().iter().find(|ground| ground.survey == survey) {
            return Arc::clone(ground);
        }
        let ground = Arc::new(Ground::new(survey));
        let mut recent = recent();
        recent.truncate(3);
        recent.insert(0, Arc::clone(&ground));
        ground
    }

    fn new(survey: Survey) -> Ground {
        let (mut tiles, hexes) = lay_tiles(&survey);
        let mut made: Vec<Arc<Going>> = Vec::new();
        let goings = [None, survey.fog_cost].map(|clear_cost| {
            Gait::ALL.map(|gait| {
                let costs = going::costs(&survey, &tiles, &hexes, gait, clear_cost);
                let horse = gait == Gait::Horse;
                let same = made.iter().find(|going| going.horse == horse && going.costs == costs).cloned();
                same.unwrap_or_else(|| {
                    made.push(Arc::new(Going::new(
                        costs,
                        &tiles,
                        &survey.lines,
                        &hexes,
                        horse,
                        horse || survey.fast_foot,
                    )));
                    Arc::clone(&made[made.len() - 1])
                })
            })
        });
        for &hex in &hexes {
            for (exits, going) in tiles[hex].exits.iter_mut().zip(&goings[0]) {
                *exits = Directions::ALL.keep(|way| going.cost(hex, way) != CLOSED);
            }
        }
        let table = |gait: Gait| Arc::new(routes::RouteTable::new(&goings[0][gait as usize], &tiles, &hexes));
        let (foot, horse) = (table(Gait::Foot), table(Gait::Horse));
        let same_feet = Arc::ptr_eq(&goings[0][Gait::Foot as usize], &goings[0][Gait::Armour as usize]);
        let armour = if same_feet { Arc::clone(&foot) } else { table(Gait::Armour) };
        Ground { survey, tiles, hexes, goings, routes: [foot, armour, Arc::clone(&horse), horse] }
    }

    #[inline]
    pub fn going(&self, gait: Gait, in_fog: bool) -> &Going {
        &self.goings[usize::from(in_fog)][gait as usize]
    }

    #[inline]
    pub fn routes(&self, gait: Gait, goal: Hex) -> Routes<'_> {
        self.routes[gait as usize].to(goal)
    }

    #[inline]
    pub fn in_play(&self, hex: Hex) -> bool {
        self.tiles[hex].number != 0
    }

    #[inline]
    pub fn lines(&self) -> &Lines {
        &self.survey.lines
    }

    #[inline]
    pub fn effects(&self, hex: Hex) -> &TerrainEffects {
        self.lines().hex(self.tiles[hex].line)
    }

    /// Every feature on a hexside, whichever hex it shelters.
    #[inline]
    pub fn hexside(&self, hex: Hex, way: Direction) -> Hexsides {
        self.tiles[hex].ahead[way.index()] | self.tiles[hex.neighbour(way)].ahead[way.opposite().index()]
    }
}

fn lay_tiles(survey: &Survey) -> (HexMap<Tile>, Vec<Hex>) {
    let (map, chart) = (&survey.map, &survey.lines);
    let mut tiles = HexMap::<Tile>::default();
    let in_play = map.grid.numbers().filter(|number| !map.out_of_play.contains(number));
    let hexes: Vec<Hex> = in_play.filter_map(|number| map.grid.hex(number)).collect();
    for (&hex, number) in hexes.iter().zip(1..) {
        tiles[hex].number = number;
        tiles[hex].blocks_sight = chart.hex(Lines::number(Terrain::Clear, None)).blocks_sight;
    }
    for (entry, &(number, terrain)) in map.hexes.iter().enumerate() {
        let Some(hex) = map.grid.hex(number) else { continue };
        tiles[hex].terrain = terrain;
        tiles[hex].line = Lines::number(terrain, survey.own.hex(entry));
        tiles[hex].blocks_sight = chart.hex(tiles[hex].line).blocks_sight;
    }
    let both_ways = |outer, inner| {
        let (outer, inner) = (map.grid.hex(outer)?, map.grid.hex(inner)?);
        let way = outer.direction_to(inner)?;
        Some([(outer, way, true), (inner, way.opposite(), false)])
    };
    for (entry, &(outer, inner, feature)) in map.hexsides.iter().enumerate() {
        let itself = survey.own.hexside(entry).map_or(Hexsides::of(feature), Hexsides::of_own);
        for (hex, way, inward) in both_ways(outer, inner).into_iter().flatten() {
            let (tile, this) = (&mut tiles[hex], Directions::of(way));
            tile.edged = tile.edged | this;
            if inward || !feature.is_one_sided() {
                tile.ahead[way.index()] = tile.ahead[way.index()] | itself;
            }
            if feature == Hexside::Gate {
                tile.roads = tile.roads | this;
            }
            if chart.hexsides(itself).any(|line| line.effects.blocks_sight) {
                tile.screens = tile.screens | this;
            }
        }
    }
    for (hex, way, _) in map.roads.iter().filter_map(|&(from, to)| both_ways(from, to)).flatten() {
        tiles[hex].roads = tiles[hex].roads | Directions::of(way);
    }
    (tiles, hexes)
}
