//! A parameter space: the values that an experiment may change, and what it may change them to.
//! `sweep` takes every point of one, and `sensitivity` draws points by lot.

use vaward_engine::dice::Stream;

use super::{Document, Parameter, Scalar, Setting};

/// Gibbs sampling: each pass redraws every value within what its neighbours allow. A few passes forget the
/// starting values.
const PASSES: usize = 8;

/// One value that may change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dimension {
    pub path: String,
    /// As the scenario has it, if the path names one value.
    pub current: Option<Scalar>,
    /// The values that are redrawn with it.
    pub group: Option<String>,
    /// Its values by level, unless each level is its own value.
    listed: Vec<Scalar>,
    /// The lowest and the highest level, and the one that a draw starts from.
    levels: (i64, i64),
    start: i64,
    /// The dimensions that a draw keeps no higher than this, and no lower.
    below: Vec<usize>,
    above: Vec<usize>,
}

impl Dimension {
    /// A path that takes each of `values`. `None` if there are none.
    pub fn listed(document: &Document, path: &str, values: Vec<Scalar>) -> Option<Dimension> {
        let current = document.parameter(path).map(|parameter| parameter.value.clone());
        Some(Dimension {
            path: path.to_owned(),
            group: None,
            levels: (0, values.len().checked_sub(1)? as i64),
            start: values.iter().position(|value| Some(value) == current.as_ref()).unwrap_or(0) as i64,
            listed: values,
            current,
            below: Vec::new(),
            above: Vec::new(),
        })
    }

    /// A whole number within `range`, or a flag.
    pub(super) fn of(parameter: &Parameter, range: (i64, i64)) -> Dimension {
        let is_flag = matches!(parameter.value, Scalar::Flag(_));
        Dimension {
            path: parameter.path.clone(),
            current: Some(parameter.value.clone()),
            group: parameter.group.clone(),
            listed: if is_flag { vec![Scalar::Flag(false), Scalar::Flag(true)] } else { Vec::new() },
            levels: range,
            start: parameter.value.level().unwrap_or(0),
            below: Vec::new(),
            above: Vec::new(),
        }
    }

    /// A value, or any of its alternatives.
    pub(super) fn among_alternatives(parameter: &Parameter) -> Dimension {
        let others = parameter.alternatives.iter().map(|other| &other.value);
        let listed = [&parameter.value].into_iter().chain(others).cloned().collect();
        Dimension { listed, start: 0, ..Dimension::of(parameter, (0, parameter.alternatives.len() as i64)) }
    }

    /// Every value that it may take, in order.
    pub fn values(&self) -> impl Iterator<Item = Scalar> {
        (self.levels.0..=self.levels.1).map(|level| self.value(level))
    }

    fn value(&self, level: i64) -> Scalar {
        if self.listed.is_empty() { Scalar::Int(level) } else { self.listed[level as usize].clone() }
    }
}

/// Some dimensions. A point is a list of settings, for [`Document::with_settings`].
///
/// ```
/// use vaward_scenarios::{Dimension, Document, Scalar, Space};
///
/// let barnet = Document::load("barnet", &[], &[])?;
/// let levels = (28..=30).map(Scalar::Int).collect();
/// let space = Space::from_iter(Dimension::listed(&barnet, "sides.york.flight_level", levels));
/// for point in space.grid() {
///     barnet.with_settings(&point)?;
/// }
/// # Ok::<(), vaward_scenarios::Faults>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Space {
    dimensions: Vec<Dimension>,
}

impl FromIterator<Dimension> for Space {
    /// Each dimension is free of the others.
    fn from_iter<I: IntoIterator<Item = Dimension>>(dimensions: I) -> Space {
        let free = |dimension| Dimension { below: Vec::new(), above: Vec::new(), ..dimension };
        Space { dimensions: dimensions.into_iter().map(free).collect() }
    }
}

impl Space {
    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// Every combination of the values, with the last dimension changing fastest.
    pub fn grid(&self) -> impl Iterator<Item = Vec<Setting>> {
        let lowest: Vec<i64> = self.dimensions.iter().map(|dimension| dimension.levels.0).collect();
        let next = |levels: &Vec<i64>| {
            let rising = (0..levels.len()).rfind(|&at| levels[at] < self.dimensions[at].levels.1)?;
            let reset = self.dimensions[rising + 1..].iter().map(|dimension| dimension.levels.0);
            Some(levels[..rising].iter().copied().chain([levels[rising] + 1]).chain(reset).collect())
        };
        std::iter::successors(Some(lowest), next).map(|levels| {
            let setting =
                |(dimension, level): (&Dimension, i64)| Setting::new(&dimension.path, dimension.value(level));
            self.dimensions.iter().zip(levels).map(setting).collect()
        })
    }

    /// Draw number `draw` of the dimensions in `groups`. Values that come out as they stand are left out.
    pub fn draw(&self, seed: u64, draw: u64, groups: &[impl AsRef<str>]) -> Vec<Setting> {
        let is_drawn = |dimension: &Dimension| {
            groups.iter().any(|group| Some(group.as_ref()) == dimension.group.as_deref())
        };
        let drawn = self.dimensions.iter().enumerate().filter(|(_, dimension)| is_drawn(dimension));
        // A path draws the same numbers in every variant.
        let mut drawn: Vec<_> = drawn
            .map(|(at, dimension)| (at, dimension, Stream::new(seed, draw, fnv(&dimension.path))))
            .collect();
        let mut levels: Vec<i64> = self.dimensions.iter().map(|dimension| dimension.start).collect();
        for _ in 0..PASSES {
            for (at, dimension, stream) in &mut drawn {
                let low =
                    dimension.below.iter().map(|&other| levels[other]).fold(dimension.levels.0, i64::max);
                let high =
                    dimension.above.iter().map(|&other| levels[other]).fold(dimension.levels.1, i64::min);
                let choices = u32::try_from(high.abs_diff(low) + 1).unwrap_or(u32::MAX);
                levels[*at] = low + i64::from(stream.below(choices));
            }
        }
        let setting = |(at, dimension, _): (usize, &Dimension, Stream)| {
            let value = dimension.value(levels[at]);
            (Some(&value) != dimension.current.as_ref()).then(|| Setting::new(&dimension.path, value))
        };
        drawn.into_iter().filter_map(setting).collect()
    }

    /// Gives its position.
    pub(super) fn add(&mut self, dimension: Dimension) -> usize {
        self.dimensions.push(dimension);
        self.dimensions.len() - 1
    }

    pub(super) fn keep_in_order(&mut self, low: usize, high: usize) {
        self.dimensions[low].above.push(high);
        self.dimensions[high].below.push(low);
    }

    pub(super) fn keep_within(&mut self, position: usize, low: i64, high: i64) {
        let levels = &mut self.dimensions[position].levels;
        *levels = (levels.0.max(low), levels.1.min(high));
    }
}

/// FNV-1a, which is the same on every machine and in every release.
pub(super) fn fnv(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
