//! The folder that is served. Every file is reached through it, and nothing outside it can be.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use oxhttp::model::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use vaward_analysis::{Error, output};
use vaward_scenarios::text::{encode_like, read_stored, read_text};

use crate::refusal::{Refusal, Result};

/// Holds drafts, games and scans.
const OWN: &str = ".vaward";
/// The version of the files that are kept there.
const FORMAT: u64 = 1;
const MAX_STORED_MEBIBYTES: u64 = 256;
/// That of a playtest log. A scenario's files are held to their own when they are read.
const MAX_TEXT_MEBIBYTES: u64 = 2;

pub(crate) struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn open(path: &Path) -> std::result::Result<Folder, Error> {
        if path.is_file() {
            return Err(Error::input(
                format!("{} is a file", path.display()),
                "name the folder that holds it",
            ));
        }
        let root = std::fs::create_dir_all(path).and_then(|()| path.canonicalize());
        Ok(Folder { root: root.map_err(|error| Error::write(path, error))? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The one spelling of a path of the user's, from the folder. Hidden files are not his to reach.
    pub fn name(&self, path: &str) -> Result<String> {
        let mut steps = Vec::new();
        for step in Path::new(path).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if steps.pop().is_some() => {}
                Component::Normal(step) if !step.as_encoded_bytes().starts_with(b".") => {
                    steps.push(step.to_string_lossy())
                }
                _ => return Err(outside(path)),
            }
        }
        Ok(steps.join("/"))
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        self.within(&self.name(name)?)
    }

    /// A path among the workbench's own files.
    pub fn own(&self, name: &str) -> Result<PathBuf> {
        self.within(&format!("{OWN}/{name}"))
    }

    /// Follows links as far as the path exists.
    fn within(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&self.root);
        let real = existing.canonicalize().ok().filter(|real| real.starts_with(&self.root));
        let rest = path.strip_prefix(existing).map_err(|_| outside(name))?;
        Ok(real.ok_or_else(|| outside(name))?.components().chain(rest.components()).collect())
    }

    /// `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<String>> {
        let path = self.path(name)?;
        match path.metadata() {
            Err(_) => Ok(None),
            Ok(file) if file.is_file() => Ok(Some(read_text(&path, MAX_TEXT_MEBIBYTES)?)),
            Ok(_) => Err(Refusal::new(format!("{name} is not a file"), "name a text file")),
        }
    }

    /// Writes a text as the file `like` is saved: in its encoding, and with its line ends.
    pub fn write(&self, name: &str, text: &str, like: &str) -> Result<()> {
        let old = std::fs::read(self.path(like)?).unwrap_or_default();
        write_bytes(&self.path(name)?, &encode_like(&old, text))
    }

    /// The first of `stem`, `stem-2`… that, with `ending`, names nothing yet.
    pub fn unused(&self, stem: &str, ending: &str) -> Result<String> {
        let names = (2..).map(|number| format!("{stem}-{number}{ending}"));
        let mut names = [format!("{stem}{ending}")].into_iter().chain(names);
        self.name(&names.find(|name| self.root.join(name).symlink_metadata().is_err()).unwrap_or_default())
    }

    pub fn store(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let stored = serde_json::json!({ "format": FORMAT, "content": value });
        write_bytes(&self.own(name)?, stored.to_string().as_bytes())
    }

    /// One that cannot be read is refused, so that it is never written over.
    pub fn stored<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.own(name)?;
        if !path.is_file() {
            return Ok(None);
        }
        let unreadable = |problem: &dyn ToString| {
            let problem = format!("cannot read {OWN}/{name}: {}", problem.to_string());
            Refusal::new(problem, "install a newer Vaward, or move that file away")
        };
        let text = read_stored(&path, MAX_STORED_MEBIBYTES).map_err(|error| unreadable(&error))?;
        let mut stored: Value = serde_json::from_str(&text).map_err(|error| unreadable(&error))?;
        if stored["format"] != FORMAT {
            return Err(unreadable(&format!("it is of format {}, not {FORMAT}", stored["format"])));
        }
        serde_json::from_value(stored["content"].take()).map_err(|error| unreadable(&error))
    }

    pub fn discard(&self, name: &str) -> Result<()> {
        let path = self.own(name)?;
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(Error::write(&path, error).into())
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    output::check_writable(path)?;
    output::write_atomically(path, |file| file.write_all(bytes))
        .map_err(|error| Error::write(path, error).into())
}

/// A name for what is kept about one scenario file.
pub(crate) fn key_of(file: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(file.as_bytes()))
}

/// The path from the folder of a file that the scenario `file` names.
pub(crate) fn beside(file: &str, name: &str) -> String {
    Path::new(file).with_file_name("").join(name).to_string_lossy().into_owned()
}

fn outside(path: &str) -> Refusal {
    let help =
        "keep it in that folder, under a name that does not start with a dot, and give its path from there";
    Refusal::new(format!("{path} is outside the workbench's folder"), help).with_status(StatusCode::FORBIDDEN)
}
