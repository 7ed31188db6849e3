//! Before the first turn: forced marches, bushments, orders, Stratagems and the first verses.

use super::battle::Battle;
use super::event::Event;
use super::field::Field;
use super::names::*;
use super::set::{Member, Set, WardId};
use super::setup::Commander;
use super::state::Status;
use crate::dice::Purpose;
use crate::{BySide, Side};

impl<'a> Battle<'a> {
    pub fn open(&mut self) {
        self.draw_weather();
        for side in Side::BOTH {
            self.pay_for_forced_march(side);
        }
        for ward in self.state.ward_ids() {
            self.set_bushment(ward);
        }
        for ward in self.state.ward_ids() {
            self.plan(ward);
        }
        self.first_verses();
        self.bombard();
    }

    pub fn host_commander(&self, side: Side) -> &'a Commander {
        self.scenario.commander(self.scenario.host_commanders[side])
    }

    /// The host whose commander has more of the advantages that the source lists.
    pub fn advantaged(&self) -> Option<Side> {
        let BySide([first, second]) = BySide::from_fn(|side| {
            let (own, foe) = (self.host_commander(side), self.host_commander(side.enemy()));
            i32::from(own.experience >= Experience::OldSoldier)
                + i32::from(own.forwardness - foe.forwardness >= self.charts.opening.advantage_forwardness)
                + i32::from(foe.dangers.has(Danger::Impetuous))
        });
        (first != second).then_some(if first > second { Side::First } else { Side::Second })
    }

    pub fn pay_for_forced_march(&mut self, side: Side) {
        let Some(penalty) = self.scenario.setup.hosts[side].forced_march else { return };
        let (wards, may_take_verse) = (self.state.wards_of(side), penalty != ForcedMarch::LateWard);
        let late = if penalty == ForcedMarch::Verse || wards.len() == 1 {
            None
        } else {
            self.ask(side, |player, view| player.late_ward(view, wards, may_take_verse))
        };
        if !late.map_or(may_take_verse, |ward| wards.has(ward)) {
            self.fault.get_or_insert("a player refused the penalty for a forced march");
        }
        let Some(ward) = late.filter(|&ward| wards.has(ward)) else {
            return self.add_verse(side, Verse::Slovenry);
        };
        let rules = &self.charts.opening;
        let turns = if self.shield() >= rules.long_delay_on { rules.long_delay } else { rules.short_delay };
        self.state[ward].status = Status::Late(turns);
        self.state[ward].battery = None;
        self.emit(Event::Delayed { ward, turns });
    }

    pub fn set_bushment(&mut self, ward: WardId) {
        let (setup, side) = (&self.scenario.setup, self.state[ward].side);
        let Some(spot) = self.scenario.ward_setup(ward).bushment else { return };
        if self.state[ward].status != Status::Formed {
            return;
        }
        // The source does not say who can set one. We take it to be the experienced.
        let hidden = spot.at * 3 <= setup.depth
            || (self.host_commander(side.enemy()).experience < Experience::OldSoldier
                && self.shield() <= self.host_commander(side).forwardness);
        if hidden {
            self.state[ward].status = Status::Hidden;
            self.state[ward].point = Field::point(setup, side, spot);
        }
        self.emit(Event::Bushment { ward, hidden });
    }

    pub fn plan(&mut self, ward: WardId) {
        let (setup, side) = (self.scenario.ward_setup(ward), self.state[ward].side);
        let commander = self.ward_commander(ward);
        let order = setup.order.unwrap_or_else(|| {
            let may_draw = commander.experience == Experience::OldSoldier;
            let offered =
                Order::ALL.iter().copied().filter(|&it| it != Order::DrawEnemy || may_draw).collect();
            let fault = "a player gave an Overall Order that was not offered";
            self.ask_among(side, offered, fault, |player, view| player.order(view, ward, offered))
        });
        let stock = &self.charts.orders[order].counters;
        self.state[ward].counters = std::array::from_fn(|index| stock[Counter::from_index(index)] as u8);
        let stratagems = setup.stratagems.unwrap_or_else(|| self.choose_stratagems(ward, commander));
        self.state[ward].stratagems = stratagems;
        self.emit(Event::Planned { ward, order, stratagems });
        if commander.dangers.has(Danger::Incompetence) {
            let counters = Counter::ALL.iter().flat_map(|&counter| (0..stock[counter]).map(move |_| counter));
            if let Some(counter) = self.dice.stream(Purpose::SetUp).pick(counters) {
                self.state[ward].counters[counter.index()] -= 1;
                self.emit(Event::Mislaid { ward, counter });
            }
        }
    }

    fn choose_stratagems(&mut self, ward: WardId, commander: &Commander) -> Set<Stratagem> {
        let (mut offered, side): (Set<_>, _) =
            (Stratagem::ALL.iter().copied().collect(), self.state[ward].side);
        let allowed = self.charts.stratagems.allowed[commander.experience];
        let choose = |_| {
            let fault = "a player chose a Stratagem that was not offered";
            let chosen =
                self.ask_among(side, offered, fault, |player, view| player.stratagem(view, ward, offered));
            offered.remove(chosen);
            chosen
        };
        (0..allowed).map(choose).collect()
    }
}
