//! A set-up, checked and compiled: everything that stays the same from game to game.

mod conditions;
mod modifiers;
mod own;
mod specials;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use modifiers::{Compiled as CompiledModifier, Party};
pub(crate) use specials::{BattleRules, Specials};

use super::charts::UnitValues;
use super::conditions::Conditions;
use super::ground::{Gait, Ground, Lines, Routes, Survey};
use super::position::State;
use super::setup::{Additions, LeaderSetup, Mechanism, Prize, SetupFault, StandardSetup, UnitSetup};
use super::{BattleId, Charts, Hexsides, Kind, Position, Setup, Terrain, UnitId};
use crate::hex::{Direction, Grid, Hex, HexNumber, Near, Window};
use crate::{BySide, Side};
use modifiers::Modifiers;

#[derive(Debug)]
pub struct Scenario {
    setup: Setup,
    additions: Additions,
    matrix: own::FullMatrix,
    pub(crate) ground: Arc<Ground>,
    pub(crate) specials: Specials,
    pub(crate) modifiers: Modifiers,
    units: Vec<(BattleId, UnitSetup)>,
    pub(crate) battles: Vec<BattlePlan>,
    pub(crate) edges: BySide<Vec<Hex>>,
    standard_sites: BySide<Vec<Hex>>,
    pub(crate) start: State,
    conditions: Conditions,
    /// Whether there is any condition to test as an activation ends.
    pub(crate) has_conditions: bool,
    /// The hexes whose last holder is remembered, sorted.
    pub(crate) contested: Vec<Hex>,
    /// The units of each set-up zone, and the hexes open to them.
    pub(crate) zones: Vec<(Vec<UnitId>, Vec<Hex>)>,
}

#[derive(Debug)]
pub(crate) struct BattlePlan {
    pub units: Range<u16>,
    /// The Battle whose Standard it uses.
    pub standard: Option<BattleId>,
    pub rules: BattleRules,
    /// What its first leader costs his side if he dies.
    pub leader_points: u8,
}

impl Scenario {
    pub fn new(setup: Setup) -> Result<Scenario, Vec<SetupFault>> {
        Scenario::with_additions(setup, Additions::default())
    }

    #[doc(hidden)]
    pub fn with_additions(setup: Setup, additions: Additions) -> Result<Scenario, Vec<SetupFault>> {
        let faults = setup.faults_with(&additions);
        if !faults.is_empty() {
            return Err(faults);
        }
        let ids = (0..setup.battles.len() as u8).map(BattleId);
        let mut units = Vec::new();
        let mut battles = Vec::new();
        for (id, battle) in ids.zip(&setup.battles) {
            let first = units.len() as u16;
            units.extend(battle.units.iter().map(|unit| (id, unit.clone())));
            battles.push(BattlePlan {
                units: first..units.len() as u16,
                standard: standard_of(&setup, id),
                rules: BattleRules::new(&setup, id),
                leader_points: setup.leader_points(&additions, id),
            });
        }
        let ground = Ground::shared(survey(&setup, &additions));
        let conditions = conditions::compile(&setup, &additions, &ground);
        let mut scenario = Scenario {
            has_conditions: !conditions.is_empty(),
            contested: conditions::contested_hexes(&conditions),
            conditions,
            zones: Vec::new(),
            matrix: own::FullMatrix::new(&setup, &additions),
            specials: Specials::new(&setup, &additions, &ground),
            modifiers: Modifiers::new(&setup, &additions, ground.lines()),
            edges: BySide::from_fn(|side| in_play(&setup.map.grid, &ground, &setup.sides[side].edge)),
            standard_sites: BySide::default(),
            start: State::default(),
            ground,
            units,
            battles,
            setup,
            additions,
        };
        for plan in &mut scenario.battles {
            plan.rules.entries.retain(|&hex| scenario.ground.in_play(hex));
            plan.rules.ambush_hexes.retain(|&hex| scenario.ground.in_play(hex));
        }
        scenario.standard_sites = BySide::from_fn(|side| scenario.find_standard_sites(side));
        scenario.zones = scenario.compile_zones();
        scenario.start = Position::opening_state(&scenario);
        Ok(scenario)
    }

    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    #[doc(hidden)]
    #[inline]
    pub fn additions(&self) -> &Additions {
        &self.additions
    }

    #[inline]
    pub fn charts(&self) -> &Charts {
        &self.setup.charts
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.setup.map.grid
    }

    /// Every hex in play.
    pub fn hexes(&self) -> &[Hex] {
        &self.ground.hexes
    }

    #[inline]
    pub fn in_play(&self, hex: Hex) -> bool {
        self.ground.in_play(hex)
    }

    #[inline]
    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.ground.tiles[hex].terrain
    }

    /// What a unit meets as it crosses out of `hex`.
    #[inline]
    pub fn hexside(&self, hex: Hex, way: Direction) -> Hexsides {
        self.ground.lines().likes(self.ground.tiles[hex].ahead[way.index()])
    }

    /// How far it is to `goal` for a unit of this type.
    #[inline]
    pub fn routes(&self, kind: Kind, goal: Hex) -> Routes<'_> {
        self.ground.routes(Gait::of(kind), goal)
    }

    pub fn prizes(&self) -> &[Prize] {
        &self.specials.prizes
    }

    #[inline]
    pub fn unit_setup(&self, unit: UnitId) -> &UnitSetup {
        &self.units[unit.index()].1
    }

    /// What is printed on a unit's counter while it is of this type.
    #[inline]
    pub fn values(&self, unit: UnitId, kind: Kind) -> &UnitValues {
        &self.unit_setup(unit).values[kind]
    }

    #[inline]
    pub fn battle_of(&self, unit: UnitId) -> BattleId {
        self.units[unit.index()].0
    }

    #[inline]
    pub fn units_of(&self, battle: BattleId) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        self.battles[battle.index()].units.clone().map(UnitId)
    }

    #[inline]
    pub fn unit_ids(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    #[inline]
    pub fn battle_ids(&self) -> impl ExactSizeIterator<Item = BattleId> + Clone + use<> {
        (0..self.battles.len() as u8).map(BattleId)
    }

    #[inline]
    pub fn leader(&self, battle: BattleId) -> Option<&LeaderSetup> {
        self.setup.battles[battle.index()].leader.as_ref()
    }

    /// The Battle whose Standard this one's units Retire to.
    #[inline]
    pub fn standard_of(&self, battle: BattleId) -> Option<BattleId> {
        self.battles[battle.index()].standard
    }

    /// 15: where a side may set up a Standard.
    pub fn standard_sites(&self, side: Side) -> &[Hex] {
        &self.standard_sites[side]
    }

    /// Where caltrop markers may be placed.
    pub fn caltrop_sites(&self) -> &[Hex] {
        &self.specials.caltrop_sites
    }

    /// Where netting may be placed: the outer hex, and the way from it to the hex that is sheltered.
    pub fn netting_sites(&self) -> &[(Hex, Direction)] {
        &self.specials.netting_sites
    }

    /// The special rules in force.
    pub fn mechanisms(&self) -> impl Iterator<Item = &Mechanism> {
        self.setup.specials.iter().map(|special| &special.mechanism)
    }

    #[inline]
    pub(crate) fn rules_of(&self, battle: BattleId) -> &BattleRules {
        &self.battles[battle.index()].rules
    }

    fn find_standard_sites(&self, side: Side) -> Vec<Hex> {
        let posts = |side: Side| -> Vec<Hex> {
            let battles = self.battle_ids().filter(|id| self.setup.battles[id.index()].side == Some(side));
            let units = battles.clone().flat_map(|id| self.units_of(id));
            let placed = units.filter_map(|unit| self.grid().hex(self.unit_setup(unit).hex?));
            placed.chain(battles.flat_map(|id| self.rules_of(id).entries.iter().copied())).collect()
        };
        let (friends, enemies) = (posts(side), posts(side.enemy()));
        let nearest =
            |posts: &[Hex], hex: Hex| posts.iter().map(|post| post.distance(hex)).min().unwrap_or(u8::MAX);
        let walkable = |hex: Hex| {
            let routes = self.routes(Kind::Infantry, hex);
            self.can_stand(Kind::Infantry, hex)
                && friends.iter().any(|&post| routes.from(post) != Routes::NONE)
        };
        let sites = self.hexes().iter().copied();
        sites.filter(|&hex| nearest(&friends, hex) < nearest(&enemies, hex) && walkable(hex)).collect()
    }

    /// Whether a unit of this type could step into `hex` from some neighbour.
    #[inline]
    pub fn can_stand(&self, kind: Kind, hex: Hex) -> bool {
        let exits = |way: Direction| self.ground.tiles[hex.neighbour(way)].exits[Gait::of(kind) as usize];
        self.in_play(hex) && Direction::ALL.into_iter().any(|way| exits(way).contains(way.opposite()))
    }
}

fn in_play(grid: &Grid, ground: &Ground, numbers: &[HexNumber]) -> Vec<Hex> {
    numbers.iter().filter_map(|&number| grid.hex(number)).filter(|&hex| ground.in_play(hex)).collect()
}

pub(crate) fn standard_of(setup: &Setup, id: BattleId) -> Option<BattleId> {
    let battle = &setup.battles[id.index()];
    match battle.standard {
        StandardSetup::Own(_) => Some(id),
        StandardSetup::Denied => None,
        StandardSetup::Shared => {
            let mut owners = (0..).zip(&setup.battles).filter(|(_, other)| {
                other.side == battle.side && matches!(other.standard, StandardSetup::Own(_))
            });
            owners.next().filter(|_| owners.next().is_none()).map(|(index, _)| BattleId(index))
        }
    }
}

fn survey(setup: &Setup, additions: &Additions) -> Survey {
    let units = || setup.battles.iter().flat_map(|battle| &battle.units);
    let fast = |kind: Kind, values: &UnitValues| {
        !kind.is_mounted() && values.movement.in_order.max(values.movement.disordered) > Near::RADIUS
    };
    Survey {
        map: setup.map.clone(),
        own: additions.ground.clone(),
        lines: Lines::new(&setup.charts.terrain, &additions.charts.terrain),
        movement: setup.charts.movement,
        stakes_stop_dismounted: setup.charts.switches.stakes_stop_dismounted,
        fog_cost: setup.specials.iter().find_map(|special| match special.mechanism {
            Mechanism::Fog(fog) => Some(fog.clear_cost),
            _ => None,
        }),
        fast_foot: units().any(|unit| Kind::ALL.into_iter().any(|kind| fast(kind, &unit.values[kind]))),
    }
}
