//! A look over the field before each decision: who is nearest to whom, and what each unit is worth.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Direction, Hex};
use vaward_engine::men_of_iron::{Kind, Scenario, Status, Terrain, Unit, UnitId, View};
use vaward_engine::{BySide, Side};

use super::lore::Lore;
use super::odds::Footing;
use super::weights::Weights;

/// Enemies are searched this many at a time, so that the compiler can use vector instructions.
const LANES: usize = 8;
const FAR: i16 = 63;

#[derive(Clone, Copy, Debug)]
struct Block {
    q: [i16; LANES],
    r: [i16; LANES],
    /// Its place in the list, and in the bits above that, hexes added to its distance.
    key: [i16; LANES],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Note {
    /// Flight Points, if they count.
    points: i32,
    body: i32,
    /// For leaders and prizes in its hex.
    escort: i32,
    /// Its place in this game's lots, which settles ties without regard to the order of the file.
    pub rank: u16,
    /// For a unit of the surveying side, the nearest enemy and how far it is.
    pub nearest: Option<(UnitId, u8)>,
}

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub notes: Vec<Note>,
    by_lot: Vec<UnitId>,
    /// Every unit that is, or may become, an enemy.
    rivals: Vec<UnitId>,
    pub enemies: Vec<UnitId>,
    blocks: Vec<Block>,
    escorts: Vec<UnitId>,
    /// What one Flight Point is worth to each side.
    pub point: BySide<i32>,
    /// Whether the side has the clock, and can afford to wait.
    pub waiting: bool,
    /// The odds that the side will give to close.
    pub eagerness: i32,
    /// What a clear hex costs now, and in the route tables.
    stride: u8,
    pub route_stride: u8,
    /// The activation count that it was made at.
    pub made_at: Option<u32>,
}

impl Survey {
    pub fn new(scenario: &Scenario, weights: &Weights) -> Survey {
        let note = |id: UnitId| {
            let (setup, counts) = (
                scenario.unit_setup(id),
                scenario.setup().battles[scenario.battle_of(id).index()].counts_flight_points,
            );
            let quarters = match setup.kind {
                Kind::Longbow => 5,
                kind if kind.is_men_at_arms() => 5,
                Kind::Levy | Kind::Artillery | Kind::Handgun | Kind::Archers | Kind::Crossbow => 3,
                _ => 4,
            };
            let points = if counts { setup.values[setup.kind].flight_points.into() } else { 0 };
            Note { points, body: weights.body * quarters / 4, ..Note::default() }
        };
        let (units, clear) = (
            scenario.unit_ids().len(),
            scenario.charts().terrain.hex(Terrain::Clear).foot.unwrap_or(1).max(1),
        );
        Survey {
            notes: scenario.unit_ids().map(note).collect(),
            by_lot: Vec::with_capacity(units),
            rivals: Vec::with_capacity(units),
            enemies: Vec::with_capacity(units),
            blocks: Vec::with_capacity(units.div_ceil(LANES)),
            escorts: Vec::with_capacity(48),
            point: BySide([100; 2]),
            waiting: false,
            eagerness: 0,
            stride: clear,
            route_stride: clear,
            made_at: None,
        }
    }

    pub fn begin(&mut self, view: &View, lots: &mut Stream) {
        self.by_lot.clear();
        self.by_lot.extend(view.unit_ids());
        lots.shuffle(&mut self.by_lot);
        for (id, rank) in self.by_lot.iter().zip(0..) {
            self.notes[id.index()].rank = rank;
        }
        self.rivals.clear();
        self.rivals.extend(self.by_lot.iter().filter(|&&id| view.unit(id).side != Some(view.side())));
        self.made_at = None;
    }

    pub fn make(&mut self, view: &View, weights: &Weights, lore: &Lore) {
        let side = view.side();
        self.list_enemies(view);
        let margin =
            |side: Side| i32::from(view.flight_level(side).saturating_sub(view.flight_points(side))) + 6;
        let (own, theirs) = (margin(side), margin(side.enemy()));
        let tilt = weights.balance * (theirs - own) / (theirs + own);
        (self.point[side], self.point[side.enemy()]) = (100 + tilt, 100 - tilt);

        for id in self.escorts.drain(..) {
            self.notes[id.index()].escort = 0;
        }
        let leaders = view.scenario().battle_ids().filter_map(|id| {
            Some((view.battle(id).leader?, i32::from(view.leader_points(id)) * weights.leader))
        });
        let prizes = lore
            .prizes
            .iter()
            .zip(view.scenario().prizes())
            .enumerate()
            .filter(|&(n, _)| !view.prize_taken(n));
        for (hex, stake) in leaders
            .chain(prizes.map(|(_, (&hex, prize))| (hex, i32::from(prize.flight_points) * weights.prize)))
        {
            if let Some(id) = view.unit_at(hex) {
                self.notes[id.index()].escort += stake;
                self.escorts.push(id);
            }
        }

        self.waiting = view.timed_side() == Some(side.enemy());
        let hurry = view
            .clock()
            .filter(|_| !self.waiting)
            .map_or(0, |left| 2 * weights.urgency / (i32::from(left) + 1));
        self.eagerness =
            weights.aggression + hurry + weights.impatience * i32::from(view.quiet().saturating_sub(4));
        self.stride =
            if view.in_fog() { fog_stride(view).unwrap_or(self.route_stride) } else { self.route_stride };
    }

    pub fn list_enemies(&mut self, view: &View) {
        self.enemies.clear();
        self.blocks.clear();
        for &id in &self.rivals {
            let unit = view.unit(id);
            if unit.on_map() && unit.side == Some(view.side().enemy()) {
                let place = self.enemies.len();
                if place.is_multiple_of(LANES) {
                    self.blocks.push(Block { q: [-1000; LANES], r: [0; LANES], key: [0; LANES] });
                }
                let (block, lane) = (&mut self.blocks[place / LANES], place % LANES);
                (block.q[lane], block.r[lane]) = (unit.hex.q() as i16, unit.hex.r() as i16);
                block.key[lane] = place as i16 + if unit.status == Status::Retired { 3 << 9 } else { 0 };
                self.enemies.push(id);
            }
        }
    }

    /// The nearest enemy as last listed, with Retired units taken to be a little further off.
    #[inline]
    pub fn nearest(&self, view: &View, hex: Hex) -> Option<(UnitId, u8)> {
        let (q, r) = (hex.q() as i16, hex.r() as i16);
        let mut least = [i16::MAX; LANES];
        for block in &self.blocks {
            for lane in 0..LANES {
                let (dq, dr) = (block.q[lane] - q, block.r[lane] - r);
                let distance = dq.max(-dq).max(dr.max(-dr)).max((dq + dr).max(-dq - dr)).min(FAR - 3);
                least[lane] = least[lane].min((distance << 9) + block.key[lane]);
            }
        }
        let id = *self.enemies.get(least.into_iter().min()? as usize % 512)?;
        Some((id, view.unit(id).hex.distance(hex)))
    }

    /// Visits the enemies that were within `radius` when last listed.
    #[inline]
    pub fn each_within(&self, hex: Hex, radius: u8, mut visit: impl FnMut(UnitId)) {
        let (q, r) = (hex.q() as i16, hex.r() as i16);
        for (block, ids) in self.blocks.iter().zip(self.enemies.chunks(LANES)) {
            let mut near = 0u16;
            for lane in 0..LANES {
                let (dq, dr) = (block.q[lane] - q, block.r[lane] - r);
                let distance = dq.max(-dq).max(dr.max(-dr)).max((dq + dr).max(-dq - dr));
                near |= if distance <= radius.into() { 1 << lane } else { 0 };
            }
            while near != 0 {
                visit(ids[near.trailing_zeros() as usize]);
                near &= near - 1;
            }
        }
    }

    #[inline]
    pub fn worth(&self, id: UnitId, side: Side) -> i32 {
        let note = &self.notes[id.index()];
        note.points * self.point[side] + note.body + note.escort
    }

    /// How many clear hexes a unit can cover.
    #[inline]
    pub fn hexes(&self, allowance: u8) -> u8 {
        if self.stride == 1 { allowance } else { (allowance / self.stride).max(1) }
    }
}

fn fog_stride(view: &View) -> Option<u8> {
    view.scenario().mechanisms().find_map(|mechanism| match mechanism {
        vaward_engine::men_of_iron::setup::Mechanism::Fog(fog) => Some(fog.clear_cost.max(1)),
        _ => None,
    })
}

#[inline]
pub(super) fn footing(view: &View, id: UnitId) -> Footing {
    let unit = view.unit(id);
    Footing::of(unit, || {
        unit.kind != Kind::Artillery && view.standard_for(unit.battle).is_some() && !view.never_rallies(id)
    })
}

/// The unit in a neighbouring hex.
#[inline]
pub(super) fn neighbour<'a>(view: &'a View, hex: Hex, way: Direction) -> Option<(UnitId, &'a Unit)> {
    view.unit_at(hex.neighbour(way)).map(|id| (id, view.unit(id)))
}
