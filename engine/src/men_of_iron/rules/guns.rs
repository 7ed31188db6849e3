//! What firing does to a gun.

use super::Referee;
use super::results::Cause;
use crate::dice::Purpose;
use crate::men_of_iron::UnitId;
use crate::men_of_iron::position::Flag;

impl Referee<'_, '_> {
    /// Says whether the gun survives a shot whose die shows `firing_die`.
    #[inline(never)]
    pub(super) fn discharge(&mut self, gun: UnitId, target: UnitId, firing_die: u8) -> bool {
        let charts = &self.scenario.additions().charts;
        if charts.guns_stay_once_fired {
            self.game.position.state.units[gun.index()].set(Flag::Emplaced, true);
        }
        let chance = charts.gun_burst_chance;
        if firing_die != 0 || chance == 0 {
            return true;
        }
        let side = self.position().unit(gun).owner();
        let die = (chance < 10).then(|| self.die(side, Purpose::Special));
        if self.watched
            && let Some(observer) = &mut self.observer
        {
            observer.gun_may_burst(gun, die, chance, &self.game.position);
        }
        let bursts = die.is_none_or(|die| die < chance);
        if bursts {
            self.fought(gun, target);
            self.eliminate(gun, Cause::Other);
        }
        !bursts
    }
}
