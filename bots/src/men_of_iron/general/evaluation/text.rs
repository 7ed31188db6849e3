//! The networks as text: a line for each row, under its name.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::{Head, Network, Networks};

const HEADER: &str = "# The learned weights of `general`, format 1. docs/general.md says how they are made.";

static BUNDLED: LazyLock<Arc<Networks>> = LazyLock::new(|| {
    let text = include_str!("../../../../data/general.txt");
    Arc::new(Networks::from_text(text).expect("the bundled weights fit the networks"))
});

impl Networks {
    pub fn bundled() -> Arc<Networks> {
        Arc::clone(&BUNDLED)
    }

    /// Visits every run of weights with its name, in the file's order.
    fn visit(&mut self, mut visit: impl FnMut(&str, &mut [i16])) {
        let mut name = String::new();
        for (head, network) in Head::ALL.into_iter().zip(&mut self.0) {
            let shape = head.shape();
            let mut named = |label: std::fmt::Arguments, weights: &mut [i16]| {
                name.clear();
                _ = write!(name, "{}.{label}", shape.name);
                visit(&name, weights);
            };
            for ((term, _), weight) in shape.terms.iter().zip(&mut network.terms) {
                named(format_args!("term.{term}"), std::slice::from_mut(weight));
            }
            named(format_args!("output"), &mut network.output.0);
            for (features, table) in
                [(shape.context, &mut network.context), (shape.features, &mut network.features)]
            {
                let levels =
                    features.iter().flat_map(|&(name, levels)| (0..levels).map(move |level| (name, level)));
                for ((feature, level), row) in levels.zip(table) {
                    named(format_args!("{feature}.{level}"), &mut row.0);
                }
            }
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        self.clone().visit(|name, weights| {
            text += name;
            weights.iter().for_each(|weight| _ = write!(text, " {weight}"));
            text.push('\n');
        });
        text
    }

    /// The error is the name of the first line that is missing or wrong.
    pub fn from_text(text: &str) -> Result<Networks, String> {
        let mut networks = Networks(vec![Network::default(); Head::ALL.len()]);
        let (mut lines, mut fault) = (text.lines().skip(1), None);
        networks.visit(|name, weights| {
            let mut words = lines.next().unwrap_or_default().split(' ');
            let mut sound = words.next() == Some(name);
            for weight in weights {
                match words.next().and_then(|word| word.parse().ok()) {
                    Some(value) => *weight = value,
                    None => sound = false,
                }
            }
            if !sound {
                fault.get_or_insert_with(|| name.to_owned());
            }
        });
        fault.map_or(Ok(networks), Err)
    }
}
