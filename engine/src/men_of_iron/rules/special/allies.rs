//! Neutral Battles, brought over by a counter drawn blind.

use crate::Side;
use crate::dice::Purpose;
use crate::men_of_iron::rules::{Referee, ask};
use crate::men_of_iron::setup::MAX_BATTLES;
use crate::men_of_iron::{Action, BattleId, Event, Grant, Needs, Test};

impl Referee<'_, '_> {
    pub(crate) fn take_ally_counter(&mut self, side: Side) -> Option<u8> {
        let cup = self.scenario.specials.ally_cups[side].as_ref()?;
        let number = self.game.dice.stream(Purpose::SetUp).pick(cup.counters.iter().copied());
        self.game.secrets.ally_counters[side] = number;
        self.tracks().holds_ally_counter[side] = number.is_some();
        number
    }

    pub(crate) fn draw_ally_counter(&mut self, side: Side) {
        let Some(number) = self.take_ally_counter(side) else { return };
        self.emit(Event::AllyCounterDrawn { side, number });
        self.decided(side);
        if ask!(self, side, play_drawn(number)) {
            self.play_ally_counter(side);
        }
    }

    pub(crate) fn return_ally_counter(&mut self, side: Side) {
        self.game.secrets.ally_counters[side] = None;
        self.tracks().holds_ally_counter[side] = false;
    }

    pub(crate) fn play_ally_counter(&mut self, side: Side) {
        let (Some(cup), Some(number)) =
            (&self.scenario.specials.ally_cups[side], self.game.secrets.ally_counters[side])
        else {
            return;
        };
        self.return_ally_counter(side);
        if !self.test_with(side, Test::AlliesJoin, Needs::AtMost(number.into()), |at, drms| {
            at.ally_drms(side, drms)
        }) {
            return;
        }
        self.fired(cup.rules);
        let (mut allies, mut count) = ([BattleId::default(); 2 * MAX_BATTLES], 0);
        for battle in self.scenario.battle_ids() {
            if self.position().battle(battle).side.is_none() {
                self.game.position.battle_mut(battle).side = Some(side);
                self.scenario
                    .units_of(battle)
                    .for_each(|id| self.game.position.alter(id, |unit| unit.side = Some(side)));
                (allies[count], count) = (battle, count + 1);
            }
        }
        self.game.position.take_hexes();
        self.emit(Event::AlliesJoined { side });
        allies[..count].iter().for_each(|&battle| self.place_standard(battle));
        let Some(battle) = ask!(self, side, activate_ally(&allies[..count])) else { return };
        if !allies[..count].contains(&battle) {
            return self.foul(side, format_args!("may not activate {battle:?} as a new ally"));
        }
        self.emit(Event::Activation { side, grant: Grant::Free, action: Action::Battle(battle) });
        self.open_flank_attack(battle, true);
        self.activate_battle(side, battle, Grant::Free);
    }
}
