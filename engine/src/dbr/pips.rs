//! Player initiative points, and the orders that they buy.

use super::{CommandId, ElementId, Event, Facing, Game, Kind, Mood, Pace, Player, Position, Square};
use crate::dice::Purpose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// A single element's move by one or two straight legs, ending in any facing.
    Move { element: ElementId, to: Square, facing: Facing, pace: Pace },
    /// An order to the group that [`Position::group`] finds, which may be one element.
    Group { left: ElementId, width: u8, depth: u8, action: Action },
    /// Limbers or unlimbers artillery.
    Limber { element: ElementId, limbered: bool },
    /// Keeps an element of a demoralised command from routing this bound.
    Steady { element: ElementId },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Straight ahead.
    Advance {
        squares: u8,
        pace: Pace,
    },
    Mount,
    Dismount,
}

impl Order {
    /// The element that the order is given to.
    pub fn element(self) -> ElementId {
        match self {
            Order::Move { element, .. } | Order::Limber { element, .. } | Order::Steady { element } => {
                element
            }
            Order::Group { left, .. } => left,
        }
    }
}

impl Position<'_> {
    /// The PIPs that each of this command's orders costs.
    #[inline]
    pub fn order_cost(&self, command: CommandId) -> u8 {
        let charts = self.charts();
        charts.order_pips.saturating_add(if self.command(command).general_lost {
            charts.lost_general_pips
        } else {
            0
        })
    }

    /// Whether it is on the table, out of close combat, in good heart and still without an order.
    #[inline]
    pub fn is_ready(&self, id: ElementId) -> bool {
        let element = self.element(id);
        element.on_table()
            && !element.ordered
            && self.mood(id) != Mood::Demoralised
            && self.opponent(id).is_none()
    }

    /// Whether the order is legal for this command, PIPs aside.
    pub fn allows(&self, command: CommandId, order: Order) -> bool {
        let id = order.element();
        let Some(element) = self.elements.get(id.index()).filter(|element| element.command == command) else {
            return false;
        };
        match order {
            Order::Move { to, facing, pace, .. } => {
                self.is_ready(id) && self.route(id, to, facing, pace).is_some()
            }
            Order::Group { width, depth, action, .. } => {
                self.group(id, width, depth).is_some_and(|group| match action {
                    Action::Advance { squares, pace } => self.may_advance(&group, squares, pace),
                    Action::Mount => group.members().iter().any(|&id| self.may_mount(id)),
                    Action::Dismount => group.members().iter().any(|&id| self.may_dismount(id)),
                })
            }
            Order::Limber { limbered, .. } => {
                self.is_ready(id) && element.troops.kind == Kind::Artillery && element.limbered != limbered
            }
            Order::Steady { .. } => {
                element.on_table() && !element.ordered && self.mood(id) == Mood::Demoralised
            }
        }
    }
}

impl Game<'_> {
    /// Dices for a command and carries out its orders. An illegal one is handed back.
    pub(super) fn spend_pips(&mut self, command: CommandId, player: &mut dyn Player) -> Result<(), Order> {
        let state = *self.position.command(command);
        if usize::from(state.lost) == self.position.scenario.elements_of(command).len() {
            return Ok(());
        }
        let die = self.roll(state.side, Purpose::Continuity);
        self.note(Event::Pips { command, die });
        self.test_reliability(command, die);
        let (mut pips, cost) = (die, self.position.order_cost(command));
        while pips >= cost
            && let Some(order) = player.order(&self.position, command, pips)
        {
            if !self.position.allows(command, order) {
                return Err(order);
            }
            pips -= cost;
            self.tally.decisions[state.side] += 1;
            self.obey(order);
            self.capture_mounts();
        }
        self.tally.activations[state.side] += 1;
        self.tally.passes[state.side] += u32::from(pips == die);
        if state.mood == Mood::Demoralised {
            self.rout(command);
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Move { element, to, facing, pace } => self.move_element(element, to, facing, pace),
            Order::Group { left, width, depth, action } => {
                let Some(group) = self.position.group(left, width, depth) else { return };
                for &id in group.members() {
                    match action {
                        Action::Advance { squares, pace } => self.advance(id, squares, pace),
                        Action::Mount if self.position.may_mount(id) => self.mount_by_order(id),
                        Action::Dismount if self.position.may_dismount(id) => self.dismount_by_order(id),
                        Action::Mount | Action::Dismount => {}
                    }
                }
            }
            Order::Limber { element, limbered } => {
                self.position.element_mut(element).limbered = limbered;
                self.act(element);
                self.note(Event::Limbered { element, limbered });
            }
            Order::Steady { element } => {
                self.act(element);
                self.note(Event::Steadied { element });
            }
        }
    }
}
