//! Writes lists of hexes and hexsides, and changes a list while keeping what still holds of its wording.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use vaward_engine::hex::{Grid, HexNumber};

use super::{Hexes, Pair, neighbours, through, words};

/// In their order, with runs down a column.
pub(in crate::men_of_iron) fn sequence(hexes: &[HexNumber]) -> String {
    hexes.chunk_by(|a, b| a.column == b.column && a.row + 1 == b.row).map(run).collect::<Vec<_>>().join(", ")
}

fn run(hexes: &[HexNumber]) -> String {
    match hexes {
        [first, .., last] => format!("{first}-{last}"),
        _ => hexes.iter().map(ToString::to_string).collect(),
    }
}

/// Runs down the columns, with like runs side by side as rectangles.
fn hex_terms(hexes: &BTreeSet<HexNumber>) -> Vec<String> {
    let hexes = Vec::from_iter(hexes.iter().copied());
    let mut blocks: Vec<(HexNumber, HexNumber)> = Vec::new();
    for run in hexes.chunk_by(|a, b| a.column == b.column && a.row + 1 == b.row) {
        let (top, bottom) = (run[0], run[run.len() - 1]);
        let adjoins =
            |(from, to): &&mut Pair| (from.row, to.row, to.column + 1) == (top.row, bottom.row, top.column);
        match blocks.iter_mut().find(adjoins) {
            Some(block) => block.1 = bottom,
            None => blocks.push((top, bottom)),
        }
    }
    let term = |(from, to): Pair| match from {
        _ if from == to => from.to_string(),
        _ if from.column == to.column || from.row == to.row => format!("{from}-{to}"),
        _ => format!("{from}:{to}"),
    };
    blocks.into_iter().map(term).collect()
}

/// An unbroken border between two columns is one term.
fn hexside_terms(grid: Grid, pairs: &BTreeSet<Pair>) -> Vec<String> {
    let mut pairs = Vec::from_iter(pairs.iter().copied());
    pairs.sort_by_key(|(outer, inner)| (outer.column, inner.column, outer.row, inner.row));
    let follows = |a: &Pair, b: &Pair| {
        let is_same_border = (a.0.column, a.1.column) == (b.0.column, b.1.column) && a.0.column != a.1.column;
        let turns_a_corner = (a.0 == b.0 || a.1 == b.1) && neighbours(grid, b.0).any(|hex| hex == b.1);
        is_same_border && turns_a_corner
    };
    let term = |border: &[Pair]| {
        let ends = |first: HexNumber, last| if first == last { run(&[first]) } else { run(&[first, last]) };
        let (first, last) = (border[0], border[border.len() - 1]);
        format!("{}/{}", ends(first.0, last.0), ends(first.1, last.1))
    };
    pairs.chunk_by(follows).map(term).collect()
}

/// The fewest of a road's hexes from which its straight lines give the rest.
pub(in crate::men_of_iron) fn road(grid: Grid, hexes: &[HexNumber]) -> String {
    let (mut stops, mut rest) = (Vec::from_iter(hexes.first()), hexes);
    while let [from, _, ..] = rest {
        let is_straight = |&end: &usize| through(grid, &[*from, rest[end]]) == rest[..=end];
        rest = &rest[(1..rest.len()).rfind(is_straight).unwrap_or(1)..];
        stops.push(&rest[0]);
    }
    stops.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// One term of a list, as it is written and as it reads.
struct Term<T> {
    text: String,
    members: Vec<T>,
    is_excepted: bool,
}

impl<T> Term<T> {
    /// Only numbers, which are no loss if they are written another way.
    fn is_plain(&self) -> bool {
        !self.text.contains(|letter: char| letter.is_alphabetic() || letter == '>')
    }
}

impl Hexes {
    /// `text`, changed so that it lists `wanted`.
    pub fn with_hexes(&self, text: &str, wanted: &BTreeSet<HexNumber>) -> String {
        let terms = self.terms(text, |grid, word, _| self.term(grid, word).ok());
        rewritten(terms, wanted, |&hex| hex, hex_terms)
    }

    pub fn with_hexsides(&self, text: &str, wanted: &BTreeSet<Pair>) -> String {
        let Some(grid) = self.grid else { return text.to_owned() };
        let terms = self.terms(text, |grid, word, rest| self.hexside_term(grid, word, rest).ok());
        rewritten(terms, wanted, |&(a, b)| (a.min(b), a.max(b)), |pairs| hexside_terms(grid, pairs))
    }

    /// A term that cannot be read has no members.
    fn terms<T>(
        &self,
        text: &str,
        read: impl Fn(Grid, &str, &mut dyn Iterator<Item = String>) -> Option<Vec<T>>,
    ) -> Vec<Term<T>> {
        let (mut words, mut terms, mut is_excepted) = (words(text).into_iter(), Vec::new(), false);
        while let Some(word) = words.next() {
            if word == "except" {
                is_excepted = true;
                continue;
            }
            let area = if word == "around" { words.next() } else { None };
            let members = self.grid.and_then(|grid| read(grid, &word, &mut area.clone().into_iter()));
            let text = area.map_or(word.clone(), |area| format!("{word} {area}"));
            terms.push(Term { text, members: members.unwrap_or_default(), is_excepted });
        }
        terms
    }

    /// Every hex of a road through these.
    pub fn through(&self, stops: &[HexNumber]) -> Vec<HexNumber> {
        self.grid.map(|grid| through(grid, stops)).unwrap_or_default()
    }
}

/// A name such as `town` is kept, with an `except`, while most of it is wanted. `except` takes out all with one `key`.
fn rewritten<T: Copy + Ord, K: Eq + Hash>(
    terms: Vec<Term<T>>,
    wanted: &BTreeSet<T>,
    key: impl Fn(&T) -> K,
    print: impl Fn(&BTreeSet<T>) -> Vec<String>,
) -> String {
    let wanted_keys: HashSet<K> = wanted.iter().map(&key).collect();
    let is_unwanted = |member: &T| !wanted_keys.contains(&key(member));
    let (mut named, mut plain, mut excepted) = (Vec::new(), Vec::new(), Vec::new());
    for term in terms {
        let held = term.members.iter().filter(|member| wanted.contains(member)).count();
        let is_clear = term.members.iter().all(|member| wanted.contains(member) || is_unwanted(member));
        if term.members.is_empty() && !term.is_excepted {
            // It is a fault, and the user's to mend.
            named.push(term);
        } else if term.is_excepted {
            excepted.extend(Some(term).filter(|term| term.members.iter().all(is_unwanted)));
        } else if term.is_plain() {
            plain.extend(Some(term).filter(|term| held == term.members.len()));
        } else if is_clear && 2 * held > term.members.len() {
            named.push(term);
        }
    }
    let members =
        |terms: &[Term<T>]| -> BTreeSet<T> { terms.iter().flat_map(|it| it.members.clone()).collect() };
    let texts = |terms: &[Term<T>]| terms.iter().map(|term| term.text.clone()).collect::<Vec<_>>();
    let (covered, rest) = (members(&named), wanted - &members(&named));
    let as_written = [texts(&plain), print(&(&rest - &members(&plain)))].concat();
    let shortest = [as_written, print(&rest)].into_iter().min_by_key(Vec::len).unwrap_or_default();
    let list = [texts(&named), shortest].concat().join(", ");

    let surplus: BTreeSet<T> = covered.into_iter().filter(is_unwanted).collect();
    let surplus_keys: HashSet<K> = surplus.iter().map(&key).collect();
    excepted.retain(|term| term.members.iter().any(|member| surplus_keys.contains(&key(member))));
    let taken_out: HashSet<K> = members(&excepted).iter().map(&key).collect();
    let others = surplus.into_iter().filter(|member| !taken_out.contains(&key(member))).collect();
    let except = [texts(&excepted), print(&others)].concat().join(", ");
    if except.is_empty() { list } else { format!("{list} except {except}") }
}
