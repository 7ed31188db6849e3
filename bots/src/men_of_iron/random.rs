//! A player who picks any legal choice by lot: the floor for skill, and a tester of the rules.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Grant, Odds, Offer, Order, Player, Status, Unit, UnitId, View,
};

pub(super) struct Random {
    rng: Stream,
}

impl Random {
    pub fn new() -> Random {
        Random { rng: Stream::new(0, 0, 0) }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.below(chances) == 0
    }

    /// Sometimes one of the units that pass a test.
    fn some_unit(&mut self, view: &View, test: impl Fn(UnitId, &Unit) -> bool) -> Option<UnitId> {
        self.one_in(4).then(|| self.rng.pick(view.unit_ids().filter(|&id| test(id, view.unit(id)))))?
    }
}

impl Player for Random {
    fn seed(&mut self, rng: Stream) {
        self.rng = rng;
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let side = view.side();
        let own = view.units().iter().filter(|unit| unit.on_map() && unit.side == Some(side));
        let standard = self
            .rng
            .pick(own)
            .and_then(|unit| Some(Action::MoveStandard(view.standard_of(unit.battle)?, unit.hex)));
        let rally = self.rng.pick(view.battles_of(side)).map(Action::Rally);
        let rare = [
            Action::Pass,
            Action::Army,
            Action::DrawAllyCounter,
            Action::PlayAllyCounter,
            Action::ReturnAllyCounter,
        ];
        let rare =
            rare.into_iter().chain(standard).chain(rally).chain(view.battles_of(side).map(Action::Recall));
        let rare = self.rng.pick(rare.filter(|&action| view.may_take(side, action)));
        let battles = view.battles_of(side).map(Action::Battle).filter(|&action| view.may_take(side, action));
        self.rng.pick(battles.chain(rare)).unwrap_or(Action::Pass)
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        let battles = view.battles_of(view.side()).filter(|&id| view.may_continue_with(view.side(), id));
        self.rng.pick(battles.map(Some).chain([None]))?
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let facing = Facing::ALL[self.rng.below(6) as usize];
        let order = match self.rng.below(12) {
            0..=1 => Order::Stand,
            2 => Order::Turn(facing),
            3 => [Order::ChangeMount, Order::ChangeLimber, Order::Withdraw][self.rng.below(3) as usize],
            _ => match offer.reach(view).pick(&mut self.rng) {
                Some(to) => Order::Move { to, facing, with_leader: self.one_in(2) },
                None => Order::Stand,
            },
        };
        if offer.allows(view, order) { order } else { Order::Stand }
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        for &attacker in units.iter().filter(|&&id| view.may_attack(id)) {
            let unit = view.unit(attacker);
            let attack = if view.may_charge(attacker) {
                let enemies = view.unit_ids().filter(|&id| {
                    let target = view.unit(id);
                    target.on_map()
                        && target.side == Some(view.side().enemy())
                        && unit.hex.in_wedge(unit.facing, target.hex)
                });
                let charges = enemies.flat_map(|id| {
                    view.charge_lanes(unit.hex, unit.hex, view.unit(id)).map(move |lane| (id, Some(lane)))
                });
                self.rng.pick(charges)
            } else {
                let way = self.rng.pick(view.shock_targets(unit));
                way.and_then(|way| view.unit_at(unit.hex.neighbour(way))).map(|id| (id, None))
            };
            if let Some((defender, charge)) = attack.filter(|_| !self.one_in(3)) {
                attacks.push(Attack { attacker, defender, charge });
            }
        }
    }

    fn deploy_mounted(&mut self, _: &View, _: UnitId) -> bool {
        self.one_in(2)
    }

    fn seize(&mut self, view: &View, _: BattleId) -> Option<(Counter, BattleId)> {
        let counter =
            self.rng.pick(view.counters().filter(|counter| matches!(counter, Counter::Opportunity(_))))?;
        let battle =
            self.rng.pick(view.battles_of(view.side()).filter(|&id| view.may_seize_with(view.side(), id)))?;
        self.one_in(4).then_some((counter, battle))
    }

    fn negate(&mut self, _: &View, _: BattleId, _: Counter) -> bool {
        self.one_in(2)
    }

    fn battle_cry(&mut self, view: &View, _: BattleId) -> Option<UnitId> {
        self.some_unit(view, |id, unit| unit.side == Some(view.side()) && view.may_leave_retirement(id))
    }

    fn unsteady_troops(&mut self, view: &View, _: BattleId) -> Option<UnitId> {
        self.some_unit(view, |_, unit| {
            unit.side == Some(view.side().enemy()) && unit.status == Status::InOrder
        })
    }

    fn breach(&mut self, _: &View, rolls: &[Odds]) -> Option<UnitId> {
        self.one_in(4).then(|| self.rng.pick(rolls.iter().map(|roll| roll.defender)))?
    }

    fn activated(&mut self, _: &View, _: Option<BattleId>, _: Grant, units: &mut Vec<UnitId>) {
        self.rng.shuffle(units);
    }

    fn drop_pavise(&mut self, _: &View, _: UnitId) -> bool {
        self.one_in(12)
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        self.rng
            .pick(view.unit_ids().filter(|&id| view.aimed_shot(view.unit(firer), view.unit(id)).is_some()))
    }

    fn move_leader(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        let troops = view.scenario().units_of(battle).map(|id| view.unit(id)).filter(|unit| unit.on_map());
        let hex = self.rng.pick(troops.map(|unit| unit.hex).chain(view.errand().map(|(_, hex)| hex)))?;
        let hex =
            if self.one_in(4) { hex.neighbour(Direction::ALL[self.rng.below(6) as usize]) } else { hex };
        view.leader_can_reach(battle, hex).then_some(hex)
    }

    fn counter_charge(&mut self, _: &View, _: UnitId, attacks: &[Attack]) -> Option<UnitId> {
        self.rng.pick(attacks.iter().map(|attack| Some(attack.attacker)).chain([None]))?
    }

    fn charge_firer(&mut self, _: &View, _: UnitId, _: UnitId) -> bool {
        self.one_in(2)
    }

    fn retreats(&mut self, _: &View, _: UnitId) -> bool {
        self.one_in(2)
    }

    fn face(&mut self, view: &View, unit: UnitId) -> Facing {
        view.unit(unit).facing.within_one_corner()[self.rng.below(3) as usize]
    }

    fn spring_ambush(&mut self, _: &View, _: BattleId) -> bool {
        self.one_in(2)
    }

    fn turncoat(&mut self, view: &View, _: BattleId) -> Option<UnitId> {
        self.some_unit(view, |id, _| view.may_turn_coat(view.side(), id))
    }

    fn play_drawn(&mut self, _: &View, _: u8) -> bool {
        self.one_in(2)
    }

    fn activate_ally(&mut self, _: &View, allies: &[BattleId]) -> Option<BattleId> {
        self.rng.pick(allies.iter().copied())
    }
}
