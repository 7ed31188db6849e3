//! Options: what a scenario offers, which of them go together, and laying them over it.

use serde::{Deserialize, Serialize};

use super::node::{Node, Table, Value};
use super::{Field, path, reading};
use crate::fault::{Fault, Place};
use crate::suggest;
use crate::system::System;

const MAX_OPTIONS: usize = 64;

/// An option that a scenario offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionInfo {
    pub id: String,
    pub name: String,
    pub about: String,
    /// The side that the source says it helps.
    pub favours: Option<String>,
    pub includes: Vec<String>,
    pub requires: Vec<String>,
    /// Whichever of the two declares the exclusion.
    pub excludes: Vec<String>,
}

/// An option that has been laid over the scenario.
#[derive(Clone, Debug)]
pub(crate) struct Applied {
    pub id: String,
    /// Whether it changes the set-up, and so takes effect in every game.
    pub always: bool,
    /// The special rules that it adds or changes.
    pub rules: Vec<String>,
}

/// The options of one scenario.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub options: Vec<OptionInfo>,
    /// Why one option requires or excludes another.
    reasons: Vec<(String, String, String)>,
    overlays: Table,
}

/// Moves the options that the scenario `offers` from its charts to its own `options`.
pub(super) fn adopt_offers(root: &mut Node, faults: &mut Vec<Fault>) {
    let stock = root.get_mut("charts").and_then(|charts| charts.take("options"));
    let Some(offers) = root.take("offers") else { return };
    let stock = stock.as_ref().and_then(Node::table).cloned().unwrap_or_default();
    let (offered, findings) = reading::read(&offers, "offers", |offers| {
        let ids = || stock.keys().map(String::as_str);
        offers.items().iter().filter_map(|id| stock.get_index(id.one_of(ids())?)).collect::<Vec<_>>()
    });
    faults.extend(findings.faults);
    for (id, option) in offered {
        let mut option = option.clone();
        if let Some(own) = root.get_mut("options").and_then(|options| options.take(id)) {
            option.lay(own);
        }
        root.lay(option.under(&["options", id]));
    }
}

impl Offer {
    /// Takes the options out of `root`.
    pub fn take(root: &mut Node, faults: &mut Vec<Fault>) -> Offer {
        let node = root.take("options").unwrap_or_else(|| Node::empty(&root.key));
        let sides = root.get("sides").map(path::names).unwrap_or_default();
        let (mut offer, findings) = reading::read(&node, "options", |options| Offer::read(options, &sides));
        faults.extend(findings.faults);
        offer.overlays = node.table().cloned().unwrap_or_default();
        offer
    }

    pub fn read(options: &Field, sides: &[String]) -> Offer {
        let mut entries = options.by_id();
        if let Some((_, extra)) = entries.get(MAX_OPTIONS) {
            extra.fault(format!("a scenario can have at most {MAX_OPTIONS} options"), "remove some");
            entries.truncate(MAX_OPTIONS);
        }
        let ids: Vec<&str> = entries.iter().map(|entry| entry.0).collect();
        let mut offer = Offer { options: Vec::new(), reasons: Vec::new(), overlays: Table::new() };
        for (id, option) in &entries {
            let favoured = || sides.iter().map(String::as_str).chain(["even"]);
            let favours =
                option.get("favours").given().and_then(|side| favoured().nth(side.one_of(favoured())?));
            let info = OptionInfo {
                id: (*id).to_owned(),
                name: option.get("name").text_or(id).to_owned(),
                about: option.get("about").text_or("").to_owned(),
                favours: favours.map(str::to_owned),
                includes: offer.related(id, &option.get("includes"), &ids),
                requires: offer.related(id, &option.get("requires"), &ids),
                excludes: offer.related(id, &option.get("excludes"), &ids),
            };
            offer.options.push(info);
            option.get("remove").one_or_more().iter().for_each(|path| _ = path.text());
            option.get("deployments").entries().iter().for_each(|side| _ = side.1.entries());
            ["rules", "set"].iter().for_each(|key| _ = option.get(key).entries());
            option.get("modifiers").items();
        }
        for option in offer.options.clone() {
            let excluded = offer.options.iter_mut().filter(|other| option.excludes.contains(&other.id));
            excluded
                .filter(|other| !other.excludes.contains(&option.id))
                .for_each(|other| other.excludes.push(option.id.clone()));
        }
        for (id, option) in &entries {
            if offer
                .get(id)
                .is_some_and(|info| offer.with_included(&info.includes).iter().any(|other| other.id == *id))
            {
                option
                    .get("includes")
                    .fault(format!("option `{id}` includes itself, in a circle"), "remove one `includes`");
            }
        }
        offer
    }

    /// Reads a list of option ids, or a table of ids and reasons.
    fn related(&mut self, id: &str, field: &Field, ids: &[&str]) -> Vec<String> {
        if !field.is_table() {
            let known = |other: &Field| Some(ids[other.one_of(ids.iter().copied())?].to_owned());
            return field.one_or_more().iter().filter_map(known).collect();
        }
        let mut related = Vec::new();
        for (other, reason) in field.entries() {
            if ids.contains(&other) {
                self.reasons.push((id.to_owned(), other.to_owned(), reason.text().to_owned()));
                related.push(other.to_owned());
            } else {
                reason.fault(
                    format!("there is no option `{other}`"),
                    suggest::advice(other, ids.iter().copied()),
                );
            }
        }
        related
    }

    pub fn get(&self, id: &str) -> Option<&OptionInfo> {
        self.options.iter().find(|option| option.id == id)
    }

    /// Where the option is written.
    pub fn place(&self, id: &str) -> Option<&Place> {
        self.overlays.get(id).map(|node| &node.key)
    }

    /// These options and all that they include, in the order in which they apply.
    pub fn with_included(&self, ids: &[String]) -> Vec<&OptionInfo> {
        fn visit<'o>(
            offer: &'o Offer,
            option: &'o OptionInfo,
            seen: &mut Vec<&'o str>,
            all: &mut Vec<&'o OptionInfo>,
        ) {
            if !seen.contains(&option.id.as_str()) {
                seen.push(&option.id);
                option
                    .includes
                    .iter()
                    .filter_map(|id| offer.get(id))
                    .for_each(|inner| visit(offer, inner, seen, all));
                all.push(option);
            }
        }
        let (mut seen, mut all) = (Vec::new(), Vec::new());
        for option in self.options.iter().filter(|option| ids.contains(&option.id)) {
            visit(self, option, &mut seen, &mut all);
        }
        all
    }

    fn because(&self, one: &str, other: &str) -> String {
        let reason =
            self.reasons.iter().find(|(a, b, _)| (a == one && b == other) || (a == other && b == one));
        reason.map(|reason| format!(": {}", reason.2)).unwrap_or_default()
    }

    /// Why these options cannot be played together.
    pub fn conflicts(&self, ids: &[String]) -> Vec<Fault> {
        let mut faults = Vec::new();
        for id in ids.iter().filter(|id| self.get(id).is_none()) {
            let help = suggest::advice(id, self.options.iter().map(|option| option.id.as_str()));
            faults.push(Fault::new(format!("the scenario has no option `{id}`"), help));
        }
        let chosen = self.with_included(ids);
        for (index, OptionInfo { id, requires, excludes, .. }) in chosen.iter().enumerate() {
            for other in requires.iter().filter(|other| !chosen.iter().any(|option| option.id == **other)) {
                let message = format!("option `{id}` requires `{other}`{}", self.because(id, other));
                faults.push(Fault::new(message, format!("choose `{other}` as well")));
            }
            for other in
                chosen[index..].iter().map(|option| &option.id).filter(|other| excludes.contains(other))
            {
                let message =
                    format!("options `{id}` and `{other}` exclude each other{}", self.because(id, other));
                faults.push(Fault::new(message, "choose one of them").or_at(self.place(id)));
            }
        }
        faults
    }

    /// Warns where two of these options set one path to different values, unless one builds on the other.
    pub fn overrides(&self, ids: &[String]) -> Vec<Fault> {
        let sets = |id: &str| self.overlays.get(id).and_then(|overlay| overlay.get("set")?.table());
        let chosen = self.with_included(ids);
        let mut warnings = Vec::new();
        for (index, later) in chosen.iter().enumerate() {
            let bases = self.with_included(&[&later.includes[..], &later.requires].concat());
            for earlier in chosen[..index].iter().filter(|earlier| !bases.contains(earlier)) {
                for (path, value) in sets(&earlier.id).into_iter().flatten() {
                    let other = sets(&later.id).and_then(|sets| sets.get(path));
                    if other.is_some_and(|other| other.table().is_none() && other != value) {
                        let (earlier, later) = (&earlier.id, &later.id);
                        let message = format!(
                            "options `{earlier}` and `{later}` both set `{path}`, and `{later}` wins"
                        );
                        let help = format!("give `{later}` an `excludes` or an `includes` of `{earlier}`");
                        warnings.push(value.key.fault(message, help));
                    }
                }
            }
        }
        warnings
    }

    /// Lays these options over `root`. Their `modifiers` stay under `options`, for the system to read.
    pub fn apply(
        &self,
        root: &mut Node,
        system: &System,
        ids: &[String],
        faults: &mut Vec<Fault>,
    ) -> Vec<Applied> {
        let overlays =
            self.with_included(ids).into_iter().filter_map(|option| self.overlays.get_key_value(&option.id));
        overlays.map(|(id, overlay)| apply(root, system, id, overlay, faults)).collect()
    }
}

fn apply(root: &mut Node, system: &System, id: &str, overlay: &Node, faults: &mut Vec<Fault>) -> Applied {
    let entries = |key: &str| overlay.get(key).and_then(Node::table).into_iter().flatten();
    let respelt = |root: &Node, path: &str| (system.respell)(root, path).unwrap_or_else(|| path.to_owned());
    let removed = match overlay.get("remove") {
        Some(Node { value: Value::List(paths), .. }) => paths.iter().collect(),
        other => Vec::from_iter(other),
    };
    for (path, place) in removed.iter().filter_map(|node| Some((node.text()?, &node.place))) {
        faults.extend(path::remove(root, &respelt(root, path), place).err());
    }
    for (side, battles) in entries("deployments") {
        let army = if side == "neutral" { side.clone() } else { path::join("sides", side) };
        faults.extend(path::set(root, &path::join(&army, "battles"), battles).err());
    }
    for (rule, keys) in entries("rules") {
        root.lay(keys.clone().under(&["rules", rule]));
    }
    for (path, value) in entries("set") {
        faults.extend(path::set(root, &respelt(root, path), value).err());
    }
    if let Some(modifiers) = overlay.get("modifiers") {
        root.lay(modifiers.clone().under(&["options", id, "modifiers"]));
    }
    Applied {
        id: id.to_owned(),
        always: !removed.is_empty() || entries("deployments").chain(entries("set")).next().is_some(),
        rules: entries("rules").map(|rule| rule.0.clone()).collect(),
    }
}
