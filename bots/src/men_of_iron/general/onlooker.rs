//! `general`'s learned chance of winning, for someone who only watches a game.

use vaward_engine::Side;
use vaward_engine::men_of_iron::{BattleId, Position, Scenario, UnitId, View};

use super::General;
use super::evaluation::{LOGIT, Networks};
use super::win_chance::Moment;
use crate::BotSpec;

/// Judges positions from what is face up, as they would go on between generals.
pub struct WinChance<'s>(General<'s>);

impl<'s> WinChance<'s> {
    pub fn new(scenario: &'s Scenario) -> WinChance<'s> {
        let general = General::new(&BotSpec::named("general"), scenario, Networks::bundled());
        WinChance(general.expect("it has no settings"))
    }

    /// The log odds that the first side wins, as `side` activates this Battle or else has a Free Activation.
    /// Nothing that it has judged before makes a difference.
    pub fn log_odds(&mut self, position: &Position, side: Side, battle: Option<BattleId>) -> f32 {
        let (general, view) = (&mut self.0, View::of_onlooker(position, side));
        general.plans.iter_mut().for_each(|plan| plan.clear());
        general.situation.forget();
        general.disturbed = true;
        general.look(&view);
        let moment = battle.map_or(Moment::Free, |battle| Moment::Acting(Some(battle)));
        let (features, terms) = general.win_inputs(&view, moment);
        let own = general.chooser.win_logit(&features, &terms) as f32 / LOGIT as f32;
        if side == Side::First { own } else { -own }
    }

    /// What the unit is worth as a fighter, in Flight Points, as it was set up or last judged.
    pub fn fighting_value(&self, unit: UnitId) -> f32 {
        self.0.situation.note(unit).profile.body as f32 / 100.0
    }
}
