//! The one list of rule systems.

use vaward_engine::BySide;
use vaward_scenarios::{Document, men_of_iron};

use crate::{BotRegistry, BotSpec, Error, Matchup};

type Compile = fn(&Document, &BySide<BotSpec>, &BotRegistry) -> Result<Box<dyn Matchup>, Error>;

/// A rule system whose games can be played in batches.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct System {
    /// The `system` of its scenario files.
    pub id: &'static str,
    /// Every bot's name. `random` is the weakest.
    pub bots: &'static [&'static str],
    /// Specs that play to win as `captain` does, but in another manner.
    pub styles: &'static [&'static str],
    /// Specs that try to break a scenario.
    pub spoilers: &'static [&'static str],
    pub(crate) compile: Compile,
}

impl System {
    pub const ALL: &[System] =
        &[crate::men_of_iron::SYSTEM, crate::coat_of_steel::SYSTEM, crate::dbr::SYSTEM];

    /// The specs that play to win as a [`default_bot`] does, but in another manner.
    #[doc(hidden)]
    pub fn styles_of(&self, bot: &BotSpec) -> Vec<BotSpec> {
        let specs = if *bot == BotSpec::default() {
            self.styles.iter().map(ToString::to_string).collect()
        } else {
            ["bold", "cautious"].map(|style| format!("{}:style={style}", bot.name())).to_vec()
        };
        specs.iter().filter_map(|spec| spec.parse().ok()).collect()
    }

    pub fn find(id: &str) -> Result<&'static System, Error> {
        System::ALL.iter().find(|system| system.id == id).ok_or_else(|| Error::UnknownSystem {
            system: id.to_owned(),
            known: System::ALL.iter().map(|system| system.id).collect::<Vec<_>>().join(", "),
        })
    }
}

/// The bot that plays a side of this scenario when none is named. It is also a ladder's normal play.
/// `ladder` and `sensitivity` take their styles from it, so it must accept `style=bold` and `style=cautious`.
pub fn default_bot(document: &Document) -> BotSpec {
    let has_aims = |compiled: men_of_iron::Compiled| {
        let conditions = compiled.additions.conditions;
        !conditions.victories.is_empty() || !conditions.orders.is_empty()
    };
    // No other bot plays for victory conditions, or follows orders.
    if men_of_iron::compile(document).is_ok_and(has_aims) {
        BotSpec::named("general")
    } else {
        BotSpec::default()
    }
}

/// Compiles a scenario under its own rule system, and seats a bot on each side.
pub fn compile(document: &Document, bots: &BySide<BotSpec>) -> Result<Box<dyn Matchup>, Error> {
    compile_with(document, bots, &BotRegistry::new())
}

/// The same, where a bot may be one of your own.
pub fn compile_with(
    document: &Document,
    bots: &BySide<BotSpec>,
    registry: &BotRegistry,
) -> Result<Box<dyn Matchup>, Error> {
    let system = System::find(document.system())?;
    if system.id != crate::men_of_iron::SYSTEM.id
        && let Some(own) = bots.0.iter().find(|spec| registry.factory(spec).is_some())
    {
        return Err(own.error(format!("it plays Men of Iron, and this is a {} scenario", system.id)).into());
    }
    (system.compile)(document, bots, registry)
}
