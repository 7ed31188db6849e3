//! One scenario that is open: its unsaved changes, their history, and how it stands to the files on disk.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use oxhttp::model::StatusCode;
use serde::{Deserialize, Serialize};
use vaward_scenarios::Document;
use vaward_scenarios::edit::{Draft, Edit, Opened};
use vaward_scenarios::text::MAX_MEBIBYTES;

use crate::folder::{Folder, beside, key_of};
use crate::refusal::{Refusal, Result};

const MAX_UNDO: usize = 200;

/// What is written after every change, so that a killed server loses nothing.
#[derive(Serialize, Deserialize)]
struct Kept {
    file: String,
    draft: Draft,
    on_disk: BTreeMap<String, String>,
    options: Vec<String>,
}

pub(crate) struct Session {
    folder: Arc<Folder>,
    /// Its path from the folder.
    pub file: String,
    pub opened: Arc<Opened>,
    /// The scenario as it was last saved or read.
    pub saved: Arc<Opened>,
    /// Those that are switched on for the odds, and for games.
    pub options: Vec<String>,
    /// Changes with every edit, so that a page which has missed one is known.
    pub revision: u32,
    /// Set once the scenario has changed again, which stops the games that were for this one.
    pub outdated: Arc<AtomicBool>,
    /// The files that have been changed both here and outside.
    pub conflicts: Vec<String>,
    /// Each file as it was last saved or read.
    on_disk: BTreeMap<String, String>,
    pub undo: Vec<Draft>,
    pub redo: Vec<Draft>,
}

fn draft_name(file: &str) -> String {
    format!("drafts/{}.json", key_of(file))
}

pub(crate) fn has_draft(folder: &Folder, file: &str) -> bool {
    folder
        .stored::<Kept>(&draft_name(file))
        .is_ok_and(|kept| kept.is_some_and(|it| it.draft.texts != it.on_disk))
}

/// Opens a draft, and adds the files that it turns out to name to `on_disk`.
fn open(folder: &Folder, file: &str, draft: Draft, on_disk: &mut BTreeMap<String, String>) -> Arc<Opened> {
    Arc::new(draft.open(|key| {
        let text = folder.read(&beside(file, key)).map_err(|refusal| (refusal.problem, refusal.help))?;
        let help = "check the name; a path in a file starts from that file's folder";
        let text = text.ok_or_else(|| (format!("there is no file {key}"), help.to_owned()))?;
        Ok(on_disk.entry(key.to_owned()).insert_entry(text).get().clone())
    }))
}

impl Session {
    pub fn open(folder: &Arc<Folder>, file: &str) -> Result<Session> {
        let kept = match folder.stored(&draft_name(file))? {
            Some(kept) => kept,
            None => {
                let missing =
                    || Refusal::new(format!("there is no scenario {file}"), "choose one from the list");
                let text = folder.read(file)?.filter(|_| file.ends_with(".toml")).ok_or_else(missing)?;
                let draft = Draft::new(file.rsplit('/').next().unwrap_or(file), text);
                Kept { file: file.to_owned(), on_disk: draft.texts.clone(), draft, options: Vec::new() }
            }
        };
        let Kept { file, draft, mut on_disk, options } = kept;
        let opened = open(folder, &file, draft, &mut on_disk);
        let mut session = Session {
            folder: Arc::clone(folder),
            saved: Arc::clone(&opened),
            // A page that outlives the server must not find its number in use.
            revision: crate::secret() as u32,
            outdated: Arc::default(),
            conflicts: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            file,
            opened,
            options,
            on_disk,
        };
        session.read_saved();
        session.undo.extend(session.is_unsaved().then(|| session.saved.draft().clone()));
        session.look_at_disk()?;
        Ok(session)
    }

    fn draft(&self) -> &Draft {
        self.opened.draft()
    }

    fn unsaved(&self) -> impl Iterator<Item = (&String, &String)> {
        self.draft().texts.iter().filter(|(key, text)| self.on_disk.get(*key) != Some(text))
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved().next().is_some()
    }

    pub fn playable(&self) -> Result<Document> {
        Ok(self.opened.playable(&self.options)?)
    }

    fn read_saved(&mut self) {
        let mut draft = self.draft().clone();
        draft.texts.extend(self.on_disk.clone());
        self.saved = match draft == *self.draft() {
            true => Arc::clone(&self.opened),
            false => open(&self.folder, &self.file, draft, &mut self.on_disk.clone()),
        };
    }

    /// Keeps a draft on disk, and only then takes it up.
    fn adopt(&mut self, draft: Draft) -> Result<()> {
        let opened = open(&self.folder, &self.file, draft, &mut self.on_disk);
        if let Some(document) = opened.document() {
            self.options.retain(|id| document.options().iter().any(|option| option.id == *id));
        }
        self.keep(opened.draft())?;
        self.opened = opened;
        self.changed();
        Ok(())
    }

    fn keep(&self, draft: &Draft) -> Result<()> {
        let is_saved = draft.texts.iter().all(|(key, text)| self.on_disk.get(key) == Some(text));
        if is_saved && self.options.is_empty() {
            return self.folder.discard(&draft_name(&self.file));
        }
        let (file, on_disk, options) = (self.file.clone(), self.on_disk.clone(), self.options.clone());
        self.folder.store(&draft_name(&self.file), &Kept { file, draft: draft.clone(), on_disk, options })
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        std::mem::take(&mut self.outdated).store(true, Ordering::Relaxed);
    }

    fn step_to(&mut self, draft: Draft) -> Result<()> {
        let before = self.draft().clone();
        if draft != before {
            self.adopt(draft)?;
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(before);
            self.redo.clear();
        }
        Ok(())
    }

    pub fn edit(&mut self, revision: u32, edits: &[Edit]) -> Result<()> {
        if revision != self.revision {
            let problem = "the scenario was changed elsewhere, so this edit was not made";
            return Err(Refusal::new(problem, "look at it as it is now, and try again")
                .with_status(StatusCode::CONFLICT));
        }
        let draft = self.opened.edited(edits)?;
        if draft.texts.values().any(|text| text.len() as u64 > MAX_MEBIBYTES << 20 || text.contains('\0')) {
            return Err(Refusal::new(
                format!("a file must be text, of up to {MAX_MEBIBYTES} MiB"),
                "shorten it",
            ));
        }
        self.step_to(draft)
    }

    /// Writes a proposal's settings in the file, and switches its options on.
    pub fn apply(&mut self, revision: u32, options: &[String], settings: &[String]) -> Result<()> {
        let edits: Vec<Edit> = settings.iter().cloned().map(Edit::Setting).collect();
        let played =
            |document: Document| vaward_scenarios::men_of_iron::compile(&document).ok().map(|it| it.setup);
        let proposed = self.playable()?.vary(options, settings)?;
        let mut all = self.options.clone();
        all.extend(options.iter().filter(|id| !self.options.contains(id)).cloned());
        let written = open(&self.folder, &self.file, self.opened.edited(&edits)?, &mut self.on_disk);
        if played(written.playable(&all)?) != played(proposed) {
            let problem = "an option would override this change, were it written in the file";
            return Err(Refusal::new(problem, "make the change in that option"));
        }
        self.edit(revision, &edits)?;
        self.choose(all)
    }

    pub fn choose(&mut self, options: Vec<String>) -> Result<()> {
        self.options = options;
        self.adopt(self.draft().clone())
    }

    /// Takes the last step back, or `forward` again.
    pub fn retrace(&mut self, forward: bool) -> Result<()> {
        let Some(draft) = if forward { &self.redo } else { &self.undo }.last().cloned() else {
            return Ok(());
        };
        let before = self.draft().clone();
        self.adopt(draft)?;
        let (from, to) =
            if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        from.pop();
        to.push(before);
        Ok(())
    }

    /// Takes up each file that has been changed outside and not here. One changed in both places is a conflict.
    pub fn look_at_disk(&mut self) -> Result<()> {
        let (mut draft, mut conflicts, mut is_news) = (self.draft().clone(), Vec::new(), false);
        for (key, text) in &mut draft.texts {
            let found = self.folder.read(&beside(&self.file, key))?;
            if found.as_ref() == self.on_disk.get(key) {
                continue;
            }
            match found {
                Some(found) if found == *text || self.on_disk.get(key) == Some(text) => {
                    text.clone_from(&found);
                    self.on_disk.insert(key.clone(), found);
                }
                Some(_) => {
                    conflicts.push(key.clone());
                    continue;
                }
                // The draft is now the only copy, and saving writes it again.
                None => _ = self.on_disk.remove(key),
            }
            is_news = true;
        }
        if is_news {
            self.step_to(draft)?;
            self.after_reading()?;
        }
        if conflicts != self.conflicts {
            self.conflicts = conflicts;
            self.changed();
        }
        Ok(())
    }

    fn after_reading(&mut self) -> Result<()> {
        self.read_saved();
        self.changed();
        self.keep(self.draft())
    }

    /// Settles every conflict one way. The other version is written beside the file, and its names are given.
    pub fn settle(&mut self, keep_mine: bool) -> Result<Vec<String>> {
        self.look_at_disk()?;
        let (mut draft, mut copies) = (self.draft().clone(), Vec::new());
        for key in self.conflicts.clone() {
            let file = self.folder.name(&beside(&self.file, &key))?;
            let theirs = self.folder.read(&file)?.unwrap_or_default();
            let (stem, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
            let (whose, other) =
                if keep_mine { ("outside", &theirs) } else { ("workbench", &draft.texts[&key]) };
            let copy = self.folder.unused(&format!("{stem}-{whose}"), ending)?;
            self.folder.write(&copy, other, &file)?;
            copies.push(copy);
            if !keep_mine {
                draft.texts.insert(key.clone(), theirs.clone());
            }
            self.on_disk.insert(key, theirs);
        }
        self.conflicts.clear();
        self.step_to(draft)?;
        self.after_reading()?;
        Ok(copies)
    }

    /// Writes the files that have changed, unless there is a conflict to settle first.
    pub fn save(&mut self) -> Result<()> {
        self.look_at_disk()?;
        if !self.conflicts.is_empty() {
            return Ok(());
        }
        for (key, text) in self.unsaved().map(|(key, text)| (key.clone(), text.clone())).collect::<Vec<_>>() {
            let file = beside(&self.file, &key);
            self.folder.write(&file, &text, &file)?;
            self.on_disk.insert(key, text);
        }
        self.after_reading()
    }
}
