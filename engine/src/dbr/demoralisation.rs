//! Demoralised commands, their rout, and victory.

use super::{CommandId, Ending, Event, Facing, Fate, Game, Mood, Outcome, Position};
use crate::{BySide, Side};

impl Position<'_> {
    /// Each army's losses in elements. A command that is demoralised or has changed sides counts whole.
    pub fn losses(&self) -> BySide<u32> {
        let mut losses = BySide([0, 0]);
        for (command, setup) in self.commands.iter().zip(&self.scenario.setup().commands) {
            let whole = command.mood == Mood::Demoralised || command.side != setup.side;
            losses[setup.side] += if whole { setup.elements.len() as u32 } else { command.lost.into() };
        }
        losses
    }

    /// Each army's losses in percent of its break point.
    pub fn strain(&self) -> BySide<i32> {
        let losses = self.losses();
        BySide::from_fn(|side| (100 * losses[side] / self.scenario.break_point(side)) as i32)
    }
}

impl Game<'_> {
    pub(super) fn demoralise(&mut self) {
        let scenario = self.position.scenario;
        let mut shaken = BySide([false, false]);
        for id in scenario.commands() {
            let command = &mut self.position.commands[id.index()];
            let breaks = scenario.elements_of(id).len() * usize::from(scenario.charts().command_breaks);
            if command.mood != Mood::Demoralised
                && command.lost > 0
                && 100 * usize::from(command.lost) >= breaks
            {
                command.mood = Mood::Demoralised;
                shaken[command.side] = true;
                self.note(Event::Demoralised { command: id });
            }
        }
        self.sway_allies(shaken);
    }

    /// Every element that was not steadied runs for its own table edge.
    pub(super) fn rout(&mut self, command: CommandId) {
        for id in self.position.scenario.elements_of(command) {
            let element = *self.position.element(id);
            if !element.on_table() || element.ordered || element.troops.kind.is_train() {
                continue;
            }
            let opponent = self.position.opponent(id);
            self.flee(id, Facing::forward(element.side).about(), Fate::Routs);
            if let Some(pursuer) = opponent.filter(|&enemy| self.position.mood(enemy) == Mood::Committed) {
                // Dismounted horse mount to pursue at no cost. Mounted infantry have no such leave.
                if self.position.can_remount(pursuer) && !self.position.is_mounted_infantry(pursuer) {
                    self.mount(pursuer);
                }
                if self.position.element(pursuer).troops.kind.is_mounted() {
                    self.follow_up(pursuer, Fate::Pursues);
                }
            }
        }
        self.capture_mounts();
    }

    pub(super) fn victory(&mut self) -> Option<Outcome> {
        let strain = self.position.strain();
        for side in Side::BOTH {
            let worst = &mut self.tally.worst_deficit[side];
            *worst = (*worst).max(strain[side] - strain[side.enemy()]);
        }
        let loser = match strain.0.map(|percent| percent >= 100) {
            [false, false] => return None,
            [true, true] => return Some(Outcome { ending: Ending::BothBroken, winner: None }),
            [true, false] => Side::First,
            [false, true] => Side::Second,
        };
        Some(Outcome { ending: Ending::ArmyBroken { loser }, winner: Some(loser.enemy()) })
    }
}
