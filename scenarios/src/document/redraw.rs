//! Draws other plausible values for those that are assumed.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;
use vaward_engine::dice::Stream;

use super::node::Node;
use super::{Document, Field, Parameter, Scalar, path, reading};
use crate::fault::{Fault, Place};

/// Each sweep redraws every value within what its neighbours allow. A few forget the starting values.
const SWEEPS: usize = 8;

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

/// A value being redrawn.
struct Variable<'a> {
    parameter: &'a Parameter,
    range: (i64, i64),
    stream: Stream,
    below: Vec<usize>,
    above: Vec<usize>,
}

/// FNV-1a, so that a path draws the same numbers in every variant and on every machine.
fn lane(path: &str) -> u64 {
    path.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

impl Parameter {
    fn varies_in(&self) -> Option<(&str, (i64, i64))> {
        self.group.as_deref().zip(self.range.filter(|(low, high)| low < high))
    }
}

impl Document {
    /// The groups of values that can be redrawn, in the order of their first values.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
        for parameter in self.parameters() {
            if let Some((group, _)) = parameter.varies_in() {
                groups.entry(group).or_default().push(parameter.path.clone());
            }
        }
        groups.into_iter().map(|(name, paths)| Group { name: name.to_owned(), paths }).collect()
    }

    /// Draw number `draw` of the values in `groups`, as `PATH=VALUE` settings for [`Document::vary`].
    /// Values that come out as they stand are left out.
    pub fn redraw(&self, seed: u64, draw: u64, groups: &[impl AsRef<str>]) -> Vec<String> {
        let parameters = self.parameters();
        let mut levels: Vec<i64> = parameters.iter().map(|p| p.value.level().unwrap_or(0)).collect();
        let mut variables: IndexMap<usize, Variable> = IndexMap::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let chosen = |(group, _): &(&str, _)| groups.iter().any(|name| name.as_ref() == *group);
            if let Some((_, range)) = parameter.varies_in().filter(chosen) {
                let stream = Stream::new(seed, draw, lane(&parameter.path));
                variables.insert(index, Variable { parameter, range, stream, below: vec![], above: vec![] });
            }
        }
        for (low, high) in self.ordered_pairs().into_iter().filter(|&(low, high)| levels[low] <= levels[high])
        {
            variables.entry(low).and_modify(|variable| variable.above.push(high));
            variables.entry(high).and_modify(|variable| variable.below.push(low));
        }
        for _ in 0..SWEEPS {
            for (&index, variable) in &mut variables {
                let low = variable.below.iter().map(|&at| levels[at]).fold(variable.range.0, i64::max);
                let high = variable.above.iter().map(|&at| levels[at]).fold(variable.range.1, i64::min);
                let choices = u32::try_from(high.abs_diff(low) + 1).unwrap_or(u32::MAX);
                levels[index] = low + i64::from(variable.stream.below(choices));
            }
        }
        let setting = |(&index, variable): (&usize, &Variable)| {
            let Parameter { path, value, .. } = variable.parameter;
            let drawn = match value {
                Scalar::Flag(_) => Scalar::Flag(levels[index] == 1),
                _ => Scalar::Int(levels[index]),
            };
            (drawn != *value).then(|| format!("{path}={drawn}"))
        };
        variables.iter().filter_map(setting).collect()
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
