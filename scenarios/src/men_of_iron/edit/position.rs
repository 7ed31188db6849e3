//! A game in progress as a scenario of its own, with a `[start]`.

use vaward_engine::Side;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{BattleId, Status, View};

use super::{hexes_of, number, text};
use crate::Document;
use crate::document::edit::{Opened, typed, whole_file};
use crate::document::node::{Node, Table, Value};
use crate::fault::{Fault, Faults};
use crate::men_of_iron::hex_list::print;

const INTRODUCTION: &str = "\
# A position from a game. It keeps the counters, the tracks and who acts next.
# A scenario file cannot say who has fought, who last held a hex, or how far a rule or an order has got.
# Those start again, and hidden markers are laid again.
";

/// The text of a file, to lie beside the scenario's own, in which `view`'s side has a Free Activation. `document` is
/// `opened` with the game's options. The other side's Seizure counters are drawn afresh.
pub fn position_file(
    opened: &Opened,
    document: &Document,
    view: &View,
    name: &str,
) -> Result<String, Faults> {
    let (setup, mut tree) =
        (view.scenario().setup(), table([("format", number(1)), ("system", text("men-of-iron"))]));
    tree.lay(document.tree().clone());
    tree.lay(table([("name", text(name)), ("first", text(&setup.sides[view.side()].id))]));
    ["first_drm", "claims", "start"].into_iter().for_each(|key| _ = tree.take(key));
    for (id, option) in tree.take("options").as_ref().and_then(Node::table).into_iter().flatten() {
        tree.lay(option.clone().under(&["rules", id]));
    }
    view.scenario().battle_ids().try_for_each(|id| place_battle(&mut tree, view, id))?;
    for part in ["charts", "map"] {
        opened.name_of_part(part, document).into_iter().for_each(|name| tree.lay(name.under(&[part])));
    }
    drop_spent_rules(&mut tree, view);
    count_activations_from_here(&mut tree, view);
    view.clock().into_iter().for_each(|clock| tree.lay(number(clock).under(&["start", "clock"])));
    for side in Side::BOTH {
        let played = view.counters_played(side).count() as u8;
        let counters = match side == view.side() {
            true => typed(Value::List(view.counters().map(counter).collect())),
            false => number(setup.sides[side].seizure_counters.saturating_sub(played)),
        };
        let start = table([("flight_points", number(view.flight_points(side))), ("counters", counters)]);
        tree.lay(start.under(&["start", "sides", &setup.sides[side].id]));
        if view.flight_level(side) != setup.sides[side].flight_level {
            tree.lay(number(view.flight_level(side)).under(&[
                "sides",
                &setup.sides[side].id,
                "flight_level",
            ]));
        }
    }
    Ok(format!("{INTRODUCTION}{}", whole_file(&tree)))
}

fn table<const N: usize>(entries: [(&str, Node); N]) -> Node {
    typed(Value::Table(entries.into_iter().map(|(key, node)| (key.to_owned(), node)).collect::<Table>()))
}

fn counter(counter: Counter) -> Node {
    match counter {
        Counter::Opportunity(most) => number(most),
        Counter::Negation => text("negation"),
        Counter::BattleCry => text("battle-cry"),
        Counter::UnsteadyTroops => text("unsteady-troops"),
        Counter::IntoTheBreach => text("into-the-breach"),
    }
}

fn place_battle(tree: &mut Node, view: &View, id: BattleId) -> Result<(), Fault> {
    let (scenario, state) = (view.scenario(), view.battle(id));
    let (setup, battle) = (scenario.setup(), &scenario.setup().battles[id.index()]);
    if state.side != battle.side || state.pursuing > 0 {
        let message = format!("a file cannot say that {} has changed sides or is in Pursuit", battle.name);
        return Err(Fault::new(message, "save an earlier position, or play this one out from here"));
    }
    let army = battle.side.map_or(vec!["neutral"], |side| vec!["sides", &setup.sides[side].id]);
    let map = hexes_of(tree);
    let Some(written) = tree.dig_mut(&[&army[..], &["battles", &battle.id]].concat()) else { return Ok(()) };
    let hex = |hex| scenario.grid().number(hex);
    ["shift", "shift_to"].into_iter().for_each(|key| _ = written.take(key));
    if written.get("battle_flight").is_none() {
        written.lay(number(battle.battle_flight).under(&["battle_flight"]));
    }
    match (state.leader, &battle.leader) {
        (Some(at), _) => written.lay(text(hex(at)).under(&["leader", "hex"])),
        (None, Some(leader)) if leader.hex.is_some() || state.on_map > 0 => {
            written.take("leader");
            written.lay(text(&battle.name).under(&["name"]));
        }
        _ => {}
    }
    if let (Some(leader), true, Some(_)) = (&battle.leader, state.replaced, state.leader) {
        let activation = leader.activation.saturating_sub(setup.charts.leaders.replacement_penalty);
        let ratings = [
            ("activation", number(activation)),
            ("charisma", number(0)),
            ("flight_points", number(view.leader_points(id))),
        ];
        written.lay(table(ratings).under(&["leader"]));
    }
    match state.standard {
        Some(at) => written.lay(text(hex(at)).under(&["standard"])),
        None if state.on_map > 0 && view.standard_for(id).is_none() && battle.side.is_some() => {
            written.lay(text("none").under(&["standard"]));
        }
        None => {}
    }

    let entries = written.get("units").map(Node::children).unwrap_or_default();
    let counted = |&(_, entry): &(_, _)| std::iter::repeat_n(entry, super::pieces::size(entry, &map));
    let listed = entries.iter().flat_map(counted);
    let mut groups: Vec<(Node, Vec<_>, usize)> = Vec::new();
    for (unit_id, entry) in scenario.units_of(id).zip(listed) {
        let (unit, mut like) = (view.unit(unit_id), Node::clone(entry));
        if !unit.on_map() && unit.status != Status::Waiting {
            continue;
        }
        for key in ["hexes", "spare", "count", "zone", "disordered", "retired", "limbered", "pavise"] {
            like.take(key);
        }
        if unit.kind != scenario.unit_setup(unit_id).kind {
            like = table([
                ("type", text(unit.kind.id())),
                ("flight_points", number(view.values(unit_id).flight_points)),
            ]);
        }
        if unit.on_map() {
            like.take("may_mount");
            like.lay(number(unit.facing.oclock()).under(&["facing"]));
        }
        let (disordered, retired) = (unit.status == Status::Disordered, unit.status == Status::Retired);
        let flags = [
            ("disordered", disordered),
            ("retired", retired),
            ("limbered", unit.limbered),
            ("pavise", unit.pavise),
        ];
        flags
            .iter()
            .filter(|flag| flag.1)
            .for_each(|flag| like.lay(typed(Value::Flag(true)).under(&[flag.0])));
        let is_it = |group: &(Node, Vec<_>, usize)| group.0 == like && group.1.is_empty() != unit.on_map();
        let place = groups.iter().position(is_it).unwrap_or(groups.len());
        if place == groups.len() {
            groups.push((like, Vec::new(), 0));
        }
        groups[place].1.extend(unit.on_map().then(|| hex(unit.hex)));
        groups[place].2 += 1;
    }
    let entry = |(mut like, hexes, count): (Node, Vec<_>, usize)| {
        like.lay(if hexes.is_empty() {
            number(count).under(&["count"])
        } else {
            text(print::sequence(&hexes)).under(&["hexes"])
        });
        like
    };
    let is_gone = groups.is_empty() && written.get("leader").is_none();
    written.lay(typed(Value::List(groups.into_iter().map(entry).collect())).under(&["units"]));
    if is_gone {
        tree.dig_mut(&[&army[..], &["battles"]].concat()).map(|battles| battles.take(&battle.id));
    }
    Ok(())
}

/// Rules that have had their effect for good, and would have it again.
fn drop_spent_rules(tree: &mut Node, view: &View) {
    let (scenario, setup) = (view.scenario(), view.scenario().setup());
    let Some(rules) = tree.get_mut("rules").and_then(Node::table_mut) else { return };
    let waits = |name: Option<&Node>| {
        let name = name.and_then(Node::text).unwrap_or_default();
        let is_named = |&id: &BattleId| {
            let battle = &setup.battles[id.index()];
            let side = battle.side.map_or("neutral", |side| &setup.sides[side].id);
            name == battle.id || name == format!("{side}.{}", battle.id)
        };
        let mut units = scenario.battle_ids().filter(is_named).flat_map(|id| scenario.units_of(id));
        units.any(|id| view.unit(id).status == Status::Waiting)
    };
    let mut prizes = 0..;
    rules.retain(|_, rule| {
        if !waits(rule.get("after")) {
            rule.take("after");
        }
        match rule.get("mechanism").and_then(Node::text) {
            Some("reinforcements" | "ambush") => waits(rule.get("battle")),
            Some("opening") => view.activations(None) == 0,
            Some("fog" | "fog-lifting" | "treachery") => view.in_fog(),
            Some("prize") => prizes.next().is_some_and(|prize| !view.prize_taken(prize)),
            _ => true,
        }
    });
}

fn count_activations_from_here(tree: &mut Node, view: &View) {
    tree.each_mut(&mut |condition| {
        let side = condition.get("side").and_then(Node::text);
        let side = Side::BOTH.into_iter().find(|&it| side == Some(&view.scenario().setup().sides[it].id));
        if let Some(Node { value: Value::Int(count), .. }) = condition.get_mut("activations") {
            *count = (*count - i64::from(view.activations(side))).max(0);
        }
    });
}
