//! Which activation to use, and when to Continue, Seize or Pass.

use vaward_engine::Side;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::setup::Mechanism;
use vaward_engine::men_of_iron::{Action, BattleId, Grant, Status, UnitId, View};

use super::Captain;
use crate::men_of_iron::restrictions::Restriction;

impl Captain<'_> {
    /// Every Free Activation worth thinking of, with what it is expected to gain.
    pub(in crate::men_of_iron) fn weigh_actions(&mut self, view: &View, mut offer: impl FnMut(Action, i32)) {
        self.look(view);
        let (side, weights) = (view.side(), &self.weights);
        if let Some(battle) = view.opening_battle(side) {
            return offer(Action::Battle(battle), 0);
        }
        // A Free Activation is best spent on a Battle that a Continuation would be unlikely to get.
        let mut sequels = [(0, None); 2];
        for id in view.battles_of(side).filter(|id| self.prospects[id.index()].total() > 0) {
            let chance = view.rating(id).map_or(0, |rating| i32::from(rating) + 1);
            let sequel = (self.prospects[id.index()].total() * chance / 10, Some(id));
            sequels = if sequel.0 > sequels[0].0 {
                [sequel, sequels[0]]
            } else if sequel.0 > sequels[1].0 {
                [sequels[0], sequel]
            } else {
                sequels
            };
        }
        let check = weights.stake * 10 * (flight_chance(view, side.enemy()) - flight_chance(view, side));
        let mut offer_with_sequel = |action: Action, gain: i32| {
            if gain > 0 && view.may_take(side, action) {
                let sequel = sequels
                    .iter()
                    .find(|(_, id)| id.map(Action::Battle) != Some(action))
                    .map_or(0, |it| it.0);
                offer(action, gain + sequel + check);
            }
        };
        let (mut marching, retired) = (0, view.battles_of(side).any(|id| view.battle(id).retired > 0));
        for id in view.battles_of(side) {
            let (battle, prospect) = (view.battle(id), self.prospects[id.index()]);
            let ambush = if self.ambush_is_ripe(view, id) { 100 } else { 0 };
            let chance = i32::from(view.activation_chance(side, id, Grant::Free));
            offer_with_sequel(Action::Battle(id), (prospect.total() + ambush) * chance / 10 + 1);
            offer_with_sequel(Action::Recall(id), weights.body * i32::from(battle.pursuing));
            if retired && battle.standard.is_some() && self.allowed.to(Restriction::Rally) {
                offer_with_sequel(Action::Rally(id), self.rally_gain(view, id));
            }
            marching += if view.moves_with_army(id) && battle.on_map > 0 && prospect.total() > 0 {
                prospect.marching
            } else {
                0
            };
        }
        if self.closest > view.scenario().charts().activation.army_distance + 2
            && self.allowed.to(Restriction::Army)
        {
            offer_with_sequel(Action::Army, marching);
        }
        if self.allowed.to(Restriction::Allies) && view.allies_wait() {
            let call =
                if view.ally_counter().is_some() { Action::PlayAllyCounter } else { Action::DrawAllyCounter };
            offer_with_sequel(call, self.allies_gain(view));
        }
        offer(Action::Pass, self.pass_gain(view));
    }

    fn pass_gain(&self, view: &View) -> i32 {
        const NEVER: i32 = -1_000_000;
        let side = view.side();
        let spare = |side: Side| {
            (i32::from(view.flight_level(side)) - i32::from(view.flight_points(side))).clamp(1, 200)
        };
        match view.clock().filter(|_| self.situation.waiting) {
            _ if !self.allowed.to(Restriction::Pass) => NEVER,
            _ if self.weights.pass >= -NEVER => -NEVER,
            Some(1) if flight_chance(view, side) < 10 => -NEVER,
            Some(left) => {
                let (theirs, level) =
                    (spare(side.enemy()), i32::from(view.flight_level(side.enemy())).clamp(1, 200));
                let race = self.weights.race * theirs / level * theirs / level;
                (self.weights.pass * spare(side) + race) / i32::from(left.max(1))
            }
            None => NEVER,
        }
    }

    fn rally_gain(&self, view: &View, standard: BattleId) -> i32 {
        let scenario = view.scenario();
        let served = view
            .battles_of(view.side())
            .filter(|&id| view.battle(id).retired > 0 && view.standard_of(id) == Some(standard));
        let units = served.flat_map(|id| scenario.units_of(id)).filter(|&id| view.rallies_at_standard(id));
        let regained = (self.weights.retired - self.weights.disorder).max(0) * self.weights.rest;
        units.map(|id| self.situation.worth(id, view.side()) * regained / 10_000).sum()
    }

    fn allies_gain(&self, view: &View) -> i32 {
        let cup = view.scenario().mechanisms().find_map(|mechanism| match mechanism {
            Mechanism::AllyCup(cup) if cup.side == view.side() => Some(&cup.counters),
            _ => None,
        });
        let mean = |cup: &Vec<u8>| {
            cup.iter().map(|&number| i32::from(number)).sum::<i32>() / cup.len().max(1) as i32
        };
        let Some(number) = view.ally_counter().map(i32::from).or(cup.map(mean)) else { return 0 };
        let mut drm = 0;
        view.ally_drms(view.side(), &mut drm);
        let neutrals =
            view.scenario().battle_ids().map(|id| view.battle(id)).filter(|battle| battle.side.is_none());
        // Allies who join far from the fight are only something more for the enemy to beat.
        let near = |hex| {
            let nearest = self.situation.nearest(view, hex);
            nearest.is_some_and(|(_, distance)| i32::from(distance) <= self.weights.allies_reach)
        };
        let ready = neutrals.filter(|battle| battle.leader.is_none_or(near));
        let units: i32 = ready.map(|battle| i32::from(battle.on_map)).sum();
        self.weights.allies * units * (number + 1 - i32::from(drm)).clamp(0, 10) / 10
    }

    pub(super) fn ambush_is_ripe(&self, view: &View, battle: BattleId) -> bool {
        let in_range = |id: UnitId| {
            let reach = 2 * self.situation.hexes(view.allowance(id));
            view.entries(id).iter().any(|&hex| {
                self.situation.nearest(view, hex).is_some_and(|(_, distance)| distance + 3 <= reach)
            })
        };
        view.has_ambush(battle)
            && self.allowed.to(Restriction::Ambush)
            && view
                .scenario()
                .units_of(battle)
                .any(|id| view.unit(id).status == Status::Waiting && in_range(id))
    }

    /// Every Battle that may Continue, with what naming it is expected to gain.
    pub(in crate::men_of_iron) fn weigh_continuations(
        &mut self,
        view: &View,
        mut offer: impl FnMut(BattleId, i32),
    ) {
        let side = view.side();
        let barred = self.acting.filter(|_| !self.allowed.to(Restriction::FlankAttack));
        for id in view.battles_of(side).filter(|&id| view.may_continue_with(side, id)) {
            let chance = i32::from(view.activation_chance(side, id, Grant::Continuation));
            if chance > 0 && (barred != Some(id) || view.battles_of(side).count() == 1) {
                self.glance(view, id);
                offer(id, self.prospects[id.index()].claim(&self.weights) * chance);
            }
        }
    }

    /// The best Seizure to be had, and what it is expected to gain over letting the enemy roll.
    pub(in crate::men_of_iron) fn weigh_seizure(
        &mut self,
        view: &View,
        named: BattleId,
    ) -> Option<(Counter, BattleId, i32)> {
        let side = view.side();
        let best = view.counters().filter(|counter| matches!(counter, Counter::Opportunity(_))).max()?;
        let edge = seizure_edge(view, side.enemy(), named, best);
        if edge <= 0 || !self.allowed.to(Restriction::Seize) {
            return None;
        }
        self.look(view);
        let battles = view.battles_of(side).filter(|&id| view.may_seize_with(side, id));
        let battle = self.rng.least(battles, |id| -self.prospects[id.index()].total())?;
        Some((best, battle, self.prospects[battle.index()].total() * edge / 10))
    }
}

/// How much likelier, in tenths, the seizing side is to act next for playing this counter.
pub(super) fn seizure_edge(view: &View, active: Side, named: BattleId, counter: Counter) -> i32 {
    let Counter::Opportunity(most) = counter else { return 0 };
    i32::from(most) + 1 + i32::from(view.activation_chance(active, named, Grant::Continuation)) - 10
}

/// The chance in ten that a side would fail a Loss Check now.
pub(in crate::men_of_iron) fn flight_chance(view: &View, side: Side) -> i32 {
    let setup = view.scenario().setup();
    let over = i32::from(view.flight_points(side)) - i32::from(view.flight_level(side))
        + i32::from(setup.charts.switches.loss_on_tie);
    if setup.sides[side].loss_check_die { (over + 9).clamp(0, 10) } else { 10 * i32::from(over > 0) }
}
