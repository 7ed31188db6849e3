//! Threat maps: where the enemy could go and shoot in answer to this activation.

use vaward_engine::Side;
use vaward_engine::hex::{Directions, Hex};
use vaward_engine::men_of_iron::setup::MOST_BATTLES;
use vaward_engine::men_of_iron::{BattleId, Position, Routes, Scenario, Status, UnitId};

use super::Situation;
use super::map::Cell;
use super::profile::ranges;
use super::roster::Roster;

/// As many enemies as a word has bits. They are the nearest.
const MAX_FOES: usize = 64;
/// However far they are, this many enemies are heeded, so that a march faces the right way.
const MIN_FOES: usize = 6;

/// What a hex has to fear, and to count on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The distance to the nearest enemy.
    pub range: u8,
    /// The ways to the neighbours that the enemy could attack from.
    pub threatened: Directions,
    pub chargers: u8,
    /// Chances in ten of a hit, summed over the enemies who could shoot from where they stand, and after moving.
    pub standing_fire: u8,
    pub moving_fire: u8,
    /// The part of that which would come from the Battle likeliest to act next.
    pub next_fire: u8,
    /// Bit `n` is facing `n`: those that point best at the enemy, and those that point well enough.
    pub ahead: u8,
    pub toward: u8,
    known: bool,
    pub friends: i16,
    pub enemies: i16,
    /// The part of `enemies` that is Disordered or Retired, and so could be finished.
    pub prey: i16,
}

#[derive(Clone, Copy, Debug)]
struct Bow {
    hex: Hex,
    acts_next: bool,
    /// Its chance in ten at each distance, as it stands and after moving.
    chances: [[u8; 2]; 16],
}

pub struct Threats<'s> {
    pub foes: Roster,
    friends: Roster,
    movers: Roster,
    /// For each cell, bit `n` is set if foe `n` could stand there to attack.
    pub reach: Vec<u64>,
    /// The foes who are Disordered.
    pub shaken: u64,
    /// The foes of the Battle that has most to gain by acting next.
    pub next: u64,
    prey: Roster,
    outlooks: Vec<Outlook>,
    bows: Vec<Bow>,
    chargers: Vec<(Routes<'s>, u8)>,
    near: Vec<(i32, u16, UnitId)>,
}

impl<'s> Threats<'s> {
    pub fn new(cells: usize, units: usize) -> Threats<'s> {
        Threats {
            foes: Roster::new(MAX_FOES),
            friends: Roster::new(units),
            movers: Roster::new(units),
            reach: vec![0; cells],
            shaken: 0,
            next: 0,
            prey: Roster::new(MAX_FOES),
            outlooks: vec![Outlook::default(); cells],
            bows: Vec::with_capacity(MAX_FOES),
            chargers: Vec::with_capacity(MAX_FOES),
            near: Vec::with_capacity(units),
        }
    }

    /// Maps the threats to wherever these units could move.
    pub fn find(
        &mut self,
        position: &Position,
        scenario: &'s Scenario,
        situation: &Situation,
        side: Side,
        units: &[UnitId],
    ) {
        let (map, mut furthest) = (&situation.map, 0);
        self.movers.clear();
        for &id in units {
            let unit = position.unit(id);
            let entry = if unit.on_map() { Some(&unit.hex) } else { position.entries(id).first() };
            entry.into_iter().for_each(|&hex| self.movers.add(id, hex, 0));
            furthest = furthest
                .max(i32::from(position.allowance(id)) / map.stride * if unit.on_map() { 1 } else { 2 });
        }
        let distance =
            |id: UnitId| self.movers.nearest(position.unit(id).hex).map_or(63, |(_, distance)| distance);
        let weight = |id: UnitId| {
            (situation.note(id).profile.body / if position.unit(id).is_disordered() { 100 } else { 50 })
                .min(8)
        };
        self.friends.clear();
        for &id in &situation.rosters[side].ids {
            if position.unit(id).can_act() && self.friends.ids.len() < 96 && distance(id) < furthest + 4 {
                self.friends.add(id, position.unit(id).hex, weight(id));
            }
        }
        self.near.clear();
        let enemies = situation.rosters[side.enemy()].ids.iter().filter(|&&id| position.unit(id).on_map());
        self.near.extend(enemies.map(|&id| (distance(id), situation.note(id).rank, id)));
        self.near.sort_unstable();
        self.reach.fill(0);
        self.outlooks.fill(Outlook::default());
        self.foes.clear();
        self.bows.clear();
        self.chargers.clear();
        self.prey.clear();
        self.shaken = 0;
        self.next = 0;
        let next = self.likeliest_answer(position, situation, furthest);
        for n in 0..self.near.len().min(MAX_FOES) {
            let (distance, _, id) = self.near[n];
            if distance > furthest + 11 && n >= MIN_FOES {
                break;
            }
            let unit = position.unit(id);
            self.foes.add(id, unit.hex, if unit.can_act() { weight(id) } else { 0 });
            self.next |= u64::from(Some(unit.battle) == next) << n;
            if unit.is_disordered() {
                self.prey.add(id, unit.hex, 1);
            }
            if unit.can_act() {
                self.add(position, scenario, situation, id, distance - furthest);
            }
        }
    }

    /// The enemy Battle that has most to gain as things stand, or would have if the units came on.
    fn likeliest_answer(
        &self,
        position: &Position,
        situation: &Situation,
        furthest: i32,
    ) -> Option<BattleId> {
        let mut gains = [0; 2 * MOST_BATTLES];
        let mut best = (0, None);
        for &(distance, _, id) in self.near.iter().take_while(|near| near.0 <= furthest + 7) {
            let battle = position.unit(id).battle;
            let gain = &mut gains[battle.index()];
            *gain = (*gain).max(situation.prospects[battle.index()].total()) + 2 * (furthest + 8 - distance);
            if *gain > best.0 {
                best = (*gain, Some(battle));
            }
        }
        best.1
    }

    /// Adds the threats of the latest foe. No unit of the activation can come nearer to him than `closest`.
    fn add(
        &mut self,
        position: &Position,
        scenario: &'s Scenario,
        situation: &Situation,
        id: UnitId,
        closest: i32,
    ) {
        let (unit, note, map) = (position.unit(id), situation.note(id), &situation.map);
        let pinned = unit.side.is_some_and(|side| position.controllers(unit.hex, side.enemy()).any());
        let (allowance, bit) = (i32::from(position.allowance(id)), 1 << (self.foes.ids.len() - 1));
        let hexes = allowance / map.stride;
        if unit.can_fire() {
            let (charts, ranges) = (scenario.charts(), ranges(position, unit));
            let shaken = if unit.is_disordered() { charts.fire.disordered_drm } else { 0 };
            let base = 5 + i32::from(shaken) + if position.in_fog() { -3 } else { 0 };
            let chance = |range: i32| {
                ranges
                    .get(range.max(1) as usize - 1)
                    .map_or(0, |&drm| (base + i32::from(drm)).clamp(1, 10) as u8)
            };
            let moved = |distance: i32| (distance - if pinned { 0 } else { hexes }).max(distance.min(2));
            let chances =
                std::array::from_fn(|distance| [chance(distance as i32), chance(moved(distance as i32))]);
            self.bows.push(Bow { hex: unit.hex, acts_next: self.next & bit != 0, chances });
        }
        if !note.profile.shocks || unit.kind.is_missile() {
            return;
        }
        self.reach[map.cell(unit.hex)] |= bit;
        self.shaken |= if unit.status == Status::InOrder { 0 } else { bit };
        if pinned || !note.in_command {
            return;
        }
        if closest <= hexes + 1 {
            position.reach_if_activated(id, true).for_each(|hex| self.reach[map.cell(hex)] |= bit);
        }
        if position.is_fit_to_charge(unit) && closest <= hexes + 3 {
            self.chargers
                .push((scenario.routes(unit.kind, unit.hex), (allowance + 3 * map.clear_stride) as u8));
        }
    }

    #[inline]
    pub fn outlook(&mut self, situation: &Situation, cell: Cell) -> Outlook {
        if !self.outlooks[cell].known {
            self.outlooks[cell] = self.find_outlook(situation, cell);
        }
        self.outlooks[cell]
    }

    #[inline(never)]
    fn find_outlook(&self, situation: &Situation, cell: Cell) -> Outlook {
        let site = &situation.map.sites[cell];
        let presence = self.foes.presence(site.hex);
        let (q, r) = if presence.bearing == (0, 0) {
            self.foes.bearing_of_nearest(site.hex)
        } else {
            presence.bearing
        };
        let alignments = [-r, q, q + r, r, -q, -q - r];
        let best = q.abs().max(r.abs()).max((q + r).abs());
        let facings = |least: i32| (0..6).fold(0, |set, n| set | u8::from(4 * alignments[n] >= least) << n);
        let mut fire = [0u8; 3];
        for bow in &self.bows {
            let [standing, moving] = bow.chances[usize::from(bow.hex.distance(site.hex)).min(15)];
            fire = [
                fire[0].saturating_add(standing),
                fire[1].saturating_add(moving),
                fire[2].saturating_add(moving * u8::from(bow.acts_next)),
            ];
        }
        let threatened =
            (0..6).fold(0, |ways, n| ways | u8::from(self.reach[usize::from(site.next[n])] != 0) << n);
        Outlook {
            range: presence.nearest as u8,
            threatened: Directions(threatened) & site.shocked_from,
            chargers: self.chargers.iter().filter(|(routes, most)| routes.from(site.hex) <= *most).count()
                as u8,
            standing_fire: fire[0],
            moving_fire: fire[1],
            next_fire: fire[2],
            ahead: facings(4 * best),
            toward: facings(3 * best),
            known: true,
            friends: self.friends.density(site.hex) as i16,
            enemies: presence.density as i16,
            prey: self.prey.density(site.hex) as i16,
        }
    }
}
