use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Matchup};

/// Which rules and bots played a matchup's games.
///
/// The hash covers the version, the layout with the bots' settings, and how a few fixed games go, so it
/// also tells apart most builds that share a version number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fingerprint {
    pub version: String,
    pub hash: String,
}

impl Fingerprint {
    pub fn of(matchup: &dyn Matchup) -> Result<Fingerprint, Error> {
        let version = env!("CARGO_PKG_VERSION");
        let facts = serde_json::json!([version, matchup.layout(), matchup.probe()?]).to_string();
        Ok(Fingerprint { version: version.to_owned(), hash: format!("{:016x}", xxh3_64(facts.as_bytes())) })
    }

    /// Refuses, naming the version needed, unless `matchup` plays the games that this was stored with.
    pub fn check(&self, matchup: &dyn Matchup) -> Result<(), Error> {
        let current = Fingerprint::of(matchup)?;
        if current == *self {
            return Ok(());
        }
        Err(Error::OtherRules { stored: Box::new(self.clone()), current: Box::new(current) })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vaward {} (fingerprint {})", self.version, self.hash)
    }
}
