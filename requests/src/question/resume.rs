//! The questions that take up another from its folders.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vaward_analysis::{Folder, Store};
use vaward_reports::Origin;

use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// Finish a request that was stopped, keeping the games that it saved. A finished folder gives its answer.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Resume};
///
/// # use vaward_requests::{Request, question::Run};
/// # let dir = tempfile::tempdir().unwrap();
/// # let results = dir.path();
/// # let mut run = Run::new("dbr-mirror");
/// # run.play.games = Some(2);
/// # let mut request = Request::from(run);
/// # request.out = Some(results.to_owned());
/// # execute(&request, &Control::new())?;
/// let question = Resume::new(results);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Run(run) if run.games == 2));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Resume {
    /// The folder that the request was given as `out`.
    pub dir: PathBuf,
}

impl Resume {
    /// Finishes `dir`.
    pub fn new(dir: impl Into<PathBuf>) -> Resume {
        Resume { dir: dir.into() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let folder = Folder::open(&session.path(&self.dir))?;
        if !folder.inputs().finished {
            return session.take_up(Store::resume(folder.dir())?, &self.dir);
        }
        let response = Response {
            folder: Some(self.dir.clone()),
            finished_by: Some(folder.inputs().job.command_line()),
            origin: Some(Origin::of_folder(&folder)),
            ..Response::new(stored_answer(&folder)?)
        };
        if matches!(response.answer, Answer::Check(_)) || folder.has_report() {
            return Ok(response);
        }
        session.with_page(response, None)
    }
}

fn stored_answer(folder: &Folder) -> Result<Answer> {
    Ok(match folder.inputs().job.command.as_str() {
        "assess" => Answer::Assess(folder.summary()?),
        "balance" => Answer::Balance(folder.summary()?),
        "run" => Answer::Run(folder.summary()?),
        "compare" => Answer::Compare(folder.summary()?),
        "flight" => Answer::Flight(folder.summary()?),
        "sweep" => Answer::Sweep(folder.summary()?),
        "sensitivity" => Answer::Sensitivity(folder.summary()?),
        "ladder" => Answer::Ladder(folder.summary()?),
        "check" => Answer::Check(folder.summary()?),
        other => {
            let problem = format!("this version does not know the results of `{other}`");
            return Err(Error::input(problem, "use the version named in the folder's inputs.json"));
        }
    })
}

/// Join shards, in the request's `out`, into the result that one machine would have given.
///
/// ```
/// use vaward_requests::question::{Merge, Run};
/// use vaward_requests::{Answer, Control, Request, Shard, execute};
///
/// let dir = tempfile::tempdir()?;
/// let mut run = Run::new("dbr-mirror");
/// run.play.games = Some(4);
/// let mut request = Request::from(run);
/// request.directory = Some(dir.path().to_owned());
/// for (part, out) in [(1, "first"), (2, "second")] {
///     request.shard = Shard::new(part, 2);
///     request.out = Some(out.into());
///     execute(&request, &Control::new())?;
/// }
/// request.question = Merge::new(["first", "second"]).into();
/// request.shard = None;
/// request.out = Some("whole".into());
/// assert!(matches!(execute(&request, &Control::new())?.answer, Answer::Run(run) if run.games == 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Merge {
    /// The folders of all the shards, in any order.
    pub shards: Vec<PathBuf>,
}

impl Merge {
    /// Joins these folders.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Merge {
        Merge { shards: shards.into_iter().map(Into::into).collect() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let request = session.request;
        let out = request
            .out
            .as_ref()
            .ok_or_else(|| Error::input("a merge needs a folder to save in", "add --out"))?;
        let shards: Vec<PathBuf> = self.shards.iter().map(|shard| session.path(shard)).collect();
        session.take_up(Store::merge(&shards, &session.output(out)?, request.force)?, out)
    }
}
