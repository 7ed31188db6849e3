//! An open scenario, as the page draws it.

use serde_json::{Map, Value, json};
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::StandardSetup;
use vaward_reports::{board_map, board_stage};
use vaward_runner::System;
use vaward_scenarios::Document;
use vaward_scenarios::men_of_iron::{Compiled, compile};

use crate::session::Session;

pub(crate) fn view(session: &Session) -> Value {
    let (opened, document) = (&session.opened, session.opened.document());
    let (battle, faults) = (document.and_then(|document| compile(document).ok()), opened.faults());
    let system = document.map(Document::system);
    json!({
        "file": session.file,
        "revision": session.revision,
        "unsaved": session.is_unsaved(),
        "canUndo": !session.undo.is_empty(),
        "canRedo": !session.redo.is_empty(),
        "conflicts": session.conflicts,
        "files": opened.draft().texts.keys().collect::<Vec<_>>(),
        "name": document.map_or(session.file.as_str(), Document::name),
        "system": system,
        "bots": system.and_then(|system| System::find(system).ok()).map_or(&[][..], |system| system.bots),
        "values": opened.values(),
        "standings": opened.standings(),
        "offered": document.map_or(&[][..], Document::options),
        "options": session.options,
        "stage": document.map(|document| stage(document, battle.as_ref(), true)),
        "lists": if battle.is_some() { opened.hex_lists() } else { Vec::new() },
        "types": battle.as_ref().map(types).unwrap_or_default(),
        "armies": battle.as_ref().map(armies),
        // A condition at fault holds stand-ins, which would be worded as if they were meant.
        "victories": battle.as_ref().filter(|_| faults.is_empty()).map(victories).unwrap_or_default(),
        "faults": faults,
    })
}

pub(crate) fn stage(document: &Document, battle: Option<&Compiled>, for_drawing: bool) -> Value {
    let side =
        |at: usize| document.sides().get(at).map_or(("", ""), |side| (side.id.as_str(), side.name.as_str()));
    board_stage([side(0), side(1)], battle.map_or(Value::Null, |battle| board_map(battle, for_drawing)))
}

/// Each victory condition in words, by its id.
pub(crate) fn victories(battle: &Compiled) -> Map<String, Value> {
    let all = battle.additions.conditions.victories.iter();
    all.map(|it| {
        (it.id.clone(), json!({ "side": it.side.index(), "when": battle.wording().condition(&it.when) }))
    })
    .collect()
}

fn types(battle: &Compiled) -> Vec<Value> {
    let charts = &battle.additions.charts;
    let entry =
        |it| json!({ "id": charts.type_id(it), "name": charts.type_name(it), "letters": charts.letters(it) });
    charts.all_types().map(entry).collect()
}

/// The pieces as they are set up, in the form of a replay's first step.
fn armies(battle: &Compiled) -> Value {
    let (setup, start, wording) = (&battle.setup, &battle.additions.start, battle.wording());
    let (mut groups, mut pieces, mut members, mut states) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (id, it) in battle.battle_ids().zip(&setup.battles) {
        let side = it.side.map(|side| side.index());
        let army = it.side.map_or(vec!["neutral"], |side| vec!["sides", &setup.sides[side].id]);
        let path = [&army[..], &["battles", &it.id]].concat();
        groups.push(json!({ "name": it.name, "side": side, "path": path }));
        let mut add = |(role, name, about): (&str, String, String),
                       number,
                       hex: Option<HexNumber>,
                       face: (u8, &str, &str)| {
            let hex = hex.filter(|&hex| setup.map.grid.hex(hex).is_some());
            let hex = hex.map(|hex| u16::from(hex.column) * 100 + u16::from(hex.row));
            states.push(json!([pieces.len(), side, hex, face.0, face.1, face.2]));
            pieces.push(json!({ "role": role, "name": name }));
            members.push(json!({ "group": id.index(), "number": number, "about": about }));
        };
        for (index, (unit, (unit_type, added))) in it.units.iter().zip(battle.units_of(id)).enumerate() {
            let status = match unit.disordered {
                _ if start.zone_of(id, index).is_some() => "zone",
                _ if start.retired.contains(&(id, index)) => "retired",
                true => "disordered",
                false => "in-order",
            };
            let letters = battle.additions.charts.letters(unit_type);
            let name = added
                .and_then(|added| added.name.clone())
                .unwrap_or_else(|| format!("{letters} {}", index + 1));
            add(
                ("unit", name, wording.counter(id, index)),
                index + 1,
                unit.hex,
                (unit.facing.oclock(), letters, status),
            );
        }
        if let StandardSetup::Own(hex) = it.standard {
            add(("standard", "Standard".to_owned(), String::new()), 0, hex, (0, "", "in-order"));
        }
        if let Some(leader) = &it.leader {
            add(("leader", leader.name.clone(), wording.ratings(id)), 0, leader.hex, (0, "", "in-order"));
        }
    }
    json!({ "pieces": pieces, "roster": { "groups": groups, "members": members }, "states": states })
}
