//! Lists of hexes and of hexsides, as books print them.

pub(super) mod print;

use std::cell::Cell;
use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use vaward_engine::hex::{Grid, HexNumber};

use crate::document::node::Value;
use crate::{Field, suggest};

/// The most hexes that all of a scenario's lists may come to, so that no file takes long to read.
const MAX_LISTED: usize = 1_000_000;
const FORMS: &str = "write hexes as 0305, 0305-0309, 03xx, xx05, 0305:0909 or 0305>0708, with commas between";

pub(super) type Pair = (HexNumber, HexNumber);

/// A mistake in some part of a list.
struct Slip {
    part: String,
    message: String,
    help: String,
}

fn slip(part: &str, message: String, help: impl Into<String>) -> Slip {
    Slip { part: part.to_owned(), message, help: help.into() }
}

/// One end of a run. A part left as `xx` is `None`.
#[derive(Clone, Copy)]
struct End {
    column: Option<u8>,
    row: Option<u8>,
}

impl End {
    /// Four digits, or three if a spreadsheet has dropped the leading zero.
    fn parse(text: &str) -> Option<End> {
        let (column, row) =
            text.split_at_checked(text.len().checked_sub(2).filter(|at| matches!(at, 1 | 2))?)?;
        let half = |half: &str| match half {
            "xx" => Some(None),
            _ if half.bytes().all(|byte| byte.is_ascii_digit()) => half.parse().ok().map(Some),
            _ => None,
        };
        Some(End { column: half(column)?, row: half(row)? })
    }

    fn hex(self) -> Option<HexNumber> {
        Some(HexNumber { column: self.column?, row: self.row? })
    }
}

/// The words of a list, in lower case, with plain hyphens and no spaces inside a term.
fn words(text: &str) -> Vec<String> {
    let is_joint = |c: char| matches!(c, '-' | ':' | '>' | '/');
    let mut plain = String::new();
    for c in text.to_lowercase().chars() {
        match if matches!(c, '‐'..='―' | '−') { '-' } else { c } {
            c if c.is_whitespace() && plain.ends_with(is_joint) => {}
            c if c.is_whitespace() => plain.push(' '),
            c if is_joint(c) => {
                plain.truncate(plain.trim_end().len());
                plain.push(c);
            }
            c => plain.push(c),
        }
    }
    plain
        .split([',', ';', ' '])
        .filter(|word| !matches!(*word, "" | "and" | "&"))
        .map(str::to_owned)
        .collect()
}

fn between(from: u8, to: u8) -> Vec<u8> {
    if from <= to { (from..=to).collect() } else { (to..=from).rev().collect() }
}

/// The text of a field, which may be a bare number.
fn text_of(field: &Field, wanted: &str) -> Option<String> {
    match field.value() {
        Some(Value::Int(100..=9999)) => Some(format!("{:04}", field.int(100..=9999))),
        _ => field.try_text(wanted).map(str::to_owned),
    }
}

/// One hex number, on the map or not.
pub(super) fn hex_number(field: &Field) -> Option<HexNumber> {
    let text = text_of(field, "a hex in quotes, such as \"0305\"")?;
    let hex = End::parse(text.trim()).and_then(End::hex);
    if hex.is_none() {
        field.fault(format!("`{text}` is not a hex"), "write four digits, column then row, as in \"0305\"");
    }
    hex
}

/// What the terms of a list mean on one map.
pub(super) struct Hexes {
    /// `None` if the map is itself at fault, and then every list reads as empty.
    grid: Option<Grid>,
    areas: IndexMap<String, Vec<HexNumber>>,
    listed: Cell<usize>,
}

impl Hexes {
    pub fn new(grid: Option<Grid>) -> Hexes {
        Hexes { grid, areas: IndexMap::new(), listed: Cell::new(0) }
    }

    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    pub fn define(&mut self, id: &str, field: &Field) {
        if matches!(id, "all" | "and" | "around" | "except") || End::parse(id).is_some() {
            field
                .fault(format!("`{id}` already means something in a hex list"), "give the area another name");
        }
        let area = self.list(field);
        self.areas.insert(id.to_owned(), area);
    }

    /// One hex of the map.
    pub fn one(&self, field: &Field) -> HexNumber {
        let hex = hex_number(field).unwrap_or_default();
        if let Some(Err(slip)) =
            self.grid.filter(|_| hex_number(field).is_some()).map(|grid| on_map(grid, hex))
        {
            field.fault(slip.message, slip.help);
        }
        hex
    }

    /// A list's hexes, each once.
    pub fn list(&self, field: &Field) -> Vec<HexNumber> {
        self.sequence(field).into_iter().collect::<IndexSet<_>>().into_iter().collect()
    }

    /// A list's hexes in order, as often as it names them.
    pub fn sequence(&self, field: &Field) -> Vec<HexNumber> {
        let [mut hexes, except] = self.halves(field, |grid, word, _| self.term(grid, word));
        let (except, listed) = (HashSet::<_>::from_iter(except), hexes.len());
        hexes.retain(|hex| !except.contains(hex));
        if !except.is_empty() && hexes.len() == listed {
            warn_of_idle_except(field);
        }
        hexes
    }

    /// A hexside list: the outer hex of each, then the inner.
    pub fn hexsides(&self, field: &Field) -> Vec<Pair> {
        let [pairs, except] = self.halves(field, |grid, word, rest| self.hexside_term(grid, word, rest));
        let except: HashSet<Pair> = except.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        if !except.is_empty() && !pairs.iter().any(|pair| except.contains(pair)) {
            warn_of_idle_except(field);
        }
        pairs.into_iter().filter(|pair| !except.contains(pair)).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The steps of a road that joins each hex of a list to the next.
    pub fn road(&self, field: &Field) -> Vec<Pair> {
        let (stops, Some(grid)) = (self.sequence(field), self.grid) else { return Vec::new() };
        if stops.len() == 1 {
            let help = "list all of a road's hexes together, in order; in a sheet, in one row";
            field.warn("a road of one hex joins nothing, and has no effect", help);
        }
        match self.spend("", stops.len() * usize::from(Grid::LIMIT) / 8) {
            Ok(()) => through(grid, &stops).windows(2).map(|step| (step[0], step[1])).collect(),
            Err(slip) => {
                field.fault(slip.message, slip.help);
                Vec::new()
            }
        }
    }

    /// What comes before `except`, and what comes after.
    fn halves<T>(
        &self,
        field: &Field,
        term: impl Fn(Grid, &str, &mut dyn Iterator<Item = String>) -> Result<Vec<T>, Slip>,
    ) -> [Vec<T>; 2] {
        let (mut halves, mut half) = ([Vec::new(), Vec::new()], 0);
        for part in if field.is_list() { field.items() } else { vec![field.clone()] } {
            let text = text_of(&part, "a list of hexes in quotes, such as \"0305-0307\"").unwrap_or_default();
            let (mut words, Some(grid)) = (words(&text).into_iter(), self.grid) else { continue };
            while let Some(word) = words.next() {
                if word == "except" {
                    half = 1;
                    continue;
                }
                match term(grid, &word, &mut words) {
                    Ok(found) => halves[half].extend(found),
                    Err(slip) => part.fault_in(&slip.part, slip.message, slip.help),
                }
            }
        }
        halves
    }

    fn spend(&self, part: &str, hexes: usize) -> Result<(), Slip> {
        self.listed.set(self.listed.get().saturating_add(hexes));
        if self.listed.get() > MAX_LISTED {
            return Err(slip(part, format!("the hex lists come to over {MAX_LISTED} hexes"), "shorten them"));
        }
        Ok(())
    }

    fn term(&self, grid: Grid, term: &str) -> Result<Vec<HexNumber>, Slip> {
        self.spend("", 0)?;
        let unreadable = || {
            let names = self.areas.keys().map(String::as_str).chain(["all", "except"]);
            let help = suggest::nearest(term, names)
                .map_or(FORMS.to_owned(), |name| format!("did you mean `{name}`?"));
            slip(term, format!("`{term}` is not a hex, a run of hexes or an area"), help)
        };
        let hex = |text: &str| on_map(grid, End::parse(text).and_then(End::hex).ok_or_else(unreadable)?);
        let hexes = if let Some(area) = self.areas.get(term) {
            area.clone()
        } else if term == "all" {
            grid.numbers().collect()
        } else if term.contains('>') {
            through(grid, &term.split('>').map(hex).collect::<Result<Vec<_>, _>>()?)
        } else if let Some((from, to)) = term.split_once(':') {
            rectangle(hex(from)?, hex(to)?)
        } else {
            let (from, to) = term.split_once('-').unwrap_or((term, term));
            let kept = if to.len() <= 2 { from.len().saturating_sub(to.len()) } else { 0 };
            let to = format!("{}{to}", from.get(..kept).filter(|_| !to.is_empty()).ok_or_else(unreadable)?);
            run(grid, term, End::parse(from).zip(End::parse(&to)).ok_or_else(unreadable)?)?
        };
        self.spend("", hexes.len()).map(|()| hexes)
    }

    fn hexside_term(
        &self,
        grid: Grid,
        term: &str,
        rest: &mut dyn Iterator<Item = String>,
    ) -> Result<Vec<Pair>, Slip> {
        let (outer, inner) = match term.split_once('/') {
            Some((outer, inner)) => (Some(self.term(grid, outer)?), self.term(grid, inner)?),
            None if term == "around" => (None, self.term(grid, &rest.next().unwrap_or_default())?),
            None => {
                let help = "name the hexes on both sides, as in 0603/0703, or write `around AREA`";
                return Err(slip(term, format!("`{term}` is not a hexside"), help));
            }
        };
        let (outer, inside) = (outer.map(HashSet::<_>::from_iter), inner.iter().collect::<HashSet<_>>());
        let is_outer =
            |hex: &HexNumber| outer.as_ref().map_or(!inside.contains(hex), |outer| outer.contains(hex));
        let sides = |&hex: &HexNumber| neighbours(grid, hex).filter(is_outer).map(move |next| (next, hex));
        let pairs: Vec<Pair> = inner.iter().flat_map(sides).collect();
        if pairs.is_empty() {
            let first = outer.iter().flatten().min().filter(|_| inner.len() == 1);
            let help = first.map_or("check the hexes, and the map's `low_columns`".to_owned(), |&hex| {
                let around: Vec<String> = neighbours(grid, hex).map(|next| next.to_string()).collect();
                format!(
                    "{hex} touches {}; if the printed map disagrees, change `low_columns`",
                    around.join(", ")
                )
            });
            return Err(slip(term, format!("`{term}` names no hexside, since the hexes do not touch"), help));
        }
        Ok(pairs)
    }
}

fn warn_of_idle_except(field: &Field) {
    field.warn("`except` takes nothing out of this list", "check the hexes after it against those before it");
}

fn on_map(grid: Grid, hex: HexNumber) -> Result<HexNumber, Slip> {
    grid.hex(hex).map(|_| hex).ok_or_else(|| {
        let help = format!("the map runs from {} to {}, column then row", grid.from(), grid.to());
        slip(&hex.to_string(), format!("hex {hex} is off the map"), help)
    })
}

fn neighbours(grid: Grid, hex: HexNumber) -> impl Iterator<Item = HexNumber> {
    let around = grid.hex(hex).into_iter().flat_map(|hex| hex.neighbours());
    around.filter(move |&next| grid.contains(next)).map(move |next| grid.number(next))
}

fn rectangle(from: HexNumber, to: HexNumber) -> Vec<HexNumber> {
    let column = |column| between(from.row, to.row).into_iter().map(move |row| HexNumber { column, row });
    between(from.column, to.column).into_iter().flat_map(column).collect()
}

fn run(grid: Grid, term: &str, (from, to): (End, End)) -> Result<Vec<HexNumber>, Slip> {
    let alike = from.column.is_some() == to.column.is_some() && from.row.is_some() == to.row.is_some();
    if !alike || (from.hex().is_some() && from.column != to.column && from.row != to.row) {
        let (line, block) = (term.replace('-', ">"), term.replace('-', ":"));
        let help = format!("correct one end, or write {line} for a straight line or {block} for a rectangle");
        return Err(slip(term, format!("`{term}` runs along neither a column nor a row"), help));
    }
    let corner = |end: End, edge: HexNumber| {
        on_map(
            grid,
            HexNumber { column: end.column.unwrap_or(edge.column), row: end.row.unwrap_or(edge.row) },
        )
    };
    Ok(rectangle(corner(from, grid.from())?, corner(to, grid.to())?))
}

/// The hexes on straight lines from each stop to the next. A line along a hexside keeps to its row.
fn through(grid: Grid, stops: &[HexNumber]) -> Vec<HexNumber> {
    let mut line = Vec::from_iter(stops.first().copied());
    for (from, to) in stops.windows(2).filter_map(|leg| grid.hex(leg[0]).zip(grid.hex(leg[1]))) {
        let (mut here, row) = (from, grid.number(from).row);
        while let Some(next) = (here.neighbours().into_iter())
            .filter(|&next| grid.contains(next) && next.distance(to) < here.distance(to))
            .min_by_key(|&next| {
                let aside =
                    (next.q() - from.q()) * (to.r() - from.r()) - (next.r() - from.r()) * (to.q() - from.q());
                (aside.abs(), grid.number(next).row.abs_diff(row))
            })
        {
            line.push(grid.number(next));
            here = next;
        }
    }
    line
}
