//! Reads typed values out of the tree. A bad value is reported and replaced by a stand-in, so that one
//! pass finds every fault. A key that nobody asks for is reported as misspelt.

use std::ops::RangeInclusive;

use super::node::{Node, Value};
use super::parameter::Scalar;
use super::path;
use super::reading::Reading;
use super::schema::Shape;
use crate::fault::Place;
use crate::suggest;

/// Keys that may be 0, but never hold something to be added.
const TOTALS: [&str; 7] =
    ["flight_level", "seizure_counters", "activation", "range", "movement", "disordered_movement", "count"];

/// One value of a file, or the gap where it could be.
#[derive(Clone)]
pub struct Field<'a> {
    pub(super) reading: &'a Reading,
    pub(super) node: Option<&'a Node>,
    /// The table that holds it or would; `None` under a table that is itself at fault.
    pub(super) parent: Option<&'a Node>,
    pub(super) path: String,
    /// Its path with `*` for each id and `#` for each position, while a schema is being traced.
    pub(super) pattern: String,
}

impl<'a> Field<'a> {
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The last part of its path.
    pub fn key(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// This field, unless the file leaves it out.
    pub fn given(&self) -> Option<Field<'a>> {
        self.node.map(|_| self.clone())
    }

    /// Whether a setting or an option named it by its path, rather than its own table holding it.
    pub(crate) fn is_set_by_path(&self) -> bool {
        let key = self.node.map_or("", |node| node.key.text().trim().trim_matches(['"', '\'']));
        key.rsplit_once('.').is_some_and(|(_, last)| last.trim() == self.key())
    }

    pub fn is_table(&self) -> bool {
        self.reading.shape(self, || Shape::Table);
        self.node.is_some_and(|node| node.table().is_some())
    }

    /// Tells the schema that a condition stands here, since conditions hold others to any depth.
    pub(crate) fn mark_as_condition(&self) {
        self.reading.shape(self, || Shape::Condition);
    }

    pub fn is_list(&self) -> bool {
        self.reading.shape(self, || Shape::List);
        matches!(self.value(), Some(Value::List(_)))
    }

    pub fn is_text(&self) -> bool {
        self.reading.shape(self, || Shape::OpenText);
        matches!(self.value(), Some(Value::Text(_)))
    }

    pub(crate) fn value(&self) -> Option<&'a Value> {
        self.node.map(|node| &node.value)
    }

    /// Where it is written, or else where its table is.
    pub(crate) fn place(&self) -> Option<&'a Place> {
        match self.node {
            Some(node) if node.table().is_none() => Some(&node.place),
            node => node.or(self.parent).map(|node| &node.key),
        }
    }

    /// Reports a mistake here, with the way to put it right.
    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) {
        self.fault_in("", message, help);
    }

    /// Reports a mistake in `part` of this text.
    pub(crate) fn fault_in(&self, part: &str, message: impl Into<String>, help: impl Into<String>) {
        match self.place() {
            Some(place) => self.reading.fault(place.narrowed(part).fault(message, help)),
            None => self.reading.note_stand_in(),
        }
    }

    /// Reports a mistake in its key rather than its value.
    pub(crate) fn key_fault(&self, message: String, help: String) {
        if let Some(node) = self.node {
            self.reading.fault(node.key.fault(message, help));
        }
    }

    /// A field that reads as stand-ins and reports nothing, for what a fault has left missing.
    pub(crate) fn nothing(&self) -> Field<'a> {
        Field { node: None, parent: None, ..self.clone() }
    }

    /// Reports something legal that is probably not meant.
    pub fn warn(&self, message: impl Into<String>, help: impl Into<String>) {
        self.place().into_iter().zip([(message, help)]).for_each(|(place, (message, help))| {
            self.reading.warn(place.fault(message, help));
        });
    }

    /// Whether `validate` is reading, so that slow searches for what is not meant are wanted.
    pub(crate) fn is_reviewed(&self) -> bool {
        self.reading.is_review()
    }

    /// A count that rises with each fault in the whole file, so that checks which would only echo an
    /// earlier fault can be skipped.
    pub fn faults_so_far(&self) -> usize {
        self.reading.faults_so_far()
    }

    /// Reports that this is missing, or is not `wanted`.
    pub(crate) fn expected(&self, wanted: &str) {
        match self.node {
            None => self.reading.missing(self, wanted),
            Some(node) => {
                let help = match &node.value {
                    Value::Text(text) if text.parse::<i64>().is_ok() || text.parse::<bool>().is_ok() => {
                        format!("write {wanted}, without quotes")
                    }
                    _ => format!("write {wanted}"),
                };
                self.fault(format!("`{}` cannot be {}", self.path, node.described()), help);
            }
        }
    }

    fn child(&self, node: Option<&'a Node>, name: &str, pattern: &str) -> Field<'a> {
        Field {
            reading: self.reading,
            node,
            parent: self.node,
            path: path::join(&self.path, name),
            pattern: if self.reading.wants_shapes() {
                path::join(&self.pattern, pattern)
            } else {
                String::new()
            },
        }
    }

    /// A key of this table, which must be there. For an optional table, use [`Field::given`] first.
    pub fn get(&self, key: &str) -> Field<'a> {
        let table = self.node.filter(|node| node.table().is_some());
        match table {
            Some(node) => self.reading.ask(node, &self.path, key),
            None => self.expected("a table"),
        }
        let field = Field { parent: table, ..self.child(table.and_then(|node| node.get(key)), key, key) };
        self.reading.shape(&field, || Shape::Any);
        field
    }

    /// The entries of a table whose keys the user chooses; none if it is left out.
    pub fn entries(&self) -> Vec<(&'a str, Field<'a>)> {
        match self.value() {
            Some(Value::Table(table)) => {
                table.iter().map(|(key, node)| (key.as_str(), self.child(Some(node), key, "*"))).collect()
            }
            other => {
                other.inspect(|_| self.expected("a table"));
                Vec::new()
            }
        }
    }

    /// As [`Field::entries`], for keys that must be ids.
    pub fn by_id(&self) -> Vec<(&'a str, Field<'a>)> {
        self.by_id_where(|_| true)
    }

    /// As [`Field::by_id`], for only some of the keys.
    pub(crate) fn by_id_where(&self, wanted: impl Fn(&str) -> bool) -> Vec<(&'a str, Field<'a>)> {
        let mut entries = self.entries();
        entries.retain(|entry| wanted(entry.0));
        for (id, field) in &entries {
            let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            if id.is_empty() || id.len() > 64 || !id.chars().all(allowed) {
                let help = "use up to 64 lower-case letters, digits and hyphens; `name` can hold any text";
                field.fault(format!("`{id}` cannot be an id"), help);
            }
        }
        entries
    }

    /// The entries of a list; none if it is left out.
    pub fn items(&self) -> Vec<Field<'a>> {
        match self.value() {
            Some(Value::List(items)) => {
                let names = path::item_names(items);
                items.iter().zip(names).map(|(node, name)| self.child(Some(node), &name, "#")).collect()
            }
            other => {
                other.inspect(|_| self.expected("a list in square brackets"));
                Vec::new()
            }
        }
    }

    /// As [`Field::items`], but a lone value counts as a list of one.
    pub fn one_or_more(&self) -> Vec<Field<'a>> {
        if self.is_list() { self.items() } else { self.given().into_iter().collect() }
    }

    pub fn int<T: Copy + TryFrom<i64> + Into<i64>>(&self, range: RangeInclusive<T>) -> T {
        let (low, high) = ((*range.start()).into(), (*range.end()).into());
        self.reading.shape(self, || Shape::Int(low, high));
        let number = match self.value() {
            Some(&Value::Int(number)) => Some(number),
            Some(&Value::Float(number)) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        };
        let number = number.filter(|number| (low..=high).contains(number));
        match number {
            Some(number) => {
                self.warn_of_plus(number, low);
                self.reading.record(self, Scalar::Int(number), Some((low, high)));
            }
            None => self.expected(&format!("a whole number from {low} to {high}")),
        }
        number.and_then(|number| T::try_from(number).ok()).unwrap_or(*range.start())
    }

    /// Charts print a hex's cost as `+1` over clear ground, and `--set level=+2` reads as "two more".
    fn warn_of_plus(&self, number: i64, low: i64) {
        let signed = self.place().is_some_and(|place| place.text().starts_with('+'));
        if signed && (low > 0 || TOTALS.contains(&self.key())) {
            self.warn(
                format!("`{}` is read as {number} in all, not as {number} more", self.path),
                "write the whole value, with no + before it",
            );
        }
    }

    pub fn int_or<T: Copy + TryFrom<i64> + Into<i64>>(&self, range: RangeInclusive<T>, default: T) -> T {
        let (low, high) = ((*range.start()).into(), (*range.end()).into());
        self.reading.shape(self, || Shape::Int(low, high));
        if self.takes_default(Scalar::Int(default.into())) { default } else { self.int(range) }
    }

    /// A number that need not be whole.
    pub fn number(&self, range: RangeInclusive<f64>) -> f64 {
        self.reading.shape(self, || Shape::Number);
        let number = match self.value() {
            Some(&Value::Int(number)) => Some(number as f64),
            Some(&Value::Float(number)) => Some(number),
            _ => None,
        };
        let number = number.filter(|number| range.contains(number));
        match number {
            Some(number) => self.reading.record(self, Scalar::Number(number), None),
            None => self.expected(&format!("a number from {} to {}", range.start(), range.end())),
        }
        number.unwrap_or(*range.start())
    }

    pub fn flag(&self) -> bool {
        self.reading.shape(self, || Shape::Flag);
        let Some(&Value::Flag(flag)) = self.value() else {
            self.expected("true or false");
            return false;
        };
        self.reading.record(self, Scalar::Flag(flag), None);
        flag
    }

    pub fn flag_or(&self, default: bool) -> bool {
        self.reading.shape(self, || Shape::Flag);
        if self.takes_default(Scalar::Flag(default)) { default } else { self.flag() }
    }

    pub fn text(&self) -> &'a str {
        self.try_text("text in quotes").unwrap_or_default()
    }

    pub fn text_or(&self, default: &'a str) -> &'a str {
        self.optional_text().unwrap_or(default)
    }

    pub fn optional_text(&self) -> Option<&'a str> {
        self.reading.shape(self, || Shape::Text);
        self.given().map(|field| field.text()).filter(|text| !self.is_blank_name(text))
    }

    fn is_blank_name(&self, text: &str) -> bool {
        text.trim().is_empty() && self.key() == "name"
    }

    /// The text, or a fault that asks for `wanted`.
    pub(crate) fn try_text(&self, wanted: &str) -> Option<&'a str> {
        self.reading.shape(self, || Shape::Text);
        let text = self.node.and_then(Node::text);
        match text {
            Some(text) if text.contains(|c: char| c.is_control() && !c.is_ascii_whitespace()) => {
                self.fault(
                    format!("`{}` holds a control character", self.path),
                    "type the text again, plainly",
                );
            }
            Some(text) => {
                if self.is_blank_name(text) {
                    self.warn(format!("`{}` is empty", self.path), "write the name that results should show");
                }
                self.reading.record(self, Scalar::Text(text.to_owned()), None);
            }
            None => self.expected(wanted),
        }
        text
    }

    /// One of a fixed set of words; the first, as a stand-in, if it is none of them.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> T {
        self.try_choice(choices).unwrap_or(choices[0].1)
    }

    pub fn choice_or<T: Copy + PartialEq>(&self, choices: &[(&str, T)], default: T) -> T {
        self.allows(choices);
        let word = choices.iter().find(|choice| choice.1 == default).map_or("", |choice| choice.0);
        if self.takes_default(Scalar::Text(word.to_owned())) { default } else { self.choice(choices) }
    }

    pub fn try_choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        self.allows(choices);
        self.one_of(choices.iter().map(|choice| choice.0)).map(|index| choices[index].1)
    }

    /// Its position among names that the file itself defines, such as side ids.
    pub fn one_of<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Option<usize> {
        let names: Vec<&str> = names.into_iter().collect();
        let text = self.try_text(&format!("one of {}", suggest::listed(&names)))?;
        let position = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        if position.is_none() {
            self.fault(format!("`{}` cannot be `{text}`", self.path), suggest::advice(text, names));
        }
        position
    }

    fn allows<T>(&self, choices: &[(&str, T)]) {
        self.reading.shape(self, || Shape::Words(choices.iter().map(|choice| choice.0.to_owned()).collect()));
    }

    /// Words that an editor can offer here, though others will do.
    pub(crate) fn suggests<'n>(&self, words: impl IntoIterator<Item = &'n str>) {
        self.reading.shape(self, || Shape::OpenText);
        self.reading.shape(self, || Shape::Words(words.into_iter().map(str::to_owned).collect()));
    }

    /// Keys that an editor can offer in a table that is read by [`Field::entries`].
    pub(crate) fn suggests_keys<'n>(&self, keys: impl IntoIterator<Item = &'n str>) {
        self.reading.shape(self, || Shape::Keys(keys.into_iter().map(str::to_owned).collect()));
    }

    /// Accepts whatever other keys this table has: for when a fault leaves them meaningless.
    pub fn skip_rest(&self) {
        for (key, _) in self.node.and_then(Node::table).into_iter().flatten() {
            self.node.inspect(|node| self.reading.ask(node, &self.path, key));
        }
    }

    fn takes_default(&self, default: Scalar) -> bool {
        if self.node.is_none() {
            self.reading.record(self, default, None);
        }
        self.node.is_none()
    }
}
