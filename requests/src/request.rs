//! A question, with where and how it is to be answered.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vaward_runner::{BotRegistry, Shard};

use crate::{Error, Question, Result};

const MAX_THREADS: usize = 1024;

/// Any question turns [`into`](Into::into) one. As JSON it is flat, with the command's flags as keys, and an
/// unknown key is refused.
///
/// ```
/// use vaward_requests::{Control, Request, execute};
///
/// let json = r#"{ "command": "run", "scenario": "dbr-mirror", "games": 10, "threads": 1 }"#;
/// let request: Request = serde_json::from_str(json)?;
/// let response = execute(&request, &Control::new())?;
/// assert_eq!(serde_json::to_value(&response)?["games"], 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// All that decides the result. A results folder keeps it.
    #[serde(flatten)]
    pub question: Question,
    /// The folder to save the results and their report in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out: Option<PathBuf>,
    /// Whether to replace what `out`, or the folder of [`NewCopy`](crate::question::NewCopy), holds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
    /// The part of the games to play. [`Merge`](crate::question::Merge) joins the parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// By default, one for each core. They never change a result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threads: Option<usize>,
    /// Where the request's relative paths start. By default, the process's working directory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub directory: Option<PathBuf>,
    /// The bots that the question may name, with any of your own.
    #[serde(skip)]
    pub registry: BotRegistry,
}

impl<Q: Into<Question>> From<Q> for Request {
    fn from(question: Q) -> Request {
        Request {
            question: question.into(),
            out: None,
            force: false,
            shard: None,
            threads: None,
            directory: None,
            registry: BotRegistry::new(),
        }
    }
}

impl Request {
    pub(crate) fn directory(&self) -> &Path {
        self.directory.as_deref().unwrap_or(Path::new(""))
    }

    /// Refuses a setting that the question would ignore.
    pub(crate) fn check(&self) -> Result<()> {
        use Question::*;
        let shards =
            matches!(self.question, Run(_) | Compare(_) | Flight(_) | Sweep(_) | Sensitivity(_) | Ladder(_));
        let saves =
            shards || matches!(self.question, Assess(_) | Balance(_) | Check(_) | Atlas(_) | Merge(_));
        let command = self.question.command();
        if self.shard.is_some() && !shards {
            return Err(Error::input(format!("`{command}` cannot be played in shards"), "leave out --shard"));
        }
        if self.out.is_some() && !saves {
            return Err(Error::input(format!("`{command}` saves no results folder"), "leave out --out"));
        }
        if self.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Error::input(
                format!("--threads must be from 1 to {MAX_THREADS}"),
                "or leave it out",
            ));
        }
        Ok(())
    }
}
