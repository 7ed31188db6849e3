//! One activation: where each unit goes, whom it shoots at or attacks, and where its leader stands.

mod attacks;
mod charges;
mod declare;
mod fire;
mod leaders;
mod orders;
mod spots;

use vaward_engine::hex::{Direction, Directions, Hex};
use vaward_engine::men_of_iron::setup::PrizeKind;
use vaward_engine::men_of_iron::{BattleId, Grant, Status, UnitId, View};

use super::General;
use super::evaluation::{Style, UnitContext, level};
use super::situation::Situation;
use super::situation::map::Cell;
use super::situation::paths::Paths;
use super::situation::threats::Threats;
use attacks::AttackGroups;

/// What this activation has put in and around one hex.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The ways to units of the activation that are still to move, and to those that have.
    unmoved: Directions,
    moved: Directions,
    /// The ways to friends that need covering: missile foot, guns and the Disordered.
    wards: Directions,
    /// A charger will move up to it.
    lane: bool,
    /// What entering it would win or guard.
    prize: i16,
    /// What stopping in it would do for a victory condition.
    objective: i16,
}

/// Where the middle of a Battle is going to be.
#[derive(Clone, Copy, Debug, Default)]
struct Centre {
    units: i32,
    moved: i32,
    /// The sums of its units' hexes as they stand, and of the moves made so far.
    hexes: (i32, i32),
    moves: (i32, i32),
}

pub(super) struct Tactics<'s> {
    grant: Grant,
    /// `None` in an Army Activation.
    battle: Option<BattleId>,
    pub ambushing: bool,
    threats: Threats<'s>,
    marks: Vec<Mark>,
    tolls: Vec<u8>,
    /// For foot and for horse: the way to a hex to attack from, and to a Battle's objective.
    to_enemy: [Paths; 2],
    to_aim: [Paths; 2],
    enemy_mapped: [bool; 2],
    aim_mapped: [Option<BattleId>; 2],
    groups: AttackGroups,
    unmoved: Vec<UnitId>,
    centres: Vec<Centre>,
    /// The sum and count of the walks to the enemy of the units that have moved, missile units aside.
    front: (i32, i32),
    engaged: i32,
    /// The unit that has just chosen to rally rather than shoot.
    resting: Option<UnitId>,
    /// The game's part of every unit's context.
    context: UnitContext,
    queue: Vec<u32>,
    targets: Vec<fire::Target>,
    lanes: Vec<charges::Lane>,
    helpers: Vec<u8>,
    hexes: Vec<Hex>,
    /// For each unit of a Battle, its chain of neighbours; and for each chain, whether it is in command.
    chains: Vec<(u16, bool)>,
}

impl<'s> Tactics<'s> {
    pub fn new(situation: &Situation) -> Tactics<'s> {
        let (map, units) = (&situation.map, situation.notes.len());
        let paths = || [false, true].map(|horse| Paths::new(map, horse));
        Tactics {
            grant: Grant::Free,
            battle: None,
            ambushing: false,
            threats: Threats::new(map.sites.len(), units),
            marks: vec![Mark::default(); map.sites.len()],
            tolls: vec![0; map.sites.len()],
            to_enemy: paths(),
            to_aim: paths(),
            enemy_mapped: [false; 2],
            aim_mapped: [None; 2],
            groups: AttackGroups::new(units),
            unmoved: Vec::with_capacity(units),
            centres: vec![Centre::default(); situation.prospects.len()],
            front: (0, 0),
            engaged: 0,
            resting: None,
            context: UnitContext::default(),
            queue: Vec::with_capacity(units),
            targets: Vec::with_capacity(64),
            lanes: Vec::with_capacity(6 * 64),
            helpers: vec![0; units],
            hexes: Vec::with_capacity(map.sites.len() + units),
            chains: Vec::with_capacity(units),
        }
    }

    /// Clears what would otherwise outlast a game.
    pub fn forget(&mut self) {
        self.ambushing = false;
        self.context = UnitContext::default();
        self.unmoved.clear();
    }

    /// Tells a hex's neighbours what has come into it or left it.
    #[inline]
    fn mark_around(&mut self, situation: &Situation, hex: Hex, change: impl Fn(&mut Mark, Directions)) {
        for (way, next) in Direction::ALL.into_iter().zip(situation.map.site(hex).next) {
            change(&mut self.marks[usize::from(next)], Directions::of(way.opposite()));
        }
    }
}

impl<'s> General<'s> {
    /// Gets ready to give orders to these units.
    pub(super) fn prepare(&mut self, view: &View, battle: Option<BattleId>, grant: Grant, units: &[UnitId]) {
        let (side, context) = (view.side(), self.game_context(view, battle));
        let (tactics, situation) = (&mut self.tactics, &self.situation);
        tactics.grant = grant;
        tactics.battle = battle;
        tactics.context = context;
        tactics.threats.find(view, self.scenario, situation, side, units);
        tactics.marks.fill(Mark::default());
        tactics.tolls.fill(0);
        tactics.enemy_mapped = [false; 2];
        tactics.aim_mapped = [None; 2];
        tactics.centres.fill(Centre::default());
        tactics.front = (0, 0);
        tactics.engaged = 0;
        tactics.unmoved.clear();
        tactics.unmoved.extend(units);
        if !tactics.ambushing {
            tactics.groups.clear();
        }
        let toll = |hexes: i32| (hexes * situation.map.stride) as u8;
        for unit in view.units().iter().filter(|unit| unit.on_map()) {
            let cell = situation.map.cell(unit.hex);
            match unit.side {
                None => situation.map.sites[cell]
                    .next
                    .iter()
                    .for_each(|&next| tactics.tolls[usize::from(next)] = toll(10)),
                Some(owner) if owner != side => tactics.tolls[cell] = toll(6),
                Some(_) if view.in_contact(unit) => tactics.tolls[cell] = toll(4),
                Some(_) if unit.status == Status::Retired || battle.is_some_and(|it| it != unit.battle) => {
                    tactics.tolls[cell] = toll(1)
                }
                Some(_) => {}
            }
            if unit.side == Some(side) && (unit.kind.is_missile() || unit.is_disordered()) {
                tactics.mark_around(situation, unit.hex, |mark, way| mark.wards = mark.wards | way);
            }
        }
        for unit in units.iter().map(|&id| view.unit(id)).filter(|unit| unit.on_map()) {
            let centre = &mut tactics.centres[unit.battle.index()];
            centre.units += 1;
            centre.hexes = (centre.hexes.0 + unit.hex.q(), centre.hexes.1 + unit.hex.r());
            // A unit in contact is likely to stay, so a line may form on it.
            if view.in_contact(unit) && !unit.is_disordered() {
                tactics.engaged += 1;
            } else {
                tactics.mark_around(situation, unit.hex, |mark, way| mark.unmoved = mark.unmoved | way);
            }
        }
        self.mark_prizes(view);
    }

    fn mark_prizes(&mut self, view: &View) {
        let (side, situation, tactics) = (view.side(), &self.situation, &mut self.tactics);
        let mut mark =
            |hex: Hex, worth: i32| tactics.marks[situation.map.cell(hex)].prize = worth.min(3000) as i16;
        for enemy in view.battles_of(side.enemy()) {
            let served = view.battles_of(side.enemy()).filter(|&id| view.standard_of(id) == Some(enemy));
            let retired: i32 = served.map(|id| i32::from(view.battle(id).retired)).sum();
            view.battle(enemy).standard.into_iter().for_each(|hex| mark(hex, 60 + 80 * retired));
        }
        for enemy in view.battles_of(side.enemy()) {
            // A lone leader who is ridden down must join one of his units, where he can be killed.
            let stake = situation.leader_stakes[enemy.index()];
            view.battle(enemy).leader.filter(|_| stake > 0).into_iter().for_each(|hex| mark(hex, stake / 20));
        }
        for (n, prize) in self.scenario.prizes().iter().enumerate() {
            let Some(hex) = self.scenario.grid().hex(prize.hex).filter(|_| !view.prize_taken(n)) else {
                continue;
            };
            let worth = i32::from(prize.flight_points) * situation.forces[prize.side].point;
            let guarded = view.neighbours(hex, prize.side).any();
            let threatened =
                situation.rosters[side.enemy()].nearest(hex).is_some_and(|(_, distance)| distance <= 9);
            match prize.kind {
                PrizeKind::King if prize.side != side => mark(hex, worth),
                PrizeKind::King if threatened => mark(hex, worth / 2),
                PrizeKind::Baggage if !guarded && prize.side != side => {
                    hex.neighbours().into_iter().for_each(|hex| mark(hex, worth))
                }
                PrizeKind::Baggage if !guarded && threatened => {
                    hex.neighbours().into_iter().for_each(|hex| mark(hex, worth / 8))
                }
                _ => {}
            }
        }
        for &(hex, worth) in &self.wanted {
            let mark = &mut tactics.marks[situation.map.cell(hex)];
            mark.objective = mark.objective.max(worth as i16);
        }
    }

    /// The Disordered go first, to make room; then missile units, so that the rest can see what they have
    /// done; then the rest, from the front.
    pub(super) fn sort_units(&mut self, view: &View, units: &mut Vec<UnitId>) {
        let (queue, by_battle) =
            (&mut self.tactics.queue, self.plans.iter().any(|plan| !plan.goal.is_empty()));
        queue.clear();
        queue.extend(units.iter().map(|&id| {
            let (unit, note) = (view.unit(id), self.situation.note(id));
            let turn = match unit.status {
                // The slow must come on first, or never: each unit through a hex pays more than the last.
                Status::Waiting => 192 + u32::from(view.allowance(id)),
                Status::Disordered => note.gap as u32,
                _ if unit.kind.is_missile() => 64 + note.gap as u32,
                _ => 128 + note.gap as u32,
            };
            // Each Battle has its own way to its objective, which is worked out as its first unit moves.
            let battle = if by_battle {
                u32::from(self.situation.note(self.scenario.units_of(unit.battle).next().unwrap_or(id)).rank)
                    % 16
            } else {
                0
            };
            battle << 28 | turn << 20 | u32::from(note.rank) << 10 | u32::from(id.0)
        }));
        queue.sort_unstable();
        units.clear();
        units.extend(queue.iter().map(|key| UnitId((key & 1023) as u16)));
    }

    /// The movement points from a hex to the nearest from which to attack. Good cover counts as further.
    #[inline]
    fn walk(&mut self, view: &View, horse: bool, cell: Cell) -> i32 {
        if !self.tactics.enemy_mapped[usize::from(horse)] {
            self.map_enemy(view, horse);
        }
        self.tactics.to_enemy[usize::from(horse)].walk(&self.situation.map, &self.tactics.tolls, cell)
    }

    #[inline(never)]
    fn map_enemy(&mut self, view: &View, horse: bool) {
        let (map, paths) = (&self.situation.map, &mut self.tactics.to_enemy[usize::from(horse)]);
        self.tactics.enemy_mapped[usize::from(horse)] = true;
        paths.clear();
        let enemies = &self.situation.rosters[view.side().enemy()].ids;
        for unit in enemies.iter().map(|&id| view.unit(id)).filter(|unit| unit.on_map()) {
            let cell = map.cell(unit.hex);
            let (site, steps) = (&map.sites[cell], map.costs[usize::from(horse)][cell]);
            for way in site.shocked_from & !view.neighbours(unit.hex, view.side().enemy()) {
                let barred = if steps[way.index()] == super::situation::map::CLOSED { 8 } else { 0 };
                let retired = if unit.can_act() { 0 } else { 4 };
                let detour = (-i32::from(site.cover[way.index()])).max(0) * self.settings.detour;
                paths.reach(
                    site.next[way.index()].into(),
                    ((barred + retired + detour) * map.stride).min(150) as u8,
                );
            }
        }
    }

    /// The movement points from a hex to a Battle's objective.
    #[inline]
    fn walk_to_aim(&mut self, battle: BattleId, horse: bool, cell: Cell) -> i32 {
        let (map, tactics) = (&self.situation.map, &mut self.tactics);
        let paths = &mut tactics.to_aim[usize::from(horse)];
        if tactics.aim_mapped[usize::from(horse)].replace(battle) != Some(battle) {
            paths.clear();
            self.plans[battle.index()].goal.iter().for_each(|&hex| paths.reach(map.cell(hex), 0));
        }
        paths.walk(map, &tactics.tolls, cell)
    }

    /// The game's part of the context of an activation's units.
    fn game_context(&self, view: &View, battle: Option<BattleId>) -> UnitContext {
        let (side, turn) = (view.side(), self.turn_context(view));
        let prospect = battle.map(|battle| self.situation.prospects[battle.index()]).unwrap_or_default();
        UnitContext {
            clock: turn.clock,
            own_margin: turn.own_margin,
            enemy_margin: turn.enemy_margin,
            lead: turn.lead,
            force: turn.force,
            firepower: turn.firepower,
            race: turn.race,
            sequel: self.sequel(view, battle).1,
            own_battles: self.situation.forces[side].battles - 1,
            enemy_battles: self.situation.forces[side.enemy()].battles - 1,
            prospect: level(
                (prospect.fire + prospect.melee) / prospect.units.max(1),
                [1, 6, 12, 20, 32, 50, 80],
            ),
            army: battle.is_none().into(),
            ..UnitContext::default()
        }
    }

    /// Judges the activation that has just ended, for training.
    pub(super) fn style_of(&mut self, view: &View, battle: BattleId, idle: bool) -> Style {
        let unsupported = self.scenario.units_of(battle).map(|id| view.unit(id)).filter(|unit| {
            let flanks = unit.facing.hexes(vaward_engine::hex::Aspect::Flank);
            unit.can_act()
                && view.in_contact(unit)
                && !(view.neighbours(unit.hex, view.side()) & flanks).any()
        });
        let strays =
            view.battle(battle).leader.map_or(0, |_| self.situation.prospects[battle.index()].strays);
        Style { idle, unsupported: unsupported.count() as u16, out_of_command: strays as u16 }
    }
}
