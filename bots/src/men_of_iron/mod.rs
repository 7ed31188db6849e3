//! Men of Iron bots.

mod captain;
#[doc(hidden)]
pub mod general;
mod marshal;
mod random;
mod restrictions;
#[doc(hidden)]
pub mod tweaks;

use vaward_engine::men_of_iron::{Player, Scenario};

use crate::{BotSpec, SpecError};
use captain::Captain;
pub use captain::{Weight, weights};
use general::General;
use general::evaluation::Networks;
use marshal::Marshal;
use random::Random;

pub const NAMES: &[&str] =
    &["random", "captain", "marshal", "general", "bold", "cautious", "turtle", "headhunter"];
/// Other ways in which a sensible person might play.
pub const STYLES: &[&str] = &["bold", "cautious"];
/// Ways of playing that try to break a scenario.
pub const SPOILERS: &[&str] = &["turtle", "headhunter"];

/// A bot, ready to play either side of one scenario.
pub struct Bot<'s> {
    player: Box<dyn Player + Send + 's>,
    slow: bool,
    settings: serde_json::Value,
}

impl<'s> Bot<'s> {
    pub fn player(&mut self) -> &mut (dyn Player + 's) {
        self.player.as_mut()
    }

    /// Its weights, with its style and its spec applied; null if it has none.
    pub fn settings(&self) -> serde_json::Value {
        self.settings.clone()
    }

    /// Whether it searches, and so takes far longer over a game than the rules do.
    pub fn is_slow(&self) -> bool {
        self.slow
    }
}

pub fn bot<'s>(spec: &BotSpec, scenario: &'s Scenario) -> Result<Bot<'s>, SpecError> {
    let player: Box<dyn Player + Send> = match spec.name() {
        "random" => {
            spec.allow(&[])?;
            Box::new(Random::new())
        }
        "general" => {
            let general = General::new(spec, scenario, Networks::bundled())?;
            return Ok(Bot {
                slow: general.searches(),
                settings: general.settings(),
                player: Box::new(general),
            });
        }
        "marshal" => Box::new(Marshal::new(spec, scenario)?),
        name if NAMES.contains(&name) => Box::new(Captain::new(spec, &[], scenario)?),
        name => return Err(spec.unknown("bot", name, NAMES)),
    };
    let settings = if spec.name() == "random" { serde_json::Value::Null } else { captain::settings(spec)? };
    Ok(Bot { player, slow: spec.name() == "marshal", settings })
}

/// In a loop over blocks of lanes, this stops the compiler vectorising across the blocks, which is far slower than
/// vectorising each.
#[inline(always)]
fn keep_lanes_together() {
    std::hint::black_box(());
}
