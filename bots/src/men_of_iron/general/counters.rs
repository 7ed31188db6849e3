//! When to spend what can be used only once: Seizure counters, an ambush, and a turncoat.

use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{BattleId, Odds, Status, UnitId, View};

use super::General;
use super::activation::seizure_edge;
use super::situation::odds::{State, WHOLE};
use crate::men_of_iron::restrictions::Restriction;

impl General<'_> {
    /// Whether the game is so near its end that nothing is worth saving.
    fn is_ending(&self, view: &View) -> bool {
        self.situation.forces.0.iter().any(|force| force.margin <= 3)
            || view.clock().is_some_and(|left| left <= 2)
            || self.race.lead.abs() > 60
    }

    pub(super) fn chooses_negation(&mut self, view: &View, named: BattleId, opportunity: Counter) -> bool {
        self.look(view);
        let stake = self.situation.prospects[named.index()].total()
            + self.situation.forces[view.side().enemy()].best[0];
        let gain = seizure_edge(view, view.side(), named, opportunity) * stake / 10;
        gain > if self.is_ending(view) { 0 } else { 20 }
    }

    /// Rallying a Retired unit takes back its Flight Point, so the counter is kept until that matters or the unit is dear.
    pub(super) fn choose_battle_cry(&mut self, view: &View) -> Option<UnitId> {
        let retired = view
            .unit_ids()
            .filter(|&id| view.unit(id).side == Some(view.side()) && view.may_leave_retirement(id));
        let id = self.rng.least(retired, |&id| -self.situation.worth(id))?;
        (self.situation.worth(id) >= 400 || self.situation.forces[view.side()].margin <= 6).then_some(id)
    }

    /// The enemy whose Disorder would give this Battle the best chance of a kill.
    pub(super) fn choose_unsteady(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        let (situation, enemy) = (&self.situation, view.side().enemy());
        let prospect = &situation.prospects[battle.index()];
        if prospect.fire + prospect.melee == 0 {
            return None;
        }
        let hunters = |target: UnitId| {
            let (hex, site) = (view.unit(target).hex, situation.map.site(view.unit(target).hex));
            let room = (site.shocked_from & !view.neighbours(hex, enemy)).count();
            let (mut shots, mut attackers) = (0, 0);
            for id in self.scenario.units_of(battle).filter(|&id| view.unit(id).status == Status::InOrder) {
                let (unit, distance) = (view.unit(id), view.unit(id).hex.distance(hex));
                let walks = || {
                    situation.note(id).gap > 1
                        && situation.note(id).in_command
                        && self.scenario.routes(unit.kind, hex).from(unit.hex) <= view.allowance(id)
                };
                if unit.can_fire() {
                    shots +=
                        u8::from(distance <= 4 && view.shot(unit, unit.hex, view.unit(target)).is_some());
                } else if distance <= 8 && situation.note(id).profile.shocks {
                    attackers += u8::from(distance == 1 || walks());
                }
            }
            i32::from(shots.saturating_add(attackers.min(room)).min(3))
        };
        let targets = situation.rosters[enemy].ids.iter().copied().filter(|&id| {
            view.unit(id).status == Status::InOrder
                && view.unit(id).side == Some(enemy)
                && situation.note(id).gap <= 6
        });
        let (gain, id) = self.rng.least(
            targets.map(|id| ([0, 5, 8, 10][hunters(id) as usize] * situation.worth(id) / 10, id)),
            |&(gain, _)| -gain,
        )?;
        let mean = situation.rosters[enemy].ids.iter().map(|&id| situation.worth(id)).sum::<i32>()
            / situation.rosters[enemy].ids.len() as i32;
        (gain > if self.is_ending(view) { 0 } else { mean * 9 / 10 }).then_some(id)
    }

    pub(super) fn choose_breach(&mut self, view: &View, rolls: &[Odds]) -> Option<UnitId> {
        let (situation, bonus) = (&self.situation, self.scenario.charts().activation.into_the_breach_drm);
        let gain = |roll: &Odds| {
            let loss = |drm: i16| {
                i32::from(
                    situation.odds.shock(roll.charge, State::of(view, roll.defender), drm.into()).defender,
                )
            };
            (loss(roll.drm + i16::from(bonus)) - loss(roll.drm)) * situation.worth(roll.defender) / WHOLE
        };
        let roll = self.rng.least(rolls, |roll| -gain(roll))?;
        (gain(roll) > if self.is_ending(view) { 0 } else { 25 }).then_some(roll.defender)
    }

    pub(super) fn ambush_is_ripe(&self, view: &View, battle: BattleId) -> bool {
        let enemies = &self.situation.rosters[view.side().enemy()];
        let in_range = |id: UnitId| {
            let reach = 2 * i32::from(view.allowance(id)) / self.situation.map.stride;
            view.entries(id)
                .iter()
                .any(|&hex| enemies.nearest(hex).is_some_and(|(_, distance)| distance + 3 <= reach))
        };
        view.has_ambush(battle)
            && self.settings.allowed.to(Restriction::Ambush)
            && self
                .scenario
                .units_of(battle)
                .any(|id| view.unit(id).status == Status::Waiting && in_range(id))
    }

    /// It waits for a moment when the loss will open a gap, or may end the game.
    pub(super) fn choose_turncoat(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        let ending = self.is_ending(view) || view.clock().is_some_and(|left| left <= 4);
        let traitors = self
            .scenario
            .units_of(battle)
            .filter(|&id| (ending || view.in_contact(view.unit(id))) && view.may_turn_coat(view.side(), id));
        self.rng
            .least(traitors, |&id| view.unit(id).is_disordered())
            .filter(|_| self.settings.allowed.to(Restriction::Turncoat))
    }

    /// 13: it rides at a firer who is shaken, or has few friends at hand.
    pub(super) fn charges_firer(&self, view: &View, firer: UnitId) -> bool {
        let firer = view.unit(firer);
        self.settings.allowed.to(Restriction::Charge)
            && (firer.is_disordered() || view.neighbours(firer.hex, view.side().enemy()).count() < 3)
    }
}
