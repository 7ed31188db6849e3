//! Fog that lifts.

use crate::Side;
use crate::men_of_iron::position::Weather;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::{Needs, Test};

impl Referee<'_, '_> {
    #[inline]
    pub(crate) fn lift_fog(&mut self, side: Side) {
        let Some(rule) = self.scenario.specials.fog_lifting.as_ref().filter(|rule| rule.side == side) else {
            return;
        };
        let (test, least, next) = match self.tracks().weather {
            Weather::Clear => return,
            Weather::Fog => (Test::FogThins, rule.starts_on, Weather::Thinning),
            Weather::Thinning => (Test::FogLifts, rule.lifts_on, Weather::Clear),
        };
        if self.tracks().free_activations[side] > 1
            && self.test(side, test, Needs::AtLeast(least.into()), &[])
        {
            self.tracks().weather = next;
            if next == Weather::Clear {
                self.fired(rule.rules);
            }
        }
    }
}
