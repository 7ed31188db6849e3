//! Setting up: counters, free placements, and who goes first.

use super::{Referee, ask};
use crate::dice::Purpose;
use crate::men_of_iron::position::Step;
use crate::men_of_iron::setup::First;
use crate::men_of_iron::view::draw;
use crate::men_of_iron::{Change, Event, Kind, Reason, Roll, UnitId};
use crate::{BySide, Side};

impl Referee<'_, '_> {
    pub fn deploy(&mut self) {
        let setup = self.scenario.setup();
        for side in Side::BOTH {
            let cup = self.game.dice.stream(Purpose::SetUp);
            let held = self.scenario.additions().start.counters[side];
            self.game.secrets.hands[side] =
                held.unwrap_or_else(|| draw(cup, 0xff, setup.sides[side].seizure_counters) as u8);
            if self.scenario.specials.ally_cups[side].as_ref().is_some_and(|cup| cup.starts_holding) {
                self.take_ally_counter(side);
            }
            ask!(self, side, begin());
        }
        self.fill_zones();
        for id in self.scenario.battle_ids().filter(|id| setup.battles[id.index()].side.is_some()) {
            if self.position().battle(id).entered {
                self.scenario.units_of(id).for_each(|unit| self.offer_horses(unit));
                self.place_standard(id);
            }
        }
        self.lay_caltrops();
        self.lay_netting();
        self.emit(Event::Deployed);
        self.open_conditions();
        let first = match setup.first {
            First::Side(side) => side,
            First::Roll(drms) => self.roll_for_first_move(drms),
        };
        self.tracks().tally.first = Some(first);
        self.go_to(Step::BeginFree(first));
    }

    #[inline]
    pub(super) fn offer_horses(&mut self, id: UnitId) {
        let unit = *self.position().unit(id);
        if self.scenario.unit_setup(id).may_mount
            && unit.kind == Kind::DismountedMenAtArms
            && (!unit.on_map() || self.scenario.can_stand(Kind::MountedMenAtArms, unit.hex))
            && ask!(self, unit.owner(), deploy_mounted(id))
        {
            self.game.position.change_kind(id, Kind::MountedMenAtArms);
            self.changed(id, Change::Became(Kind::MountedMenAtArms));
        }
    }

    fn roll_for_first_move(&mut self, drms: BySide<i8>) -> Side {
        // A bonus so large that no tie is possible ends this at once; any other soon does.
        loop {
            let [first, second] = Side::BOTH.map(|side| {
                let bonus = [(Reason::Initiative, drms[side])];
                let roll = Roll {
                    die: self.die(side, Purpose::SetUp),
                    drms: &bonus[..usize::from(drms[side] != 0)],
                };
                self.emit(Event::FirstMoveRoll { side, roll });
                roll.total()
            });
            if first != second {
                return if first > second { Side::First } else { Side::Second };
            }
        }
    }
}
