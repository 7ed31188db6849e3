//! The activation cup.

use super::battle::Battle;
use super::event::Event;
use super::names::*;
use super::set::{Set, WardId};
use super::state::Status;
use crate::Side;
use crate::dice::Purpose;

/// The first of a ward's chits to be drawn settles its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chit {
    /// The ward's own chit, or the Action chit that stands in for it.
    Action(WardId),
    Lethargy(WardId),
    Treachery(WardId),
    Choice(Side),
}

impl Battle<'_> {
    pub fn fill_cup(&mut self) {
        let rules = &self.charts.cup;
        self.cup.clear();
        for ward in self.state.ward_ids() {
            let dangers = self.ward_commander(ward).dangers;
            let (lethargy, treachery) = match self.state[ward].status {
                Status::Late(delay) if self.state.turn > delay => (rules.late_lethargy, 0),
                Status::Late(_) | Status::Routed | Status::Gone => continue,
                Status::Pursuing | Status::Withdrawing => (0, 0),
                _ if dangers.has(Danger::Treacherous) && self.may_still_turn(ward) => {
                    (rules.lethargy, rules.treachery)
                }
                _ if dangers.has(Danger::Lethargic) => (rules.lethargy, 0),
                _ => (0, 0),
            };
            self.add_chits(Chit::Action(ward), 1);
            self.add_chits(Chit::Lethargy(ward), lethargy);
            self.add_chits(Chit::Treachery(ward), treachery);
        }
        for side in Side::BOTH {
            let chief = self.scenario.host_commanders[side];
            let in_command = self.state.is_formed(chief) && self.state.side_of(chief) == side;
            if in_command && self.leader(chief).experience == Experience::Audacious {
                self.add_chits(Chit::Choice(side), rules.choice);
            }
        }
        self.dice.stream(Purpose::Continuity).shuffle(self.cup);
    }

    /// No ward changes sides twice.
    fn may_still_turn(&self, ward: WardId) -> bool {
        let has_declared = self.state[ward].declared && self.charts.cup.treachery_leaves == 1;
        !has_declared && self.state[ward].side == self.scenario.side_of(ward)
    }

    #[inline]
    fn add_chits(&mut self, chit: Chit, count: i32) {
        self.cup.extend((0..count).map(|_| chit));
    }

    pub fn empty_cup(&mut self) {
        let mut waiting = self.state.ward_ids();
        while let Some(chit) = self.cup.pop() {
            match chit {
                Chit::Action(ward) if waiting.remove(ward) => self.activate(ward),
                Chit::Lethargy(ward) if waiting.remove(ward) => self.idle(ward),
                Chit::Treachery(ward) if waiting.remove(ward) => self.betray(ward),
                Chit::Choice(side) => self.use_choice(side, &mut waiting),
                _ => {}
            }
        }
    }

    fn use_choice(&mut self, side: Side, waiting: &mut Set<WardId>) {
        let offered =
            waiting.only(|it| self.state[it].side == side && self.state[it].status == Status::Formed);
        if offered.is_empty() {
            return;
        }
        let fault = "a player gave the Choice chit to a ward that was not offered";
        let ward = self.ask_among(side, offered, fault, |player, view| player.choice(view, offered));
        waiting.remove(ward);
        self.emit(Event::Choice { side, ward });
        self.activate(ward);
    }

    fn idle(&mut self, ward: WardId) {
        self.tally.incidents.insert(Incident::Lethargy);
        self.emit(Event::Lethargy { ward });
        self.stop(ward);
        self.state[ward].halted = false;
    }

    fn betray(&mut self, ward: WardId) {
        // A ward that is under attack has had its side chosen for it.
        if self.state.is_engaged(ward) || !matches!(self.state[ward].status, Status::Formed | Status::Hidden)
        {
            return self.idle(ward);
        }
        let traitor = &mut self.state[ward];
        let betrayed = traitor.side;
        (traitor.side, traitor.status) = (betrayed.enemy(), Status::Formed);
        traitor.battery = None;
        self.stop(ward);
        self.tally.incidents.insert(Incident::Treachery);
        self.emit(Event::Treachery { ward });
        self.add_verse(betrayed, Verse::EnemyReinforced);
    }
}
