//! What each fuzz target does with an input. `feed` says whether the input was accepted, and `seeds` gives
//! inputs that are. The command line's tests include this file, so CI compiles it and tries the seeds.

pub mod argument;
pub mod check;
pub mod exec;
pub mod scenario;
pub mod sheet;

use std::fs;
use std::path::{Path, PathBuf};

use vaward_scenarios::Document;

const FORD: &str = include_str!("../../../examples/ford.toml");

/// Writes a target's seeds where `run` keeps its corpus.
pub fn seed_corpus(target: &str, seeds: Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).expect("the corpus folder");
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("a seed");
    }
}

/// A scenario that can name no file but the bundled ones.
fn ford() -> Document {
    Document::from_text("ford", FORD).expect("the ford")
}

/// Writes a file in this thread's scratch folder.
fn scratch_file(name: &str, bytes: &[u8]) -> PathBuf {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().expect("a scratch folder"));
    let path = FOLDER.with(|folder| folder.path().join(name));
    fs::write(&path, bytes).expect("a scratch file");
    path
}

/// Whatever is refused must be explained, and the explaining is code too.
fn explained<T>(outcome: Result<T, impl ToString>) -> Option<T> {
    outcome.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}
