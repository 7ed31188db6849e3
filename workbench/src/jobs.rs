//! Questions that take a while: `assess`, `balance` and `compare`, put to the request API.
//!
//! A request can read any file and start any program, so the page never sends one. It is made here from a few
//! checked fields, about a copy of the draft.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use vaward_analysis::Error;
use vaward_requests::{Answer, Control, ErrorKind, Request, execute};
use vaward_scenarios::edit::Draft;

use crate::folder::{Folder, write_bytes};
use crate::guard::built_in_bot;
use crate::locked;
use crate::refusal::{Refusal, Result};
use crate::session::Session;

/// So many pages stay open to their links.
const KEPT: usize = 8;
/// The copy of a draft that is compared with the last save. Its path would mean nothing to a reader.
const EDITED: &str = "edited.toml";

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Assess,
    Balance,
    CompareOptions,
    CompareWithSaved,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Asked {
    kind: Kind,
    bot: String,
    /// As the flags of the same names.
    target: Option<String>,
    slot: Option<String>,
    effort: Option<String>,
    games: Option<u64>,
}

struct Job {
    id: u32,
    file: String,
    /// That of the scenario that was asked about.
    revision: u32,
    control: Control,
    note: Arc<Mutex<String>>,
    /// The answer for the page, and its report.
    outcome: Mutex<Option<(Value, Option<String>)>>,
}

#[derive(Default)]
pub(crate) struct Jobs(Mutex<VecDeque<Arc<Job>>>);

impl Jobs {
    /// Stops any job that is running, as they would only slow each other down.
    pub fn start(
        &self,
        folder: &Folder,
        session: &Session,
        asked: &Asked,
        threads: Option<usize>,
    ) -> Result<()> {
        let (mut request, copy) = request(folder, session, asked)?;
        request.threads = threads;
        let note = Arc::<Mutex<String>>::default();
        let heard = Arc::clone(&note);
        let control = Control::new().with_notes(move |text| text.clone_into(&mut locked(&heard)));
        let mut jobs = locked(&self.0);
        jobs.iter().for_each(|job| job.control.stop());
        let (id, file) = (jobs.front().map_or(1, |job| job.id + 1), session.file.clone());
        let job =
            Arc::new(Job { id, file, revision: session.revision, control, note, outcome: Mutex::default() });
        jobs.truncate(KEPT - 1);
        jobs.push_front(Arc::clone(&job));
        std::thread::spawn(move || {
            let failed = || (json!({ "refusal": crate::routes::own_fault() }), None);
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| outcome(&request, &job.control)));
            drop(copy);
            *locked(&job.outcome) = Some(outcome.unwrap_or_else(|_| failed()));
        });
        Ok(())
    }

    pub fn stop(&self) {
        locked(&self.0).iter().for_each(|job| job.control.stop());
    }

    /// The last job about a file; null if there is none.
    pub fn latest(&self, file: &str) -> Value {
        let Some(job) = locked(&self.0).iter().find(|job| job.file == file).cloned() else {
            return Value::Null;
        };
        let (progress, outcome) = (job.control.progress(), locked(&job.outcome));
        json!({
            "id": job.id, "revision": job.revision, "note": *locked(&job.note),
            "done": progress.done(), "expected": progress.expected(),
            "outcome": outcome.as_ref().map(|outcome| &outcome.0),
        })
    }

    pub fn report(&self, id: &str) -> Option<String> {
        let job = locked(&self.0).iter().find(|job| job.id.to_string() == id).cloned()?;
        locked(&job.outcome).as_ref()?.1.clone()
    }
}

fn outcome(request: &Request, control: &Control) -> (Value, Option<String>) {
    match execute(request, control) {
        Ok(mut response) => {
            if let Answer::Compare(found) = &mut response.answer
                && let [only] = &mut found.variants[..]
                && only.name.ends_with(EDITED)
            {
                only.name = "unsaved-version".to_owned();
            }
            let (page, answer) = (response.html().ok(), json!(response));
            let balance = answer.get("balance").unwrap_or(&answer);
            let outcome = json!({
                "headline": response.headline(), "warnings": response.warnings(), "caveats": response.caveats,
                "proposals": balance["proposals"], "hasReport": page.is_some(),
            });
            (outcome, page)
        }
        Err(error) if error.kind() == ErrorKind::Stopped => (json!({ "stopped": true }), None),
        Err(error) => (json!({ "refusal": Refusal::from(error) }), None),
    }
}

fn request(folder: &Folder, session: &Session, asked: &Asked) -> Result<(Request, TempDir)> {
    let bot = built_in_bot(session.playable()?.system(), &asked.bot)?;
    let within = folder.own("asked")?;
    let copy = std::fs::create_dir_all(&within).and_then(|()| tempfile::tempdir_in(&within));
    let copy = copy.map_err(|error| Error::write(&within, error))?;
    let (draft, depth) = (session.opened.draft(), session.file.matches('/').count());
    let mut directory = write_copy(draft, &copy.path().join("now"), depth)?;

    let mut fields = match asked.kind {
        Kind::Assess => {
            json!({ "command": "assess", "target": asked.target, "slot": asked.slot, "effort": asked.effort })
        }
        Kind::Balance => {
            json!({ "command": "balance", "target": asked.target, "slot": asked.slot, "effort": asked.effort })
        }
        Kind::CompareOptions => json!({ "command": "compare", "each_option": true }),
        Kind::CompareWithSaved => {
            // A variant's own name may hold the signs that join and set things.
            write_bytes(&directory.join(EDITED), draft.texts[&draft.scenario].as_bytes())?;
            directory = write_copy(session.saved.draft(), &copy.path().join("saved"), depth)?;
            let variant = format!("{}now/{}{EDITED}", "../".repeat(depth + 1), "in/".repeat(depth));
            json!({ "command": "compare", "variants": [variant] })
        }
    };
    if fields["command"] == "compare" {
        fields["adjust_luck"] = true.into();
        fields["target"] = json!(asked.target);
        fields["games"] = json!(asked.games);
    }
    fields["scenario"] = json!(draft.scenario);
    fields["options"] = json!(session.options);
    fields["bots"] = json!([bot]);
    fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    let unfit = |error: serde_json::Error| Refusal::new(error.to_string(), "check the question's settings");
    let mut request: Request = serde_json::from_value(fields).map_err(unfit)?;
    request.directory = Some(directory);
    Ok((request, copy))
}

/// Writes a draft's files as deep in `root` as they are in the folder, so that each `..` stays inside. Gives the
/// scenario's directory.
fn write_copy(draft: &Draft, root: &Path, depth: usize) -> Result<PathBuf> {
    let directory = root.join("in/".repeat(depth));
    std::fs::create_dir_all(&directory).map_err(|error| Error::write(&directory, error))?;
    draft.texts.iter().try_for_each(|(key, text)| write_bytes(&directory.join(key), text.as_bytes()))?;
    Ok(directory)
}
