//! 7.5: coming onto the map, and what a Battle waits for before it may.

use crate::Side;
use crate::dice::Purpose;
use crate::hex::{Facing, Hex};
use crate::men_of_iron::position::{Absence, Arrival, Dispatch, Mover};
use crate::men_of_iron::rules::movement::Duty;
use crate::men_of_iron::rules::{Referee, ask};
use crate::men_of_iron::setup::Trigger;
use crate::men_of_iron::{BattleId, Change, Event, Needs, Reason, Status, Test, UnitId};

impl Referee<'_, '_> {
    /// The move of a waiting unit, by the entry hex that its player picks. `None` if there is no room.
    pub(in crate::men_of_iron::rules) fn find_entry(
        &mut self,
        side: Side,
        id: UnitId,
        duty: Duty,
    ) -> Option<Mover> {
        self.offer_horses(id);
        let (position, scratch) = (&self.game.position, &mut self.game.scratch);
        let earlier = |hex: Hex| scratch.entered.iter().filter(|&&entry| entry == hex).count().min(99) as u8;
        let open = |&hex: &Hex| {
            position.entrant(id, hex, earlier(hex)).is_some()
                && (duty != Duty::KeepAway || !scratch.keep_out.contains(hex))
        };
        scratch.hexes.clear();
        scratch.hexes.extend(position.entries(id).iter().copied().filter(open));
        let hexes = &scratch.hexes;
        let chosen = if hexes.len() > 1 { ask!(self, side, entry_hex(id, hexes)) } else { None };
        if chosen.is_some_and(|hex| !hexes.contains(&hex)) {
            self.foul(side, format_args!("may not bring {id:?} on by {chosen:?}"));
            return None;
        }
        let entry = chosen.or_else(|| {
            self.game.dice.stream(Purpose::Lots).least(hexes.iter().copied(), |&hex| earlier(hex))
        })?;
        position.entrant(id, entry, earlier(entry))
    }

    pub(crate) fn enter_map(&mut self, id: UnitId, entry: Hex, to: Hex, facing: Facing) {
        let unit = *self.position().unit(id);
        let shaken =
            self.scenario.unit_setup(id).disordered && !self.position().battle(unit.battle).returning;
        let status = if shaken { Status::Disordered } else { Status::InOrder };
        self.game.position.alter(id, |unit| {
            (unit.hex, unit.facing, unit.status, unit.hidden) = (to, facing, status, false)
        });
        self.game.scratch.entered.push(entry);
        let battle = self.game.position.battle_mut(unit.battle);
        (battle.on_map, battle.entered) = (battle.on_map + 1, true);
        *(if unit.hidden { &mut battle.hidden } else { &mut battle.waiting }) -= 1;
        // Men on the march are not a stand-off.
        self.tracks().quiet = 0;
        self.changed(id, Change::Entered { entry, to, facing });
        self.overrun(id, entry);
        if unit.hidden {
            return;
        }
        if let Some(rule) = &self.scenario.rules_of(unit.battle).reinforcements {
            self.fired(rule.rules);
        }
        for leader in [unit.battle].into_iter().chain(self.position().roaming_leader()) {
            let battle = self.position().battle(leader);
            if battle.absence == Absence::Entering && battle.side == unit.side {
                self.put_leader(leader, to);
                self.game.scratch.leaders_moved |= 1 << leader.0;
            }
        }
        self.place_standard(unit.battle);
    }

    pub(crate) fn release(&mut self, battle: BattleId) {
        self.game.position.battle_mut(battle).arrival = Arrival::Free;
        self.emit(Event::ReinforcementsReady { battle });
    }

    /// Rolls for a Battle on the road, whose Continuation has been won.
    pub(crate) fn arrives(&mut self, side: Side, battle: BattleId) -> bool {
        let trigger = self.scenario.rules_of(battle).reinforcements.as_ref().map(|rule| rule.trigger);
        let (Some(Trigger::March { arrives_on }), Arrival::Marching(failures)) =
            (trigger, self.position().battle(battle).arrival)
        else {
            return true;
        };
        let progress = [(Reason::March, failures as i8)];
        let arrives = self.test(
            side,
            Test::Arrives(battle),
            Needs::AtLeast(arrives_on.into()),
            &progress[..usize::from(failures > 0)],
        );
        if arrives {
            self.release(battle);
        } else {
            self.game.position.battle_mut(battle).arrival = Arrival::Marching((failures + 1).min(99));
        }
        arrives
    }

    /// Called as each activation of `side` ends.
    #[inline]
    pub(crate) fn count_down(&mut self, side: Side) {
        if !self.scenario.specials.countdowns {
            return;
        }
        for battle in self.scenario.battle_ids() {
            let trigger = self.scenario.rules_of(battle).reinforcements.as_ref().map(|rule| rule.trigger);
            let state = *self.position().battle(battle);
            let (Some(Trigger::Countdown { engaged, divisor }), true) = (trigger, state.side == Some(side))
            else {
                continue;
            };
            match state.arrival {
                Arrival::Held if self.position().battle(engaged).engaged => {
                    let die = self.die(side, Purpose::Special);
                    let activations = (if die == 0 { 10 } else { die }).div_ceil(divisor.max(1));
                    self.game.position.battle_mut(battle).arrival = Arrival::Counting(activations);
                    self.emit(Event::Countdown { battle, die, activations });
                }
                Arrival::Counting(1) => self.release(battle),
                Arrival::Counting(left) => {
                    self.game.position.battle_mut(battle).arrival = Arrival::Counting(left - 1)
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(crate) fn check_message(&mut self, side: Side) {
        let Some(rule) = &self.scenario.specials.message else { return };
        let messenger = rule.messenger;
        if self.tracks().message == Dispatch::Blocked {
            let fallen = |id| self.position().unit(id).status == Status::Eliminated;
            let beaten = self.scenario.units_of(rule.blockers).any(fallen);
            if beaten || !self.holds_a_post(rule.blockers) {
                self.tracks().message = Dispatch::Ready;
                self.emit(Event::MessageReady { messenger });
            }
            // Empty posts count only as an activation ends, and the message must come after that.
            if !beaten {
                return;
            }
        }
        let rider = *self.position().battle(messenger);
        if self.tracks().message == Dispatch::Ready
            && rider.side == Some(side)
            && rider.leader == self.scenario.grid().hex(rule.hex)
        {
            self.tracks().message = Dispatch::Delivered;
            self.fired(rule.rules);
            self.emit(Event::MessageDelivered { messenger });
            for battle in self.scenario.battle_ids() {
                let rule = self.scenario.rules_of(battle).reinforcements.as_ref();
                if rule.is_some_and(|it| it.trigger == Trigger::Message) {
                    self.release(battle);
                }
            }
        }
    }

    /// Whether a unit of the Battle stands in one of its starting hexes.
    fn holds_a_post(&self, battle: BattleId) -> bool {
        let position = self.position();
        let holder = |id: UnitId| position.unit_at(self.scenario.start.units[id.index()].hex);
        self.scenario.units_of(battle).filter_map(holder).any(|id| position.unit(id).battle == battle)
    }
}
