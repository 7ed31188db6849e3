//! What can be learnt from the map and the set-up before any game.

use vaward_engine::Side;
use vaward_engine::hex::{Direction, Hex, HexMap};
use vaward_engine::men_of_iron::setup::{Fog, Mechanism};
use vaward_engine::men_of_iron::{BattleId, Hexside, Kind, Position, Scenario, Terrain};

use super::weights::Weights;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    /// Hexes that foot can walk between without using a gate or a bridge share a number.
    pub region: u16,
    /// The best cover that a unit here has against Shock, as a positive number.
    pub shelter: u8,
    /// What stopping here is worth to foot and to horse; then the same for a side that waits, and so values cover.
    pub comfort: [[i16; 2]; 2],
}

/// A gate or a bridge, taken one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Defile {
    pub near: Hex,
    pub far: Hex,
}

#[derive(Debug)]
pub(super) struct MapAnalysis {
    pub sites: HexMap<Site>,
    pub defiles: Vec<Defile>,
    pub prizes: Vec<Hex>,
    /// For each Battle, how many hexes it enters by.
    pub entries: Vec<usize>,
    pub fog: Option<Fog>,
    /// For each Battle, the equally good hexes for its Standard.
    pub standards: Vec<Vec<Hex>>,
    /// How poor each caltrop site is, and each netting site.
    pub caltrops: Vec<u16>,
    pub netting: Vec<u16>,
}

impl MapAnalysis {
    pub fn new(scenario: &Scenario, weights: &Weights) -> MapAnalysis {
        let start = Position::new(scenario);
        let (sites, defiles) = study_map(&start, weights);
        let posts =
            |side: Side| -> Vec<Hex> { start.battles_of(side).flat_map(|id| posts_of(&start, id)).collect() };
        let posts = Side::BOTH.map(posts);
        let gap = |side: Side, hex: Hex| {
            u16::from(posts[side.index()].iter().map(|post| post.distance(hex)).min().unwrap_or(0))
        };
        // An obstacle belongs just in front of its owner's line, on the enemy's way to it.
        let obstacle = |hex: Hex, side: Side| 4 * gap(side, hex).abs_diff(1) + 2 * gap(side.enemy(), hex);
        let mut map_analysis = MapAnalysis {
            sites,
            defiles,
            prizes: scenario.prizes().iter().filter_map(|prize| scenario.grid().hex(prize.hex)).collect(),
            standards: scenario.battle_ids().map(|id| standard_hexes(&start, id, weights, &gap)).collect(),
            entries: scenario
                .battle_ids()
                .map(|id| scenario.units_of(id).next().map_or(0, |unit| start.entries(unit).len()).max(1))
                .collect(),
            fog: None,
            caltrops: Vec::new(),
            netting: Vec::new(),
        };
        for mechanism in scenario.mechanisms() {
            match mechanism {
                Mechanism::Fog(fog) => map_analysis.fog = Some(*fog),
                Mechanism::Caltrops(it) => {
                    map_analysis.caltrops =
                        scenario.caltrop_sites().iter().map(|&hex| obstacle(hex, it.side)).collect()
                }
                Mechanism::Netting(it) => {
                    map_analysis.netting =
                        scenario.netting_sites().iter().map(|&(hex, _)| obstacle(hex, it.side)).collect()
                }
                _ => {}
            }
        }
        map_analysis
    }
}

/// Where a Battle's units start, or come on.
fn posts_of(start: &Position, battle: BattleId) -> Vec<Hex> {
    let units = start.scenario().units_of(battle);
    let placed: Vec<Hex> =
        units.clone().map(|id| start.unit(id)).filter(|unit| unit.on_map()).map(|unit| unit.hex).collect();
    if placed.is_empty() { units.take(1).flat_map(|id| start.entries(id)).copied().collect() } else { placed }
}

fn standard_hexes(
    start: &Position,
    battle: BattleId,
    weights: &Weights,
    gap: &dyn Fn(Side, Hex) -> u16,
) -> Vec<Hex> {
    let scenario = start.scenario();
    let Some(side) = start.battle(battle).side else { return Vec::new() };
    let served = scenario.battle_ids().filter(|&id| scenario.standard_of(id) == Some(battle));
    let posts: Vec<Hex> = served.flat_map(|id| posts_of(start, id)).collect();
    let Some(front) = posts.iter().map(|&post| gap(side.enemy(), post)).min() else { return Vec::new() };
    let cost = |&hex: &Hex| {
        let routes = scenario.routes(Kind::Infantry, hex);
        let walk: i32 = posts.iter().map(|&post| i32::from(routes.from(post))).sum();
        let depth = (i32::from(gap(side.enemy(), hex)) - i32::from(front)).min(weights.standard_depth);
        walk - 3 * depth * posts.len() as i32
    };
    let costs: Vec<i32> = scenario.standard_sites(side).iter().map(cost).collect();
    let least = costs.iter().min();
    scenario
        .standard_sites(side)
        .iter()
        .zip(&costs)
        .filter(|(_, cost)| Some(*cost) == least)
        .map(|(&hex, _)| hex)
        .collect()
}

fn study_map(start: &Position, weights: &Weights) -> (HexMap<Site>, Vec<Defile>) {
    let (scenario, chart) = (start.scenario(), &start.scenario().charts().terrain);
    let open = |hex: Hex, way: Direction| start.terrain_cost(Kind::Infantry, hex, way).is_some();
    let narrow = |hex: Hex, way: Direction| {
        let features = scenario.hexside(hex, way) | scenario.hexside(hex.neighbour(way), way.opposite());
        features.iter().any(|it| chart.hexside(it).foot.is_none() || it == Hexside::Gate)
    };
    let (mut sites, mut defiles, mut regions) = (HexMap::<Site>::default(), Vec::new(), 0);
    for &hex in scenario.hexes() {
        let terrain = scenario.terrain(hex);
        let cover = |way: Direction| {
            let features = scenario.hexside(hex.neighbour(way), way.opposite());
            features.iter().map(|feature| chart.hexside(feature).shock).sum::<i8>()
        };
        let cover = Direction::ALL.into_iter().map(cover).min().unwrap_or(0) + chart.hex(terrain).shock;
        sites[hex].shelter = cover.min(0).unsigned_abs();
        let disorders = |horse: bool| {
            matches!(terrain, Terrain::Houses | Terrain::Wagons) || horse && terrain == Terrain::Marsh
        };
        sites[hex].comfort = [0, i32::from(sites[hex].shelter) * weights.shelter].map(|cover| {
            [false, true].map(|horse| {
                (cover - if disorders(horse) { weights.rough } else { 0 }).min(i16::MAX.into()) as i16
            })
        });
        let ways = Direction::ALL.into_iter().filter(|&way| open(hex, way) && narrow(hex, way));
        defiles.extend(ways.map(|way| Defile { near: hex, far: hex.neighbour(way) }));
        if sites[hex].region == 0 {
            regions += 1;
            sites[hex].region = regions;
            let mut edge = vec![hex];
            while let Some(hex) = edge.pop() {
                for way in Direction::ALL.into_iter().filter(|&way| open(hex, way) && !narrow(hex, way)) {
                    if sites[hex.neighbour(way)].region == 0 {
                        sites[hex.neighbour(way)].region = regions;
                        edge.push(hex.neighbour(way));
                    }
                }
            }
        }
    }
    defiles.retain(|defile: &Defile| sites[defile.near].region != sites[defile.far].region);
    (sites, defiles)
}
