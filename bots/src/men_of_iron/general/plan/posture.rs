//! How a Battle goes about its task. Its units choose one at a time, and a unit that hung back alone would
//! only desert the rest, so holding back has to be chosen for all of them at once.

use vaward_engine::men_of_iron::{BattleId, View};

use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{
    BattleContext, Head, PostureFeatures, PostureTerms, level, magnitude,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    /// Close at once, whatever the enemy's answer.
    Assault,
    /// Close in line, and attack where the odds are good.
    #[default]
    Advance,
    /// Go as far as the edge of the enemy's reach, and strike only what can be struck.
    Approach,
    /// Dress the line, shoot, and give ground rather than take it.
    Stand,
}

/// What a unit's order would mean for its posture.
pub struct Step {
    /// In hundredths of a move toward the enemy.
    pub pace: i32,
    /// Whether the enemy could attack it there, and how hard he could shoot at it, from 0 to 7.
    pub in_reach: bool,
    pub fire: i32,
    pub strikes: bool,
}

impl Posture {
    const ALL: [Posture; 4] = [Posture::Assault, Posture::Advance, Posture::Approach, Posture::Stand];

    /// In hundredths of a logit.
    #[inline]
    pub fn bias(self, step: &Step) -> i32 {
        let exposure = if step.strikes { 0 } else { 500 * i32::from(step.in_reach) + 70 * step.fire };
        match self {
            Posture::Assault => 4 * step.pace + 150 * i32::from(step.strikes),
            Posture::Advance => 0,
            Posture::Approach => -exposure,
            Posture::Stand => -7 * step.pace.max(0) - 2 * step.pace.clamp(-50, 0) - exposure / 2,
        }
    }
}

impl General<'_> {
    pub(super) fn battle_context(&self, view: &View, battle: BattleId) -> BattleContext {
        let (turn, prospect, plan) =
            (self.turn_context(view), self.situation.prospects[battle.index()], &self.plans[battle.index()]);
        let units = prospect.units.max(1);
        BattleContext {
            clock: turn.clock,
            own_margin: turn.own_margin,
            enemy_margin: turn.enemy_margin,
            lead: turn.lead,
            force: turn.force,
            firepower: turn.firepower,
            race: turn.race,
            gap: turn.gap,
            size: magnitude(prospect.units),
            nearest: prospect.nearest - 1,
            distance: magnitude(prospect.distance),
            fire: magnitude(prospect.fire / units / 4),
            melee: magnitude(prospect.melee / units / 4),
            danger: magnitude(prospect.danger / units / 4),
            fighters: 5 * prospect.fighters / units,
            missile: level(100 * prospect.missile / units, [1, 30, 70]),
            mounted: level(100 * prospect.mounted / units, [1, 30, 70]),
            disordered: level(100 * prospect.disordered / units, [1, 25, 50]),
            cover: magnitude(3 * prospect.cover / units),
            enemy_best: turn.enemy_best,
            sequel: self.sequel(view, Some(battle)).1,
            own_battles: self.situation.forces[view.side()].battles - 1,
            task: plan.task as i32,
        }
    }

    pub(in crate::men_of_iron::general) fn choose_posture(&mut self, view: &View, battle: BattleId) {
        let (prospect, plan) = (self.situation.prospects[battle.index()], &self.plans[battle.index()]);
        let (last, impatience) = (plan.posture, self.impatience(view));
        if prospect.nearest > 16 || plan.is_ordered {
            return self.plans[battle.index()].posture = Posture::Advance;
        }
        self.chooser.begin(Head::Posture, &self.battle_context(view, battle), &mut self.rng);
        for (n, posture) in (0..).zip(Posture::ALL) {
            let terms = PostureTerms {
                kept: 100 * i32::from(posture == last),
                forward: 100 * (1 - n),
                advance: 100 * i32::from(n == 1),
            };
            if self.chooser.offer(&PostureFeatures { posture: n }, &terms, impatience * (1 - n)) {
                self.plans[battle.index()].posture = posture;
            }
        }
        self.chooser.end();
    }
}
