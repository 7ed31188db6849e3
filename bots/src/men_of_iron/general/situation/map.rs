//! The map as flat arrays, with what never changes in a game worked out once.

use vaward_engine::hex::{Direction, Directions, Hex, HexMap};
use vaward_engine::men_of_iron::{Kind, Position, Terrain};

/// A hex's place in the arrays. 0 stands for every hex that is not in play.
pub type Cell = usize;

pub const CLOSED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub hex: Hex,
    pub next: [u16; 6],
    /// The terrain's DRM to a Shock from each neighbour, and the best of those for the defender.
    pub cover: [i8; 6],
    pub best_cover: i8,
    /// The ways to the neighbours from which foot can shock it, and from which horse can Charge it.
    pub shocked_from: Directions,
    pub charged_from: Directions,
    pub fire_cover: i8,
    /// Whether stopping here may Disorder foot, and horse.
    pub disorders: [bool; 2],
}

#[derive(Debug)]
pub struct Map {
    cells: HexMap<u16>,
    pub sites: Vec<Site>,
    /// For foot and for horse, the cost of stepping into each hex from each neighbour.
    pub costs: [Vec<[u8; 6]>; 2],
    /// The cost of a hex of open ground, and the same in clear weather, which routes assume.
    pub stride: i32,
    pub clear_stride: i32,
    in_fog: Option<bool>,
}

impl Map {
    pub fn new(start: &Position) -> Map {
        let scenario = start.scenario();
        let mut cells = HexMap::filled(0);
        for (&hex, cell) in scenario.hexes().iter().zip(1..) {
            cells[hex] = cell;
        }
        let mut sites = vec![Site::default()];
        sites.extend(scenario.hexes().iter().map(|&hex| site(start, &cells, hex)));
        let clear_stride = scenario.charts().terrain.hex(Terrain::Clear).foot.unwrap_or(1).max(1).into();
        let costs = [0, 1].map(|_| vec![[CLOSED; 6]; sites.len()]);
        Map { cells, sites, costs, stride: clear_stride, clear_stride, in_fog: None }
    }

    #[inline]
    pub fn cell(&self, hex: Hex) -> Cell {
        self.cells[hex].into()
    }

    #[inline]
    pub fn site(&self, hex: Hex) -> &Site {
        &self.sites[self.cell(hex)]
    }

    /// Prices the steps again if the weather has changed. Netting is left out, as it comes and goes.
    pub fn follow_weather(&mut self, position: &Position) {
        if self.in_fog.replace(position.in_fog()) == Some(position.in_fog()) {
            return;
        }
        for (kind, costs) in [Kind::Infantry, Kind::Cavalry].into_iter().zip(&mut self.costs) {
            for (site, costs) in self.sites.iter().zip(costs).skip(1) {
                for way in Directions::ALL.filter(|way| site.next[way.index()] != 0) {
                    costs[way.index()] =
                        position.ground_cost(kind, site.hex.neighbour(way), way.opposite()).unwrap_or(CLOSED);
                }
            }
        }
        let fog = position.scenario().mechanisms().find_map(|mechanism| match mechanism {
            vaward_engine::men_of_iron::setup::Mechanism::Fog(fog) if position.in_fog() => {
                Some(fog.clear_cost)
            }
            _ => None,
        });
        self.stride = fog.map_or(self.clear_stride, i32::from);
    }
}

fn site(start: &Position, cells: &HexMap<u16>, hex: Hex) -> Site {
    let scenario = start.scenario();
    let (effects, terrain) = (scenario.terrain_effects(hex), scenario.terrain(hex));
    let next = hex.neighbours().map(|next| cells[next]);
    let in_play = Directions::ALL.keep(|way| next[way.index()] != 0);
    let cover = Direction::ALL.map(|way| {
        let crossed = scenario.hexside_effects(hex.neighbour(way), way.opposite());
        crossed.fold(effects.shock, |sum, (_, hexside)| sum.saturating_add(hexside.shock))
    });
    let shocked_from =
        in_play.keep(|way| start.may_shock_across(Kind::Infantry, hex.neighbour(way), way.opposite()));
    let stops = matches!(terrain, Terrain::Houses | Terrain::Wagons);
    Site {
        hex,
        next,
        cover,
        best_cover: shocked_from.map(|way| cover[way.index()]).min().unwrap_or(0),
        shocked_from,
        charged_from: in_play.keep(|way| start.may_charge_into(hex.neighbour(way), way.opposite())),
        fire_cover: effects.fire,
        disorders: [stops, stops || terrain == Terrain::Marsh],
    }
}
