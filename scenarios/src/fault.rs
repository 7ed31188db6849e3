//! What is wrong with a file, where, and how to put it right.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

/// More faults than this are counted but not printed.
const MAX_SHOWN: usize = 50;
/// Characters of a long line shown before the fault, and in all.
const EXCERPT: (usize, usize) = (80, 160);

/// A file, or a command-line argument.
#[derive(Debug)]
pub(crate) struct Source {
    /// What messages call it.
    pub name: String,
    /// What [`Inputs`](crate::Inputs) calls it; `None` for an argument.
    pub key: Option<String>,
    pub text: String,
}

impl Source {
    /// Its path from the scenario's folder.
    pub fn portable_name(&self) -> &str {
        let name = self.key.as_ref().unwrap_or(&self.name);
        name.strip_prefix(crate::files::GIVEN).unwrap_or(name)
    }
}

/// Some bytes of a source.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// The whole of a command-line argument.
    pub fn argument(flag: &str, text: &str) -> Place {
        let source = Source { name: flag.to_owned(), key: None, text: text.to_owned() };
        Place { source: Arc::new(source), span: 0..text.len() }
    }

    pub fn at(&self, span: Range<usize>) -> Place {
        Place { source: self.source.clone(), span }
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// The first `part` within this place, or all of it if there is none.
    pub fn narrowed(&self, part: &str) -> Place {
        let found = self.source.text.get(self.span.clone()).and_then(|text| text.find(part));
        match found.map(|offset| self.span.start + offset) {
            Some(start) if !part.is_empty() => self.at(start..start + part.len()),
            _ => self.clone(),
        }
    }

    fn split(&self) -> (&str, &str) {
        self.source.text.split_at(self.source.text.floor_char_boundary(self.span.start))
    }

    pub fn line(&self) -> usize {
        self.split().0.matches('\n').count() + 1
    }

    /// The whole of the line on which it starts.
    pub fn line_text(&self) -> String {
        let (before, after) = self.sides();
        format!("{before}{after}")
    }

    /// Its line, split where it starts.
    fn sides(&self) -> (&str, &str) {
        let (before, after) = self.split();
        (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default())
    }

    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault { place: Some(self.clone()), ..Fault::new(message, help) }
    }

    fn show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = self.sides();
        let column = before.chars().count();
        let skipped = column.saturating_sub(EXCERPT.0);
        let excerpt: String = before.chars().chain(after.chars()).skip(skipped).take(EXCERPT.1).collect();
        let marked = after.char_indices().take_while(|&(at, _)| at < self.span.len()).count();
        let carets = "^".repeat(marked.clamp(1, EXCERPT.1 - (column - skipped)));
        let mut number = String::new();
        write!(f, "\n  --> {}", printable(&self.source.name))?;
        if self.source.key.is_some() {
            number = self.line().to_string();
            write!(f, ":{number}:{}", column + 1)?;
        }
        write!(f, "\n{number:>5} | {}", printable(&excerpt))?;
        write!(f, "\n      | {}{carets}", " ".repeat(column - skipped))
    }
}

/// Keeps a file's control characters away from the terminal.
fn printable(text: &str) -> String {
    text.chars().take(600).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// One mistake, or one warning.
#[derive(Clone, Debug)]
pub struct Fault {
    message: String,
    help: String,
    place: Option<Place>,
    /// The key of the file for want of which it arose.
    missing: Option<Box<str>>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault { message: message.into(), help: help.into(), place: None, missing: None }
    }

    pub(crate) fn for_want_of(self, file: &str) -> Fault {
        Fault { missing: Some(file.into()), ..self }
    }

    pub(crate) fn missing_file(&self) -> Option<&str> {
        self.missing.as_deref()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// The suggested fix.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The file, or the flag, that holds the mistake.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.source.name.as_str())
    }

    /// Its line in the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().filter(|place| place.source.key.is_some()).map(Place::line)
    }

    /// The message, the place and the fix in one line, for a list of warnings.
    pub fn sentence(&self) -> String {
        self.sentence_naming(|source| &source.name)
    }

    /// The same for a result, which must read alike wherever the scenario is kept.
    #[doc(hidden)]
    pub fn portable_sentence(&self) -> String {
        self.sentence_naming(Source::portable_name)
    }

    fn sentence_naming(&self, name: fn(&Source) -> &str) -> String {
        let place = match (&self.place, self.line()) {
            (Some(place), Some(line)) => format!("{}, line {line}: ", name(&place.source)),
            (Some(place), None) => format!("{} {}: ", place.source.name, place.source.text),
            (None, _) => String::new(),
        };
        let fix = if self.help.is_empty() { String::new() } else { format!("; {}", self.help) };
        let stop = if fix.ends_with('?') { "" } else { "." };
        format!("{}{}{}{stop}", printable(&place), printable(&self.message), printable(&fix))
    }

    /// Points a fault that has no place of its own at `place`.
    pub(crate) fn or_at(mut self, place: Option<&Place>) -> Fault {
        self.place = self.place.or(place.cloned());
        self
    }

    /// Says that it arises only under this option.
    pub(crate) fn with_option(self, id: &str) -> Fault {
        Fault { message: format!("with option `{id}`, {}", self.message), ..self }
    }

    /// The same for a warning, whose message is the same with the option chosen.
    pub(crate) fn seen_with_option(self, id: &str) -> Fault {
        Fault { help: format!("{} (this is with the option `{id}`)", self.help), ..self }
    }

    pub(crate) fn is(&self, other: &Fault) -> bool {
        self.order() == other.order()
    }

    fn order(&self) -> (Option<&str>, usize, &str) {
        (self.file(), self.place.as_ref().map_or(0, |place| place.span.start), &self.message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))?;
        if let Some(place) = &self.place {
            place.show(f)?;
        }
        if self.help.is_empty() { Ok(()) } else { write!(f, "\n  help: {}", printable(&self.help)) }
    }
}

/// Every mistake found, in the order of the files.
#[derive(Clone)]
pub struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn new(faults: Vec<Fault>) -> Faults {
        Faults(in_order(faults))
    }

    /// `value`, if there are no faults.
    pub(crate) fn or<T>(faults: Vec<Fault>, value: T) -> Result<T, Faults> {
        if faults.is_empty() { Ok(value) } else { Err(Faults::new(faults)) }
    }

    pub fn all(&self) -> &[Fault] {
        &self.0
    }
}

pub(crate) fn in_order(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort_by(|a, b| a.order().cmp(&b.order()));
    faults.dedup_by(|a, b| a.is(b));
    faults
}

/// Warnings in order, with those that say the same of one file given once.
#[doc(hidden)]
pub fn merged(warnings: Vec<Fault>) -> Vec<Fault> {
    let mut alike: IndexMap<(Option<String>, String), (Fault, usize)> = IndexMap::new();
    for warning in in_order(warnings) {
        let key = (warning.file().map(str::to_owned), warning.message.clone());
        alike.entry(key).and_modify(|(_, others)| *others += 1).or_insert((warning, 0));
    }
    let counted = |(mut warning, others): (Fault, usize)| {
        match others {
            0 => {}
            1 => warning.message += " (here and in 1 more place)",
            _ => warning.message += &format!(" (here and in {others} more places)"),
        }
        warning
    };
    let mut merged: Vec<Fault> = alike.into_values().map(counted).collect();
    if merged.len() > MAX_SHOWN {
        let more = merged.split_off(MAX_SHOWN).len();
        merged.push(Fault::new(format!("there are {more} more warnings"), "mend these to see them"));
    }
    merged
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Faults {
        Faults(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = self.all() {
            return only.fmt(f);
        }
        write!(f, "{} faults", self.0.len())?;
        for (index, fault) in self.0.iter().take(MAX_SHOWN).enumerate() {
            write!(f, "\n\n{}. {fault}", index + 1)?;
        }
        match self.0.len().saturating_sub(MAX_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\n… and {more} more"),
        }
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Faults {}

impl miette::Diagnostic for Faults {}
