//! Counters that never move, and cost Flight Points if taken.

use crate::hex::Hex;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::setup::PrizeKind;
use crate::men_of_iron::{Event, UnitId};

impl Referee<'_, '_> {
    #[inline]
    pub(crate) fn capture_king(&mut self, by: UnitId, entered: Hex) {
        self.take_prizes(by, PrizeKind::King, |_, hex| hex == entered);
    }

    /// Called as a unit ends a move or an advance.
    #[inline]
    pub(crate) fn seize_baggage(&mut self, by: UnitId) {
        self.take_prizes(by, PrizeKind::Baggage, |table, hex| {
            let (position, unit) = (table.position(), table.position().unit(by));
            let guards = unit.owner().enemy();
            unit.hex.distance(hex) <= 1
                && !position.neighbours(hex, guards).any()
                && !position.held_by(guards).contains(hex)
        });
    }

    #[inline(always)]
    fn take_prizes(&mut self, by: UnitId, kind: PrizeKind, within_grasp: impl Fn(&Self, Hex) -> bool) {
        if self.scenario.specials.prize_places.iter().any(|&(hex, _)| within_grasp(self, hex)) {
            self.take_prizes_in_grasp(by, kind, within_grasp);
        }
    }

    #[cold]
    fn take_prizes_in_grasp(
        &mut self,
        by: UnitId,
        kind: PrizeKind,
        within_grasp: impl Fn(&Self, Hex) -> bool,
    ) {
        let specials = &self.scenario.specials;
        for (index, (prize, &(hex, rules))) in specials.prizes.iter().zip(&specials.prize_places).enumerate()
        {
            let hostile = self.position().unit(by).side != Some(prize.side);
            if prize.kind == kind && hostile && within_grasp(self, hex) && !self.position().prize_taken(index)
            {
                let tracks = self.tracks();
                tracks.prizes_taken |= 1 << index;
                if kind == PrizeKind::King {
                    tracks.king_lost[prize.side] = true;
                    tracks.tally.leader_points[prize.side] += u16::from(prize.flight_points);
                }
                self.fired(rules);
                self.emit(Event::PrizeTaken { prize: index as u8, by });
                self.add_flight_points(prize.side, prize.flight_points.into());
            }
        }
    }
}
