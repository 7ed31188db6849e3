//! What each address gives. The page's calls are posted to `call/NAME` as a line of JSON, and then any upload.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use vaward_analysis::sample::ReplayData;
use vaward_scenarios::men_of_iron::compile;

use crate::folder::Folder;
use crate::games::{self, Games};
use crate::guard::{Guard, built_in_bot, read_body};
use crate::jobs::Jobs;
use crate::odds::{self, Odds};
use crate::refusal::{Refusal, Result};
use crate::session::Session;
use crate::{assets, library, locked, scan, view};

const MAX_CALL_MEBIBYTES: u64 = 8;
/// The page runs its own scripts alone, and asks nothing of any other server.
const PAGE_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A report carries its script within it, so it is kept apart from the page and can ask for nothing.
const REPORT_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; \
                             style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";
const HTML: &str = "text/html; charset=utf-8";

pub(crate) struct State {
    folder: Arc<Folder>,
    guard: Guard,
    threads: Option<usize>,
    sessions: Mutex<HashMap<String, Arc<Mutex<Session>>>>,
    bundled: OnceLock<Result<Value>>,
    odds: Mutex<Odds>,
    jobs: Jobs,
    games: Games,
}

struct Call<'a> {
    fields: Value,
    upload: &'a [u8],
}

impl Call<'_> {
    fn get<T: DeserializeOwned>(&self, field: &str) -> Result<T> {
        T::deserialize(&self.fields[field]).map_err(|error| malformed(&format!("`{field}`: {error}")))
    }
}

fn malformed(problem: &str) -> Refusal {
    Refusal::new(format!("the request cannot be read: {problem}"), "load the page again")
        .with_status(StatusCode::BAD_REQUEST)
}

pub(crate) fn own_fault() -> Refusal {
    Refusal::new(
        "Vaward failed at this, by a fault of its own",
        "your work is kept; please report what you did",
    )
    .with_status(StatusCode::INTERNAL_SERVER_ERROR)
}

fn reply(status: StatusCode, media_type: &str, policy: &str, body: impl Into<Body>) -> Response<Body> {
    Response::builder()
        .status(status)
        .header("Content-Type", media_type)
        .header("Content-Security-Policy", policy)
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .body(body.into())
        .expect("these headers are valid")
}

impl State {
    pub fn new(folder: Folder, guard: Guard, threads: Option<usize>) -> State {
        let (sessions, bundled, odds, jobs, games) = Default::default();
        State { folder: Arc::new(folder), guard, threads, sessions, bundled, odds, jobs, games }
    }

    pub fn answer(&self, request: &mut Request<Body>) -> Response<Body> {
        let answer =
            catch_unwind(AssertUnwindSafe(|| self.route(request))).unwrap_or_else(|_| Err(own_fault()));
        answer.unwrap_or_else(|refusal| match *request.method() {
            Method::GET => {
                let text = format!("Vaward: {}; {}.", refusal.problem, refusal.help);
                reply(refusal.status, "text/plain; charset=utf-8", PAGE_POLICY, text)
            }
            // A move or an edit that the rules refuse is an answer, and no error of the browser's.
            _ => {
                let is_answer =
                    matches!(refusal.status, StatusCode::UNPROCESSABLE_ENTITY | StatusCode::CONFLICT);
                let status = if is_answer { StatusCode::OK } else { refusal.status };
                reply(status, "application/json", PAGE_POLICY, json!({ "refusal": refusal }).to_string())
            }
        })
    }

    fn route(&self, request: &mut Request<Body>) -> Result<Response<Body>> {
        let route = self.guard.admit(request)?;
        let ok = |media_type, body: Body| reply(StatusCode::OK, media_type, PAGE_POLICY, body);
        let found = match (request.method().clone(), route.split_once('/')) {
            (Method::GET, None) if route.is_empty() => {
                Some(ok(HTML, assets::page(self.guard.token()).into()))
            }
            (Method::GET, Some(("report", id))) => {
                self.jobs.report(id).map(|page| reply(StatusCode::OK, HTML, REPORT_POLICY, page))
            }
            (Method::GET, Some(("scan", key))) => {
                scan::picture(&self.folder, key).map(|it| ok(it.0, it.1.into()))
            }
            (Method::GET, _) => assets::file(&route).map(|(media_type, text)| ok(media_type, text.into())),
            (Method::POST, Some(("call", name))) => {
                let limit = if name == "upload-scan" { scan::MAX_MEBIBYTES } else { MAX_CALL_MEBIBYTES };
                let body = read_body(request.body_mut(), limit)?;
                let mut parts = body.splitn(2, |&byte| byte == b'\n');
                let fields = serde_json::from_slice(parts.next().unwrap_or_default());
                let fields = fields.map_err(|error| malformed(&error.to_string()))?;
                let answer = self.call(name, &Call { fields, upload: parts.next().unwrap_or_default() })?;
                Some(ok("application/json", json!({ "answer": answer }).to_string().into()))
            }
            _ => None,
        };
        found.ok_or_else(Refusal::not_found)
    }

    fn call(&self, name: &str, call: &Call) -> Result<Value> {
        let folder = &*self.folder;
        Ok(match name {
            "files" => json!({ "folder": folder.root(), "files": library::files(folder) }),
            "bundled" => self.bundled.get_or_init(library::bundled).clone()?,
            "create" => call.get::<library::Blank>("blank")?.create(folder)?.into(),
            "copy" => library::copy(folder, &call.get::<String>("id")?)?.into(),
            "import" => library::import(folder, &call.get::<Vec<_>>("files")?, call.upload)?.into(),
            "stop" => json!(self.jobs.stop()),
            "game" => {
                let seen = (call.get("turn")?, call.get("known")?);
                self.games.act(folder, call.get("id")?, &call.get("action")?, seen)?
            }
            "play-out" => self.games.play_out(folder, call.get("id")?, self.threads)?,
            "save-position" => self.games.save_position(folder, call.get("id")?)?.into(),
            "discard-game" => json!(self.games.discard(folder, call.get("id")?)?),
            // These take a while, and must not hold up an edit.
            "odds" => self.odds(call)?,
            "watch" => self.watch(call)?,
            "review" => {
                let opened = Arc::clone(&locked(&*self.session(call)?).opened);
                let (faults, warnings) = opened.review();
                json!({ "faults": faults, "warnings": warnings })
            }
            _ => self.call_about(&mut locked(&*self.session(call)?), name, call)?,
        })
    }

    fn session(&self, call: &Call) -> Result<Arc<Mutex<Session>>> {
        let (file, mut sessions) = (self.folder.name(&call.get::<String>("file")?)?, locked(&self.sessions));
        if !sessions.contains_key(&file) {
            sessions.insert(file.clone(), Arc::new(Mutex::new(Session::open(&self.folder, &file)?)));
        }
        Ok(Arc::clone(&sessions[&file]))
    }

    fn call_about(&self, session: &mut Session, name: &str, call: &Call) -> Result<Value> {
        let (folder, file) = (&*self.folder, &session.file.clone());
        match name {
            "look" => {
                session.look_at_disk()?;
                if call.get::<Option<u32>>("revision")? == Some(session.revision) {
                    return Ok(Value::Null);
                }
            }
            "edit" => session.edit(call.get("revision")?, &call.get::<Vec<_>>("edits")?)?,
            "apply" => {
                session.apply(
                    call.get("revision")?,
                    &call.get::<Vec<_>>("options")?,
                    &call.get::<Vec<_>>("set")?,
                )?;
            }
            "choose" => session.choose(call.get("options")?)?,
            "undo" | "redo" => session.retrace(name == "redo")?,
            "save" => session.save()?,
            "settle" => return Ok(json!(session.settle(call.get("mine")?)?)),
            "texts" => return Ok(json!(session.opened.draft().texts)),
            "ask" => {
                return Ok(json!(self.jobs.start(folder, session, &call.get("asked")?, self.threads)?));
            }
            "job" => return Ok(self.jobs.latest(file)),
            "games" => return games::list(folder, file),
            "new-game" => {
                return Ok(self
                    .games
                    .start(folder, session, call.get("people")?, &call.get::<String>("bot")?)?
                    .into());
            }
            "scan" => return scan::describe(folder, file),
            "upload-scan" => return Ok(json!(scan::upload(folder, file, call.upload)?)),
            "align-scan" => return Ok(json!(scan::align(folder, file, &call.get("anchors")?)?)),
            "remove-scan" => return Ok(json!(scan::remove(folder, file)?)),
            _ => return Err(Refusal::not_found()),
        }
        Ok(view::view(session))
    }

    /// Null if the page is asking about a scenario that has changed since.
    fn odds(&self, call: &Call) -> Result<Value> {
        let session = self.session(call)?;
        let session = locked(&session);
        if session.revision != call.get::<u32>("revision")? {
            return Ok(Value::Null);
        }
        let saved = session.is_unsaved().then(|| session.saved.playable(&session.options).ok()).flatten();
        let (now, stop) = (session.playable()?, Arc::clone(&session.outdated));
        drop(session);
        let bot = built_in_bot(now.system(), &call.get::<String>("bot")?)?;
        // One core is left for the browser.
        let spare = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        locked(&self.odds).advance((now, saved), bot, self.threads.unwrap_or(spare), stop)
    }

    /// One of the games behind the live odds.
    fn watch(&self, call: &Call) -> Result<Value> {
        let document = locked(&*self.session(call)?).playable()?;
        let stage = view::stage(&document, compile(&document).ok().as_ref(), false);
        let bot = built_in_bot(document.system(), &call.get::<String>("bot")?)?;
        let trial = odds::trial(document.clone(), bot)?;
        let replay =
            trial.matchup().replay_with_chances(odds::SEED, call.get::<u32>("game")?.into(), None)?;
        let warnings = ReplayData::warnings(&document, trial.layout(), &replay.row);
        Ok(
            json!({ "stage": stage, "replays": [ReplayData::new("", trial.layout(), &replay)], "warnings": warnings }),
        )
    }
}
