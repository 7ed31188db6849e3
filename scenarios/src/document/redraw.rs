//! The assumed values, as a space from which other plausible ones are drawn.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::node::Node;
use super::space::Dimension;
use super::{Document, Field, Parameter, Space, path, reading};
use crate::fault::{Fault, Place};

/// Values that `sensitivity` redraws and ranks together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    pub paths: Vec<String>,
}

/// Paths whose values a redraw keeps in order, lowest first.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    paths: Vec<String>,
    place: Place,
}

/// Reads the `ascending` of a file whose keys lie under `prefix`.
pub(crate) fn chains(root: &Node, ascending: &Node, prefix: &str, faults: &mut Vec<Fault>) -> Vec<Chain> {
    let chain = |chain: &Field| {
        let (paths, place) = (chain.items().iter().map(Field::text).collect::<Vec<_>>(), chain.place()?);
        // A chain may name more steps than some tables have, but must name something.
        let mut found = paths.iter().map(|path| path::find(root, path, place).err());
        if let Some(Some(fault)) = found.next().filter(|_| found.all(|fault| fault.is_some())) {
            chain.reading.fault(fault);
        }
        Some(Chain {
            paths: paths.iter().map(|path| path::join(prefix, path)).collect(),
            place: place.clone(),
        })
    };
    let (chains, findings) =
        reading::read(ascending, "ascending", |all| all.items().iter().filter_map(chain).collect());
    faults.extend(findings.faults);
    chains
}

impl Chain {
    /// The runs of values that it stands for. Each `*` means the same all along a run, except the last
    /// `*` of a lone path, along which the run goes.
    fn runs(&self, root: &Node) -> impl Iterator<Item = Vec<String>> {
        let mut runs: IndexMap<Vec<String>, Vec<String>> = IndexMap::new();
        for mut found in self.paths.iter().flat_map(|path| path::find(root, path, &self.place)).flatten() {
            if self.paths.len() == 1 {
                found.stars.pop();
            }
            runs.entry(found.stars).or_default().push(path::name(root, &found.address));
        }
        runs.into_values()
    }
}

/// How often a draw is tried before its ranges are taken to leave nothing that can be played.
const MAX_ATTEMPTS: u64 = 300;

impl Parameter {
    fn varies_in(&self) -> Option<&str> {
        let varies = self.range.is_some_and(|(low, high)| low < high) || !self.alternatives.is_empty();
        self.group.as_deref().filter(|_| varies)
    }
}

impl Space {
    /// The numbers to [draw](Space::draw) in turn, until draw number `draw` comes out as one that can be played.
    pub fn attempts(draw: u64) -> impl Iterator<Item = u64> {
        (0..MAX_ATTEMPTS).map(move |attempt| draw.wrapping_add(attempt << 48))
    }
}

impl Document {
    /// The groups of values that can be redrawn, in the order of their first values.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
        for parameter in self.parameters() {
            if let Some(group) = parameter.varies_in() {
                groups.entry(group).or_default().push(parameter.path.clone());
            }
        }
        groups.into_iter().map(|(name, paths)| Group { name: name.to_owned(), paths }).collect()
    }

    /// Draw number `draw` of the values in `groups`, as `PATH=VALUE` settings for [`Document::vary`].
    /// Values that come out as they stand are left out. A draw that cannot be played is drawn again, a few
    /// hundred times at most.
    pub fn redraw(&self, seed: u64, draw: u64, groups: &[impl AsRef<str>]) -> Vec<String> {
        let drawn = |number| self.assumed().draw(seed, number, groups);
        let playable = Space::attempts(draw).map(drawn).find(|settings| self.with_settings(settings).is_ok());
        playable.unwrap_or_else(|| drawn(draw)).iter().map(ToString::to_string).collect()
    }

    /// Every value that can be redrawn, kept in order as the file's `ascending` says.
    pub fn assumed(&self) -> &Space {
        self.assumed.get_or_init(|| {
            let parameters = self.parameters();
            let mut space = Space::default();
            let mut dimensions = HashMap::new();
            for (index, parameter) in parameters.iter().enumerate().filter(|it| it.1.varies_in().is_some()) {
                if let Some(range) = parameter.range {
                    dimensions.insert(index, space.add(Dimension::of(parameter, range)));
                } else {
                    space.add(Dimension::among_alternatives(parameter));
                }
            }
            let level = |index: usize| parameters[index].value.level().unwrap_or(0);
            for (low, high) in self.ordered_pairs().into_iter().filter(|pair| level(pair.0) <= level(pair.1))
            {
                match (dimensions.get(&low), dimensions.get(&high)) {
                    (Some(&low), Some(&high)) => space.keep_in_order(low, high),
                    (Some(&low), None) => space.keep_within(low, i64::MIN, level(high)),
                    (None, Some(&high)) => space.keep_within(high, level(low), i64::MAX),
                    (None, None) => {}
                }
            }
            space
        })
    }

    /// Neighbours in the chains, lower first, as positions among the parameters.
    fn ordered_pairs(&self) -> Vec<(usize, usize)> {
        let numbers = self.parameters().iter().enumerate().filter(|entry| entry.1.value.level().is_some());
        let positions: HashMap<&str, usize> = numbers.map(|(at, p)| (p.path.as_str(), at)).collect();
        let mut pairs = Vec::new();
        for run in self.chains.iter().flat_map(|chain| chain.runs(&self.root)) {
            let run: Vec<usize> =
                run.iter().filter_map(|path| positions.get(path.as_str()).copied()).collect();
            pairs.extend(run.windows(2).map(|pair| (pair[0], pair[1])));
        }
        pairs
    }
}
