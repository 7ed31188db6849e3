//! A whole bot.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::{Action, Attack, BattleId, Offer, Order, Player, UnitId, View};
use vaward_runner::{BotSpec, SpecError};

/// Goes straight at the nearest enemy, shooting and attacking whenever it can.
pub struct Rusher {
    /// How near its bows go.
    range: u8,
    rng: Stream,
}

impl Rusher {
    /// `spec` is `rusher`, or `rusher:range=3`.
    pub fn new(spec: &BotSpec) -> Result<Rusher, SpecError> {
        spec.allow(&["range"])?;
        let range = spec.number("range", 1..=5)?.unwrap_or(2) as u8;
        Ok(Rusher { range, rng: Stream::new(0, 0, 0) })
    }
}

fn enemies<'a>(view: &'a View) -> impl Iterator<Item = UnitId> + 'a {
    view.unit_ids().filter(|&id| view.unit(id).on_map() && view.unit(id).side == Some(view.side().enemy()))
}

impl Player for Rusher {
    // Drawing only from this stream makes each game repeatable.
    fn seed(&mut self, rng: Stream) {
        self.rng = rng;
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let actions = view.battles_of(view.side()).map(Action::Battle);
        self.rng.pick(actions.filter(|&action| view.may_take(view.side(), action))).unwrap_or(Action::Pass)
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        self.rng.pick(view.battles_of(view.side()).filter(|&id| view.may_continue_with(view.side(), id)))
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (unit, from) = (view.unit(offer.unit()), offer.origin());
        let nearest = self.rng.least(enemies(view).map(|id| view.unit(id).hex), |hex| hex.distance(from));
        let Some(goal) = nearest.filter(|_| !unit.on_map() || !view.in_contact(unit)) else {
            return Order::Stand;
        };
        let mut reach: Vec<Hex> = Vec::new();
        offer.reach(view).for_each(|hex| reach.push(hex));
        let wanted = if unit.kind.is_missile() { self.range } else { 1 };
        let Some(to) = self.rng.least(reach, |hex| hex.distance(goal).abs_diff(wanted)) else {
            return Order::Stand;
        };
        let facing = self.rng.least(Facing::ALL, |&facing| -to.ahead(facing, goal)).unwrap_or(unit.facing);
        Order::Move { to, facing, with_leader: true }
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        self.rng.pick(enemies(view).filter(|&id| view.aimed_shot(view.unit(firer), view.unit(id)).is_some()))
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        for &attacker in units.iter().filter(|&&id| view.may_attack(id)) {
            let unit = view.unit(attacker);
            let defenders = view.shock_targets(unit).filter_map(|way| view.unit_at(unit.hex.neighbour(way)));
            attacks.extend(self.rng.pick(defenders).map(|defender| Attack {
                attacker,
                defender,
                charge: None,
            }));
        }
    }
}
