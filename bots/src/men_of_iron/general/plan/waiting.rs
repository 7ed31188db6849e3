//! Whether a Battle with no other task waits for the enemy to come to it.
//!
//! Waiting for one activation gains nothing if the Battle marches in the next, so the choice stands for a quarter of
//! the game.

use vaward_engine::Side;
use vaward_engine::men_of_iron::{BattleId, View};

use super::Task;
use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{BattleContext, Head, WaitingContext, WaitingTerms};

/// The whole quarters of its Flight Level that the side nearer defeat has lost.
fn quarter(view: &View) -> i32 {
    let lost = |side| 4 * i32::from(view.flight_points(side)) / i32::from(view.flight_level(side).max(1));
    lost(Side::First).max(lost(Side::Second)).min(3)
}

impl General<'_> {
    fn may_wait(&self, view: &View, battle: BattleId) -> bool {
        view.battle(battle).on_map > 0
            && view.tally().fought >> battle.0 & 1 == 0
            && self.plans[battle.index()].task == Task::Engage
            && self.impatience(view) == 0
    }

    /// Chooses afresh which Battles wait, if a new quarter has begun.
    pub(in crate::men_of_iron::general) fn choose_waiting(&mut self, view: &View) {
        let quarter = quarter(view);
        if self.quarter >= Some(quarter) {
            return;
        }
        self.quarter = Some(quarter);
        // A copy, so that a choice not to wait leaves the rest of the game as it would have been.
        let (mut rng, mut asked, mut company) = (self.rng.clone(), 0u32, 0);
        for rank in 0.. {
            let left = view.battles_of(view.side()).filter(|id| asked >> id.0 & 1 == 0);
            let Some(battle) = rng.least(left, |id| self.situation.prospects[id.index()].distance) else {
                break;
            };
            asked |= 1 << battle.0;
            let plan = &mut self.plans[battle.index()];
            if std::mem::take(&mut plan.waits) {
                (plan.task, plan.is_ordered) = (Task::Engage, false);
            }
            if self.may_wait(view, battle) {
                let features = self.battle_context(view, battle);
                let terms = WaitingTerms {
                    wait: 100,
                    quarter: 50 * quarter,
                    rank: 50 * rank.min(3),
                    company: 50 * company,
                };
                self.chooser.begin(Head::Waiting, &WaitingContext { quarter, rank, company }, &mut rng);
                self.chooser.offer(&BattleContext::default(), &WaitingTerms::default(), 0);
                let waits = self.chooser.offer(&features, &terms, 0);
                self.chooser.end();
                self.plans[battle.index()].waits = waits;
                self.keep_waiting(view, battle);
                company += i32::from(waits);
            }
            self.count_outside(view, battle);
        }
    }

    /// Keeps a Battle where it is, if it chose to wait and still may.
    pub(super) fn keep_waiting(&mut self, view: &View, battle: BattleId) {
        let waits = self.plans[battle.index()].waits && self.may_wait(view, battle);
        let plan = &mut self.plans[battle.index()];
        plan.waits = waits;
        if waits {
            plan.task = Task::Wait;
            plan.is_ordered = true;
        }
    }
}
