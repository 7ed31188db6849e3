use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Layout, Matchup, Signature};

/// The one release whose hash covered its version and its whole layout.
const FIRST_RELEASE: &str = "0.1.0";

/// Which rules and bots played a matchup's games.
///
/// The hash covers the bots' settings and how a few fixed games go. It leaves out the version and the
/// columns of a row, so a later release that plays the same games has the same hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fingerprint {
    pub version: String,
    pub hash: String,
}

impl Fingerprint {
    pub fn of(matchup: &dyn Matchup) -> Result<Fingerprint, Error> {
        let Layout { system, bots, bot_settings, rules, .. } = matchup.layout();
        let facts = json!([system, bots, bot_settings, rules, matchup.probe()?, matchup.probe_slow_bots()?]);
        Ok(Fingerprint { version: env!("CARGO_PKG_VERSION").to_owned(), hash: hash(&facts) })
    }

    /// Refuses, naming the version needed, unless `matchup` plays the games that this was stored with.
    pub fn check(&self, matchup: &dyn Matchup) -> Result<(), Error> {
        if self.is_of_first_release() {
            // Columns are only ever added at the end, so that release's are among the first.
            let (layout, probe) = (matchup.layout(), matchup.probe()?);
            let mut counts = (0..=layout.columns.len()).rev();
            if counts.any(|columns| first_release_hash(layout, columns, probe) == self.hash) {
                return Ok(());
            }
        }
        let current = Fingerprint::of(matchup)?;
        if current.hash == self.hash {
            return Ok(());
        }
        Err(Error::OtherRules { stored: Box::new(self.clone()), current: Box::new(current) })
    }

    #[doc(hidden)]
    pub fn is_of_first_release(&self) -> bool {
        self.version == FIRST_RELEASE
    }

    /// As 0.1.0 took it, by which that release's saved games are found.
    #[doc(hidden)]
    pub fn as_first_release(matchup: &dyn Matchup) -> Result<Fingerprint, Error> {
        let layout = matchup.layout();
        let hash = first_release_hash(layout, layout.columns.len(), matchup.probe()?);
        Ok(Fingerprint { version: FIRST_RELEASE.to_owned(), hash })
    }
}

/// The fields are spelled out, so that a new one in [`Layout`] changes nothing here.
fn first_release_hash(layout: &Layout, columns: usize, probe: Signature) -> String {
    let endings = layout.endings.iter().map(|it| json!({ "id": it.id, "unfinished": it.unfinished }));
    let layout = json!({
        "system": layout.system,
        "sides": layout.sides,
        "side_names": layout.side_names,
        "bots": layout.bots,
        "bot_settings": layout.bot_settings,
        "flight_levels": layout.flight_levels,
        "endings": endings.collect::<Vec<_>>(),
        "rules": layout.rules,
        "battles": layout.battles,
        "columns": layout.columns[..columns],
    });
    hash(&json!([FIRST_RELEASE, layout, probe]))
}

fn hash(facts: &Value) -> String {
    format!("{:016x}", xxh3_64(facts.to_string().as_bytes()))
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vaward {} (fingerprint {})", self.version, self.hash)
    }
}
