//! What every command is given: a lab to play in, and the ways to report.

use std::cell::{Cell, RefCell};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::IntoDiagnostic;
use serde::Serialize;
use vaward_analysis::{Error, Folder, Job, Lab, Store, quoted};
use vaward_runner::{Runner, Shard};

use crate::flags::OutFlags;
use crate::progress::Bar;
use crate::{Cli, job};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

pub struct Context {
    json: bool,
    threads: Option<usize>,
    job: Job,
    stop: Arc<AtomicBool>,
    exit: Cell<Exit>,
    bar: RefCell<Option<Bar>>,
    /// The folder that `resume` or `merge` hands to the command that it runs.
    handed: RefCell<Option<Store>>,
    /// The folder being written, as the user named it.
    out: RefCell<Option<PathBuf>>,
}

impl Context {
    pub fn new(cli: &Cli, job: Job) -> Context {
        Context {
            json: cli.json,
            threads: cli.threads.map(usize::from),
            job,
            stop: Arc::default(),
            exit: Cell::new(Exit::Done),
            bar: RefCell::default(),
            handed: RefCell::default(),
            out: RefCell::default(),
        }
    }

    /// A runner that stops at Ctrl-C or SIGTERM. A second signal ends the program at once.
    pub fn runner(&self) -> miette::Result<Runner> {
        let stop = Arc::clone(&self.stop);
        // This fails only if a handler is set already.
        let _ = ctrlc::set_handler(move || {
            if stop.swap(true, Ordering::Relaxed) {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
        Ok(Runner::new(self.threads)?.with_stop(Arc::clone(&self.stop)))
    }

    /// A lab that shows its progress, and saves its games if there is an `--out`.
    pub fn lab(&self, flags: &OutFlags) -> miette::Result<Lab> {
        let shard = flags.shard.unwrap_or(Shard::WHOLE);
        let mut lab = Lab::new(self.runner()?).with_shard(shard);
        if let Some(store) = self.handed.take() {
            lab = lab.with_store(store);
        } else if let Some(dir) = &flags.out {
            lab = lab.with_store(Store::create(dir, Job { shard, ..self.job.clone() }, flags.force)?);
            self.out.replace(Some(dir.clone()));
        }
        self.bar.replace(None);
        self.bar.replace(Bar::follow(lab.progress()));
        Ok(lab)
    }

    /// Runs the command that a store was started with. `dir` is the store's folder as the user named it.
    pub fn take_up(&self, store: Store, dir: &Path) -> miette::Result<()> {
        let command = job::parse(store.job())?;
        // The folder has its own copy of every scenario, so the old directory need not be there still.
        let _ = std::env::set_current_dir(&store.job().directory);
        self.handed.replace(Some(store));
        self.out.replace(Some(dir.to_owned()));
        command.run(self)
    }

    pub fn wants_json(&self) -> bool {
        self.json
    }

    /// Prints `value` with `--json`, and otherwise `text`.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> miette::Result<()> {
        self.bar.take();
        let text = if self.json { serde_json::to_string_pretty(value).into_diagnostic()? } else { text() };
        match writeln!(std::io::stdout(), "{}", text.trim_end()) {
            // `| head` has seen all that it wants.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::write("the output".as_ref(), error).into())
            }
            _ => Ok(()),
        }
    }

    /// Draws the report of a folder whose results are safe already, so a failure is only a warning.
    pub fn report(&self, saved: Option<PathBuf>) {
        let Some(dir) = saved else { return };
        let named = self.out.borrow().clone().unwrap_or_else(|| dir.clone());
        match vaward_reports::write_report(&dir) {
            Ok(_) => self.note(format!(
                "Saved in {}: open {}",
                named.display(),
                named.join("report.html").display()
            )),
            Err(error) => self.note(format!("Saved in {}, but with no report: {error}", named.display())),
        }
    }

    /// Tells the user something that is not a result, on standard error.
    pub fn note(&self, text: impl std::fmt::Display) {
        self.bar.take();
        let _ = writeln!(std::io::stderr(), "{text}");
    }

    /// A note before a job, after which the progress bar comes back.
    pub fn announce(&self, lab: &Lab, text: &str) {
        self.note(text);
        self.bar.replace(Bar::follow(lab.progress()));
    }

    /// Sets the exit code of a command that ends without an error.
    pub fn exit_with(&self, exit: Exit) {
        self.exit.set(exit);
    }

    /// Explains any error, and says how to go on.
    pub fn conclude(&self, outcome: miette::Result<()>) -> Exit {
        let Err(error) = outcome else { return self.exit.get() };
        let interrupted = self.stop.load(Ordering::Relaxed);
        let unwritten = matches!(error.downcast_ref(), Some(Error::Write { .. }));
        let fouled = matches!(error.downcast_ref(), Some(Error::Runner(vaward_runner::Error::Game { .. })));
        self.note(if interrupted && !unwritten { "Interrupted.".to_owned() } else { explain(&error) });
        let unfinished = |dir: &PathBuf| {
            Folder::open(&self.job.directory.join(dir)).is_ok_and(|folder| !folder.inputs().finished)
        };
        if let Some(dir) =
            self.out.take().filter(|dir| (interrupted || unwritten || fouled) && unfinished(dir))
        {
            self.note(format!(
                "The games so far are saved. To finish: vaward resume {}",
                quoted(&dir.to_string_lossy())
            ));
        }
        if interrupted { Exit::Interrupted } else { Exit::BadInput }
    }
}

/// The error, its causes and its remedy. No line is wrapped, as users copy paths and commands from them.
fn explain(error: &miette::Report) -> String {
    let mut lines = vec![format!("error: {error}")];
    lines.extend(error.chain().skip(1).map(|cause| format!("  cause: {cause}")));
    lines.extend(error.help().map(|help| format!("  help: {help}")));
    lines.join("\n")
}
