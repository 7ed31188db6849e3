//! The printed names of what results know by id.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use vaward_runner::Layout;
use vaward_scenarios::{Document, Scalar};

/// Printed names by id. An id that has none is written as words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names(IndexMap<String, String>);

impl Names {
    /// Those of a scenario's options.
    pub fn of_options(document: &Document) -> Names {
        let named = document.options().iter().filter(|option| option.name != option.id);
        Names(named.map(|option| (option.id.clone(), option.name.clone())).collect())
    }

    /// Those of the options in force, and of the Battles.
    pub fn in_play(document: &Document, layout: &Layout) -> Names {
        let (mut names, chosen) = (Names::of_options(document), document.chosen());
        names.0.retain(|id, _| chosen.contains(id));
        let owners: Vec<_> = layout.battles.iter().map(|id| owner(document, id)).collect();
        for (id, owner) in layout.battles.iter().zip(&owners) {
            let (side, battle) = id.split_once('.').unwrap_or(("", id));
            let side = layout.side(side).map_or("neutral", |side| &layout.side_names[side.index()]);
            let is_unique = owners.iter().filter(|other| *other == owner).count() == 1;
            let name = match owner {
                Some(owner) if is_unique && owner.ends_with('s') => format!("{owner}' Battle"),
                Some(owner) if is_unique => format!("{owner}'s Battle"),
                _ => format!("{} ({side})", heading(battle)),
            };
            names.0.insert(id.clone(), name);
        }
        names
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, id: &str) -> String {
        match (self.0.get(id), id.split_once('.')) {
            (Some(name), _) => name.clone(),
            (None, Some((side, battle))) => format!("{} ({})", heading(battle), heading(side)),
            (None, None) => title(id),
        }
    }

    /// A variant, with each option in it by its printed name. Settings and files stay as they were typed.
    pub fn variant(&self, variant: &str) -> String {
        let parts = crate::compare::split(variant, '+');
        // A file's name may hold a plus.
        if parts.iter().any(|part| !part.contains('=') && part.contains(['.', '/', '\\'])) {
            return variant.to_owned();
        }
        let name = |part: &str| if part.contains('=') { part.to_owned() } else { self.get(part) };
        parts.into_iter().map(name).collect::<Vec<_>>().join(" + ")
    }
}

/// What a Battle, given as `side.battle`, is known by: its leader, or else its own name.
fn owner<'a>(document: &'a Document, id: &str) -> Option<&'a str> {
    let path = match id.split_once('.')? {
        ("neutral", battle) => format!("neutral.battles.{battle}"),
        (side, battle) => format!("sides.{side}.battles.{battle}"),
    };
    ["leader.name", "name"].iter().find_map(|key| {
        match &document.parameter(&format!("{path}.{key}"))?.value {
            Scalar::Text(name) if !name.is_empty() => Some(name.as_str()),
            _ => None,
        }
    })
}

/// What ended a game, in words that can follow `by`.
pub fn ending(id: &str) -> String {
    let known = match id {
        "loss-check" => "a Loss Check",
        "king-lost" => "the loss of the King",
        "both-fled" => "the flight of both sides",
        "clock" => "the clock",
        "no-units" => "the loss of every unit",
        "cover-fled" => "the flight of the covering force",
        "stand-off" => "a stand-off",
        "cap" | "turn-limit" | "bound-limit" => "our limit on length",
        "fault" => "a fault in play",
        "army-broken" => "the breaking of an army",
        "both-broken" => "the breaking of both armies",
        _ => return words(id),
    };
    known.to_owned()
}

/// `mounted-men-at-arms` as `mounted men-at-arms`. A name of the user's own stays as it is.
pub fn unit_type(name: &str) -> String {
    name.replace("-men-at-arms", " men-at-arms")
}

/// `leader-ratings` as `leader ratings`.
pub fn words(id: &str) -> String {
    id.replace(['-', '_'], " ")
}

/// `leader-ratings` as `Leader ratings`.
pub fn heading(id: &str) -> String {
    capitalised(&words(id))
}

/// `king-henry` as `King Henry`, since rules and options are named as rulebooks name them.
fn title(id: &str) -> String {
    const MINOR: [&str; 10] = ["a", "and", "at", "by", "in", "of", "on", "or", "the", "to"];
    let word = |word: &str| if MINOR.contains(&word) { word.to_owned() } else { capitalised(word) };
    capitalised(&id.split(['-', '_']).map(word).collect::<Vec<_>>().join(" "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
