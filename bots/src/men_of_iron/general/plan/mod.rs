//! What each Battle is for. A plan lasts until its order ends or its objective is settled.

mod aims;
mod delay;
mod posture;
mod waiting;

use vaward_engine::Side;
use vaward_engine::hex::Hex;

pub(super) use posture::{Posture, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Task {
    /// Fight whoever is nearest.
    #[default]
    Engage,
    /// Go for one enemy Battle, whose hexes are the goal.
    Attack,
    /// Get into the goal.
    Take,
    /// Get into the goal, and stay there.
    Hold,
    Wait,
    Withdraw,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub task: Task,
    pub posture: Posture,
    pub goal: Vec<Hex>,
    /// Where its leader himself must get to.
    pub leader_goal: Vec<Hex>,
    /// How much the goal matters beside the fighting, in percent.
    pub urgency: i32,
    /// The scenario's orders bind it, or its own choice to wait, and it does not weigh them.
    pub is_ordered: bool,
    /// How many of its units have yet to get to the goal, and would find room there.
    pub outside: i32,
    /// With no other task, it lets the enemy come to it.
    waits: bool,
    /// The objective that it serves, and the one that it served before this review.
    claim: u16,
    last_claim: u16,
}

/// How the two sides stand toward their victory conditions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Race {
    /// How much nearer the side is to meeting one than the enemy is, from -100 to 100.
    pub lead: i32,
    /// The side that will win if nothing changes, and in how many activations.
    pub count: Option<(Side, i32)>,
}

/// A bias, in hundredths of a logit, that no learned preference outweighs.
const BINDING: i32 = 10_000;

impl Plan {
    pub fn new(hexes: usize) -> Plan {
        Plan { goal: Vec::with_capacity(hexes), leader_goal: Vec::with_capacity(hexes), ..Plan::default() }
    }

    pub fn clear(&mut self) {
        self.claim = 0;
        self.waits = false;
        self.posture = Posture::default();
        self.review();
    }

    /// Takes on another plan's objective and posture.
    pub fn follow(&mut self, other: &Plan) {
        self.claim = other.claim;
        self.waits = other.waits;
        self.posture = other.posture;
    }

    /// Opens the plan to every objective's claim. The one that it has served is preferred.
    fn review(&mut self) {
        self.last_claim = std::mem::take(&mut self.claim);
        self.task = Task::Engage;
        self.goal.clear();
        self.leader_goal.clear();
        self.urgency = 0;
        self.is_ordered = false;
    }

    /// Its task as far as the way to a goal is concerned, and its urgency.
    #[inline]
    pub fn aim(&self) -> (Task, i32) {
        (if self.goal.is_empty() { Task::Engage } else { self.task }, self.urgency)
    }

    /// What an activation gains by bringing the Battle nearer its goal.
    pub fn gain(&self) -> i32 {
        self.urgency * self.outside.min(6) / 3
            + if self.leader_goal.is_empty() { 0 } else { 2 * self.urgency }
    }

    /// What orders make of a unit's going from one distance from the goal to another. `pace` is in hundredths of a move.
    #[inline]
    pub fn bias(&self, moves: bool, from: i32, to: i32, pace: i32) -> i32 {
        match self.task {
            _ if !self.is_ordered => 0,
            Task::Wait => -BINDING * i32::from(moves),
            Task::Hold | Task::Take if to > from => -BINDING,
            Task::Hold | Task::Take => 10 * pace + if to == 0 { 1000 } else { 0 },
            _ => 4 * pace,
        }
    }

    /// An attack may oblige its winner to advance, so a Battle ordered to hold is slow to attack out of its ground.
    pub fn attack_bias(&self, from: Hex, target: Hex) -> i32 {
        if self.holds(from) && !self.goal.contains(&target) { -150 } else { 0 }
    }

    pub fn retreat_bias(&self, from: Hex) -> i32 {
        if self.holds(from) { -300 } else { 0 }
    }

    fn holds(&self, hex: Hex) -> bool {
        self.is_ordered && self.task == Task::Hold && self.goal.contains(&hex)
    }
}
