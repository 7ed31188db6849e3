//! A file's values as a tree, each with its place and its standing.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::parameter::Scalar;
use super::standing::Mark;
use crate::fault::{Fault, Faults, Place};

pub(crate) const MAX_DEPTH: usize = 16;
/// Later syntax errors are mostly echoes of the first.
const MAX_SYNTAX_FAULTS: usize = 10;

pub(crate) type Table = IndexMap<String, Node>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Flag(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub place: Place,
    /// Where its key is written.
    pub key: Place,
    pub mark: Option<Arc<Mark>>,
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.value == other.value
    }
}

impl Node {
    pub fn new(value: Value, place: &Place) -> Node {
        Node { value, place: place.clone(), key: place.clone(), mark: None }
    }

    pub fn empty(place: &Place) -> Node {
        Node::new(Value::Table(Table::new()), place)
    }

    /// A whole TOML file.
    pub fn parse(file: &Place) -> Result<Node, Faults> {
        let (table, mut errors) = DeTable::parse_recoverable(&file.source.text);
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        // One for each line, since a broken line can hold thousands.
        let (text, mut next_line) = (&file.source.text, 0);
        let firsts = errors.iter().filter(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let is_first = start >= next_line;
            if is_first {
                next_line = text
                    .get(start..)
                    .and_then(|rest| rest.find('\n'))
                    .map_or(usize::MAX, |end| start + end + 1);
            }
            is_first
        });
        let faults = firsts.take(MAX_SYNTAX_FAULTS).map(|error| syntax_fault(error, file)).collect();
        Faults::or(faults, ())?;
        Ok(convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), file, 0)?)
    }

    /// The TOML value at `place`, if that is what it holds.
    pub fn parse_value(place: &Place) -> Option<Node> {
        let value = DeValue::parse(place.source.text.get(place.span.clone())?).ok()?;
        let mut node = convert(value, place, 0).ok()?;
        node.each_mut(&mut |node| (node.place, node.key) = (place.clone(), place.clone()));
        Some(node)
    }

    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.table_mut()?.get_mut(key)
    }

    pub fn dig(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    pub fn dig_mut(&mut self, keys: &[&str]) -> Option<&mut Node> {
        keys.iter().try_fold(self, |node, key| node.get_mut(key))
    }

    /// Adds to the list under `keys`, starting one if there is none.
    pub fn push(&mut self, keys: &[&str], item: Node) {
        match self.dig_mut(keys) {
            Some(Node { value: Value::List(items), .. }) => items.push(item),
            _ => {
                let place = item.place.clone();
                self.lay(Node::new(Value::List(vec![item]), &place).under(keys));
            }
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        self.table_mut()?.shift_remove(key)
    }

    /// The entry at this position of a table or a list.
    pub fn child(&self, position: usize) -> Option<&Node> {
        match &self.value {
            Value::List(items) => items.get(position),
            Value::Table(table) => table.get_index(position).map(|entry| entry.1),
            _ => None,
        }
    }

    pub fn child_mut(&mut self, position: usize) -> Option<&mut Node> {
        match &mut self.value {
            Value::List(items) => items.get_mut(position),
            Value::Table(table) => table.get_index_mut(position).map(|entry| entry.1),
            _ => None,
        }
    }

    /// What a path may call this entry of a list, besides its position.
    pub fn label(&self) -> Option<&str> {
        self.get("id").or(self.get("type"))?.text()
    }

    /// Its value, unless it is a list or a table.
    pub fn scalar(&self) -> Option<Scalar> {
        match &self.value {
            Value::Flag(flag) => Some(Scalar::Flag(*flag)),
            Value::Int(number) => Some(Scalar::Int(*number)),
            Value::Float(number) => Some(Scalar::Number(*number)),
            Value::Text(text) => Some(Scalar::Text(text.clone())),
            Value::List(_) | Value::Table(_) => None,
        }
    }

    /// Visits this node and all under it.
    pub fn each(&self, visit: &mut impl FnMut(&Node)) {
        visit(self);
        (0..).map_while(|position| self.child(position)).for_each(|child| child.each(visit));
    }

    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Node)) {
        visit(self);
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.each_mut(visit)),
            Value::Table(table) => table.values_mut().for_each(|entry| entry.each_mut(visit)),
            _ => {}
        }
    }

    /// Lays `upper` over this: tables merge, and anything else is replaced.
    pub fn lay(&mut self, upper: Node) {
        match (&mut self.value, upper.value) {
            (Value::Table(lower), Value::Table(entries)) => {
                for (key, entry) in entries {
                    match lower.get_mut(&key) {
                        Some(node) => node.lay(entry),
                        None => drop(lower.insert(key, entry)),
                    }
                }
            }
            (_, value) => *self = Node { value, ..upper },
        }
    }

    /// This node inside tables with these keys.
    pub fn under(self, keys: &[&str]) -> Node {
        keys.iter().rev().fold(self, |inner, key| {
            let place = inner.key.clone();
            Node::new(Value::Table(Table::from([((*key).to_owned(), inner)])), &place)
        })
    }

    fn first_offset(&self) -> usize {
        let inner = self.table().and_then(|table| table.first()).map(|entry| entry.1.first_offset());
        inner.unwrap_or(usize::MAX).min(self.key.span.start)
    }

    /// The value in a few words, for a message.
    pub fn described(&self) -> String {
        match &self.value {
            Value::Flag(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
        }
    }
}

fn syntax_fault(error: &toml::de::Error, file: &Place) -> Fault {
    let place = file.at(error.span().unwrap_or(0..0));
    let line = place.line_text();
    let help = if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not curly ones"
    } else if line.contains(['−', '–']) {
        "write a minus as a plain hyphen (-)"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space; replace it with a plain one"
    } else if error.message().contains("duplicate") {
        "keep one of the two"
    } else if error.message().contains("leading zero") {
        "put a hex number in quotes: \"0305\""
    } else {
        "a line reads `key = value` or `[table]`, with text and hexes in quotes"
    };
    place.fault(format!("this is not valid TOML: {}", error.message()), help)
}

fn convert(value: Spanned<DeValue<'_>>, file: &Place, depth: usize) -> Result<Node, Fault> {
    let place = file.at(value.span());
    if depth > MAX_DEPTH {
        return Err(place.fault(format!("this is nested over {MAX_DEPTH} deep"), "check the brackets"));
    }
    let too_large = || place.fault("this number is too large", "check it for extra digits");
    let value = match value.into_inner() {
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Integer(number) => {
            Value::Int(i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?)
        }
        DeValue::Float(number) => Value::Float(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(
            items.into_iter().map(|item| convert(item, file, depth + 1)).collect::<Result<_, _>>()?,
        ),
        DeValue::Table(entries) => {
            let mut table = Table::new();
            for (key, entry) in entries {
                let node = Node { key: file.at(key.span()), ..convert(entry, file, depth + 1)? };
                table.insert(key.into_inner().into_owned(), node);
            }
            // The parser moves a table when its header follows one of its sub-tables.
            table.sort_by(|_, a, _, b| a.first_offset().cmp(&b.first_offset()));
            Value::Table(table)
        }
    };
    Ok(Node::new(value, &place))
}
