//! A look over the field before each decision: who is nearest to whom, and what each unit is worth.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Direction, Hex};
use vaward_engine::men_of_iron::{Kind, Scenario, Status, Terrain, Unit, UnitId, UnitSlots, View};
use vaward_engine::{BySide, Side};

use super::map_analysis::MapAnalysis;
use super::odds::Footing;
use super::weights::Weights;
use crate::men_of_iron::keep_lanes_together;

/// Enemies are searched this many at a time, so that the compiler can use vector instructions.
const LANES: usize = 8;
/// Hexes added to the distance of poor targets.
const RETIRED: i16 = 3;
const WORTHLESS: i16 = 23;
/// Distances are cut to this, so that a key fits in 15 bits.
const FAR: i16 = 63 - WORTHLESS;

type Lanes = [i16; LANES];

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct Block {
    q: Lanes,
    r: Lanes,
    /// Its place in the list, and in the bits above that, hexes added to its distance.
    key: Lanes,
}

#[inline(always)]
fn each(a: Lanes, b: Lanes, op: impl Fn(i16, i16) -> i16) -> Lanes {
    let mut out = [0; LANES];
    for lane in 0..LANES {
        out[lane] = op(a[lane], b[lane]);
    }
    out
}

impl Block {
    const EMPTY: Block = Block { q: [-1000; LANES], r: [0; LANES], key: [511; LANES] };

    #[inline(always)]
    fn distances(&self, hex: Hex) -> Lanes {
        let dq = each(self.q, [hex.q() as i16; LANES], i16::wrapping_sub);
        let dr = each(self.r, [hex.r() as i16; LANES], i16::wrapping_sub);
        let sum = each(dq, dr, i16::wrapping_add);
        let (most, least) =
            (each(each(dq, dr, i16::max), sum, i16::max), each(each(dq, dr, i16::min), sum, i16::min));
        each(most, least, |most, least| most.max(least.wrapping_neg()))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Note {
    /// Flight Points, if they count.
    points: i32,
    body: i32,
    /// On foot, and mounted.
    allowances: [u8; 2],
    /// For leaders and prizes in its hex.
    escort: i32,
    /// Its place in this game's lots, which settles ties without regard to the order of the file.
    pub rank: u16,
    /// For a unit of the surveying side, the nearest enemy and how far it is.
    pub nearest: Option<(UnitId, u8)>,
}

#[derive(Clone, Debug)]
pub(super) struct Situation {
    pub notes: UnitSlots<Note>,
    by_lot: Vec<UnitId>,
    /// Every unit that is, or may become, an enemy.
    rivals: Vec<UnitId>,
    pub enemies: Vec<UnitId>,
    blocks: Vec<Block>,
    /// The enemy's count of moves when it was listed, unless that may have been in another position.
    pub listed_at: Option<u32>,
    escorts: Vec<UnitId>,
    /// What one Flight Point is worth to each side.
    pub point: BySide<i32>,
    /// Whether the side has the clock, and can afford to wait.
    pub waiting: bool,
    /// The odds that the side will give to close.
    pub eagerness: i32,
    /// What a clear hex costs now, and how many of them each movement allowance covers.
    strides: (u8, [u8; 16]),
    /// The weather's DRM to fire.
    pub fog_drm: i16,
    /// What a clear hex costs in the route tables.
    pub route_stride: u8,
    /// How many activations and passes each side had had when it was made.
    pub made_at: Option<BySide<u32>>,
    /// The side has fought since the enemy was listed.
    pub disturbed: bool,
    /// How many Battles had changed sides when it was made.
    pub side_changes: u8,
    has_worthless: bool,
    /// Some enemies are being passed by, so one may be nearer than the "nearest".
    pub passes_by: bool,
}

impl Situation {
    pub fn new(scenario: &Scenario, weights: &Weights) -> Situation {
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
            let forms = if setup.kind.is_men_at_arms() {
                [Kind::DismountedMenAtArms, Kind::MountedMenAtArms]
            } else {
                [setup.kind; 2]
            };
            let allowances = forms.map(|kind| setup.values[kind].movement.in_order);
            Note { points, allowances, body: weights.body * quarters / 4, ..Note::default() }
        };
        let (units, clear) = (
            scenario.unit_ids().len(),
            scenario.charts().terrain.hex(Terrain::Clear).foot.unwrap_or(1).max(1),
        );
        Situation {
            notes: UnitSlots::new(Note::default(), scenario.unit_ids().map(note)),
            by_lot: Vec::with_capacity(units),
            rivals: Vec::with_capacity(units),
            enemies: Vec::with_capacity(units),
            blocks: Vec::with_capacity(units.div_ceil(LANES)),
            listed_at: None,
            escorts: Vec::with_capacity(48),
            point: BySide([100; 2]),
            waiting: false,
            eagerness: 0,
            strides: strides(clear),
            fog_drm: 0,
            route_stride: clear,
            made_at: None,
            disturbed: false,
            side_changes: 0,
            has_worthless: scenario.setup().battles.iter().any(|battle| !battle.counts_flight_points),
            passes_by: false,
        }
    }

    pub fn begin(&mut self, view: &View, rng: &mut Stream) {
        self.by_lot.clear();
        self.by_lot.extend(view.unit_ids());
        rng.shuffle(&mut self.by_lot);
        for (id, rank) in self.by_lot.iter().zip(0..) {
            (self.notes[id.index()].rank, self.notes[id.index()].nearest) = (rank, None);
        }
        self.rivals.clear();
        let may_betray =
            |unit: &Unit| view.scenario().conditions().may_join(unit.battle, view.side().enemy());
        let is_rival = |unit: &Unit| unit.side != Some(view.side()) || may_betray(unit);
        self.rivals.extend(self.by_lot.iter().filter(|&&id| is_rival(view.unit(id))));
        self.side_changes = view.side_changes();
        self.enemies.clear();
        self.blocks.clear();
        self.listed_at = None;
        (self.made_at, self.point, self.waiting) =
            (None, BySide([100; 2]), view.timed_side() == Some(view.side().enemy()));
        self.forget_escorts();
    }

    pub fn copy_from(&mut self, other: &Situation) {
        self.notes.copy_from(&other.notes);
        self.rivals.clone_from(&other.rivals);
        self.enemies.clone_from(&other.enemies);
        self.blocks.clone_from(&other.blocks);
        self.listed_at = None;
        self.escorts.clone_from(&other.escorts);
        self.side_changes = other.side_changes;
        (self.point, self.waiting, self.eagerness, self.strides) =
            (other.point, other.waiting, other.eagerness, other.strides);
        (self.fog_drm, self.made_at, self.disturbed, self.passes_by) =
            (other.fog_drm, other.made_at, other.disturbed, other.passes_by);
    }

    fn forget_escorts(&mut self) {
        for id in self.escorts.drain(..) {
            self.notes[id.index()].escort = 0;
        }
    }

    pub fn make(&mut self, view: &View, weights: &Weights, map_analysis: &MapAnalysis) {
        let side = view.side();
        if std::mem::replace(&mut self.side_changes, view.side_changes()) != view.side_changes() {
            self.notes.iter_mut().for_each(|note| note.nearest = None);
        }
        self.list_enemies(view);
        let margin =
            |side: Side| i32::from(view.flight_level(side).saturating_sub(view.flight_points(side))) + 6;
        let (own, theirs) = (margin(side), margin(side.enemy()));
        let tilt = weights.balance * (theirs - own) / (theirs + own);
        (self.point[side], self.point[side.enemy()]) = (100 + tilt, 100 - tilt);

        self.forget_escorts();
        let leaders = view.scenario().battle_ids().filter_map(|id| {
            Some((view.battle(id).leader?, i32::from(view.leader_points(id)) * weights.leader))
        });
        let prizes = map_analysis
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

        let hurry = view
            .clock()
            .filter(|_| !self.waiting)
            .map_or(0, |left| 3 * weights.urgency / i32::from(left.max(1)));
        self.eagerness =
            weights.aggression + hurry + weights.impatience * i32::from(view.quiet().saturating_sub(4));
        let fog = map_analysis.fog.filter(|_| view.in_fog());
        self.fog_drm = fog.map_or(0, |fog| fog.fire_drm.into());
        let stride = fog.map_or(self.route_stride, |fog| fog.clear_cost.max(1));
        self.strides = if stride == self.strides.0 { self.strides } else { strides(stride) };
    }

    pub fn list_enemies(&mut self, view: &View) {
        self.disturbed = false;
        // Against the clock, units that cost the enemy no Flight Points are not worth going after.
        let passes_by =
            self.has_worthless && view.timed_side() == Some(view.side()) && !view.message_is_blocked();
        let (enemy, moves) = (Some(view.side().enemy()), Some(view.moves_of(view.side().enemy())));
        if (moves, passes_by) == (self.listed_at, self.passes_by) {
            return;
        }
        self.listed_at = moves;
        self.passes_by = passes_by;
        self.blocks.clear();
        self.blocks.resize(self.rivals.len().div_ceil(LANES), Block::EMPTY);
        self.enemies.resize(self.rivals.len(), UnitId(0));
        let (blocks, enemies, mut place) = (&mut self.blocks[..], &mut self.enemies[..], 0);
        for &id in &self.rivals {
            let unit = view.unit(id);
            if unit.on_map() && unit.side == enemy {
                let (block, lane, hex) = (&mut blocks[place / LANES], place % LANES, unit.hex);
                block.key[lane] =
                    place as i16 + if unit.status == Status::Retired { RETIRED << 9 } else { 0 };
                block.q[lane] = hex.q() as i16;
                block.r[lane] = hex.r() as i16;
                enemies[place] = id;
                place += 1;
            }
        }
        self.enemies.truncate(place);
        self.blocks.truncate(place.div_ceil(LANES));
        if !self.passes_by {
            return;
        }
        for (place, &id) in self.enemies.iter().enumerate() {
            if self.notes[id.index()].points == 0 && view.unit(id).kind != Kind::Artillery {
                self.blocks[place / LANES].key[place % LANES] = place as i16 + (WORTHLESS << 9);
            }
        }
    }

    /// The nearest enemy as last listed, with Retired units taken to be a little further off.
    #[inline]
    pub fn nearest(&self, view: &View, hex: Hex) -> Option<(UnitId, u8)> {
        let id = *self.enemies.get(least_key(&self.blocks, hex) as usize % 512)?;
        Some((id, view.unit(id).hex.distance(hex)))
    }

    /// Visits the enemies that were within `radius` when last listed.
    #[inline]
    pub fn each_within(&self, hex: Hex, radius: u8, mut visit: impl FnMut(UnitId)) {
        for (blocks, ids) in self.blocks.chunks(8).zip(self.enemies.chunks(8 * LANES)) {
            let mut near = within(blocks, hex, radius);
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
        self.strides.1[usize::from(allowance) % 16]
    }

    /// The same for a unit in order, without asking the rules.
    #[inline]
    pub fn stride_of(&self, id: UnitId, kind: Kind) -> u8 {
        self.hexes(self.notes[id.index()].allowances[usize::from(kind.is_mounted())])
    }
}

fn strides(cost: u8) -> (u8, [u8; 16]) {
    (cost, std::array::from_fn(|allowance| (allowance as u8 / cost).max(1)))
}

/// Kept apart from its callers, as the compiler then reliably uses vector instructions.
#[inline(never)]
fn least_key(blocks: &[Block], hex: Hex) -> i16 {
    let mut least = [i16::MAX; LANES];
    for block in blocks {
        keep_lanes_together();
        let keys =
            each(block.distances(hex), block.key, |distance, key| (distance.min(FAR) << 9).wrapping_add(key));
        least = each(least, keys, i16::min);
    }
    least.into_iter().fold(i16::MAX, i16::min)
}

/// A bit for each enemy of up to eight blocks that is within `radius`.
#[inline(never)]
fn within(blocks: &[Block], hex: Hex, radius: u8) -> u64 {
    // The compiler would treat the lane of a constant 1 apart from the rest.
    let bits: Lanes = std::hint::black_box([1, 2, 4, 8, 16, 32, 64, 128]);
    blocks.iter().rev().fold(0, |near, block| {
        keep_lanes_together();
        let bits =
            each(block.distances(hex), bits, |distance, bit| if distance <= radius.into() { bit } else { 0 });
        near << 8 | bits.into_iter().fold(0, |all, bit| all | bit) as u64
    })
}

#[inline(always)]
pub(super) fn footing(view: &View, id: UnitId) -> Footing {
    if view.unit(id).status == Status::InOrder { Footing::InOrder } else { footing_out_of_order(view, id) }
}

#[inline(never)]
fn footing_out_of_order(view: &View, id: UnitId) -> Footing {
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
