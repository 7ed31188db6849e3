//! The legal answers to a question: what each means to the engine, and how the program sees it.

use serde_json::{Value, json};
use vaward_engine::hex::{Area, Facing, Hex};
use vaward_engine::men_of_iron::{Action, Assault, Attack, BattleId, Offer, Order, UnitId, View};

use crate::men_of_iron::names::{self, Names};

type Choices<T> = Vec<(T, Value)>;

pub(super) fn unit(id: UnitId) -> Value {
    json!({ "unit": id.0 })
}

pub(super) fn battle(view: &View, id: BattleId) -> Value {
    json!({ "battle": Names(view.scenario()).battle_id(id) })
}

pub(super) fn units(ids: impl IntoIterator<Item = UnitId>) -> Choices<UnitId> {
    ids.into_iter().map(|id| (id, unit(id))).collect()
}

pub(super) fn battles(view: &View, ids: impl IntoIterator<Item = BattleId>) -> Choices<BattleId> {
    ids.into_iter().map(|id| (id, battle(view, id))).collect()
}

pub(super) fn hexes(view: &View, hexes: impl IntoIterator<Item = Hex>) -> Choices<Hex> {
    hexes.into_iter().map(|hex| (hex, json!({ "hex": Names(view.scenario()).hex(hex) }))).collect()
}

/// The present facing comes first.
pub(super) fn facings(present: Facing, allowed: &mut dyn FnMut(Facing) -> bool) -> Choices<Facing> {
    let turned = (0..6).map(|corners| present.turned(corners)).filter(|&facing| allowed(facing));
    turned.map(|facing| (facing, json!({ "facing": facing.oclock() }))).collect()
}

/// The one of these facings that best points from a hex toward the nearest enemy.
pub(super) fn toward_nearest_enemy(view: &View, from: Hex, choices: &Choices<Facing>) -> Facing {
    let nearest = enemies(view).map(|id| view.unit(id).hex).min_by_key(|hex| hex.distance(from));
    let best = choices.iter().min_by_key(|choice| nearest.map(|enemy| -from.ahead(choice.0, enemy)));
    best.unwrap_or(&choices[0]).0
}

pub(super) fn listed(area: &Area) -> Vec<Hex> {
    let mut hexes = Vec::new();
    area.for_each(|hex| hexes.push(hex));
    hexes
}

pub(super) fn enemies<'a>(view: &'a View) -> impl Iterator<Item = UnitId> + 'a {
    view.unit_ids().filter(|&id| view.unit(id).on_map() && view.unit(id).side == Some(view.side().enemy()))
}

pub(super) fn actions(view: &View) -> Choices<Action> {
    let (side, names) = (view.side(), Names(view.scenario()));
    let mut actions = vec![Action::Pass];
    actions.extend(
        view.battles_of(side).flat_map(|id| [Action::Battle(id), Action::Rally(id), Action::Recall(id)]),
    );
    actions.extend([
        Action::Army,
        Action::DrawAllyCounter,
        Action::PlayAllyCounter,
        Action::ReturnAllyCounter,
    ]);
    for id in view.battles_of(side).filter(|&id| view.battle(id).standard.is_some()) {
        actions.extend(view.scenario().hexes().iter().map(|&hex| Action::MoveStandard(id, hex)));
    }
    let choice = |action| {
        let (id, of) = names::action(action);
        let mut choice = of.map_or(json!({}), |of| battle(view, of));
        choice["action"] = id.into();
        if let Action::MoveStandard(_, hex) = action {
            choice["hex"] = names.hex(hex).into();
        }
        (action, choice)
    };
    actions.into_iter().filter(|&action| view.may_take(side, action)).map(choice).collect()
}

/// A turn or a move keeps the present facing, until the program has been asked for another.
pub(super) fn orders(view: &View, offer: &mut Offer) -> Choices<Order> {
    let facing = view.unit(offer.unit()).facing;
    let in_place = [
        (Order::Stand, "stand"),
        (Order::Turn(facing), "turn"),
        (Order::ChangeMount, "change-mount"),
        (Order::ChangeLimber, "change-limber"),
        (Order::Withdraw, "withdraw"),
    ];
    let allowed = in_place.into_iter().filter(|&(order, _)| offer.allows(view, order));
    let mut orders: Choices<_> = allowed.map(|(order, id)| (order, json!({ "order": id }))).collect();
    for (to, mut choice) in hexes(view, listed(offer.reach(view))) {
        choice["order"] = "move".into();
        orders.push((Order::Move { to, facing, with_leader: false }, choice));
    }
    orders
}

pub(super) fn shots(view: &View, firer: UnitId) -> Choices<UnitId> {
    let aim = |id| {
        let (firer, target, mut drm) = (view.unit(firer), view.unit(id), 0);
        view.fire_drms(firer, target, view.aimed_shot(firer, target)?, &mut drm);
        Some((id, json!({ "unit": id.0, "drm": drm })))
    };
    enemies(view).filter_map(aim).collect()
}

/// Each DRM is what the unit would have if it attacked that defender alone.
pub(super) fn attacks(view: &View, attacker: UnitId) -> Choices<Vec<Attack>> {
    let (state, mut choices) = (view.unit(attacker), Choices::new());
    let drm = |defender, hex, way, charge| {
        let (mut assailant, mut drm) = (view.assailant(attacker, way), 0);
        assailant.unit.hex = hex;
        let attackers = &[assailant];
        view.assault_drms(
            &Assault { attackers, defender, defenders: 1, continued: 0, counter_charged: false },
            charge,
            &mut drm,
        );
        drm
    };
    for way in view.shock_targets(state) {
        let Some(defender) = view.unit_at(state.hex.neighbour(way)) else { continue };
        let choice =
            json!({ "attack": "shock", "unit": defender.0, "drm": drm(defender, state.hex, way, false) });
        choices.push((vec![Attack { attacker, defender, charge: None }], choice));
    }
    if choices.len() == 2 {
        choices
            .push((choices.iter().map(|(attack, _)| attack[0]).collect(), json!({ "attack": "shock-both" })));
    }
    let ahead =
        |&id: &UnitId| view.may_charge(attacker) && state.hex.in_wedge(state.facing, view.unit(id).hex);
    for defender in enemies(view).filter(ahead) {
        for lane in view.charge_lanes(state.hex, state.hex, view.unit(defender)) {
            let to = view.unit(defender).hex.neighbour(lane);
            let (hex, drm) = (Names(view.scenario()).hex(to), drm(defender, to, lane.opposite(), true));
            let choice = json!({ "attack": "charge", "unit": defender.0, "hex": hex, "drm": drm });
            choices.push((vec![Attack { attacker, defender, charge: Some(lane) }], choice));
        }
    }
    choices
}
