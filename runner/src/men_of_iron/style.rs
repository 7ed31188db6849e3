//! Measures of style: what a good player would notice first in a bot's play.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Action, BattleId, Change, Event, Observer, Position};
use vaward_engine::{BySide, Side};

/// One side's counts, each beside the number that it is out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StyleCounts {
    /// Units next to an enemy as their Battle's activation ends, and those with no friend on either flank.
    pub engaged: u64,
    pub flanks_open: u64,
    /// Units of a Battle that is activated, and those that are out of command for that activation.
    pub activated: u64,
    pub out_of_command: u64,
    /// Activations of a Battle or the army, and those in which no unit moved, turned, fought or rallied.
    pub activations: u64,
    pub idle: u64,
}

#[derive(Clone, Copy, Debug)]
struct Activation {
    side: Side,
    battle: Option<BattleId>,
    orders: u32,
    rallied: bool,
    /// Its units, and those of them out of command.
    command: (u64, u64),
}

/// Adds up the counts of every game that it watches.
#[derive(Clone, Debug, Default)]
pub(super) struct StyleObserver {
    pub counts: BySide<StyleCounts>,
    current: Option<Activation>,
}

impl StyleObserver {
    fn begin(&mut self, side: Side, action: Action, position: &Position) {
        let battle = match action {
            Action::Battle(battle) => Some(battle),
            Action::Army => None,
            _ => return,
        };
        self.counts[side].activations += 1;
        self.current = Some(Activation {
            side,
            battle,
            orders: position.tally().orders[side],
            rallied: false,
            command: (0, 0),
        });
    }

    fn end(&mut self, position: &Position) {
        let Some(Activation { side, battle, orders, rallied, command }) = self.current.take() else { return };
        let counts = &mut self.counts[side];
        counts.activated += command.0;
        counts.out_of_command += command.1;
        counts.idle += u64::from(orders == position.tally().orders[side] && !rallied);
        for id in battle.into_iter().flat_map(|battle| position.scenario().units_of(battle)) {
            let unit = position.unit(id);
            if unit.can_act() && unit.side == Some(side) && position.in_contact(unit) {
                let flanks = position.neighbours(unit.hex, side) & unit.facing.hexes(Aspect::Flank);
                counts.engaged += 1;
                counts.flanks_open += u64::from(!flanks.any());
            }
        }
    }
}

impl Observer for StyleObserver {
    fn event(&mut self, event: &Event, position: &Position) {
        if let Event::Activation { side, action, .. } = *event {
            self.end(position);
            return self.begin(side, action, position);
        }
        if let Some(activation) = &mut self.current {
            activation.rallied |= matches!(event, Event::Unit { change: Change::Rallied, .. });
            // Command is traced after an activation is announced, and forgotten before the next one is.
            let units = activation.battle.into_iter().flat_map(|battle| position.scenario().units_of(battle));
            let units = units.filter(|&id| position.unit(id).can_act());
            activation.command =
                (units.clone().count() as u64, units.filter(|&id| !position.in_command(id)).count() as u64);
        }
        if let Event::Ended(_) = event {
            self.end(position);
        }
    }
}
