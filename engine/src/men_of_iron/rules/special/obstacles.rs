//! Hidden caltrops, and netting.

use crate::dice::Purpose;
use crate::hex::{Direction, Hex};
use crate::men_of_iron::rules::{Referee, ask};
use crate::men_of_iron::{Caltrop, Event, Hazard, Hexside, UnitId};

impl Referee<'_, '_> {
    pub(crate) fn lay_caltrops(&mut self) {
        let Some(rule) = &self.scenario.specials.caltrops else { return };
        let mut left = [rule.dummies, rule.real];
        for (hex, real) in
            rule.placed.iter().filter_map(|&(number, real)| Some((self.scenario.grid().hex(number)?, real)))
        {
            left[usize::from(real)] = left[usize::from(real)].saturating_sub(1);
            self.lay_caltrop(hex, real);
        }
        let sites = self.scenario.caltrop_sites();
        for real in [true, false]
            .into_iter()
            .flat_map(|real| std::iter::repeat_n(real, left[usize::from(real)].into()))
        {
            let (chosen, position) = (ask!(self, rule.side, place_caltrop(real)), &self.game.position);
            let free = |hex: &Hex| !position.has_caltrops(*hex);
            if chosen.is_some_and(|hex| sites.binary_search(&hex).is_err() || !free(&hex)) {
                return self.foul(rule.side, format_args!("may not place caltrops in {chosen:?}"));
            }
            if let Some(hex) = chosen
                .or_else(|| self.game.dice.stream(Purpose::SetUp).pick(sites.iter().copied().filter(free)))
            {
                self.lay_caltrop(hex, real);
            }
        }
        // The order of laying would give the real ones away.
        let (markers, laid) = (&mut self.game.position.state.caltrops, self.game.secrets.real_caltrops);
        markers.sort_unstable_by_key(|marker| marker.hex);
        self.game.secrets.real_caltrops = 0;
        for (number, marker) in (0..).zip(markers) {
            self.game.secrets.real_caltrops |= (laid >> marker.number & 1) << number;
            marker.number = number;
        }
    }

    fn lay_caltrop(&mut self, hex: Hex, real: bool) {
        let position = &mut self.game.position;
        let number = position.state.caltrops.len() as u8;
        position.state.caltrops.push(Caltrop { hex, revealed: false, number });
        position.board.set_caltrops(hex, true);
        self.game.secrets.real_caltrops |= u32::from(real) << number;
    }

    #[inline]
    pub(crate) fn tread_on_caltrops(&mut self, id: UnitId, hex: Hex) {
        let Some(rule) =
            self.scenario.specials.caltrops.as_ref().filter(|_| self.position().has_caltrops(hex))
        else {
            return;
        };
        let (unit, position) = (*self.position().unit(id), &mut self.game.position);
        let Some(place) = position.caltrops().iter().position(|marker| marker.hex == hex) else { return };
        let marker = position.state.caltrops[place];
        let real = self.game.secrets.real_caltrops >> marker.number & 1 == 1;
        // Their owner's foot know the way through.
        if !marker.revealed && (unit.side != Some(rule.side) || unit.kind.is_mounted()) {
            if real {
                position.state.caltrops[place].revealed = true;
            } else {
                position.state.caltrops.remove(place);
                position.board.set_caltrops(hex, false);
            }
            self.fired(rule.rules);
            self.emit(Event::CaltropsRevealed { hex, real });
        }
        if real {
            self.hazard(id, Hazard::Caltrops);
        }
    }

    pub(crate) fn lay_netting(&mut self) {
        let Some(rule) = &self.scenario.specials.netting else { return };
        let sites = self.scenario.netting_sites();
        for _ in 0..rule.count {
            let (chosen, position) = (ask!(self, rule.side, place_netting()), &self.game.position);
            let free = |&(hex, way): &(Hex, Direction)| position.netting_on(hex, way).is_none();
            if chosen.is_some_and(|site| !sites.contains(&site) || !free(&site)) {
                return self.foul(rule.side, format_args!("may not place netting at {chosen:?}"));
            }
            let site = chosen
                .or_else(|| self.game.dice.stream(Purpose::SetUp).pick(sites.iter().copied().filter(free)));
            self.game.position.state.netting.extend(site);
        }
    }

    #[inline]
    pub(crate) fn tear_netting(&mut self, from: Hex, way: Direction) {
        if let Some(place) = self.position().netting_on(from, way) {
            let (outer, inward) = self.game.position.state.netting.remove(place);
            self.fired(self.hexside_rules(Hexside::Netting));
            self.emit(Event::NettingRemoved { outer, inner: outer.neighbour(inward) });
        }
    }
}
