//! What can go wrong in making a page.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    #[error("{} holds the results of `{command}`, which has no report", dir.display())]
    #[diagnostic(help(
        "name a folder written by assess, balance, run, compare, flight, sweep, sensitivity or ladder"
    ))]
    NoPage { dir: PathBuf, command: String },
    #[error("game {0} does not end as its stored row says")]
    OtherGame(u64),
    #[error("an outside program played game {0}, and the folder has lost its moves")]
    LostMoves(u64),
    #[error("cannot read {}: {problem}", path.display())]
    #[diagnostic(help("make it again with `vaward atlas`"))]
    Atlas { path: PathBuf, problem: String },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    #[error("cannot draw the page: {0}")]
    Draw(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Scenario(#[from] vaward_scenarios::Faults),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Runner(#[from] vaward_runner::Error),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Analysis(#[from] vaward_analysis::Error),
}
