//! Bots of the user's own, found by name as the built-in ones are.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use vaward_engine::men_of_iron::{Player, Scenario};

use crate::{BotSpec, SpecError, men_of_iron};

pub(crate) type Factory =
    dyn for<'s> Fn(&BotSpec, &'s Scenario) -> Result<Box<dyn Player + 's>, SpecError> + Send + Sync;

/// The bots that can be named: the built-in ones, and those that you [register](BotRegistry::register).
///
/// `docs/own-bots.md` shows one entering `ladder` and `compare`. A clone is cheap.
#[derive(Clone, Default)]
pub struct BotRegistry {
    factories: IndexMap<String, Arc<Factory>>,
    /// Where `exec:` programs are started; empty for the working directory.
    pub(crate) directory: PathBuf,
}

impl BotRegistry {
    /// Only the built-in bots.
    pub fn new() -> BotRegistry {
        BotRegistry::default()
    }

    /// Adds a Men of Iron bot. `make` is given the spec that named it, as in `rusher:range=2`, and is called
    /// for each thread and scenario. Refuses a name that is taken, or that a spec cannot hold.
    ///
    /// The bot must forget each game in [`Player::begin`], and draw lots only from the stream that
    /// [`Player::seed`] gives it. Otherwise its results change with the number of threads.
    pub fn register(
        &mut self,
        name: &str,
        make: impl for<'s> Fn(&BotSpec, &'s Scenario) -> Result<Box<dyn Player + 's>, SpecError>
        + Send
        + Sync
        + 'static,
    ) -> Result<(), SpecError> {
        let spec = BotSpec::named(name);
        if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter)) {
            return Err(spec.error("a bot's name may hold only letters, digits, `-`, `_` and `.`"));
        }
        if name == "exec" || self.names().contains(&name) {
            return Err(spec.error("that name is taken; register yours under another"));
        }
        self.factories.insert(name.to_owned(), Arc::new(make));
        Ok(())
    }

    /// Starts `exec:` programs in `directory`.
    #[doc(hidden)]
    #[must_use]
    pub fn in_directory(self, directory: &Path) -> BotRegistry {
        BotRegistry { directory: std::path::absolute(directory).unwrap_or_default(), ..self }
    }

    /// The names of all the Men of Iron bots, the built-in ones first.
    pub fn names(&self) -> Vec<&str> {
        men_of_iron::SYSTEM.bots.iter().copied().chain(self.factories.keys().map(String::as_str)).collect()
    }

    pub(crate) fn factory(&self, spec: &BotSpec) -> Option<&Arc<Factory>> {
        self.factories.get(spec.name())
    }
}

impl fmt::Debug for BotRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.factories.keys()).finish()
    }
}
