//! Artillery: the opening bombardment, and guns in battle.

use super::archery::Shot;
use super::battle::Battle;
use super::event::Event;
use super::names::*;
use super::set::{Member, WardId};
use super::state::Ward;
use crate::{BySide, Side};

impl Battle<'_> {
    /// What a host adds to its die, if it has the guns to bombard.
    fn weight_of_shot(&self, side: Side) -> Option<i32> {
        let wards = self.state.wards_of(side);
        let manned = wards.filter(|&ward| self.state[ward].battery.is_some());
        let guns =
            manned.flat_map(|ward| &self.scenario.ward_setup(ward).guns).map(|&(gun, n)| (gun, i32::from(n)));
        let enough = guns.clone().map(|(_, count)| count).sum::<i32>() >= self.charts.artillery.fewest_guns
            && guns.clone().any(|(gun, count)| gun == Gun::Bombard && count > 0);
        let expert = wards.into_iter().any(|ward| self.state[ward].stratagems.has(Stratagem::MasterGunner));
        let weight: i32 = guns.map(|(gun, count)| self.charts.guns[gun].bombardment * count).sum();
        enough.then_some(weight + i32::from(expert) * self.charts.artillery.master_gunner)
    }

    /// A host without the guns answers with its die alone, and cannot win.
    pub fn bombard(&mut self) {
        let weights = BySide::from_fn(|side| self.weight_of_shot(side));
        if self.state.sky != Sky::Fair || weights == BySide([None; 2]) {
            return;
        }
        let totals = weights.map(|weight| weight.unwrap_or(0) + self.shield());
        self.tally.incidents.insert(Incident::Bombardment);
        self.emit(Event::Bombardment { totals });
        for side in Side::BOTH {
            if weights[side].is_some() && totals[side] - totals[side.enemy()] >= self.charts.artillery.margin
            {
                self.add_verse(side.enemy(), Verse::VexedWithShot);
            }
        }
    }

    /// Guns fire after every ward has acted, without orders.
    pub fn fire_guns(&mut self) {
        if self.state.sky == Sky::Fair {
            self.each_by_lot(self.state.wards_where(|ward| ward.battery.is_some()), Self::fire_battery);
        }
    }

    fn fire_battery(&mut self, ward: WardId) {
        let Ward { side, battery: Some(from), .. } = self.state[ward] else { return };
        let (mut strength, mut enemy) = (0, None);
        for &(gun, count) in &self.scenario.ward_setup(ward).guns {
            let values = &self.charts.guns[gun];
            let target = self.view(side).clear_shot(side, from, values.reach);
            if target.is_some() && self.state.turn >= self.state[ward].loaded[gun.index()] {
                self.state[ward].loaded[gun.index()] = self.state.turn + values.reload;
                (strength, enemy) = (strength + values.strength * i32::from(count), target);
            }
        }
        let Some(enemy) = enemy.filter(|_| strength > 0) else { return };
        let Some(target) = self.state[enemy].companies.first() else { return };
        self.tally.incidents.insert(Incident::Gunfire);
        let effect = self.resolve_shot(Shot {
            ward,
            company: None,
            target,
            volley: Volley::Sheaf,
            strength,
            modifier: 0,
        });
        self.after_volley(enemy, effect);
    }

    pub fn scare_gun_crews(&mut self, mover: WardId) {
        let (Ward { side, point, .. }, inches) = (self.state[mover], self.charts.artillery.crews_flee_within);
        let is_near =
            |ward: &Ward| ward.side != side && ward.battery.is_some_and(|at| at.is_within(inches, point));
        for ward in self.state.wards_where(is_near) {
            self.state[ward].battery = None;
            self.emit(Event::CrewsFled { ward });
        }
    }
}
