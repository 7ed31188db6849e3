//! A page as one HTML file that needs nothing else.

use minijinja::{Environment, Value, context};
use serde_json::Value as Json;

use super::Page;
use crate::Error;

impl Page {
    pub fn html(&self) -> Result<String, Error> {
        let page = serde_json::to_value(self).map_err(|error| Error::Draw(error.to_string()))?;
        let values = context! {
            page => for_template(page),
            style => include_str!("../../web/page.css"),
            player_style => crate::player::STYLE,
            player_script => crate::player::script(),
        };
        // The name's ending turns escaping on.
        Environment::new()
            .render_named_str("page.html", include_str!("../../web/page.html"), values)
            .map_err(|error| Error::Draw(error.to_string()))
    }
}

fn for_template(json: Json) -> Value {
    match json {
        Json::Null => Value::from(()),
        Json::Bool(truth) => truth.into(),
        Json::Number(number) => number.to_string().into(),
        Json::String(text) => text.into(),
        Json::Array(items) => items.into_iter().map(for_template).collect(),
        Json::Object(fields) => {
            Value::from_pairs(fields.into_iter().map(|(key, it)| (key, for_template(it))))
        }
    }
}
