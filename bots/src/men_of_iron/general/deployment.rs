//! Free placements before play: Standards, obstacles, and units in their zones.

use vaward_engine::Side;
use vaward_engine::hex::{Aspect, Direction, Hex};
use vaward_engine::men_of_iron::{BattleId, Kind, Status, UnitId, View};

use super::General;

/// How many hexes behind its units a Standard is set up.
const STANDARD_DEPTH: i32 = 7;

impl General<'_> {
    /// Lists where each side's units stand or will come on, in the rosters that the first survey then replaces.
    fn list_posts(&mut self, view: &View) {
        for side in Side::BOTH {
            let roster = &mut self.situation.rosters[side];
            roster.clear();
            for id in view.unit_ids().filter(|&id| view.unit(id).side == Some(side)) {
                post(view, id).into_iter().for_each(|hex| roster.add(id, hex, 1));
            }
        }
    }

    fn gap_to(&self, side: Side, hex: Hex) -> i32 {
        self.situation.rosters[side].nearest(hex).map_or(0, |(_, distance)| distance)
    }

    /// Near the units that it serves, and well behind them.
    pub(super) fn choose_standard(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        let (side, scenario) = (view.side(), self.scenario);
        // A Standard can also be placed in mid-activation, as reinforcements come on.
        let playing = view.tally().first.is_some();
        if !playing {
            self.list_posts(view);
        }
        let served = view.battles_of(side).filter(|&id| view.standard_of(id) == Some(battle));
        let posts = served.flat_map(|id| scenario.units_of(id)).filter_map(|id| post(view, id));
        let (count, q, r) =
            posts.clone().fold((0, 0, 0), |(count, q, r), hex| (count + 1, q + hex.q(), r + hex.r()));
        let off_centre = |hex: Hex| {
            let (dq, dr) = (hex.q() * count - q, hex.r() * count - r);
            (dq.abs() + dr.abs() + (dq + dr).abs()) / 2
        };
        let middle = self.rng.least(posts.clone(), |&hex| off_centre(hex))?;
        let front = posts.map(|hex| self.gap_to(side.enemy(), hex)).min()?;
        let (routes, enemies) =
            (scenario.routes(Kind::Infantry, middle), &self.situation.rosters[side.enemy()]);
        let sites = scenario
            .standard_sites(side)
            .iter()
            .copied()
            .filter(|&hex| !view.held_by(side.enemy()).contains(hex));
        self.rng.least(sites, |&hex| {
            let walk = i32::from(routes.from(hex)) / self.situation.map.clear_stride;
            let depth = if hex.distance(middle) > 14 {
                0
            } else {
                enemies.nearest(hex).map_or(0, |(_, gap)| gap - front)
            };
            walk - 3 * depth.min(STANDARD_DEPTH)
        })
    }

    /// In command, in line and under cover; toward the front, but for a unit that could not stand a Shock there.
    pub(super) fn choose_post(&mut self, view: &View, id: UnitId, free: &[Hex]) -> Option<Hex> {
        self.list_posts(view);
        let (unit, side) = (view.unit(id), view.side());
        let (enemies, map) = (&self.situation.rosters[side.enemy()], &self.situation.map);
        let leader = view.battle(unit.battle).leader.zip(self.scenario.leader(unit.battle));
        let ordered = view.current_order(unit.battle).map_or(&[][..], |order| order.task.hexes());
        let contested = |hex: &Hex| {
            let mut named = false;
            let victories = self.scenario.conditions().victories.iter();
            victories.for_each(|victory| victory.when.walk(&mut |part| named |= part.hexes().contains(hex)));
            named
        };
        let merit = |&hex: &Hex| {
            let (site, friends) = (map.site(hex), view.neighbours(hex, side));
            let (enemy, gap) =
                enemies.nearest(hex).map_or((hex, 0), |(id, gap)| (post(view, id).unwrap_or(hex), gap));
            let beyond = leader.map_or(0, |(at, leader)| at.distance(hex).saturating_sub(leader.range));
            let masked = unit.kind.is_missile()
                && (gap <= 2 || gap <= 10 && view.sight(hex, enemy, hex) != Some(false));
            3 * i32::from((friends & unit.facing.hexes(Aspect::Flank)).count())
                - 2 * i32::from(site.best_cover)
                - gap
                - 3 * i32::from(beyond)
                - 4 * i32::from(masked)
                + 8 * i32::from(ordered.contains(&hex))
                + 4 * i32::from(contested(&hex))
        };
        self.rng.least(free.iter().copied(), |hex| -merit(hex))
    }

    /// An obstacle belongs just in front of its owner's line, on the enemy's way to it.
    fn misplacement(&self, side: Side, hex: Hex) -> i32 {
        4 * (self.gap_to(side, hex) - 1).abs() + 2 * self.gap_to(side.enemy(), hex)
    }

    pub(super) fn choose_caltrop(&mut self, view: &View) -> Option<Hex> {
        if view.caltrops().is_empty() || self.situation.rosters[view.side()].ids.is_empty() {
            self.list_posts(view);
        }
        let mut best = None;
        for &hex in self.scenario.caltrop_sites() {
            if !view.has_caltrops(hex) && view.unit_at(hex).is_none() {
                // Enough chance in it that the real ones cannot be told by where they lie.
                let cost = self.misplacement(view.side(), hex) * 64 + self.rng.below(256) as i32;
                best = best.filter(|&(least, _)| least <= cost).or(Some((cost, hex)));
            }
        }
        best.map(|(_, hex)| hex)
    }

    pub(super) fn choose_netting(&mut self, view: &View) -> Option<(Hex, Direction)> {
        self.list_posts(view);
        let laid = |&(hex, way): &(Hex, Direction)| {
            view.netting().contains(&(hex, way))
                || view.netting().contains(&(hex.neighbour(way), way.opposite()))
        };
        let mut rng = self.rng.clone();
        let site = rng.least(self.scenario.netting_sites().iter().filter(|site| !laid(site)), |site| {
            self.misplacement(view.side(), site.0)
        });
        self.rng = rng;
        site.copied()
    }
}

/// Where a unit stands, or will come on.
fn post(view: &View, id: UnitId) -> Option<Hex> {
    match view.unit(id) {
        unit if unit.on_map() => Some(unit.hex),
        unit if unit.status == Status::Waiting && view.battle(unit.battle).on_map == 0 => {
            let entries = view.entries(id);
            entries.get(id.index() % entries.len().max(1)).copied()
        }
        _ => None,
    }
}
