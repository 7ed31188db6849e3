//! 5: leaders moving, falling and being replaced.

use super::results::Cause;
use super::{Referee, ask};
use crate::Side;
use crate::dice::Purpose;
use crate::hex::Hex;
use crate::men_of_iron::position::Absence;
use crate::men_of_iron::{BattleId, Event, LeaderChange, Needs, Status, Test, Unit};

impl Referee<'_, '_> {
    pub(super) fn move_leader(&mut self, side: Side, battle: BattleId) {
        let Some(from) = self.position().battle(battle).leader else { return };
        if self.game.scratch.leaders_moved >> battle.0 & 1 == 1 {
            return;
        }
        match ask!(self, side, move_leader(battle)).filter(|&to| to != from) {
            None => {}
            Some(to) if self.position().leader_can_reach(battle, to) => self.ride(battle, to),
            Some(to) => self.foul(side, format_args!("may not move the leader of {battle:?} to {to:?}")),
        }
    }

    /// A leader's one move of the activation.
    pub(super) fn ride(&mut self, battle: BattleId, to: Hex) {
        self.game.scratch.leaders_moved |= 1 << battle.0;
        self.carry_leader(battle, to);
    }

    fn carry_leader(&mut self, battle: BattleId, to: Hex) {
        if let Some(from) = self.game.position.battle_mut(battle).leader.replace(to) {
            self.emit(Event::Leader { battle, change: LeaderChange::Moved { from, to } });
        }
    }

    #[inline]
    pub(super) fn carry_leaders(&mut self, side: Side, from: Hex, to: Hex) {
        while let Some(battle) = { self.position().leaders_at(from, side).next() } {
            self.carry_leader(battle, to);
        }
    }

    pub(super) fn put_leader(&mut self, battle: BattleId, hex: Hex) {
        let state = self.game.position.battle_mut(battle);
        (state.leader, state.absence) = (Some(hex), Absence::ForGood);
        self.emit(Event::Leader { battle, change: LeaderChange::Placed(hex) });
    }

    pub(super) fn remove_leader(&mut self, battle: BattleId, absence: Absence) {
        let state = self.game.position.battle_mut(battle);
        state.absence = absence;
        if state.leader.take().is_some() {
            self.emit(Event::Leader { battle, change: LeaderChange::Left });
        }
    }

    /// 5.5: rolls for the leaders who were with `unit` when it `became` so, and moves survivors left alone.
    #[inline]
    pub(super) fn endanger_leaders(&mut self, unit: &Unit, cause: Cause, became: Status) {
        let chart = &self.scenario.charts().leaders;
        let present =
            self.position().leaders_at(unit.hex, unit.owner()).fold(0u32, |all, id| all | 1 << id.0);
        if present == 0 {
            return;
        }
        let dies_on = match (cause, became) {
            (Cause::Shock, Status::Eliminated) => Some(chart.eliminated_death_on),
            (Cause::Shock, _) => Some(chart.shock_death_on),
            (Cause::Fire, _) => Some(chart.fire_death_on),
            (Cause::Other, _) => None,
        };
        for battle in self.scenario.battle_ids().filter(|id| present >> id.0 & 1 == 1) {
            if dies_on.is_some_and(|on| {
                self.test(unit.owner(), Test::LeaderDies(battle), Needs::AtLeast(on.into()), &[])
            }) {
                self.kill_leader(unit.owner(), battle, unit.hex);
            } else if became != Status::Disordered {
                self.displace_leader(battle, unit.hex);
            }
        }
    }

    fn kill_leader(&mut self, side: Side, battle: BattleId, hex: Hex) {
        let (setup, points) = (self.scenario.leader(battle), self.position().leader_points(battle));
        let roams = self.position().roaming_leader() == Some(battle);
        let state = self.game.position.battle_mut(battle);
        let king = setup.is_some_and(|leader| leader.king) && !state.replaced;
        state.deaths = state.deaths.saturating_add(1);
        let replaced =
            !roams && setup.and_then(|leader| leader.replacements).is_none_or(|most| state.deaths <= most);
        (state.leader, state.replaced) = (None, true);
        state.absence = if replaced { Absence::Fallen(hex) } else { Absence::ForGood };
        let tracks = self.tracks();
        tracks.replacements_due[side] |= replaced;
        tracks.lost[side] += 1;
        tracks.king_lost[side] |= king;
        tracks.tally.leader_points[side] += u16::from(points);
        self.emit(Event::Leader { battle, change: LeaderChange::Killed(hex) });
        self.add_flight_points(side, points.into());
    }

    pub(super) fn displace_leader(&mut self, battle: BattleId, from: Hex) {
        match self.nearest_troops(battle, from) {
            Some(hex) => self.put_leader(battle, hex),
            None if self.position().battle(battle).waiting > 0 => {
                self.remove_leader(battle, Absence::Entering)
            }
            None => self.remove_leader(battle, Absence::ForGood),
        }
    }

    /// The hex of a Battle's nearest unit; for a roaming leader, of any friend. Retired units come last.
    fn nearest_troops(&mut self, battle: BattleId, from: Hex) -> Option<Hex> {
        let position = &self.game.position;
        let roams = position.roaming_leader() == Some(battle);
        let units = if roams {
            0..position.units().len() as u16
        } else {
            self.scenario.battles[battle.index()].units.clone()
        };
        let troops = position.units()[units.start.into()..units.end.into()].iter();
        let troops = troops.filter(|unit| unit.on_map() && unit.side == position.battle(battle).side);
        let nearest = self
            .game
            .dice
            .stream(Purpose::Lots)
            .least(troops, |unit| (!unit.can_act(), unit.hex.distance(from)));
        nearest.map(|unit| unit.hex)
    }

    #[inline]
    pub(super) fn replace_leaders(&mut self, side: Side) {
        if !std::mem::take(&mut self.tracks().replacements_due[side]) {
            return;
        }
        for battle in self.scenario.battle_ids() {
            let state = *self.position().battle(battle);
            let (Absence::Fallen(fell), true) = (state.absence, state.side == Some(side)) else { continue };
            let hex = self.nearest_troops(battle, fell);
            let state = self.game.position.battle_mut(battle);
            state.leader = hex;
            state.absence = if hex.is_none() && state.waiting + state.pursuing > 0 {
                Absence::Entering
            } else {
                Absence::ForGood
            };
            if let Some(hex) = hex {
                self.emit(Event::Leader { battle, change: LeaderChange::Replaced(hex) });
            }
        }
    }
}
