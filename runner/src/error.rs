use miette::Diagnostic;
use vaward_bots::SpecError;

use crate::Fingerprint;

/// Why games could not be played.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// The scenario does not compile.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Scenario(Box<dyn Diagnostic + Send + Sync>),

    #[error(transparent)]
    Bot(#[from] SpecError),

    #[error("games of the system `{system}` cannot be played in batches")]
    #[diagnostic(help("the systems that can are {known}; for a campaign file, use `vaward campaign`"))]
    UnknownSystem { system: String, known: String },

    /// A bot broke the rules, crashed or hung. Every earlier game has been delivered.
    #[error("game {game} of seed {seed} could not be finished: {problem}")]
    Game { seed: u64, game: u64, problem: String },

    /// The stop flag was raised. The games finished so far have been delivered.
    #[error("interrupted")]
    Interrupted,

    #[error("could not start {threads} threads: {problem}")]
    #[diagnostic(help("ask for fewer with --threads"))]
    Threads { threads: usize, problem: String },

    #[error("these games were played by {stored}, whose rules or bots differ from those of {current}")]
    #[diagnostic(help("use {stored} for this, or play the games again; `vaward report` still opens them"))]
    OtherRules { stored: Box<Fingerprint>, current: Box<Fingerprint> },

    #[error("these moves are recorded in format {format}, which this version cannot read")]
    #[diagnostic(help("use the version of Vaward that played the game"))]
    NewerMoves { format: u32 },
}

impl Error {
    /// Wraps a rule system's complaint about its scenario.
    pub fn scenario(fault: impl Diagnostic + Send + Sync + 'static) -> Error {
        Error::Scenario(Box::new(fault))
    }
}
