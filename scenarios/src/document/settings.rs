//! `--set PATH=VALUE`.

use super::assemble::Assembler;
use super::node::{Node, Value};
use super::path;
use crate::fault::{Faults, Place};

/// Whether a setting changes an option, and so must be made before the option is applied.
pub(super) fn changes_an_option(setting: &str) -> bool {
    setting.trim_start().starts_with("options.")
}

pub(super) fn apply(root: &mut Node, setting: &str, assembler: &mut Assembler) -> Result<(), Faults> {
    let whole = Place::argument("--set", setting);
    let Some((path, typed)) = setting.split_once('=').filter(|(_, typed)| !typed.trim().is_empty()) else {
        let help = "write PATH=VALUE; `vaward show SCENARIO --keys` lists the paths";
        return Err(whole.fault("this setting has no value", help).into());
    };
    let start = setting.len() - typed.trim_start().len();
    let (key, place) = (whole.at(0..path.len()), whole.at(start..start + typed.trim().len()));
    let (path, typed) = (path.trim(), typed.trim());
    let replaces_text = path::find(root, path, &key).is_ok_and(|all| {
        all.iter().all(|found| path::at(root, &found.address).and_then(Node::text).is_some())
    });
    let is_number = |node: &Node| matches!(node.value, Value::Int(_) | Value::Float(_));
    let mut value = Node::parse_value(&place)
        // `name=1471` is text, but `foot=2` over "closed" is a number.
        .filter(|node| !(replaces_text && is_number(node) && typed.len() > 2))
        .unwrap_or_else(|| Node::new(Value::Text(typed.to_owned()), &place));
    value.key = key;
    let sheet = assembler.system.sheets.iter().find(|sheet| sheet.path == path);
    if let Some(sheet) = sheet.filter(|_| value.text().is_some()) {
        let keys = assembler.sheet(sheet, &value, &Node::empty(&place), root)?;
        root.lay(keys.under(&sheet.gives.split_terminator('.').collect::<Vec<_>>()));
        return Ok(());
    }
    if let Some(&part) = assembler.system.parts.iter().find(|part| part.0 == path) {
        value = assembler.expand(value, part, root.get(path).cloned())?;
        value.take("options");
        root.take(path);
    }
    assembler.name_types(&mut value);
    Ok(path::set(root, path, &value)?)
}
