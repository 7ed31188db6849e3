//! Amendment 3: unreliable allies.

use super::{Amendment, CommandId, ElementId, Event, Game, Mood, Position, Square};
use crate::BySide;

impl Position<'_> {
    /// Whether an unreliable ally refuses this move, because it ends closer to an enemy who is then near.
    #[inline]
    pub(super) fn holds_back(&self, id: ElementId, to: Square) -> bool {
        if self.mood(id) != Mood::Unreliable {
            return false;
        }
        let (element, charts) = (self.element(id), self.charts());
        let near = charts.squares(charts.unreliable_within);
        // Straight lines, since a count of squares would call many an approach no closer.
        let squared =
            |from: Square, to: Square| (from.file() - to.file()).pow(2) + (from.row() - to.row()).pow(2);
        self.army(element.side.enemy()).any(|(_, enemy)| {
            to.distance(enemy.square) <= near
                && squared(to, enemy.square) < squared(element.square, enemy.square)
        })
    }
}

impl Game<'_> {
    pub(super) fn test_reliability(&mut self, id: CommandId, die: u8) {
        let scenario = self.position.scenario;
        let command = &mut self.position.commands[id.index()];
        let first_score = !std::mem::replace(&mut command.has_diced, true);
        if first_score
            && die == scenario.charts().unreliable_on
            && command.mood == Mood::Committed
            && scenario.command(id).ally.is_some()
            && scenario.setup().amendments.has(Amendment::UnreliableAllies)
        {
            command.mood = Mood::Unreliable;
            self.tally.fired.add(Amendment::UnreliableAllies);
            self.note(Event::Unreliable { command: id });
        } else if die == scenario.charts().commits_on {
            self.commit(id);
        }
    }

    #[inline]
    pub(super) fn commit(&mut self, id: CommandId) {
        let command = &mut self.position.commands[id.index()];
        if command.mood == Mood::Unreliable {
            command.mood = Mood::Committed;
            self.note(Event::Committed { command: id });
        }
    }

    pub(super) fn commit_allies_in_contact(&mut self) {
        for command in self.position.scenario.commands() {
            let position = &self.position;
            let touched = |id| {
                let element = position.element(id);
                let enemy = |way| position.enemy_at(element.side, element.square.step(way)).is_some();
                element.on_table() && element.facing.around().into_iter().any(enemy)
            };
            if position.command(command).mood == Mood::Unreliable
                && position.scenario.elements_of(command).any(touched)
            {
                self.commit(command);
            }
        }
    }

    /// `shaken` says which sides have just had a command demoralised. If both have, his own was not the first.
    pub(super) fn sway_allies(&mut self, shaken: BySide<bool>) {
        let scenario = self.position.scenario;
        for id in scenario.commands() {
            let command = *self.position.command(id);
            let Some(ally) = scenario.command(id).ally.filter(|_| command.mood == Mood::Unreliable) else {
                continue;
            };
            if shaken[command.side.enemy()] {
                self.commit(id);
            } else if shaken[command.side]
                && (ally.foreign || scenario.setup().civil_war)
                && !ally.never_changes_sides
            {
                self.change_sides(id);
            }
        }
    }

    /// The command's baggage goes with it.
    fn change_sides(&mut self, command: CommandId) {
        let position = &mut self.position;
        let state = &mut position.commands[command.index()];
        let side = state.side.enemy();
        (state.side, state.mood) = (side, Mood::Committed);
        for id in position.scenario.elements_of(command) {
            let element = position.element_mut(id);
            element.side = side;
            let (square, on_table) = (element.square, element.on_table());
            if on_table {
                position.occupied[side.enemy()].set(square, false);
                position.occupied[side].set(square, true);
            }
        }
        self.tally.changed_sides += 1;
        self.note(Event::ChangedSides { command });
        self.capture_mounts();
    }
}
