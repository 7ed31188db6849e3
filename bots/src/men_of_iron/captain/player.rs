//! `captain`'s answers to the table's questions.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Aspect, Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Grant, Kind, Odds, Offer, Order, Player, Status, UnitId, View,
};

use super::choice::{flight_chance, seizure_edge};
use super::prospect::Prospect;
use super::{Captain, Decision, Posture};
use crate::men_of_iron::restrictions::Restriction;

impl Player for Captain<'_> {
    fn seed(&mut self, rng: Stream) {
        self.rng = rng;
    }

    fn begin(&mut self, view: &View) {
        self.situation.begin(view, &mut self.rng);
        self.prospects.fill(Prospect::default());
        self.plan.stands_in = false;
        (self.enemy_activity, self.last_activated, self.decided, self.posture) =
            (0, None, None, Posture::default());
        (self.looks, self.unappraised, self.acting) = (0, 0, None);
        (self.plan.posture, self.plan.ambushing) = (Posture::default(), false);
    }

    fn catch_up(&mut self, view: &View) {
        self.stand_in(view);
    }

    fn free_activation(&mut self, view: &View) -> Action {
        self.plan.posture = Posture::default();
        if let Some(Decision::Free(action)) = self.decided.take() {
            self.look(view);
            return action;
        }
        self.posture = Posture::default();
        let (mut best, mut rng) = ((i32::MIN, Action::Pass), self.tie_breaker());
        self.weigh_actions(view, |action, gain| {
            let score = rng.settle(gain.clamp(-2_000_000, 2_000_000));
            best = if score > best.0 { (score, action) } else { best };
        });
        best.1
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        self.plan.posture = Posture::default();
        if let Some(Decision::Continue(battle)) = self.decided.take() {
            return battle;
        }
        self.posture = Posture::default();
        let (mut best, mut rng) = ((255, None), self.tie_breaker());
        self.weigh_continuations(view, |battle, gain| best = best.max((rng.settle(gain), Some(battle))));
        best.1.filter(|_| best.0 > 255)
    }

    fn seize(&mut self, view: &View, named: BattleId) -> Option<(Counter, BattleId)> {
        if let Some(Decision::Seize(seizure)) = self.decided.take() {
            self.look(view);
            return seizure;
        }
        self.posture = Posture::default();
        self.weigh_seizure(view, named)
            .filter(|&(.., gain)| gain > self.weights.seize)
            .map(|(counter, battle, _)| (counter, battle))
    }

    fn negate(&mut self, view: &View, named: BattleId, opportunity: Counter) -> bool {
        seizure_edge(view, view.side(), named, opportunity) > 0
    }

    fn activated(&mut self, view: &View, battle: Option<BattleId>, grant: Grant, units: &mut Vec<UnitId>) {
        if !std::mem::take(&mut self.plan.ambushing) {
            self.prepare(view, battle, grant);
        }
        self.marshal_units(view, battle, units);
        self.last_activated = battle.map(|battle| (battle, view.tally().orders[view.side()]));
        self.acting = battle;
        self.unappraised |= battle.map_or(u32::MAX, |battle| 1 << battle.0);
        for (id, prospect) in (0..).map(BattleId).zip(&mut self.prospects) {
            prospect.neglect =
                if battle.is_none_or(|battle| battle == id) { 0 } else { prospect.neglect + 1 };
        }
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        self.choose_order(view, offer)
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        if self.plan.stands_in {
            return self.choose_unplanned_target(view, firer);
        }
        self.choose_target(view, firer)
    }

    fn move_leader(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        self.place_leader(view, battle)
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        if self.plan.stands_in {
            self.plan_missing_attacks(view, units);
        }
        self.declare_plan(view, attacks);
        self.plan.posture = Posture::default();
    }

    fn place_standard(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        let hexes = self.map_analysis.standards[battle.index()].iter().copied();
        self.rng.pick(hexes.filter(|&hex| !view.held_by(view.side().enemy()).contains(hex)))
    }

    fn place_caltrop(&mut self, view: &View, _: bool) -> Option<Hex> {
        let (mut rng, sites) =
            (self.tie_breaker(), self.scenario.caltrop_sites().iter().zip(&self.map_analysis.caltrops));
        let free = sites.filter(|&(&hex, _)| !view.has_caltrops(hex) && view.unit_at(hex).is_none());
        // Enough chance in it that the real ones cannot be told by where they lie.
        free.min_by_key(|&(_, &poor)| i32::from(poor) * 64 + rng.settle(0)).map(|(&hex, _)| hex)
    }

    fn place_netting(&mut self, view: &View) -> Option<(Hex, Direction)> {
        let sites = self.scenario.netting_sites().iter().zip(&self.map_analysis.netting);
        let laid = |&(hex, way): &(Hex, Direction)| {
            view.netting().contains(&(hex, way))
                || view.netting().contains(&(hex.neighbour(way), way.opposite()))
        };
        self.rng.least(sites.filter(|(site, _)| !laid(site)), |&(_, &poor)| poor).map(|(&site, _)| site)
    }

    fn deploy_mounted(&mut self, view: &View, _: UnitId) -> bool {
        !view.in_fog() && self.allowed.to(Restriction::Charge)
    }

    fn battle_cry(&mut self, view: &View, _: BattleId) -> Option<UnitId> {
        let retired = view
            .unit_ids()
            .filter(|&id| view.may_leave_retirement(id) && view.unit(id).side == Some(view.side()));
        self.rng.least(retired, |&id| -self.situation.worth(id, view.side()))
    }

    /// The dearest enemy that the Battle is about to attack.
    fn unsteady_troops(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        let victims = self
            .scenario
            .units_of(battle)
            .filter(|&id| view.unit(id).status == Status::InOrder)
            .filter_map(|id| {
                let (enemy, distance) = self.situation.notes[id.index()].nearest?;
                let (unit, target) = (view.unit(id), view.unit(enemy));
                let near = distance <= 3
                    && (unit.can_fire() || self.scenario.routes(unit.kind, target.hex).from(unit.hex) <= 4);
                (near && target.status == Status::InOrder).then_some(enemy)
            });
        let victim = self.rng.least(victims, |&id| -self.situation.worth(id, view.side().enemy()))?;
        (self.situation.worth(victim, view.side().enemy()) >= 300
            || view.tally().activations[view.side()] > 6)
            .then_some(victim)
    }

    fn breach(&mut self, view: &View, rolls: &[Odds]) -> Option<UnitId> {
        let shaken =
            rolls.iter().map(|roll| roll.defender).filter(|&id| view.unit(id).status == Status::Disordered);
        self.rng.least(shaken, |&id| -self.situation.worth(id, view.side().enemy()))
    }

    fn counter_charge(&mut self, _: &View, _: UnitId, attacks: &[Attack]) -> Option<UnitId> {
        self.rng
            .least(attacks, |attack| attack.charge.is_none())
            .map(|attack| attack.attacker)
            .filter(|_| self.allowed.to(Restriction::Charge))
    }

    /// It rides at a firer who has few friends at hand.
    fn charge_firer(&mut self, view: &View, _: UnitId, firer: UnitId) -> bool {
        let firer = view.unit(firer);
        self.allowed.to(Restriction::Charge)
            && (firer.is_disordered() || view.neighbours(firer.hex, view.side().enemy()).count() < 3)
    }

    fn retreats(&mut self, view: &View, id: UnitId) -> bool {
        let hex = view.unit(id).hex;
        !self.guards_prize(view, hex)
            && !self.map_analysis.defiles.iter().any(|defile| defile.far == hex && self.situation.waiting)
    }

    fn face(&mut self, view: &View, id: UnitId) -> Facing {
        let unit = view.unit(id);
        let enemies = view.neighbours(unit.hex, view.side().enemy());
        let cost =
            |facing: &Facing| ((enemies & !facing.hexes(Aspect::Front)).count(), *facing != unit.facing);
        self.rng.least(unit.facing.within_one_corner(), cost).unwrap_or(unit.facing)
    }

    fn drop_pavise(&mut self, view: &View, id: UnitId) -> bool {
        let far = self.situation.notes[id.index()].nearest.is_some_and(|(_, distance)| distance > 10);
        far && !self.situation.waiting
            || view.unit(id).kind != Kind::Artillery && self.withdraws(view, view.unit(id).battle)
    }

    fn entry_hex(&mut self, view: &View, _: UnitId, open: &[Hex]) -> Option<Hex> {
        let gap = |&hex: &Hex| self.situation.nearest(view, hex).map_or(0, |(_, distance)| distance);
        self.plan.ambushing.then(|| self.rng.least(open.iter().copied(), gap))?
    }

    fn spring_ambush(&mut self, view: &View, battle: BattleId) -> bool {
        self.prepare(view, Some(battle), Grant::Free);
        self.plan.ambushing = true;
        self.ambush_is_ripe(view, battle)
    }

    /// It waits for a moment when the loss will open a gap, or may end the game.
    fn turncoat(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        let pressed =
            view.clock().is_some_and(|left| left <= 3) || flight_chance(view, view.side().enemy()) > 0;
        let traitors = self.scenario.units_of(battle).filter(|&id| {
            (pressed || view.in_contact(view.unit(id)))
                && view.may_turn_coat(view.side(), id)
                && self.allowed.to(Restriction::Turncoat)
        });
        self.rng.least(traitors, |&id| view.unit(id).is_disordered())
    }

    fn activate_ally(&mut self, view: &View, allies: &[BattleId]) -> Option<BattleId> {
        self.look(view);
        // The activation is not over, so this situation will not serve for the next.
        self.situation.made_at = None;
        self.rng.least(allies.iter().copied(), |&id| -self.prospects[id.index()].total())
    }
}
