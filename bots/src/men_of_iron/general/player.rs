//! `general`'s answers to the referee's questions.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Aspect, Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Grant, Odds, Offer, Order, Player, Status, UnitId, View,
};

use super::General;
use super::win_chance::Moment;
use crate::men_of_iron::restrictions::Restriction;

impl Player for General<'_> {
    fn seed(&mut self, rng: Stream) {
        self.rng = rng;
    }

    fn begin(&mut self, _: &View) {
        self.forget();
    }

    fn catch_up(&mut self, view: &View) {
        self.activation = None;
        self.disturbed = true;
        self.look(view);
    }

    fn free_activation(&mut self, view: &View) -> Action {
        self.reach_moment(view, Moment::Free);
        self.choose_free_activation(view)
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        self.reach_moment(view, Moment::Continuation);
        self.choose_continuation(view)
    }

    fn seize(&mut self, view: &View, named: BattleId) -> Option<(Counter, BattleId)> {
        let (counter, edge) = self.opportunity(view, named)?;
        self.reach_moment(view, Moment::Named(named));
        self.choose_seizure(view, named, edge).map(|battle| (counter, battle))
    }

    fn negate(&mut self, view: &View, named: BattleId, opportunity: Counter) -> bool {
        self.chooses_negation(view, named, opportunity)
    }

    fn activated(&mut self, view: &View, battle: Option<BattleId>, grant: Grant, units: &mut Vec<UnitId>) {
        self.begin_activation(view, battle);
        self.prepare(view, battle, grant, units);
        self.tactics.ambushing = false;
        self.sort_units(view, units);
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        self.choose_order(view, offer)
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        self.choose_target(view, firer)
    }

    fn move_leader(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        // A roaming leader may also move when only a Standard is activated, and then there are no threat maps.
        self.activation.is_some().then(|| self.place_leader(view, battle))?
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        self.declare_attacks(view, units, attacks);
    }

    fn place_standard(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        self.choose_standard(view, battle)
    }

    fn place_unit(&mut self, view: &View, id: UnitId, free: &[Hex]) -> Option<Hex> {
        self.choose_post(view, id, free)
    }

    fn place_caltrop(&mut self, view: &View, _: bool) -> Option<Hex> {
        self.choose_caltrop(view)
    }

    fn place_netting(&mut self, view: &View) -> Option<(Hex, Direction)> {
        self.choose_netting(view)
    }

    fn deploy_mounted(&mut self, view: &View, _: UnitId) -> bool {
        !view.in_fog() && self.settings.allowed.to(Restriction::Charge)
    }

    fn battle_cry(&mut self, view: &View, _: BattleId) -> Option<UnitId> {
        self.choose_battle_cry(view).inspect(|_| self.disturbed = true)
    }

    fn unsteady_troops(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        self.choose_unsteady(view, battle).inspect(|_| self.disturbed = true)
    }

    fn breach(&mut self, view: &View, rolls: &[Odds]) -> Option<UnitId> {
        self.choose_breach(view, rolls)
    }

    fn counter_charge(&mut self, _: &View, _: UnitId, attacks: &[Attack]) -> Option<UnitId> {
        let attack = self.rng.least(attacks, |attack| attack.charge.is_none());
        attack.map(|attack| attack.attacker).filter(|_| self.settings.allowed.to(Restriction::Charge))
    }

    fn charge_firer(&mut self, view: &View, _: UnitId, firer: UnitId) -> bool {
        self.charges_firer(view, firer)
    }

    fn retreats(&mut self, view: &View, id: UnitId) -> bool {
        self.chooses_retreat(view, id)
    }

    fn face(&mut self, view: &View, id: UnitId) -> Facing {
        let unit = view.unit(id);
        let (enemies, friends) =
            (view.neighbours(unit.hex, view.side().enemy()), view.neighbours(unit.hex, view.side()));
        let cost = |facing: &Facing| {
            let exposed = (enemies & !facing.hexes(Aspect::Front)).count();
            (exposed, (!friends & facing.hexes(Aspect::Flank)).count(), *facing != unit.facing)
        };
        self.rng.least(unit.facing.within_one_corner(), cost).unwrap_or(unit.facing)
    }

    fn drop_pavise(&mut self, view: &View, id: UnitId) -> bool {
        let leaving = self.plans[view.unit(id).battle.index()].task == super::plan::Task::Withdraw;
        leaving || self.situation.note(id).gap > 10 && !self.has_time(view)
    }

    fn entry_hex(&mut self, view: &View, id: UnitId, open: &[Hex]) -> Option<Hex> {
        let enemies = &self.situation.rosters[view.side().enemy()];
        let ambushes = self.tactics.ambushing && view.unit(id).status == Status::Waiting;
        ambushes.then(|| {
            self.rng.least(open.iter().copied(), |&hex| enemies.nearest(hex).map(|(_, distance)| distance))
        })?
    }

    fn spring_ambush(&mut self, view: &View, battle: BattleId) -> bool {
        let ripe = self.ambush_is_ripe(view, battle);
        if ripe {
            let mut hidden = std::mem::take(&mut self.units);
            hidden.clear();
            hidden
                .extend(self.scenario.units_of(battle).filter(|&id| view.unit(id).status == Status::Waiting));
            self.prepare(view, Some(battle), Grant::Free, &hidden);
            self.units = hidden;
            self.tactics.ambushing = true;
            self.disturbed = true;
        }
        ripe
    }

    fn turncoat(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        self.choose_turncoat(view, battle).inspect(|_| self.disturbed = true)
    }

    fn activate_ally(&mut self, view: &View, allies: &[BattleId]) -> Option<BattleId> {
        self.disturbed = true;
        self.look(view);
        let prospects = &self.situation.prospects;
        self.rng.least(allies.iter().copied(), |id| {
            (-prospects[id.index()].total(), -prospects[id.index()].units)
        })
    }
}
