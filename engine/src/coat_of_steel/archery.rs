//! Flight and Sheaf: targets, intensity and effect.

use super::battle::Battle;
use super::deck::Code;
use super::event::Event;
use super::field::Point;
use super::names::*;
use super::set::{CompanyId, WardId};
use super::view::View;
use crate::Side;

/// One company's or battery's shooting at one company.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub ward: WardId,
    pub company: Option<CompanyId>,
    pub target: CompanyId,
    pub volley: Volley,
    pub strength: i32,
    /// The modifiers that depend on the shooter.
    pub modifier: i32,
}

impl View<'_> {
    /// A band's Shooting Strength in this weather.
    #[inline]
    pub fn shooting_strength(&self, troop: Troop, volley: Volley) -> i32 {
        let silent = troop == Troop::Handgunners && (volley == Volley::Flight || self.state.sky != Sky::Fair);
        if silent { 0 } else { self.scenario.charts().troops[troop].shooting[volley] }
    }

    /// The closest enemy straight ahead, unless it is in a fight or a friend is in the way.
    pub(crate) fn clear_shot(&self, side: Side, from: Point, reach: i32) -> Option<WardId> {
        let (enemy, inches) = self.state.ahead(side, from, side.enemy())?;
        let masked =
            self.state.ahead(side, from.advanced(side, 1), side).is_some_and(|(_, gap)| gap < inches);
        (inches <= reach && !masked).then_some(enemy)
    }

    /// The ward that a volley would fall on, if any band can shoot it.
    pub fn target(&self, ward: WardId, volley: Volley) -> Option<WardId> {
        let (state, reach) = (self.state, self.scenario.charts().archery.reach[volley]);
        let (side, from) = (state[ward].side, state[ward].point);
        let target = match volley {
            Volley::Sheaf => self.clear_shot(side, from, reach),
            Volley::Flight => {
                let in_arc =
                    |to: Point| (to.x - from.x).abs() * 1000 <= from.lead(side, to) * self.scenario.arc;
                let ahead = |to: Point| from.lead(side, to) > 0 && from.is_within(reach, to) && in_arc(to);
                let targets =
                    state.in_play(side.enemy()).filter(|&it| ahead(state[it].point) && !state.is_engaged(it));
                targets.min_by_key(|&it| from.distance(state[it].point))
            }
        };
        target.filter(|_| state.troops_in(ward).any(|troop| self.shooting_strength(troop, volley) > 0))
    }

    /// Whether the range suits Sheaf rather than Flight.
    pub fn is_short_range(&self, ward: WardId, target: WardId) -> bool {
        self.state[ward].point.is_within(self.scenario.charts().archery.short_range, self.state[target].point)
    }
}

impl Battle<'_> {
    /// Each company shoots at the one opposite. The target ward then takes at most one Faltering check.
    pub fn shoot(&mut self, ward: WardId, volley: Volley) {
        let (side, rules) = (self.state[ward].side, &self.charts.archery);
        let Some(enemy) = self.view(side).target(ward, volley) else { return };
        let sharp = self.state[ward].stratagems.remove(Stratagem::GoodTiming);
        let into_wind = self.state.sky != Sky::Fair && self.state.wind_against == Some(side);
        let view = self.view(side);
        let wrong_range = view.is_short_range(ward, enemy) != (volley == Volley::Sheaf);
        let modifier = i32::from(sharp) * rules.sharp
            + i32::from(into_wind) * rules.into_wind
            + i32::from(view.defends_works(ward)) * rules.works;
        let mut worst = Effect::FallsShort;
        for (company, target) in self.state[ward].companies.zip(self.state[enemy].companies.cycle()) {
            let (view, shooter) = (self.view(side), &self.state[company]);
            let bands = if volley == Volley::Flight { shooter.bands() } else { shooter.front_rank() };
            let strengths = bands.iter().map(|&troop| (troop, view.shooting_strength(troop, volley)));
            let strength: i32 = strengths.clone().map(|(_, strength)| strength).sum();
            let crossbows: i32 =
                strengths.filter(|&(troop, _)| troop == Troop::Crossbowmen).map(|it| it.1).sum();
            let modifier = modifier + i32::from(wrong_range && 2 * crossbows <= strength) * rules.wrong_range;
            if strength > 0 && self.state.is_formed(target) {
                let shot = Shot { ward, company: Some(company), target, volley, strength, modifier };
                worst = worst.max(self.resolve_shot(shot));
            }
        }
        self.after_volley(enemy, worst);
    }

    fn intensity(&self, shot: Shot) -> i32 {
        let (rules, target, roll) =
            (&self.charts.archery, &self.state[shot.target], self.scenario.roll(shot.target));
        shot.strength / rules.strength_step - target.size() / rules.size_step
            + shot.modifier
            + i32::from(target.is_cavalry()) * rules.cavalry
            + i32::from(roll.courage >= rules.stout_courage) * rules.stout_target
            + i32::from(roll.pavises) * rules.pavises
    }

    pub fn resolve_shot(&mut self, shot: Shot) -> Effect {
        let (rules, Shot { ward, company, target, volley, strength, .. }) = (&self.charts.archery, shot);
        let (card, shift) = self.draw_for(Some(Code::Shooting));
        let intensity = self.intensity(shot) + shift;
        let (effect, draws) = match card.shield() + intensity {
            total if total >= rules.discomfiting_on => (Effect::Discomfiting, rules.galling_draws),
            total if total >= rules.galling_on => (Effect::Galling, rules.galling_draws),
            total if total >= rules.scattered_on => (Effect::Scattered, rules.scattered_draws),
            _ => (Effect::FallsShort, 0),
        };
        self.emit(Event::Shot { ward, company, target, strength, intensity, effect });
        // Guns need no orders, so their fire says nothing of the commander's loyalty.
        self.state[ward].declared |= company.is_some();
        self.tally.fought.insert(ward);
        self.tally.fought.insert(self.state[target].ward);
        let mandatory =
            if effect == Effect::Discomfiting { strength / rules.strength_per_casualty } else { 0 };
        let losses = mandatory + (0..draws).filter(|_| self.shield() >= rules.kills_on).count() as i32;
        self.lose_to_shot(target, losses, volley);
        if effect == Effect::Scattered {
            self.courage_check(target, 0);
        }
        effect
    }

    pub fn after_volley(&mut self, target: WardId, worst: Effect) {
        if worst >= Effect::Galling {
            self.faltering_check(target, Trial::Archery);
            self.goad(target);
        }
    }
}
