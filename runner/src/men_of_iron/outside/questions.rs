//! Each decision of a [`Player`], as a question with its legal choices.

use serde_json::json;
use vaward_engine::dice::Stream;
use vaward_engine::hex::{Direction, Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{
    Action, Attack, BattleId, Grant, Odds, Offer, Order, Player, Status, UnitId, View,
};

use super::choices::{self, battle, battles, facings, hexes, unit, units};
use super::delegates::{Delegate, Stage};
use super::{ADVISER, ExternalBot, Source};
use crate::men_of_iron::names::{self, Names};
use crate::men_of_iron::play::{add_attack_odds, add_fire_odds};

impl Player for ExternalBot<'_> {
    fn seed(&mut self, lots: Stream) {
        self.lots = lots;
    }

    fn begin(&mut self, view: &View) {
        self.start_game(view);
    }

    fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    fn free_activation(&mut self, view: &View) -> Action {
        self.delegates.enter(Stage::BetweenActivations);
        self.choose(view, "free-activation", json!({}), choices::actions(view), |bot| {
            bot.player().free_activation(view)
        })
    }

    fn continuation(&mut self, view: &View) -> Option<BattleId> {
        let side = view.side();
        let named = view.battles_of(side).filter(|&id| view.may_continue_with(side, id));
        let choices = named.map(|id| {
            let mut choice = battle(view, id);
            choice["chance"] =
                (f64::from(view.activation_chance(side, id, Grant::Continuation)) / 10.0).into();
            (id, choice)
        });
        self.delegates.enter(Stage::BetweenActivations);
        self.choose_any(view, "continuation", json!({}), choices, |bot| bot.player().continuation(view))
    }

    fn seize(&mut self, view: &View, named: BattleId) -> Option<(Counter, BattleId)> {
        let mut choices = Vec::new();
        for counter in view.counters().filter(|counter| matches!(counter, Counter::Opportunity(_))) {
            let able = view.battles_of(view.side()).filter(|&id| view.may_seize_with(view.side(), id));
            for (id, mut choice) in battles(view, able) {
                choice["counter"] = names::counter(counter).into();
                choices.push(((counter, id), choice));
            }
        }
        self.delegates.enter(Stage::BetweenActivations);
        self.choose_any(view, "seize", battle(view, named), choices, |bot| bot.player().seize(view, named))
    }

    fn negate(&mut self, view: &View, named: BattleId, opportunity: Counter) -> bool {
        let mut about = battle(view, named);
        about["counter"] = names::counter(opportunity).into();
        self.agrees(view, "negation", about, |bot| bot.player().negate(view, named, opportunity))
    }

    fn battle_cry(&mut self, view: &View, acting: BattleId) -> Option<UnitId> {
        let retired = |&id: &UnitId| view.unit(id).side == Some(view.side()) && view.may_leave_retirement(id);
        self.choose_any(
            view,
            "battle-cry",
            battle(view, acting),
            units(view.unit_ids().filter(retired)),
            |bot| bot.player().battle_cry(view, acting),
        )
    }

    fn unsteady_troops(&mut self, view: &View, acting: BattleId) -> Option<UnitId> {
        let steady = choices::enemies(view).filter(|&id| view.unit(id).status == Status::InOrder);
        self.choose_any(view, "unsteady-troops", battle(view, acting), units(steady), |bot| {
            bot.player().unsteady_troops(view, acting)
        })
    }

    fn breach(&mut self, view: &View, rolls: &[Odds]) -> Option<UnitId> {
        let choice = |roll: &Odds| {
            (roll.defender, json!({ "unit": roll.defender.0, "drm": roll.drm, "charge": roll.charge }))
        };
        self.choose_any(view, "into-the-breach", json!({}), rolls.iter().map(choice), |bot| {
            bot.player().breach(view, rolls)
        })
    }

    fn activated(&mut self, view: &View, acting: Option<BattleId>, grant: Grant, queue: &mut Vec<UnitId>) {
        self.delegates.enter(Stage::Activation { battle: acting, grant, units: queue.clone() });
        if let Source::Person(person) = &mut self.source {
            if person.sort(view, queue)
                && let Ok(bot) = self.delegates.ready(ADVISER, view, None)
            {
                queue.sort_by_key(|id| bot.queue.iter().position(|it| it == id).unwrap_or(usize::MAX));
            }
            return;
        }
        let about = acting.map_or(json!({ "battle": null }), |id| battle(view, id));
        for settled in 0..queue.len().saturating_sub(1) {
            let rest = queue.iter().enumerate().skip(settled).map(|(place, &id)| (place, unit(id)));
            let next = |bot: &mut Delegate| {
                let place = |id| queue.iter().position(|other| other == id).filter(|&place| place >= settled);
                bot.queue.iter().find_map(place)
            };
            let Some(place) = self.choose_any(view, "next-unit", about.clone(), rest, next) else { break };
            queue[settled..=place].rotate_right(1);
        }
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (id, choices) = (offer.unit(), choices::orders(view, offer));
        let (present, mut meant_facing) = (view.unit(id).facing, None);
        let order = self.choose(view, "order", unit(id), choices, |bot| {
            // A unit that the bot has left out of its queue is to rest.
            match if bot.queue.contains(&id) { bot.player().order(view, offer) } else { Order::Stand } {
                Order::Turn(facing) => {
                    meant_facing = Some(facing);
                    Order::Turn(present)
                }
                Order::Move { to, facing, .. } => {
                    meant_facing = Some(facing);
                    Order::Move { to, facing: present, with_leader: false }
                }
                other => other,
            }
        });
        let mut face = |at: Hex, allowed: &mut dyn FnMut(Facing) -> bool| {
            let about = json!({ "unit": id.0, "hex": Names(view.scenario()).hex(at) });
            let choices = facings(present, allowed);
            let facing = meant_facing.unwrap_or_else(|| choices::toward_nearest_enemy(view, at, &choices));
            self.choose(view, "facing", about, choices, |_| facing)
        };
        match order {
            Order::Turn(_) => {
                Order::Turn(face(offer.origin(), &mut |to| offer.allows(view, Order::Turn(to))))
            }
            Order::Move { to, with_leader, .. } => {
                Order::Move { to, facing: face(to, &mut |_| true), with_leader }
            }
            other => other,
        }
    }

    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        let mut choices = choices::shots(view, firer);
        if self.is_person() {
            add_fire_odds(view, firer, &mut choices);
        }
        self.choose_any(view, "fire", unit(firer), choices, |bot| bot.player().target(view, firer))
    }

    fn move_leader(&mut self, view: &View, id: BattleId) -> Option<Hex> {
        let reach = choices::listed(&view.leader_reach(id));
        self.choose_any(view, "move-leader", battle(view, id), hexes(view, reach), |bot| {
            bot.player().move_leader(view, id)
        })
    }

    fn declare(&mut self, view: &View, active: &[UnitId], attacks: &mut Vec<Attack>) {
        for &id in active.iter().filter(|&&id| view.may_attack(id)) {
            let mut choices = choices::attacks(view, id);
            if self.is_person() {
                add_attack_odds(view, attacks, &mut choices);
            }
            let offered: Vec<Vec<Attack>> = choices.iter().map(|choice| choice.0.clone()).collect();
            let chosen = self.choose_any(view, "attack", unit(id), choices, |bot| {
                let meant = bot.attacks(view, active);
                offered
                    .into_iter()
                    .filter(|choice| choice.iter().all(|attack| meant.contains(attack)))
                    .max_by_key(Vec::len)
            });
            attacks.extend(chosen.into_iter().flatten());
        }
    }

    fn counter_charge(&mut self, view: &View, id: UnitId, attacks: &[Attack]) -> Option<UnitId> {
        self.choose_any(
            view,
            "counter-charge",
            unit(id),
            units(attacks.iter().map(|attack| attack.attacker)),
            |bot| bot.player().counter_charge(view, id, attacks),
        )
    }

    fn charge_firer(&mut self, view: &View, id: UnitId, firer: UnitId) -> bool {
        let charges = |bot: &mut Delegate| bot.player().charge_firer(view, id, firer).then_some(firer);
        self.choose_any(view, "counter-charge", unit(id), units([firer]), charges).is_some()
    }

    fn retreats(&mut self, view: &View, id: UnitId) -> bool {
        self.agrees(view, "retreat", unit(id), |bot| bot.player().retreats(view, id))
    }

    fn face(&mut self, view: &View, id: UnitId) -> Facing {
        let state = view.unit(id);
        let about = json!({ "unit": id.0, "hex": Names(view.scenario()).hex(state.hex) });
        let mut near = |to| state.facing.within_one_corner().contains(&to);
        self.choose(view, "facing", about, facings(state.facing, &mut near), |bot| {
            bot.player().face(view, id)
        })
    }

    fn place_standard(&mut self, view: &View, id: BattleId) -> Option<Hex> {
        let (sites, enemy) = (view.scenario().standard_sites(view.side()), view.held_by(view.side().enemy()));
        let sites = sites.iter().copied().filter(|&hex| !enemy.contains(hex));
        self.choose_any(view, "place-standard", battle(view, id), hexes(view, sites), |bot| {
            bot.player().place_standard(view, id)
        })
    }

    fn place_unit(&mut self, view: &View, id: UnitId, free: &[Hex]) -> Option<Hex> {
        let choices = hexes(view, free.iter().copied());
        self.choose_any(view, "place-unit", unit(id), choices, |bot| bot.player().place_unit(view, id, free))
    }

    fn place_caltrop(&mut self, view: &View, real: bool) -> Option<Hex> {
        let sites = view.scenario().caltrop_sites().iter().copied().filter(|&hex| !view.has_caltrops(hex));
        self.choose_any(view, "place-caltrops", json!({ "real": real }), hexes(view, sites), |bot| {
            bot.player().place_caltrop(view, real)
        })
    }

    fn place_netting(&mut self, view: &View) -> Option<(Hex, Direction)> {
        let names = Names(view.scenario());
        let netted = |hex: Hex, way| view.netting().contains(&(hex, way));
        let sites = view.scenario().netting_sites().iter().copied();
        let free =
            sites.filter(|&(hex, way)| !netted(hex, way) && !netted(hex.neighbour(way), way.opposite()));
        let choice =
            |(hex, way)| ((hex, way), json!({ "hexes": [names.hex(hex), names.hex(hex.neighbour(way))] }));
        self.choose_any(view, "place-netting", json!({}), free.map(choice), |bot| {
            bot.player().place_netting(view)
        })
    }

    fn deploy_mounted(&mut self, view: &View, id: UnitId) -> bool {
        self.agrees(view, "deploy-mounted", unit(id), |bot| bot.player().deploy_mounted(view, id))
    }

    fn drop_pavise(&mut self, view: &View, id: UnitId) -> bool {
        self.agrees(view, "drop-pavise", unit(id), |bot| bot.player().drop_pavise(view, id))
    }

    fn entry_hex(&mut self, view: &View, id: UnitId, open: &[Hex]) -> Option<Hex> {
        self.choose_any(view, "entry-hex", unit(id), hexes(view, open.iter().copied()), |bot| {
            bot.player().entry_hex(view, id, open)
        })
    }

    fn spring_ambush(&mut self, view: &View, id: BattleId) -> bool {
        self.delegates.enter(Stage::Ambush(id));
        self.agrees(view, "ambush", battle(view, id), |bot| bot.springs_ambush)
    }

    fn turncoat(&mut self, view: &View, id: BattleId) -> Option<UnitId> {
        let wavering = view.unit_ids().filter(|&id| view.may_turn_coat(view.side(), id));
        self.choose_any(view, "turncoat", battle(view, id), units(wavering), |bot| {
            bot.player().turncoat(view, id)
        })
    }

    fn play_drawn(&mut self, view: &View, number: u8) -> bool {
        self.agrees(view, "play-ally-counter", json!({ "number": number }), |bot| {
            bot.player().play_drawn(view, number)
        })
    }

    fn activate_ally(&mut self, view: &View, allies: &[BattleId]) -> Option<BattleId> {
        self.choose_any(view, "activate-ally", json!({}), battles(view, allies.iter().copied()), |bot| {
            bot.player().activate_ally(view, allies)
        })
    }
}
