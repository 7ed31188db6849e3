//! The weather, and the other chances of the Day of Battle.

use super::battle::Battle;
use super::deck::Card;
use super::event::Event;
use super::names::*;
use crate::Side;
use crate::dice::Purpose;

impl Battle<'_> {
    pub fn draw_weather(&mut self) {
        let setup = &self.scenario.setup;
        let foul = setup.foul_weather.unwrap_or_else(|| self.two_shields() >= self.charts.weather.foul_on);
        self.state.wind_against = setup.wind_against.or_else(|| self.draw_wind());
        self.set_sky(foul);
    }

    /// The advantaged commander puts the wind in his enemy's face, and a card then turns it.
    fn draw_wind(&mut self) -> Option<Side> {
        let by_lot = self.side_by_lot(Purpose::SetUp);
        let (chooser, rules) = (self.advantaged().unwrap_or(by_lot), &self.charts.weather);
        match self.shield() {
            shield if shield >= rules.wind_reverses_on => Some(chooser),
            shield if shield >= rules.wind_veers_on => None,
            _ => Some(chooser.enemy()),
        }
    }

    fn set_sky(&mut self, foul: bool) {
        let rules = &self.charts.weather;
        let since_first_snow = |month: i32| (month - rules.snow_from).rem_euclid(12);
        let winter = since_first_snow(self.scenario.setup.month) <= since_first_snow(rules.snow_to);
        self.state.sky = match (foul, winter) {
            (false, _) => Sky::Fair,
            (true, false) => Sky::Rain,
            (true, true) => Sky::Snow,
        };
        if foul {
            self.tally.incidents.insert(Incident::FoulWeather);
        }
        self.emit(Event::Weather { sky: self.state.sky, wind_against: self.state.wind_against });
    }

    /// The Happenstance phase. The effects are ours: the source gives none.
    pub fn day_of_battle(&mut self) {
        self.deck.reshuffle();
        let Card::Happenstance(card) = self.draw_any() else { return };
        if matches!(card, Happenstance::TrueAim | Happenstance::Blinded) {
            // Weather that the scenario fixes lasts all day.
            let foul = card == Happenstance::Blinded;
            if self.scenario.setup.foul_weather.is_none() && foul != (self.state.sky != Sky::Fair) {
                self.emit(Event::DayOfBattle { card, ward: None });
                if foul == (self.two_shields() >= self.charts.weather.foul_on) {
                    self.set_sky(foul);
                }
            }
            return;
        }
        let mut wards = self.state.wards_where(|ward| ward.is_in_play());
        let Some(ward) = self.next_by_lot(&mut wards) else { return };
        let is_ill = matches!(card, Happenstance::Dismayed | Happenstance::Stumble);
        if is_ill && self.state[ward].stratagems.has(Stratagem::FarSighted) {
            return;
        }
        self.emit(Event::DayOfBattle { card, ward: Some(ward) });
        match card {
            Happenstance::Inspired => self.restore_courage(ward, 1),
            Happenstance::Dismayed => self.check_ward_courage(ward),
            Happenstance::Fury => self.goad(ward),
            _ => self.halt(ward),
        }
    }
}
