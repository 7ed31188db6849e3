//! The special rules in force, sorted so that the rules can ask for each by name.

use std::ops::Deref;

use super::in_play;
use crate::BySide;
use crate::hex::{Direction, Hex, HexSet};
use crate::men_of_iron::ground::Ground;
use crate::men_of_iron::own::OwnId;
use crate::men_of_iron::setup::*;
use crate::men_of_iron::{BattleId, Hexside, Rules, Terrain};

/// A mechanism, and the named rules that count as fired when it acts.
#[derive(Clone, Debug)]
pub(crate) struct Ruled<T> {
    pub rules: Rules,
    mechanism: T,
}

impl<T> Deref for Ruled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.mechanism
    }
}

fn ruled<T: Clone>(special: &Special, mechanism: &T) -> Option<Ruled<T>> {
    Some(Ruled { rules: special.rules, mechanism: mechanism.clone() })
}

#[derive(Debug, Default)]
pub(crate) struct Specials {
    pub clock: Option<Ruled<Clock>>,
    pub prizes: Vec<Prize>,
    /// The hex and the rules of each prize.
    pub prize_places: Vec<(Hex, Rules)>,
    pub inspirations: Vec<Ruled<Inspiration>>,
    pub opening: Option<Ruled<Opening>>,
    pub opening_goal: Option<HexSet>,
    pub caltrops: Option<Ruled<Caltrops>>,
    pub caltrop_sites: Vec<Hex>,
    pub netting: Option<Ruled<Netting>>,
    pub netting_sites: Vec<(Hex, Direction)>,
    pub message: Option<Ruled<Message>>,
    pub roaming_leader: Option<Ruled<RoamingLeader>>,
    pub turncoat: Option<Ruled<Turncoat>>,
    pub withdrawal: Option<Ruled<Withdrawal>>,
    pub exits: Vec<Hex>,
    pub fog: Option<Ruled<Fog>>,
    pub fog_lifting: Option<Ruled<FogLifting>>,
    pub wind: Option<Ruled<Wind>>,
    pub misfire: Option<Ruled<Misfire>>,
    pub ally_cups: BySide<Option<Ruled<AllyCup>>>,
    pub no_rally: Option<Ruled<NoRally>>,
    pub indiscipline: Option<Ruled<Indiscipline>>,
    pub crush: Option<Ruled<Crush>>,
    pub battle_flight: Option<Ruled<BattleFlight>>,
    pub pursuit: Option<Ruled<Pursuit>>,
    pub treachery: Option<Ruled<Treachery>>,
    /// Whether any Battle waits for a countdown.
    pub countdowns: bool,
    pub watched_terrain: [Rules; Terrain::ALL.len()],
    pub watched_hexsides: [Rules; Hexside::ALL.len()],
    pub watched_own: Vec<(OwnId, Rules)>,
    pub watched_pavise: Rules,
    pub always: Rules,
}

impl Specials {
    pub fn new(setup: &Setup, additions: &Additions, ground: &Ground) -> Specials {
        let mut all = Specials::default();
        let grid = &setup.map.grid;
        for (index, special) in setup.specials.iter().enumerate() {
            if let Some(&(_, own)) = additions.watched.iter().find(|watch| watch.0 == index) {
                all.watched_own.push((own, special.rules));
                continue;
            }
            match &special.mechanism {
                Mechanism::Clock(it) => all.clock = ruled(special, it),
                Mechanism::Prize(it) => {
                    all.prizes.push(it.clone());
                    all.prize_places.push((grid.hex(it.hex).unwrap_or_default(), special.rules));
                }
                Mechanism::Inspiration(it) => all.inspirations.extend(ruled(special, it)),
                Mechanism::Opening(it) => {
                    all.opening = ruled(special, it);
                    let goal = in_play(grid, ground, &it.must_reach);
                    all.opening_goal = (!goal.is_empty()).then(|| goal.into_iter().collect());
                }
                Mechanism::Caltrops(it) => {
                    all.caltrops = ruled(special, it);
                    all.caltrop_sites = caltrop_sites(setup, ground, it);
                }
                Mechanism::Netting(it) => {
                    all.netting = ruled(special, it);
                    let site = |&(outer, inner)| {
                        let (outer, inner) = (grid.hex(outer)?, grid.hex(inner)?);
                        Some((outer, outer.direction_to(inner)?))
                    };
                    all.netting_sites = it.sites.iter().filter_map(site).collect();
                }
                Mechanism::Reinforcements(it) => {
                    all.countdowns |= matches!(it.trigger, Trigger::Countdown { .. })
                }
                Mechanism::Message(it) => all.message = ruled(special, it),
                Mechanism::RoamingLeader(it) => all.roaming_leader = ruled(special, it),
                Mechanism::Turncoat(it) => all.turncoat = ruled(special, it),
                Mechanism::Withdrawal(it) => {
                    all.withdrawal = ruled(special, it);
                    all.exits = in_play(grid, ground, &it.exits);
                }
                Mechanism::Fog(it) => all.fog = ruled(special, it),
                Mechanism::FogLifting(it) => all.fog_lifting = ruled(special, it),
                Mechanism::Wind(it) => all.wind = ruled(special, it),
                Mechanism::Misfire(it) => all.misfire = ruled(special, it),
                Mechanism::AllyCup(it) => all.ally_cups[it.side] = ruled(special, it),
                Mechanism::NoRally(it) => all.no_rally = ruled(special, it),
                Mechanism::Indiscipline(it) => all.indiscipline = ruled(special, it),
                Mechanism::Crush(it) => all.crush = ruled(special, it),
                Mechanism::BattleFlight(it) => all.battle_flight = ruled(special, it),
                Mechanism::Pursuit(it) => all.pursuit = ruled(special, it),
                Mechanism::Treachery(it) => all.treachery = ruled(special, it),
                Mechanism::Watch(Watch::Terrain(it)) => all.watched_terrain[*it as usize] |= special.rules,
                Mechanism::Watch(Watch::Hexside(it)) => all.watched_hexsides[*it as usize] |= special.rules,
                Mechanism::Watch(Watch::Pavise) => all.watched_pavise |= special.rules,
                Mechanism::Watch(Watch::Always) => all.always |= special.rules,
                Mechanism::Ambush(_) | Mechanism::FlankAttack(_) | Mechanism::Reluctance(_) => {}
            }
        }
        all
    }
}

fn caltrop_sites(setup: &Setup, ground: &Ground, caltrops: &Caltrops) -> Vec<Hex> {
    let grid = &setup.map.grid;
    let near = |index: usize, battle: &BattleSetup| {
        caltrops.near.map_or(battle.side == Some(caltrops.side), |near| near.index() == index)
    };
    let battles = setup.battles.iter().enumerate().filter(|&(index, battle)| near(index, battle));
    let posts: Vec<Hex> =
        battles.flat_map(|(_, battle)| &battle.units).filter_map(|unit| grid.hex(unit.hex?)).collect();
    let mut sites = in_play(grid, ground, &caltrops.area);
    sites.retain(|hex| posts.iter().any(|post| post.distance(*hex) <= caltrops.within));
    sites.sort_unstable();
    sites.dedup();
    sites
}

/// The special rules of one Battle.
#[derive(Debug, Default)]
pub(crate) struct BattleRules {
    pub reinforcements: Option<Ruled<Reinforcements>>,
    pub entries: Vec<Hex>,
    pub ambush: Option<Ruled<Ambush>>,
    pub ambush_hexes: Vec<Hex>,
    pub flank_attack: Option<Ruled<FlankAttack>>,
    pub reluctance: Option<Ruled<Reluctance>>,
}

impl BattleRules {
    pub fn new(setup: &Setup, id: BattleId) -> BattleRules {
        let mut all = BattleRules::default();
        let hexes = |numbers: &[_]| numbers.iter().filter_map(|&number| setup.map.grid.hex(number)).collect();
        for special in &setup.specials {
            match &special.mechanism {
                Mechanism::Reinforcements(it) if it.battle == id => {
                    (all.reinforcements, all.entries) = (ruled(special, it), hexes(&it.hexes));
                }
                Mechanism::Ambush(it) if it.battle == id => {
                    (all.ambush, all.ambush_hexes) = (ruled(special, it), hexes(&it.hexes));
                }
                Mechanism::FlankAttack(it) if it.battle == id => all.flank_attack = ruled(special, it),
                Mechanism::Reluctance(it) if it.battle == id => all.reluctance = ruled(special, it),
                _ => {}
            }
        }
        all
    }
}
