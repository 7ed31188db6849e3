//! A bot of your own, played against `random` and `captain` by the batch runner.
//!
//! `cargo run --release -p vaward-runner --example own_bot`

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::{Action, Attack, BattleId, Offer, Order, Player, UnitId, View};
use vaward_engine::{BySide, Side};
use vaward_runner::men_of_iron::Match;
use vaward_runner::{BotSpec, Runner};
use vaward_scenarios::Document;

/// Goes straight at the nearest enemy, shooting and attacking whenever it can.
struct Rusher {
    lots: Stream,
}

fn enemies<'a>(view: &'a View) -> impl Iterator<Item = UnitId> + 'a {
    view.unit_ids().filter(|&id| view.unit(id).on_map() && view.unit(id).side == Some(view.side().enemy()))
}

impl Player for Rusher {
    // Drawing only from this stream makes each game repeatable.
    fn seed(&mut self, lots: Stream) {
        self.lots = lots;
    }

    fn free_activation(&mut self, view: &View) -> Action {
        let actions = view.battles_of(view.side()).map(Action::Battle);
        self.lots.pick(actions.filter(|&action| view.may_take(view.side(), action))).unwrap_or(Action::Pass)
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        self.lots.pick(view.battles_of(view.side()).filter(|&id| view.may_continue_with(view.side(), id)))
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (unit, from) = (view.unit(offer.unit()), offer.origin());
        let nearest = self.lots.least(enemies(view).map(|id| view.unit(id).hex), |hex| hex.distance(from));
        let Some(goal) = nearest.filter(|_| !unit.on_map() || !view.in_contact(unit)) else {
            return Order::Stand;
        };
        let mut reach: Vec<Hex> = Vec::new();
        offer.reach(view).for_each(|hex| reach.push(hex));
        let wanted = if unit.kind.is_missile() { 2 } else { 1 };
        let Some(to) = self.lots.least(reach, |hex| hex.distance(goal).abs_diff(wanted)) else {
            return Order::Stand;
        };
        let facing = self.lots.least(Facing::ALL, |&facing| -to.ahead(facing, goal)).unwrap_or(unit.facing);
        Order::Move { to, facing, with_leader: true }
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        self.lots.pick(enemies(view).filter(|&id| view.aimed_shot(view.unit(firer), view.unit(id)).is_some()))
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        for &attacker in units.iter().filter(|&&id| view.may_attack(id)) {
            let unit = view.unit(attacker);
            let defenders = view.shock_targets(unit).filter_map(|way| view.unit_at(unit.hex.neighbour(way)));
            attacks.extend(self.lots.pick(defenders).map(|defender| Attack {
                attacker,
                defender,
                charge: None,
            }));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const GAMES: u64 = 1000;
    let scenario = std::env::args().nth(1).unwrap_or_else(|| "blore-heath".to_owned());
    let (document, runner) = (Document::load(&scenario, &[], &[])?, Runner::new(None)?);
    for enemy in ["random", "captain"] {
        let bots = BySide::from_fn(|_| BotSpec::named(enemy));
        let rusher = |_: &_| Rusher { lots: Stream::new(0, 0, 0) };
        let matchup = Match::compile(&document, &bots)?.with_player(Side::First, "rusher", rusher);
        let totals = runner.totals(&matchup, 1, 0..GAMES)?;
        println!(
            "Against {enemy}, rusher won {} of {GAMES} games and lost {}.",
            totals.wins[0], totals.wins[1]
        );
    }
    Ok(())
}
