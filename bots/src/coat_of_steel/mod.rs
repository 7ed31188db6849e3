//! Bots for A Coat of Steel.

mod captain;
mod random;

use serde_json::Value;
use vaward_engine::coat_of_steel::Player;
use vaward_engine::dice::Stream;

use crate::{BotSpec, SpecError};
use captain::{Captain, Style};
use random::Random;

pub const NAMES: &[&str] = &["random", "captain"];

/// A built-in bot. A clone plays the same games.
#[derive(Clone, Debug)]
pub struct Bot(Mind);

#[derive(Clone, Debug)]
enum Mind {
    Random(Random),
    Captain(Captain),
}

/// The bot that `spec` names.
pub fn bot(spec: &BotSpec) -> Result<Bot, SpecError> {
    let stream = Stream::new(0, 0, 0);
    Ok(Bot(match spec.name() {
        "random" => spec.allow(&[]).map(|()| Mind::Random(Random(stream)))?,
        "captain" => Mind::Captain(Captain { style: Style::read(spec)?, stream }),
        other => return Err(spec.unknown("bot", other, NAMES)),
    }))
}

impl Bot {
    pub fn player(&mut self) -> &mut dyn Player {
        match &mut self.0 {
            Mind::Random(random) => random,
            Mind::Captain(captain) => captain,
        }
    }

    /// Its resolved settings, for the record of a result.
    pub fn settings(&self) -> Value {
        match &self.0 {
            Mind::Random(_) => Value::Null,
            Mind::Captain(captain) => serde_json::json!(captain.style),
        }
    }
}
