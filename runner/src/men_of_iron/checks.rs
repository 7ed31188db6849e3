//! Keeps the Loss Checks of a game, and passes every event on to whoever else is watching.

use vaward_engine::men_of_iron::conditions::ScenarioEvent;
use vaward_engine::men_of_iron::{Event, Observer, Position, UnitId};
use vaward_engine::{BySide, Side};

use crate::LossCheck;

#[derive(Default)]
pub(super) struct Checks<'a> {
    pub watcher: Option<&'a mut dyn Observer>,
    pub list: Option<&'a mut Vec<LossCheck>>,
    /// The lowest printed Flight Level at which each side passed its latest check.
    pub needs: BySide<u16>,
}

impl Observer for Checks<'_> {
    fn event(&mut self, event: &Event, position: &Position) {
        if let Some(watcher) = &mut self.watcher {
            watcher.event(event, position);
        }
        let Event::LossCheck { side, die, points, .. } = *event else { return };
        // A searching bot can take many seconds over a game.
        crate::stop::abandon_game_if_requested();
        let setup = position.scenario().setup();
        let raised = position.flight_level(side).saturating_sub(setup.sides[side].flight_level);
        let total = points + u16::from(die.unwrap_or(0)) + u16::from(setup.charts.switches.loss_on_tie);
        self.needs[side] = total.saturating_sub(raised);
        if let (Some(list), Side::Second) = (&mut self.list, side) {
            let tally = position.tally();
            let [activations, orders] = [tally.activations, tally.orders].map(|counts| counts.0.iter().sum());
            list.push(LossCheck { needs: self.needs.0, activations, orders });
        }
    }

    fn scenario_event(&mut self, event: &ScenarioEvent, position: &Position) {
        if let Some(watcher) = &mut self.watcher {
            watcher.scenario_event(event, position);
        }
    }

    fn gun_may_burst(&mut self, gun: UnitId, die: Option<u8>, chance: u8, position: &Position) {
        if let Some(watcher) = &mut self.watcher {
            watcher.gun_may_burst(gun, die, chance, position);
        }
    }

    fn ignores_units(&self) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher.ignores_units())
    }

    fn loss_checks_only(&self) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher.loss_checks_only())
    }
}
