//! How a fingerprint notices a change to a bot that is too slow to play every matchup's probe.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use vaward_engine::BySide;
use vaward_scenarios::Document;

use super::Match;
use crate::{BotSpec, Error, Signature, Worker};

/// Every stored fingerprint of a slow bot depends on this battle, so it never changes.
const BATTLE: &str = include_str!("probe.toml");

/// The signature of one game of a built-in bot against itself. It is played once in a process.
pub(super) fn signature_of(bot: &str) -> Result<Signature, Error> {
    static KNOWN: Mutex<BTreeMap<String, Signature>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&signature) = known.get(bot) {
        return Ok(signature);
    }
    let document = Document::from_text("probe", BATTLE).map_err(Error::scenario)?;
    let matchup = Match::compile(&document, &BySide::from_fn(|_| BotSpec::named(bot)))?;
    let mut signature = Signature::default();
    signature.add(&matchup.table()?.play(0, 0)?);
    known.insert(bot.to_owned(), signature);
    Ok(signature)
}
