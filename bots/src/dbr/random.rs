//! The yardstick: legal orders, drawn by lot.

use vaward_engine::dbr::{Action, CommandId, ElementId, Mood, Order, Pace, Player, Position};
use vaward_engine::dice::Stream;

/// Orders drawn for one PIP before the rest are let go.
const ATTEMPTS: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Random {
    rng: Stream,
}

impl Random {
    pub fn new() -> Random {
        Random { rng: Stream::new(0, 0, 0) }
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1) as u32) as i32
    }

    /// Any order to this element, legal or not. Most are advances, as most of a player's are.
    fn draw(&mut self, position: &Position, id: ElementId) -> Option<Order> {
        let element = position.element(id);
        if position.mood(id) == Mood::Demoralised {
            return Some(Order::Steady { element: id });
        }
        let pace = if self.rng.below(4) == 0 { Pace::March } else { Pace::Tactical };
        let most = position.allowance(id, pace);
        let action = match self.rng.below(12) {
            0 => return Some(Order::Limber { element: id, limbered: !element.limbered }),
            1 => Action::Mount,
            2 => Action::Dismount,
            3..6 => {
                let (ahead, right) = (self.between(-most, most), self.between(-most, most));
                let to = element.square.offset(element.facing, ahead, right)?;
                return Some(Order::Move {
                    element: id,
                    to,
                    facing: self.rng.pick(element.facing.around())?,
                    pace,
                });
            }
            _ => Action::Advance { squares: self.between(1, most.max(1)) as u8, pace },
        };
        let width = self.between(1, position.charts().group_width.into()) as u8;
        Some(Order::Group { left: id, width, depth: self.between(1, 4) as u8, action })
    }
}

impl Player for Random {
    fn begin(&mut self, rng: Stream) {
        self.rng = rng;
    }

    fn deploys_on_foot(&mut self, _: &Position, _: ElementId) -> bool {
        self.rng.below(2) == 0
    }

    fn order(&mut self, position: &Position, command: CommandId, _: u8) -> Option<Order> {
        (0..ATTEMPTS).find_map(|_| {
            let mut elements = position.scenario().elements_of(command);
            let id = elements.nth(self.rng.below(elements.len() as u32) as usize)?;
            let order = position.element(id).on_table().then(|| self.draw(position, id))??;
            position.allows(command, order).then_some(order)
        })
    }
}
