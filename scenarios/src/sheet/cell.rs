//! One cell of a sheet, and the ways in which people write a value in it.

use crate::document::node::{Node, Value};
use crate::fault::{Fault, Place};

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub(crate) place: Place,
}

/// Unaccented letters and digits alone, in lower case, so that `Flight Points` is `flight_points`.
pub fn plain(text: &str) -> String {
    let mut letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
    if !letters.is_ascii() {
        letters = deunicode::deunicode(&letters).chars().filter(char::is_ascii_alphanumeric).collect();
    }
    letters.make_ascii_lowercase();
    letters
}

impl Cell {
    /// Whether it is empty, or holds only a dash.
    pub fn is_blank(&self) -> bool {
        let mut letters = self.text.chars();
        letters.next().is_none_or(|first| first == '-' || is_dash(first)) && letters.next().is_none()
    }

    /// A mistake in it, or a warning about it.
    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        self.place.fault(message, help)
    }

    /// Its value, if it is written as `3`, `+3`, `3.0` or `3,0`.
    pub fn whole_number(&self) -> Option<i64> {
        let text = self.signed().replace("- ", "-").replace("+ ", "+");
        let text = [",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(&text);
        text.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    pub(crate) fn node(&self, value: Value) -> Node {
        Node::new(value, &self.place)
    }

    pub(crate) fn as_text(&self) -> Node {
        self.node(Value::Text(self.text.clone()))
    }

    /// The text with any dash or minus sign as a hyphen.
    pub(crate) fn signed(&self) -> String {
        self.text.replace(is_dash, "-")
    }

    /// A whole number if it is one, and otherwise text for the reader to accept or refuse.
    pub(crate) fn as_number(&self) -> Node {
        self.whole_number().map_or_else(|| self.as_text(), |number| self.node(Value::Int(number)))
    }

    /// A hex list. A spreadsheet takes a lone hex for a number, and may save it as `5`, `305.0` or `1,005`.
    pub(crate) fn as_hexes(&self) -> Node {
        let text = &self.text;
        let zeros = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
        let digits = match zeros.unwrap_or(text).split_once([',', '.', ' ', '\u{202f}', '\'']) {
            Some((thousands, rest)) if thousands.len() == 1 && rest.len() == 3 => [thousands, rest].concat(),
            _ => zeros.unwrap_or(text).to_owned(),
        };
        let is_number = (1..=4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let reads_as_typed = digits == *text && digits.len() >= 3;
        if is_number && !reads_as_typed {
            self.node(Value::Text(format!("{digits:0>4}")))
        } else {
            self.as_text()
        }
    }

    /// A name, with the apostrophe that it may start with, as in 't Serclaes.
    pub(crate) fn as_name(&self) -> Node {
        let before = self.place.source.text.get(..self.place.span.start).unwrap_or_default();
        if before.ends_with('\'') && self.text.starts_with(char::is_lowercase) {
            self.node(Value::Text(format!("'{}", self.text)))
        } else {
            self.as_text()
        }
    }

    pub(crate) fn as_flag(&self) -> Node {
        match self.text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "x" | "1" | "1.0" | "✓" => self.node(Value::Flag(true)),
            "false" | "no" | "n" | "0" | "0.0" => self.node(Value::Flag(false)),
            _ if self.is_blank() => self.node(Value::Flag(false)),
            _ => self.as_text(),
        }
    }
}

fn is_dash(letter: char) -> bool {
    matches!(letter, '‐'..='―' | '−')
}
