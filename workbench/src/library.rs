//! The scenarios that there are, and the making of new ones.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use vaward_requests::question::{List, NewCopy};
use vaward_requests::{Answer, Control, Request, execute};
use vaward_scenarios::edit::{Draft, Edit};
use vaward_scenarios::sheet::plain;
use vaward_scenarios::{Document, read_file};

use crate::folder::{Folder, write_bytes};
use crate::refusal::{Refusal, Result};
use crate::session;

/// Bounds on the search, should the folder be a whole home directory.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 5_000;

pub(crate) fn bundled() -> Result<Value> {
    let Answer::List(listing) = execute(&List::default().into(), &Control::new())?.answer else {
        unreachable!("a question has the answer of its own name")
    };
    let describe = |id| {
        Document::load(id, &[], &[])
            .map(|it| json!({ "id": id, "name": it.name(), "system": it.system(), "about": it.about() }))
    };
    Ok(listing.scenarios.iter().map(|listed| describe(listed.id)).collect::<std::result::Result<_, _>>()?)
}

pub(crate) fn files(folder: &Folder) -> Vec<Value> {
    let (mut found, mut folders, mut budget) = (Vec::new(), vec![String::new()], 0..MAX_ENTRIES);
    while let Some(within) = folders.pop() {
        let entries = folder.path(&within).ok().and_then(|path| path.read_dir().ok());
        for (entry, _) in entries.into_iter().flatten().flatten().zip(&mut budget) {
            let Ok(file) = folder.name(&format!("./{within}/{}", entry.file_name().to_string_lossy())) else {
                continue;
            };
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && file.matches('/').count() < MAX_DEPTH {
                folders.push(file);
            } else if let Some(name) = scenario_name(folder, &file) {
                found.push(
                    json!({ "file": file, "name": name, "unsaved": session::has_draft(folder, &file) }),
                );
            }
        }
    }
    found.sort_by_key(|entry| entry["file"].to_string());
    found
}

/// A file that cannot be parsed is listed too, so that it can be mended.
fn scenario_name(folder: &Folder, file: &str) -> Option<String> {
    let text = file.ends_with(".toml").then(|| folder.read(file).ok()?)??;
    let system = text.lines().find(|line| line.trim_start().starts_with("system"))?;
    vaward_runner::System::ALL.iter().find(|known| system.contains(known.id))?;
    let name = read_file(&folder.path(file).ok()?, |root| {
        root.skip_rest();
        root.get("name").optional_text().map(str::to_owned)
    });
    Some(name.ok().flatten().unwrap_or_else(|| file.to_owned()))
}

/// `The Crossing` as `the-crossing`.
pub(crate) fn id_of(name: &str, otherwise: &str) -> String {
    let words: Vec<String> = name.split([' ', '-', '_']).map(plain).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { words.join("-").chars().take(48).collect() }
}

#[derive(Deserialize)]
pub(crate) struct Blank {
    name: String,
    columns: u8,
    rows: u8,
    sides: [String; 2],
}

impl Blank {
    /// Writes a map with nothing on it but a leader and a Standard for each side. Gives its file.
    pub fn create(&self, folder: &Folder) -> Result<String> {
        let Blank { name, columns, rows, sides } = self;
        if ![columns, rows].iter().all(|count| (4..=64).contains(*count)) {
            return Err(Refusal::new("a map has from 4 to 64 columns and rows", "choose another size"));
        }
        let mut ids = [id_of(&sides[0], "red"), id_of(&sides[1], "blue")];
        if ids[0] == ids[1] || ids.iter().any(|id| ["neutral", "roll", "even"].contains(&id.as_str())) {
            ids = ["red", "blue"].map(str::to_owned);
        }
        let hex = |column: u8, row: u8| format!("{column:02}{row:02}");
        let mut values =
            vec![(json!(["name"]), json!(name)), (json!(["map", "to"]), json!(hex(*columns, *rows)))];
        for (at, (edge, ahead, facing)) in [(1, 2, 3), (*columns, columns - 1, 9)].into_iter().enumerate() {
            let leader = json!({
                "name": format!("{} commander", sides[at]), "hex": hex(ahead, rows.div_ceil(2)),
                "activation": 3, "range": 4, "charisma": 1, "overall": true,
            });
            let side = json!({
                "name": sides[at], "flight_level": 14, "seizure_counters": 2, "facing": facing, "edge": format!("{edge:02}xx"),
                "battles": { "main": { "leader": leader, "standard": hex(edge, rows.div_ceil(2)) } },
            });
            values.push((json!(["sides", ids[at]]), side));
        }
        let edit =
            |(path, value)| Edit::Set { path: serde_json::from_value(path).unwrap_or_default(), value };
        let file = folder.unused(&id_of(name, "battle"), ".toml")?;
        let blank =
            Draft::new(&file, include_str!("blank.toml").to_owned()).open(|_| Err(Default::default()));
        let draft = blank.edited(&values.into_iter().map(edit).collect::<Vec<_>>())?;
        folder.write(&file, &draft.texts[&file], &file)?;
        Ok(file)
    }
}

/// Copies a bundled battle into a new folder of its own. Gives its file.
pub(crate) fn copy(folder: &Folder, id: &str) -> Result<String> {
    if !vaward_scenarios::bundled_ids().contains(&id) {
        return Err(Refusal::new(format!("`{id}` is not a bundled battle"), "choose one from the list"));
    }
    let within = folder.unused(id, "")?;
    let mut request = Request::from(NewCopy::new(id, &within));
    request.directory = Some(folder.root().to_owned());
    execute(&request, &Control::new())?;
    Ok(format!("{within}/{id}.toml"))
}

/// Puts files, given by name and size and then one after another, in a new folder. Gives the scenario among them.
pub(crate) fn import(folder: &Folder, files: &[(String, usize)], mut bytes: &[u8]) -> Result<String> {
    let mut contents = Vec::new();
    for (name, size) in files {
        let is_plain =
            Path::new(name).file_name().is_some_and(|it| it == name.as_str()) && !name.starts_with('.');
        let is_wanted =
            is_plain && [".toml", ".csv"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        let content = bytes
            .split_off(..*size)
            .filter(|_| is_wanted && *size as u64 <= vaward_scenarios::text::MAX_MEBIBYTES << 20);
        let unwanted =
            || Refusal::new(format!("{name} is not a TOML or CSV file of up to 1 MiB"), "leave it out");
        contents.push((name, content.ok_or_else(unwanted)?));
    }
    let none =
        || Refusal::new("none of these files is a scenario", "choose its TOML file, with any that it names");
    let stem = files.iter().find_map(|(name, _)| name.strip_suffix(".toml")).ok_or_else(none)?;
    let within = folder.unused(&id_of(stem, "battle"), "")?;
    let names: Vec<String> = contents.iter().map(|(name, _)| format!("{within}/{name}")).collect();
    for (name, (_, content)) in names.iter().zip(&contents) {
        write_bytes(&folder.path(name)?, content)?;
    }
    let scenario = names.iter().find(|name| scenario_name(folder, name).is_some());
    Ok(scenario.cloned().unwrap_or_else(|| format!("{within}/{stem}.toml")))
}
