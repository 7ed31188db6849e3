//! What `general` makes of the position between activations.

pub mod map;
pub mod odds;
pub mod paths;
pub mod profile;
mod prospects;
pub mod roster;
pub mod threats;

use vaward_engine::dice::Stream;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::setup::Mechanism;
use vaward_engine::men_of_iron::{BattleId, Position, Status, Unit, UnitId, UnitSlots};
use vaward_engine::{BySide, Side};

use map::Map;
use odds::{DISORDERED, Odds, RETIRED, State};
use profile::Profile;
pub use prospects::Prospect;
use roster::Roster;

/// What is known of one unit.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub profile: Profile,
    /// What its loss would cost its side, with the risk to any leader in its hex. 100 is one Flight Point.
    pub worth: i32,
    pub in_command: bool,
    /// The distance to the nearest enemy.
    pub gap: i32,
    /// Its place in an order drawn by lot for each game. It settles ties, so that the file's order does not.
    pub rank: u16,
}

/// One side's totals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Force {
    /// The Flight Points that it can still afford, allowing for the die.
    pub margin: i32,
    /// The chance in ten that it would fail a Loss Check now.
    pub check: i32,
    /// What one of its Flight Points is worth.
    pub point: i32,
    pub units: i32,
    pub strength: i32,
    pub reserves: i32,
    pub firepower: i32,
    /// Strength and firepower, counted by how near the enemy they are.
    pub near: i32,
    pub near_firepower: i32,
    pub strays: i32,
    pub disordered: i32,
    pub retired: i32,
    /// The sum of its units' cover.
    pub cover: i32,
    pub battles: i32,
    /// The two best of its Battles' prospects, and the sum of them all.
    pub best: [i32; 2],
    pub pressure: i32,
    /// Its leaders' mean rating in tenths, by the size of their Battles.
    pub rating: i32,
}

pub struct Situation {
    pub map: Map,
    pub odds: Odds,
    pub notes: UnitSlots<Note>,
    pub prospects: Vec<Prospect>,
    pub forces: BySide<Force>,
    /// Each side's units on the map.
    pub rosters: BySide<Roster>,
    /// Those that are Disordered or Retired.
    shaken: BySide<Roster>,
    /// The distance between the armies.
    pub gap: i32,
    /// What is at stake, beyond Flight Points, in each Battle's leader and in each unit.
    pub leader_stakes: Vec<i32>,
    pub unit_stakes: Vec<i32>,
    /// The Flight Points at which a side loses by a victory condition.
    pub limits: BySide<Option<u16>>,
    by_rank: Vec<UnitId>,
    start: Vec<Unit>,
    claims: Vec<(BattleId, u8)>,
}

impl Situation {
    pub fn new(start: &Position) -> Situation {
        let (units, battles) = (start.units(), start.scenario().battle_ids().len());
        let note = |id| Note {
            profile: Profile::of(start, id, units),
            worth: 0,
            in_command: false,
            gap: 63,
            rank: 0,
        };
        Situation {
            map: Map::new(start),
            odds: Odds::new(start.scenario().charts()),
            notes: UnitSlots::new(note(UnitId(0)), start.unit_ids().map(note)),
            prospects: vec![Prospect::default(); battles],
            forces: BySide::default(),
            rosters: BySide::from_fn(|_| Roster::new(units.len())),
            shaken: BySide::from_fn(|_| Roster::new(units.len())),
            gap: 0,
            leader_stakes: vec![0; battles],
            unit_stakes: vec![0; units.len()],
            limits: BySide::default(),
            by_rank: start.unit_ids().collect(),
            start: units.to_vec(),
            claims: vec![Default::default(); units.len()],
        }
    }

    pub fn begin(&mut self, rng: &mut Stream) {
        self.forget();
        self.by_rank.sort_unstable();
        rng.shuffle(&mut self.by_rank);
        for (rank, id) in (0..).zip(&self.by_rank) {
            self.notes[id.index()].rank = rank;
        }
    }

    /// Clears what the last survey found.
    pub fn forget(&mut self) {
        self.rosters.0.iter_mut().for_each(Roster::clear);
        self.forces = BySide::from_fn(|_| Force { margin: 100, ..Force::default() });
        for note in self.notes.iter_mut() {
            *note = Note { worth: 0, in_command: false, gap: 63, ..*note };
        }
    }

    /// Takes another's order of units, so that ties fall the same way.
    pub fn follow(&mut self, other: &Situation) {
        self.by_rank.clone_from(&other.by_rank);
        self.notes.copy_from(&other.notes);
    }

    #[inline]
    pub fn note(&self, id: UnitId) -> &Note {
        &self.notes[id.index()]
    }

    #[inline]
    pub fn worth(&self, id: UnitId) -> i32 {
        self.note(id).worth
    }

    /// What the death of a Battle's leader would cost its side.
    #[inline]
    pub fn leader_worth(&self, position: &Position, battle: BattleId, side: Side) -> i32 {
        let loss_of_command = if position.battle(battle).replaced { 30 } else { 100 };
        i32::from(position.leader_points(battle)) * self.forces[side].point
            + loss_of_command
            + self.leader_stakes[battle.index()]
    }

    pub fn survey(&mut self, position: &Position) {
        self.map.follow_weather(position);
        self.forces = BySide::from_fn(|side| margins(position, side, self.limits[side]));
        let total = self.forces.0.iter().map(|force| force.margin + 2).sum::<i32>();
        for side in Side::BOTH {
            self.forces[side].point = 200 * (self.forces[side.enemy()].margin + 2) / total;
            self.rosters[side].clear();
            self.shaken[side].clear();
        }
        let blockers = position.scenario().mechanisms().find_map(|mechanism| match mechanism {
            Mechanism::Message(rule) if position.message_is_blocked() => Some(rule.blockers),
            _ => None,
        });
        for n in 0..self.by_rank.len() {
            self.count(position, self.by_rank[n], blockers);
        }
        for id in position.scenario().battle_ids() {
            let battle = position.battle(id);
            if let (Some(side), Some(host)) =
                (battle.side, battle.leader.and_then(|hex| position.unit_at(hex)))
            {
                self.notes[host.index()].worth += self.leader_worth(position, id, side) * 3 / 10;
            }
            self.trace_command(position, id, battle.leader);
        }
        self.find_prospects(position);
    }

    #[inline]
    fn count(&mut self, position: &Position, id: UnitId, blockers: Option<BattleId>) {
        let (unit, note) = (position.unit(id), &mut self.notes[id.index()]);
        let Some(side) = unit.side.filter(|_| unit.on_map() || unit.status == Status::Waiting) else {
            return;
        };
        if note.profile.kind != unit.kind {
            note.profile = Profile::of(position, id, &self.start);
        }
        let (force, profile) = (&mut self.forces[side], &note.profile);
        // The first loss of those who block a message brings on an army.
        let stake = self.unit_stakes[id.index()] + if blockers == Some(unit.battle) { 200 } else { 0 };
        note.worth = profile.body + profile.flight_points * force.point + stake;
        match unit.status {
            Status::Waiting => return force.reserves += profile.body,
            Status::Disordered => force.disordered += note.worth * DISORDERED / 100,
            Status::Retired => force.retired += note.worth * RETIRED / 100,
            _ => {}
        }
        self.rosters[side].add(id, unit.hex, 0);
        if unit.is_disordered() {
            self.shaken[side].add(id, unit.hex, 0);
        }
        if unit.can_act() {
            force.units += 1;
            force.strength += profile.body;
            force.firepower += profile.firepower;
        }
    }

    /// 5: notes which of a Battle's units would be in command with its leader in this hex, and counts the rest.
    pub fn trace_command(&mut self, position: &Position, battle: BattleId, leader: Option<Hex>) -> i32 {
        let scenario = position.scenario();
        let range = scenario.leader(battle).map_or(0, |leader| leader.range);
        let mut strays = 0;
        for id in scenario.units_of(battle) {
            let unit = position.unit(id);
            let near = unit.can_act() && leader.is_some_and(|leader| leader.distance(unit.hex) <= range);
            self.notes[id.index()].in_command = near;
            strays += i32::from(unit.can_act() && !near);
        }
        let (Some(side), Some(_)) = (position.battle(battle).side, leader) else { return strays };
        let mut before = 0;
        while strays > 0 && strays != before {
            before = strays;
            for id in scenario.units_of(battle) {
                let unit = position.unit(id);
                let links = |way| {
                    let next = position.unit_at(unit.hex.neighbour(way));
                    next.is_some_and(|next| {
                        self.note(next).in_command && position.unit(next).battle == battle
                    })
                };
                if unit.can_act()
                    && !self.note(id).in_command
                    && position.neighbours(unit.hex, side).any_of(links)
                {
                    self.notes[id.index()].in_command = true;
                    strays -= 1;
                }
            }
        }
        strays
    }

    /// What a unit loses by being Disordered.
    #[inline]
    pub fn disorder_cost(&self, id: UnitId) -> i32 {
        self.worth(id) * DISORDERED / 100
    }

    /// What a shot at this DRM is expected to cost its target.
    #[inline]
    pub fn fire_loss(&self, position: &Position, target: UnitId, drm: i32) -> i32 {
        self.odds.fire(position.unit(target), State::of(position, target), drm) * self.worth(target)
            / odds::WHOLE
    }
}

fn margins(position: &Position, side: Side, limit: Option<u16>) -> Force {
    let setup = position.scenario().setup();
    let spare = i32::from(position.flight_level(side))
        - i32::from(position.flight_points(side))
        - i32::from(setup.charts.switches.loss_on_tie);
    let (margin, check) = if setup.sides[side].loss_check_die {
        // Checks come so often that a side seldom outlives its first few points of risk.
        (if spare > 9 { spare - 5 } else { spare * 4 / 9 }, (9 - spare).clamp(0, 10))
    } else {
        (spare + 1, if spare < 0 { 10 } else { 0 })
    };
    let limit = limit.map_or(500, |limit| limit.saturating_sub(position.flight_points(side)).min(500).into());
    Force { margin: margin.clamp(0, limit), check, ..Force::default() }
}
