//! What a question is given while it is answered: a lab to play in, its paths, and the way to a saved result.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use vaward_analysis::output::Kind;
use vaward_analysis::sample::Sample;
use vaward_analysis::{Folder, Job, Lab, Plan, Store, Trial};
use vaward_reports::Origin;
use vaward_runner::{BotSpec, Layout, Runner, Shard};

use crate::question::Play;
use crate::{Answer, Control, Error, ErrorKind, Question, Request, Response, Result, job};

/// Takes a run's sample from memory, which saves reading millions of games back from its folder.
pub(crate) type Sampler<'a> = &'a dyn Fn(&Runner) -> vaward_analysis::Result<Sample>;

pub(crate) struct Session<'a> {
    pub request: &'a Request,
    pub control: &'a Control,
    /// The request's own, or the one that a resumed or merged folder holds.
    question: Question,
    /// Where that question's relative paths start.
    pub directory: PathBuf,
    /// The store of a resumed or merged folder, until a lab takes it.
    store: Option<Store>,
    /// The folder being written, as the request named it.
    folder: Option<PathBuf>,
}

impl<'a> Session<'a> {
    pub fn new(request: &'a Request, control: &'a Control) -> Session<'a> {
        let (question, directory) = (request.question.clone(), request.directory().to_owned());
        Session { request, control, question, directory, store: None, folder: None }
    }

    /// A path of the question's.
    pub fn path(&self, path: &Path) -> PathBuf {
        self.directory.join(path)
    }

    /// A path of the question's that is to be written.
    pub fn output(&self, path: &Path) -> Result<PathBuf> {
        if path == Path::new("-") {
            let help = "give it a name; for one that is really called `-`, write ./-";
            return Err(Error::input(
                "this cannot be written to standard output, which `-` stands for",
                help,
            ));
        }
        Ok(self.path(path))
    }

    /// The same for a single file. Refuses it unless it can be written, and replaces no file of the user's.
    pub fn output_file(&self, path: &Path, kind: Kind) -> Result<PathBuf> {
        let path = self.output(path)?;
        kind.check_path(&path)?;
        Ok(path)
    }

    pub fn runner(&self) -> Result<Runner> {
        Ok(Runner::new(self.request.threads)?.with_stop(self.control.stop_flag()))
    }

    /// A lab whose games are not saved.
    pub fn unsaved_lab(&self) -> Result<Lab> {
        let registry = self.request.registry.clone().in_directory(&self.directory);
        let lab = Lab::new(self.runner()?).with_directory(&self.directory).with_bots(registry);
        self.control.follow(lab.progress());
        Ok(lab)
    }

    /// A lab that saves its games, if there is a folder for them.
    pub fn lab(&mut self) -> Result<Lab> {
        let shard = self.request.shard.unwrap_or_default();
        let lab = self.unsaved_lab()?.with_shard(shard);
        if let Some(store) = self.store.take() {
            let is_merge = matches!(self.request.question, Question::Merge(_));
            return Ok(lab.with_store(store).before_play(announcer(self.control.clone(), is_merge)));
        }
        let Some(out) = &self.request.out else { return Ok(lab) };
        let store = Store::create(&self.output(out)?, self.job(shard)?, self.request.force)?;
        self.folder = Some(out.clone());
        Ok(lab.with_store(store.with_request(job::stored(&self.question)?)))
    }

    fn job(&self, shard: Shard) -> Result<Job> {
        let directory = std::path::absolute(self.directory.join(".")).unwrap_or_default();
        Ok(Job {
            command: self.question.command().to_owned(),
            arguments: job::arguments(&self.question)?,
            directory: directory.components().collect(),
            shard,
        })
    }

    /// Answers the question that a store was started with. `folder` is the store's, as the request named it.
    pub fn take_up(&mut self, store: Store, folder: &Path) -> Result<Response> {
        self.question = job::question(store.job(), store.request())?;
        // The folder has its own copy of every scenario, so the old directory need not be there still.
        if store.job().directory.is_dir() {
            self.directory.clone_from(&store.job().directory);
        }
        self.store = Some(store);
        self.folder = Some(folder.to_owned());
        self.question.clone().answer(self)
    }

    /// A response whose page can be drawn. `base` is the first trial that was played.
    pub fn respond(&self, answer: Answer, lab: &Lab, base: &Trial, seed: u64) -> Response {
        let origin = Origin {
            scenario: base.case().scenario.clone(),
            document: base.document().cloned(),
            layout: base.layout().clone(),
            seed,
            command_line: self.job(lab.shard()).map(|job| job.command_line()).unwrap_or_default(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        Response { origin: Some(origin), folder: self.folder.clone(), ..Response::new(answer) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Plays an experiment on `bases`, then saves its answer and draws its page.
    pub fn experiment(
        &self,
        lab: &Lab,
        play: &Play,
        side: Option<&str>,
        bases: &[Trial],
        experiment: impl FnOnce(&Plan) -> vaward_analysis::Result<Answer>,
    ) -> Result<Response> {
        let announce = |size: &str| self.control.note(size);
        let mut plan = Plan::new(lab, play.seed, play.amount()?);
        plan.side = side;
        plan.announce = &announce;
        let mut response = self.respond(experiment(&plan)?, lab, &bases[0], play.seed);
        response.caveats = caveats(&plan, bases);
        match lab.save_tables(&response, &response.tables()) {
            Ok(_) => self.with_page(response, None),
            Err(error) => Err(Error::from(error).after(response)),
        }
    }

    /// Draws the page in the response's folder, if it has one.
    pub fn with_page(&self, mut response: Response, sampler: Option<Sampler>) -> Result<Response> {
        let Some(folder) = response.folder.clone() else { return Ok(response) };
        match self.draw(&folder, sampler) {
            Ok((page, sample)) => {
                response.page = Some(page);
                if let Some(sample) = sample {
                    let dir = self.request.directory().join(&folder);
                    if let Some(Err(error)) = sample.fighting.as_ref().map(|fighting| fighting.save_in(&dir))
                    {
                        return Err(Error::from(error).after(response));
                    }
                    response.sample = Ok(sample);
                }
                Ok(response)
            }
            Err(error) => Err(error.after(response)),
        }
    }

    /// Draws the page of a folder that the request names. Gives its path, and any games played again for it.
    pub fn draw(&self, folder: &Path, sampler: Option<Sampler>) -> Result<(PathBuf, Option<Sample>)> {
        let (runner, mut taken) = (self.runner()?, None);
        let page =
            vaward_reports::write_report_with(&self.request.directory().join(folder), |folder, run| {
                self.control.note("The results are saved. Replaying some games for the report.");
                let sample = match sampler {
                    Some(sampler) => sampler(&runner)?,
                    None => Sample::of_folder(&runner, &self.request.registry, folder, run)?,
                };
                Ok(taken.insert(sample).clone())
            })?;
        Ok((folder.join(page.file_name().unwrap_or_default()), taken))
    }

    /// Says whether the error came of a stop, and whether there are games to resume.
    pub fn explain(&self, mut error: Error) -> Error {
        // A signal to the process group also kills outside bots, and their deaths are not the news.
        if self.control.is_stopped() && error.kind != ErrorKind::Write {
            error.kind = ErrorKind::Stopped;
        }
        let is_unfinished = |folder: &PathBuf| {
            Folder::open(&self.request.directory().join(folder)).is_ok_and(|folder| !folder.inputs().finished)
        };
        if error.kind != ErrorKind::Input {
            error.unfinished = self.folder.clone().filter(is_unfinished);
        }
        error
    }
}

fn caveats(plan: &Plan, bases: &[Trial]) -> Vec<String> {
    let mut caveats = vec![format!("Played by bots on seed {}; people may play it differently.", plan.seed)];
    if bases.iter().any(Trial::rests_on_assumptions) {
        let assumed =
            "Not every value is from the published game: `vaward show --keys` gives each one's standing.";
        caveats.push(assumed.to_owned());
    }
    caveats
}

/// The user has not typed the command that a folder holds, so is told once of each program that it starts.
fn announcer(control: Control, is_merge: bool) -> impl Fn(&Layout) + Send + Sync {
    let said = Mutex::new(HashSet::new());
    move |layout| {
        let lacking = is_merge.then(|| "The shards lack some games, so they are played here.".to_owned());
        let programs = layout.bots.iter().filter_map(|bot| {
            Some(format!("Starting the outside bot `{}`.", bot.parse::<BotSpec>().ok()?.command()?))
        });
        for note in lacking.into_iter().chain(programs) {
            if said.lock().unwrap_or_else(PoisonError::into_inner).insert(note.clone()) {
                control.note(&note);
            }
        }
    }
}
