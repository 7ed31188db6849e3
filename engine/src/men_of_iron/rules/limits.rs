//! Vaward's own limits on a game's length. They are not rules of the game.

use super::Referee;
use crate::Side;
use crate::men_of_iron::{Ending, Position, Unit};

/// A stand-off is this many activations and Passes in a row without fighting.
const STAND_OFF: u16 = 60;
/// While nobody fights, the armies' separation is measured this often.
const MEASURE_EVERY: u16 = STAND_OFF / 2;
/// Armies that have closed by this many hexes between two measures are on the march. Less is manoeuvring.
const MARCH: u16 = MEASURE_EVERY / 2;
const CAP: u16 = 2000;

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn check_limits(&mut self) {
        if self.tracks().quiet >= MEASURE_EVERY && self.is_stand_off() {
            self.end(None, Ending::StandOff);
        } else if self.tracks().activation > CAP {
            self.end(None, Ending::Cap);
        }
    }

    #[cold]
    fn is_stand_off(&mut self) -> bool {
        let (quiet, activation) = (self.tracks().quiet, self.tracks().activation);
        if quiet.is_multiple_of(MEASURE_EVERY) && self.tracks().march.measured_in != activation {
            let separation = separation(self.position());
            let march = &mut self.tracks().march;
            march.closing = march.separation.saturating_sub(separation) >= MARCH;
            march.separation = separation;
            march.measured_in = activation;
        }
        let marching = self.tracks().march.closing && !self.scenario.additions().march_is_stand_off;
        quiet >= STAND_OFF && !marching && !self.position().awaits_count()
    }
}

/// The sum, over both sides' Battles, of their units' mean distance from the nearest enemy.
fn separation(position: &Position) -> u16 {
    let scenario = position.scenario();
    let to_enemy = |unit: &Unit, side: Side| {
        let enemies = position.units().iter().filter(|it| it.on_map() && it.side == Some(side.enemy()));
        enemies.map(|enemy| u32::from(unit.hex.distance(enemy.hex))).min()
    };
    let mut hundredths = 0;
    for battle in scenario.battle_ids() {
        let units = scenario.units_of(battle).map(|id| position.unit(id)).filter(|unit| unit.on_map());
        let distances = units.filter_map(|unit| to_enemy(unit, unit.side?));
        let (count, sum) = distances.fold((0, 0), |(count, sum), distance| (count + 1, sum + distance));
        hundredths += 100 * sum / count.max(1);
    }
    u16::try_from(hundredths / 100).unwrap_or(u16::MAX)
}
