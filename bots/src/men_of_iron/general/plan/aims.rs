//! Gives each Battle its plan, from its orders, the victory conditions of both sides, and any prizes.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::conditions::{self, Effect, Troops, When};
use vaward_engine::men_of_iron::setup::{Mechanism, PrizeKind};
use vaward_engine::men_of_iron::{BattleId, Kind, View};

use super::delay::{NEVER, belongs, delay, moves, route, wait, work};
use super::{Race, Task};
use crate::men_of_iron::general::General;
use crate::men_of_iron::restrictions::Restriction;

/// What the life of a leader who decides the game is worth. 100 is one Flight Point.
const DECISIVE_LEADER: i32 = 1500;
/// The urgency of a condition that only brings on a Battle.
const MINOR: i32 = 30;

/// One condition's claim on the side's Battles.
#[derive(Clone, Copy)]
struct Claim {
    /// Which objective it is, so that a Battle can tell whether it is changing its plan.
    number: u16,
    urgency: i32,
    /// The activations that must go by before it can count.
    wait: i32,
    /// Whether the game ends on this alone.
    decisive: bool,
}

impl General<'_> {
    /// Sets what the victory conditions add to the worth of units and leaders. The survey needs it.
    pub(in crate::men_of_iron::general) fn set_stakes(&mut self, view: &View) {
        let situation = &mut self.situation;
        situation.unit_stakes.fill(0);
        situation.leader_stakes.fill(self.settings.leader_bounty);
        view.battles_of(view.side()).for_each(|id| situation.leader_stakes[id.index()] = 0);
        situation.limits = Default::default();
        for victory in self
            .scenario
            .conditions()
            .victories
            .iter()
            .filter(|victory| view.settled(&victory.when).is_none())
        {
            let alone = !matches!(victory.when, When::All(_) | When::Not(_));
            let stake = 3000 / (delay(view, &victory.when) + 8);
            victory.when.walk(&mut |part| match *part {
                When::LeaderLost(battle) | When::LeaderReaches { battle, .. } => {
                    situation.leader_stakes[battle.index()] = DECISIVE_LEADER
                }
                When::FlightPoints { side, points } if alone && side != victory.side => {
                    situation.limits[side] = Some(points)
                }
                When::Reaches { troops, count, .. } => {
                    let runners = || {
                        view.unit_ids()
                            .filter(|&id| view.unit(id).can_act() && belongs(view.unit(id), troops))
                    };
                    let share = stake * i32::from(count) / runners().count().max(1) as i32;
                    runners().for_each(|id| situation.unit_stakes[id.index()] += share.min(stake));
                }
                When::Holds { ref hexes, .. } => {
                    hexes
                        .iter()
                        .filter_map(|&hex| view.unit_at(hex))
                        .for_each(|id| situation.unit_stakes[id.index()] += stake / 2);
                }
                _ => {}
            });
        }
        for order in view.battles_of(view.side()).filter_map(|id| view.current_order(id)) {
            if let conditions::Task::Attack(target) = order.task {
                self.scenario.units_of(target).for_each(|id| situation.unit_stakes[id.index()] += 100);
            }
        }
    }

    pub(in crate::men_of_iron::general) fn make_plans(&mut self, view: &View) {
        let (side, conditions) = (view.side(), self.scenario.conditions());
        self.wanted.clear();
        for battle in view.battles_of(side) {
            self.plans[battle.index()].review();
            self.follow_orders(view, battle);
        }
        self.race = Race::default();
        let mut soonest = [NEVER; 2];
        for (number, victory) in (1..).zip(&conditions.victories) {
            let (own, when) = (victory.side == side, &victory.when);
            let (wait, work) = (wait(view, when), work(view, when));
            if view.settled(when).is_some() || work >= NEVER {
                continue;
            }
            // Work that can be done while the count runs is less sure than work that is done.
            let delay = wait.max(work) + wait.min(work) / 2;
            if delay < soonest[0].min(soonest[1]) {
                self.race.count = (wait > work).then_some((victory.side, wait));
            }
            soonest[usize::from(!own)] = soonest[usize::from(!own)].min(delay);
            let urgency = 30 + 1400 / (delay + 6);
            self.pursue(view, when, own, &mut Claim { number: 64 * number, urgency, wait, decisive: true });
        }
        let [own, enemy] = soonest.map(|delay| if delay == NEVER { 0 } else { 1200 / (delay + 12) });
        self.race.lead = own - enemy;
        for (number, rule) in
            conditions.rules.iter().enumerate().filter(|&(number, _)| !view.rule_has_held(number))
        {
            let helps = match rule.effect {
                Effect::Enters => view.battle(rule.battle).side == Some(side),
                Effect::Joins(joined) => joined == side,
            };
            let mut claim = Claim {
                number: 64 * (40 + number as u16),
                urgency: MINOR,
                wait: wait(view, &rule.when),
                decisive: false,
            };
            self.pursue(view, &rule.when, helps, &mut claim);
        }
        for (n, prize) in self.scenario.prizes().iter().enumerate() {
            let urgency = (100 * i32::from(prize.flight_points)
                / (self.situation.forces[prize.side].margin + 10))
                .min(100);
            if prize.side != side && !view.prize_taken(n) && urgency >= MINOR {
                let (hex, mut goal) = (self.scenario.grid().hex(prize.hex), std::mem::take(&mut self.goal));
                goal.clear();
                goal.extend(hex);
                goal.extend(
                    hex.filter(|_| prize.kind == PrizeKind::Baggage)
                        .into_iter()
                        .flat_map(Hex::neighbours)
                        .filter(|&hex| self.scenario.in_play(hex)),
                );
                self.send(
                    view,
                    Task::Take,
                    &goal,
                    12,
                    Claim { number: 1 + n as u16, urgency, wait: 0, decisive: false },
                );
                self.goal = goal;
            }
        }
        for battle in view.battles_of(side) {
            self.keep_waiting(view, battle);
            self.count_outside(view, battle);
        }
    }

    fn follow_orders(&mut self, view: &View, battle: BattleId) {
        let plan = &mut self.plans[battle.index()];
        let has_fought = view.tally().fought >> battle.0 & 1 == 1;
        let pays = |mechanism: &Mechanism| matches!(mechanism, Mechanism::Withdrawal(rule) if !rule.raises_flight_level);
        if let Some(order) = view.current_order(battle) {
            plan.goal.extend(order.task.hexes());
            plan.task = match order.task {
                conditions::Task::Hold(_) => Task::Hold,
                conditions::Task::GoTo(_) => Task::Take,
                conditions::Task::Attack(target) => {
                    plan.goal.extend(hexes_of(view, Troops::Battle(target)));
                    if plan.goal.is_empty() { Task::Engage } else { Task::Attack }
                }
                conditions::Task::Wait => Task::Wait,
            };
            plan.is_ordered = plan.task != Task::Engage;
            plan.urgency = if plan.goal.is_empty() { 0 } else { 100 };
        } else if !view.exits(battle).is_empty()
            && self.settings.allowed.to(Restriction::Withdraw)
            && self.scenario.mechanisms().any(pays)
        {
            plan.task = Task::Withdraw;
            plan.goal.extend(view.exits(battle));
            plan.urgency = 100;
        } else if self.settings.hold == Some(battle) && view.battle(battle).on_map > 0 && !has_fought {
            plan.task = Task::Wait;
            plan.is_ordered = true;
        } else if let Some(target) =
            self.settings.target.filter(|&id| view.battle(id).side == Some(view.side().enemy()))
        {
            plan.goal.extend(hexes_of(view, Troops::Battle(target)));
            if !plan.goal.is_empty() {
                plan.task = Task::Attack;
                plan.urgency = 100;
            }
        }
    }

    /// Sets Battles to making a condition hold, if it is `wanted`, or else to stopping it.
    fn pursue(&mut self, view: &View, when: &When, wanted: bool, claim: &mut Claim) {
        claim.number += 1;
        if view.settled(when).is_some() {
            return;
        }
        let (side, mut goal) = (view.side(), std::mem::take(&mut self.goal));
        let is_own = |troops: Troops| {
            troops == Troops::Side(side)
                || matches!(troops, Troops::Battle(id) if view.battle(id).side == Some(side))
        };
        goal.clear();
        match *when {
            When::Holds { ref hexes, side: holder, count } if (holder == side) == wanted => {
                let losing = view.meets(when) != wanted;
                let to_take = |hex: &&Hex| (view.holder(**hex) == Some(holder)) != wanted;
                goal.extend(hexes.iter().filter(|hex| to_take(hex) == losing));
                self.wanted.extend(
                    hexes
                        .iter()
                        .filter(to_take)
                        .map(|&hex| (hex, claim.urgency * if losing { 2 } else { 1 }))
                        .take(self.wanted.capacity() - self.wanted.len()),
                );
                let needed = if wanted {
                    usize::from(count)
                } else {
                    hexes.len() + 1 - usize::from(count).min(hexes.len())
                };
                let defenders = hexes.iter().filter(|&&hex| view.held_by(side.enemy()).contains(hex)).count();
                self.send(
                    view,
                    if losing { Task::Take } else { Task::Hold },
                    &goal,
                    needed.min(8) + 2 + 3 * defenders,
                    *claim,
                );
            }
            When::Reaches { ref hexes, troops, count } if is_own(troops) && wanted => match troops {
                Troops::Battle(battle) => _ = self.offer_plan(battle, Task::Take, hexes, *claim),
                Troops::Side(_) => self.send(view, Task::Take, hexes, usize::from(count) + 2, *claim),
            },
            When::Reaches { ref hexes, troops, .. } if !is_own(troops) && !wanted => {
                goal.extend(hexes_of(view, troops));
                self.intercept(view, &mut goal, hexes, *claim);
            }
            When::LeaderReaches { ref hexes, battle } if is_own(Troops::Battle(battle)) && wanted => {
                self.offer_plan(battle, Task::Take, hexes, Claim { urgency: claim.urgency / 2, ..*claim });
                let (plan, due) = (&mut self.plans[battle.index()], claim.wait <= delay(view, when) + 4);
                if due && plan.leader_goal.is_empty() {
                    plan.leader_goal.extend(hexes);
                }
            }
            When::LeaderReaches { ref hexes, battle } if !is_own(Troops::Battle(battle)) && !wanted => {
                self.send(view, Task::Hold, hexes, hexes.len().min(8), *claim);
            }
            When::LeaderLost(battle) if !is_own(Troops::Battle(battle)) && wanted && claim.decisive => {
                goal.extend(hexes_of(view, Troops::Battle(battle)));
                self.send(view, Task::Attack, &goal, 2 * goal.len(), *claim);
            }
            _ => {}
        }
        self.goal = goal;
        match when {
            When::Not(part) => self.pursue(view, part, !wanted, claim),
            // One way to win is enough, and so is one way to spoil a win.
            When::Any(parts) if wanted => {
                let best = parts.iter().min_by_key(|part| delay(view, part));
                best.into_iter().for_each(|part| self.pursue(view, part, wanted, claim));
            }
            _ => when.parts().iter().for_each(|part| self.pursue(view, part, wanted, claim)),
        }
    }

    /// Stops enemy `runners` from getting to `hexes`: by barring the way if a Battle can get there first, and
    /// otherwise by catching them.
    fn intercept(&mut self, view: &View, runners: &mut Vec<Hex>, hexes: &[Hex], claim: Claim) {
        let ahead = |&hex: &Hex| route(view, Kind::Infantry, hex, hexes);
        let Some(lead) = runners.iter().map(ahead).min() else { return };
        runners.retain(|hex| ahead(hex) <= lead + 6);
        for battle in view.battles_of(view.side()) {
            let posts = || hexes_of(view, Troops::Battle(battle));
            let first = posts().map(|hex| ahead(&hex)).min().is_some_and(|own| own < lead);
            let near = posts().any(|hex| runners.iter().any(|runner| runner.distance(hex) <= 6));
            if first && !near {
                self.offer_plan(battle, Task::Hold, hexes, Claim { urgency: claim.urgency / 2, ..claim });
            } else {
                self.offer_plan(battle, Task::Attack, runners, claim);
            }
        }
    }

    /// Sends the nearest Battles that can be spared, until they have this many units.
    fn send(&mut self, view: &View, task: Task, goal: &[Hex], units: usize, claim: Claim) {
        let (mut asked, mut sent) = (0u32, 0);
        while sent < units as i32 {
            let distance = |battle: BattleId| {
                let (count, sum) = self
                    .scenario
                    .units_of(battle)
                    .filter_map(|id| moves(view, id, goal))
                    .fold((0, 0), |(count, sum), moves| (count + 1, sum + moves));
                // A Battle that is already on its way keeps the task unless another is much nearer.
                let head_start = if self.plans[battle.index()].last_claim == claim.number { 15 } else { 0 };
                let rank = self.scenario.units_of(battle).map(|id| self.situation.note(id).rank).min();
                (count > 0).then(|| (10 * sum / count - head_start, rank, battle))
            };
            let nearest =
                view.battles_of(view.side()).filter(|id| asked >> id.0 & 1 == 0).filter_map(distance).min();
            let Some((.., battle)) = nearest else { return };
            asked |= 1 << battle.0;
            if self.offer_plan(battle, task, goal, claim) {
                sent += self.situation.prospects[battle.index()].units;
            }
        }
    }

    /// Whether the Battle takes this plan, or has one that serves as well.
    fn offer_plan(&mut self, battle: BattleId, task: Task, goal: &[Hex], claim: Claim) -> bool {
        let plan = &mut self.plans[battle.index()];
        if plan.is_ordered || goal.is_empty() {
            return goal.iter().any(|hex| plan.goal.contains(hex));
        }
        let loyalty = |number: u16| if number == plan.last_claim { 5 } else { 4 };
        let takes = claim.urgency * loyalty(claim.number) > plan.urgency * loyalty(plan.claim);
        if takes {
            plan.task = task;
            plan.urgency = claim.urgency;
            plan.claim = claim.number;
            plan.goal.clear();
            plan.goal.extend(goal);
        }
        takes
    }

    /// Notes how many of a Battle's units have yet to get to its goal, and would find room there.
    pub(super) fn count_outside(&mut self, view: &View, battle: BattleId) {
        let plan = &mut self.plans[battle.index()];
        let units =
            self.scenario.units_of(battle).filter(|&id| view.unit(id).can_act() && view.allowance(id) > 0);
        let outside = units.filter(|&id| !plan.goal.contains(&view.unit(id).hex)).count();
        let room = plan.goal.iter().filter(|&&hex| !view.held_by(view.side()).contains(hex)).count();
        plan.outside = match plan.task {
            Task::Engage | Task::Wait => 0,
            Task::Attack => self.situation.prospects[battle.index()].marchers,
            Task::Withdraw => outside as i32,
            Task::Take | Task::Hold => outside.min(room) as i32,
        };
    }
}

fn hexes_of<'a>(view: &'a View, troops: Troops) -> impl Iterator<Item = Hex> + 'a {
    view.units().iter().filter(move |unit| unit.can_act() && belongs(unit, troops)).map(|unit| unit.hex)
}
