//! The two sides' names and colours.

use indexmap::IndexMap;
use vaward_runner::Layout;

use crate::chart::{Key, Swatch};
use crate::palette::{self, Colour};

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub id: String,
    pub name: String,
    pub colour: Colour,
}

/// In the order of the scenario file.
#[derive(Clone, Debug)]
pub(crate) struct Sides(pub [Side; 2]);

impl Sides {
    fn new(ids: [&str; 2], names: [&str; 2]) -> Sides {
        let colours = palette::sides(ids).0;
        Sides([0, 1].map(|at| Side { id: ids[at].into(), name: names[at].into(), colour: colours[at] }))
    }

    pub fn of(layout: &Layout) -> Sides {
        Sides::new(
            layout.sides.each_ref().map(String::as_str),
            layout.side_names.each_ref().map(String::as_str),
        )
    }

    /// From printed names by id.
    pub fn named(names: &IndexMap<String, String>) -> Sides {
        let pair =
            [0, 1].map(|at| names.get_index(at).map_or(("", ""), |(id, name)| (id.as_str(), name.as_str())));
        Sides::new(pair.map(|side| side.0), pair.map(|side| side.1))
    }

    /// The side with this id, then its enemy.
    pub fn starting_with(&self, id: &str) -> [&Side; 2] {
        let [first, second] = &self.0;
        if second.id == id { [second, first] } else { [first, second] }
    }

    /// The legend of dots that are coloured by the favourite.
    pub fn favours(&self) -> [Key; 2] {
        self.0.each_ref().map(|side| Key::new(Swatch::Dot, side.colour, format!("Favours {}", side.name)))
    }

    pub fn get(&self, id: &str) -> &Side {
        self.starting_with(id)[0]
    }
}
