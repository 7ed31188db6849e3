//! Finds the files that a scenario names, and keeps their text so that it can be loaded again without them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::fault::{Fault, Place, Source};
use crate::text::{MAX_MEBIBYTES, read_text};
use crate::{bundled, suggest};

/// For text that is given or stored. One byte of Windows-1252 may have become three of UTF-8.
const MAX_STORED_BYTES: u64 = 3 * (MAX_MEBIBYTES << 20);
const MAX_FILES: usize = 64;
/// Starts the key of a bundled file. Any other key is a path from the scenario's folder.
pub(crate) const BUNDLED: &str = "bundled:";

/// Starts the key of a file that an argument names, by a path from the working folder.
pub(crate) const GIVEN: &str = "given:/";

pub(crate) struct Files {
    /// The scenario's folder; `None` if only `texts` and the bundled files may be read.
    pub folder: Option<PathBuf>,
    /// Where the paths in arguments start.
    pub directory: PathBuf,
    pub texts: BTreeMap<String, String>,
    /// How many have been opened, toward the limit.
    pub opened: usize,
    /// The edition that is played, and that a bundled scenario's bare id stands for; `None` is the newest.
    pub edition: Option<&'static str>,
}

impl Files {
    pub fn new(folder: Option<PathBuf>, texts: BTreeMap<String, String>) -> Files {
        Files { folder, directory: PathBuf::new(), texts, edition: None, opened: 0 }
    }

    /// The files around `path`, and its key among them.
    pub fn around(path: &Path) -> (Files, String) {
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => {
                (Files::new(Some(folder.to_owned()), BTreeMap::new()), name.to_string_lossy().into_owned())
            }
            _ => (Files::new(Some(PathBuf::new()), BTreeMap::new()), path.to_string_lossy().into_owned()),
        }
    }

    /// The key of `name`: an id in the bundled `folder`, or a path from the file that names it.
    pub fn key(&self, name: &str, folder: &str, named_at: &Place) -> Result<String, Fault> {
        if folder == bundled::BATTLES && bundled::is_bundled(name) {
            return Ok(bundled_key(folder, name));
        }
        if !name.contains(['.', '/', '\\']) {
            let key = bundled_key(folder, name);
            let ids = bundled::ids(folder);
            if ids.contains(&name) || self.texts.contains_key(&key) {
                return Ok(key);
            }
            let help = format!("{} (a file's name ends in .toml)", suggest::advice(name, ids));
            return Err(named_at.fault(format!("`{name}` is not one of the bundled {folder}"), help));
        }
        let name = name.replace('\\', "/");
        Ok(match &named_at.source.key {
            _ if Path::new(&name).is_absolute() => name,
            Some(from) => {
                from.rsplit_once('/').map_or(name.clone(), |(within, _)| format!("{within}/{name}"))
            }
            None => format!("{GIVEN}{name}"),
        })
    }

    /// The whole of a file.
    pub fn open(&mut self, key: &str) -> Result<Place, Fault> {
        self.opened += 1;
        if self.opened > MAX_FILES {
            let message = format!("a scenario can draw on at most {MAX_FILES} files");
            return Err(Fault::new(message, "join some of them"));
        }
        let path = self.folder.as_ref().filter(|_| !key.starts_with(BUNDLED)).map(|folder| {
            key.strip_prefix(GIVEN).map_or_else(|| folder.join(key), |given| self.directory.join(given))
        });
        let name = path.as_ref().map_or(key.to_owned(), |path| path.display().to_string());
        let bundled = key.strip_prefix(BUNDLED).and_then(|name| {
            self.edition
                .and_then(|edition| bundled::superseded_text(name, edition))
                .or_else(|| bundled::text(name))
        });
        let text = match (self.texts.get(key), bundled, path) {
            (Some(text), ..) => text.clone(),
            (_, Some(text), _) => text.replace("\r\n", "\n"),
            (.., Some(path)) => read_text(&path, MAX_MEBIBYTES)?,
            _ => {
                let message = format!("{name} is not among the stored files");
                return Err(Fault::new(message, "check its name").for_want_of(key));
            }
        };
        if text.len() as u64 > MAX_STORED_BYTES {
            let message = format!("{name} is over the limit of {MAX_MEBIBYTES} MiB");
            return Err(Fault::new(message, "check that it is the right file"));
        }
        self.texts.entry(key.to_owned()).or_insert_with(|| text.clone());
        Ok(Place { span: 0..text.len(), source: Arc::new(Source { name, key: Some(key.to_owned()), text }) })
    }
}

pub(crate) fn bundled_key(folder: &str, id: &str) -> String {
    format!("{BUNDLED}{folder}/{id}.toml")
}
