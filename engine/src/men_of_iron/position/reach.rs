//! 7 to 10: where a unit can move, found a whole layer of hexes at a time.

use std::hint::black_box;

use super::{Position, Unit};
use crate::Side;
use crate::dice::Stream;
use crate::hex::{Area, Direction, Directions, Hex, Near, Wide, Window};
use crate::men_of_iron::charts::MAX_MOVEMENT;
use crate::men_of_iron::ground::{CLOSED, Price, Steps};
use crate::men_of_iron::{BattleId, Hexside, Kind, Terrain, UnitId};

/// Someone about to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub from: Hex,
    pub side: Side,
    pub kind: Kind,
    /// What is left after leaving a zone of control, or entering the map.
    pub points: u8,
    /// It may go one hex whatever the cost.
    pub one_hex: bool,
    /// It may not end next to an enemy.
    pub shy: bool,
    /// A leader rides through friends and stops with them.
    pub leader: bool,
}

/// The hexes first reached at each cost below `N`.
#[derive(Clone, Debug)]
struct Flood<W, const N: usize> {
    layers: [W; N],
    /// Where a move must stop.
    stops: W,
}

/// A unit's reach, kept until its move has been made.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    near: Flood<Near, { Near::RADIUS as usize + 1 }>,
    wide: Flood<Wide, { MAX_MOVEMENT as usize + 1 }>,
    /// Where the move may end.
    pub area: Area,
    /// Whether anything on the way could happen to the unit.
    pub eventful: bool,
}

impl Default for Reach {
    fn default() -> Reach {
        Reach {
            near: Flood { layers: [Near::EMPTY; _], stops: Near::EMPTY },
            wide: Flood { layers: [Wide::EMPTY; _], stops: Wide::EMPTY },
            area: Area::default(),
            eventful: false,
        }
    }
}

impl Mover {
    #[inline]
    fn is_near(&self) -> bool {
        self.points <= Near::RADIUS
    }
}

impl Reach {
    #[inline]
    pub fn find(&mut self, position: &Position, mover: &Mover) {
        let going = position.going(mover.kind);
        (self.area, self.eventful) = if mover.is_near() {
            self.near.fill(position, mover, &going.near)
        } else {
            self.wide.fill(position, mover, &going.wide)
        };
    }

    /// What it costs to enter a hex, or `None` if the move cannot pass on from there.
    pub fn cost_through(&self, mover: &Mover, hex: Hex) -> Option<u8> {
        let (cost, stops) =
            if mover.is_near() { self.near.at(mover, hex) } else { self.wide.at(mover, hex) }?;
        (!stops || cost == 0).then_some(cost)
    }

    /// A cheapest route to a hex of the area, last step first, drawing lots between equals.
    pub fn route(
        &self,
        position: &Position,
        mover: &Mover,
        to: Hex,
        rng: &mut Stream,
        route: &mut Vec<(Hex, Direction)>,
    ) {
        let reached = if mover.is_near() { self.near.at(mover, to) } else { self.wide.at(mover, to) };
        let (mut hex, mut cost) = (to, reached.map_or(u8::MAX, |(cost, _)| cost));
        route.clear();
        while hex != mover.from {
            let steps = Directions::ALL.filter_map(|back| {
                let (before, way) = (hex.neighbour(back), back.opposite());
                if before.distance(mover.from) >= cost {
                    return None;
                }
                let step = position.step_cost(mover, before, way)?;
                // A hex that costs more than the unit has can be entered only as its one hex.
                let spent = if reached.is_some() { cost.checked_sub(step)? } else { 0 };
                let passed = if mover.is_near() {
                    self.near.passes(mover, before, spent)
                } else {
                    self.wide.passes(mover, before, spent)
                };
                passed.then_some((before, way, spent))
            });
            let Some((before, way, spent)) = rng.pick(steps) else { return };
            route.push((before, way));
            (hex, cost) = (before, spent);
        }
    }
}

impl<W: Window, const N: usize> Flood<W, N> {
    /// Whether the move enters `hex` at this cost, and may go on.
    #[inline]
    fn passes(&self, mover: &Mover, hex: Hex, cost: u8) -> bool {
        hex.distance(mover.from) <= cost
            && self.layers[usize::from(cost)].has(mover.from, hex)
            && (cost == 0 || !self.stops.has(mover.from, hex))
    }

    #[inline]
    fn at(&self, mover: &Mover, hex: Hex) -> Option<(u8, bool)> {
        let distance = mover.from.distance(hex);
        let cost =
            (distance..=mover.points).find(|&cost| self.layers[usize::from(cost)].has(mover.from, hex))?;
        Some((cost, self.stops.has(mover.from, hex)))
    }

    #[inline(never)]
    fn fill(&mut self, position: &Position, mover: &Mover, steps: &Steps<W>) -> (Area, bool) {
        let (board, charts, from) = (&position.board, position.scenario.charts(), mover.from);
        let (enemy, points) = (mover.side.enemy(), usize::from(mover.points).min(N - 1));
        let (around, prices) = steps.around(position.scenario.ground.tiles[from].number);
        let start = W::single(from, from);
        let mut taken = W::of(&board.taken, from);
        let mut friends = W::EMPTY;
        if mover.leader {
            taken = taken.without(W::of(&board.units[mover.side], from));
        } else if charts.switches.pass_through_missile {
            friends = W::of(&board.missile[mover.side], from);
        }
        let caltrops =
            if position.state.caltrops.is_empty() { W::EMPTY } else { W::of(&board.caltrops, from) };
        let netted = position.state.netting.iter().any(|(hex, _)| hex.distance(from) <= mover.points + 1);
        self.stops = W::of(&board.controlled[enemy], from);
        self.layers[0] = start;
        let seen = taken.without(friends) | start;
        let (passed, mut reached) = match prices {
            [Price { cost: 1, even, by_way: None, .. }]
                if !netted && caltrops.is_empty() && charts.movement.pass_through == 1 =>
            {
                self.fill_open_ground(points, even.without(seen), friends)
            }
            _ => self.fill_any_ground(position, mover, prices, netted, [seen, friends, caltrops]),
        };
        if mover.one_hex {
            let closed = if netted { closed_by_netting(position, mover) } else { W::EMPTY };
            reached = reached | around.neighbours.without(caltrops | closed);
        }
        reached = reached.without(taken);
        if mover.shy {
            reached = reached.without(W::of(&board.beside[enemy], from));
        }
        (reached.area(from), netted || !(passed & (around.eventful | caltrops)).is_empty())
    }

    /// The commonest case: each hex of `open` costs one point, or two if a friend is in it. Gives the hexes that
    /// a move can pass on from, and those that it can reach.
    #[inline(always)]
    fn fill_open_ground(&mut self, points: usize, mut open: W, friends: W) -> (W, W) {
        let (mut layer, mut passed, mut reached, mut delayed) =
            (self.layers[0], W::EMPTY, self.layers[0], W::EMPTY);
        for stored in &mut self.layers[1..points + 1] {
            passed = passed | layer;
            let new = layer.spread() & open;
            open = open.without(new);
            *stored = new.without(friends) | delayed;
            delayed = new & friends;
            reached = reached | *stored;
            layer = stored.without(self.stops);
        }
        (passed, reached)
    }

    #[inline(always)]
    fn fill_any_ground(
        &mut self,
        position: &Position,
        mover: &Mover,
        prices: &[Price<W>],
        netted: bool,
        [mut seen, friends, caltrops]: [W; 3],
    ) -> (W, W) {
        let (chart, points) = (&position.scenario.charts().movement, usize::from(mover.points).min(N - 1));
        let (pass, toll, surcharged) =
            (usize::from(chart.pass_through), usize::from(chart.caltrops), friends | caltrops);
        // `arrivals[n]` have paid n for terrain; `layers[n]` have paid n in all.
        let (mut arrivals, layers) = ([W::EMPTY; N], &mut self.layers);
        layers[1..].fill(W::EMPTY);
        let (mut layer, mut passed, mut reached) = (layers[0], W::EMPTY, layers[0]);
        for cost in 1..points + 1 {
            let arrivals = &mut arrivals[cost - 1..points + 1];
            if !layer.is_empty() {
                passed = passed | layer;
                if netted {
                    step_across_netting(position, mover, layer, prices, arrivals);
                } else {
                    // Without the barrier, the six shifts would be made whether or not they are wanted.
                    step(layer.spread().without(seen), || black_box(layer).stepped(), prices, arrivals);
                }
            }
            let new = arrivals[1].without(seen);
            seen = seen | new;
            layers[cost] = layers[cost] | new.without(surcharged);
            if !(new & surcharged).is_empty() {
                let mut delay = |hexes: W, extra: usize| {
                    if cost + extra <= points {
                        layers[cost + extra] = layers[cost + extra] | new & hexes;
                    }
                };
                delay(friends.without(caltrops), pass);
                if !caltrops.is_empty() {
                    delay(caltrops.without(friends), toll);
                    delay(caltrops & friends, pass + toll);
                }
            }
            reached = reached | layers[cost];
            layer = layers[cost].without(self.stops);
        }
        (passed, reached)
    }
}

/// Adds the hexes one step on from a layer to `arrivals`, which starts at that layer's cost. `any_way` holds them
/// all, and `stepped` gives them by direction.
#[inline(always)]
fn step<W: Window>(any_way: W, stepped: impl Fn() -> [W; 6], prices: &[Price<W>], arrivals: &mut [W]) {
    for price in prices {
        let Some(arrival) = arrivals.get_mut(usize::from(price.cost)) else { break };
        *arrival = *arrival | any_way & price.even;
        if let Some(by_way) = &price.by_way
            && !(any_way & price.uneven).is_empty()
        {
            *arrival = *arrival | by_each_way(stepped(), by_way);
        }
    }
}

#[inline(always)]
fn by_each_way<W: Window>([t, u, v, w, x, y]: [W; 6], &[a, b, c, d, e, f]: &[W; 6]) -> W {
    t & a | u & b | v & c | w & d | x & e | y & f
}

#[cold]
fn closed_by_netting<W: Window>(position: &Position, mover: &Mover) -> W {
    let closed = Directions::ALL.filter(|&way| position.terrain_cost(mover.kind, mover.from, way).is_none());
    closed.fold(W::EMPTY, |all, way| all | W::single(mover.from, mover.from.neighbour(way)))
}

/// A [`step`] that takes crossings of netting out of the usual ones, and prices them singly.
#[inline(never)]
fn step_across_netting<W: Window>(
    position: &Position,
    mover: &Mover,
    layer: W,
    prices: &[Price<W>],
    arrivals: &mut [W],
) {
    let mut stepped = layer.stepped();
    for &(outer, inward) in &position.state.netting {
        for (hex, way) in [(outer, inward), (outer.neighbour(inward), inward.opposite())] {
            if hex.distance(mover.from) < W::RADIUS && layer.has(mover.from, hex) {
                let next = W::single(mover.from, hex.neighbour(way));
                stepped[way.index()] = stepped[way.index()].without(next);
                let cost = position.terrain_cost(mover.kind, hex, way);
                if let Some(arrival) = cost.and_then(|cost| arrivals.get_mut(usize::from(cost))) {
                    *arrival = *arrival | next;
                }
            }
        }
    }
    step(stepped.into_iter().fold(W::EMPTY, W::bitor), || stepped, prices, arrivals);
}

impl Position<'_> {
    /// The netting counter on a hexside.
    #[inline]
    pub(crate) fn netting_on(&self, hex: Hex, way: Direction) -> Option<usize> {
        self.state
            .netting
            .iter()
            .position(|&net| net == (hex, way) || net == (hex.neighbour(way), way.opposite()))
    }

    /// What terrain and netting make one step cost, or `None` if they close it.
    #[inline]
    pub fn terrain_cost(&self, kind: Kind, from: Hex, way: Direction) -> Option<u8> {
        let cost = Some(self.going(kind).cost(from, way)).filter(|&cost| cost != CLOSED)?;
        if self.netting_on(from, way).is_none() {
            return Some(cost);
        }
        let netting = self.scenario.charts().terrain.hexside(Hexside::Netting);
        Some(cost.saturating_add(if kind.moves_as_mounted() { netting.mounted } else { netting.foot }?))
    }

    #[inline]
    fn step_cost(&self, mover: &Mover, from: Hex, way: Direction) -> Option<u8> {
        let (chart, cell) = (&self.scenario.charts().movement, &self.board.cells[from.neighbour(way)]);
        let passing = if cell.unit().is_some() && !mover.leader { chart.pass_through } else { 0 };
        let toll = if cell.caltrops { chart.caltrops } else { 0 };
        Some(self.terrain_cost(mover.kind, from, way)?.saturating_add(passing).saturating_add(toll))
    }

    /// A unit's movement allowance as it stands.
    #[inline]
    pub fn allowance(&self, id: UnitId) -> u8 {
        let unit = self.unit(id);
        let printed = *self.values(id).movement.get(unit.is_disordered());
        match unit.kind {
            Kind::Artillery if !unit.limbered => 0,
            _ if unit.pavise => printed.saturating_sub(self.scenario.charts().pavise.movement_penalty),
            _ => printed,
        }
    }

    #[inline(always)]
    pub(crate) fn mover(&self, id: UnitId) -> Mover {
        let unit = self.unit(id);
        let (side, allowance) = (unit.owner(), self.allowance(id));
        let leaving = self.controllers(unit.hex, side.enemy()).any();
        let toll = if leaving { self.scenario.charts().movement.leave_zone_of_control } else { 0 };
        Mover {
            from: unit.hex,
            side,
            kind: unit.kind,
            points: allowance.saturating_sub(toll),
            one_hex: unit.kind != Kind::Artillery || unit.limbered,
            shy: leaving || !self.in_command(id),
            leader: false,
        }
    }

    /// 7.5: a waiting unit that comes on by `entry`, after `earlier` others. `None` if it cannot.
    pub(crate) fn entrant(&self, id: UnitId, entry: Hex, earlier: u8) -> Option<Mover> {
        let (unit, charts, tile) =
            (self.unit(id), self.scenario.charts(), &self.scenario.ground.tiles[entry]);
        let effects = self.scenario.terrain_effects(entry);
        let mounted = unit.kind.moves_as_mounted();
        let price = if mounted { effects.mounted } else { effects.foot };
        let fog =
            self.scenario.specials.fog.as_ref().filter(|_| self.in_fog() && tile.terrain == Terrain::Clear);
        let cost = match fog {
            _ if tile.roads.any() => charts.movement.road,
            Some(fog) if tile.line == Terrain::Clear as u8 => fog.clear_cost,
            Some(fog) => self.scenario.ground.lines().cost_in_fog(price?, fog.clear_cost, mounted),
            None => price?,
        };
        let passable = |other: &Unit| {
            other.side == unit.side && other.kind.is_missile() && charts.switches.pass_through_missile
        };
        let passing = match self.unit_at(entry) {
            None => 0,
            Some(other) => passable(self.unit(other)).then_some(charts.movement.pass_through)?,
        };
        let earlier = if self.scenario.additions().charts.flat_entry_cost { 0 } else { earlier };
        let left = self.allowance(id).checked_sub(cost.saturating_mul(earlier + 1).saturating_add(passing));
        let points = left.or((earlier == 0 && passing == 0).then_some(0))?;
        let stopped = self.controllers(entry, unit.owner().enemy()).any();
        (!self.board.cells[entry].barred).then_some(Mover {
            from: entry,
            side: unit.owner(),
            kind: unit.kind,
            points: if stopped { 0 } else { points },
            one_hex: false,
            shy: false,
            leader: false,
        })
    }

    /// Where a unit on the map could move, by its own allowance and the command that it has now.
    pub fn reach(&self, id: UnitId) -> Area {
        let mut reach = Reach::default();
        reach.find(self, &self.mover(id));
        reach.area
    }

    /// Where a Battle's leader could ride on his own.
    pub fn leader_reach(&self, battle: BattleId) -> Area {
        let mut reach = Reach::default();
        if let Some(mover) = self.rider(battle) {
            reach.find(self, &mover);
        }
        reach.area
    }

    /// Whether a Battle's leader could ride to `goal` on his own. Most rides are short and open, and need no search.
    #[inline]
    pub fn leader_can_reach(&self, battle: BattleId, goal: Hex) -> bool {
        let Some(mover) = self.rider(battle).filter(|mover| mover.from.distance(goal) <= mover.points.max(1))
        else {
            return false;
        };
        let (enemy, routes) = (mover.side.enemy(), self.scenario.routes(mover.kind, goal));
        if routes.from(mover.from) > mover.points && mover.from.distance(goal) > 1 {
            return false;
        }
        let (mut hex, mut left) = (mover.from, mover.points);
        while hex != goal {
            let step = Direction::ALL.into_iter().find_map(|way| {
                let (next, cell) = (hex.neighbour(way), &self.board.cells[hex.neighbour(way)]);
                let open = !cell.barred
                    && !self.held_by(enemy).contains(next)
                    && (next == goal || !cell.controlled[enemy].any());
                if !open || routes.from(next) >= routes.from(hex) {
                    return None;
                }
                Some((next, left.checked_sub(self.step_cost(&mover, hex, way)?)?))
            });
            let Some(step) = step else { return self.leader_reach(battle).contains(goal) };
            (hex, left) = step;
        }
        true
    }

    #[inline]
    fn rider(&self, battle: BattleId) -> Option<Mover> {
        Some(Mover {
            from: self.battle(battle).leader?,
            side: self.battle(battle).side?,
            kind: Kind::Cavalry,
            points: self.scenario.charts().leaders.movement,
            one_hex: true,
            shy: false,
            leader: true,
        })
    }
}
