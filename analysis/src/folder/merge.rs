//! Joining shards.

use std::path::{Path, PathBuf};

use vaward_runner::Shard;

use super::{Folder, Inputs, Store, quoted};
use crate::stats::format::list;
use crate::{Error, Result};

const SAME_COMMAND: &str = "every shard must come from one command line, with only I of --shard I/N changed";

impl Store {
    /// A folder that holds all the shards' games. Running its job finishes it without playing them again.
    /// Refuses shards that are mismatched, repeated, missing or unfinished.
    pub fn merge(shards: &[PathBuf], out: &Path, force: bool) -> Result<Store> {
        let mut folders = shards.iter().map(|dir| Folder::open(dir)).collect::<Result<Vec<_>>>()?;
        folders.sort_by_key(|folder| folder.inputs.job.shard);
        let Some(first) = folders.first() else {
            return Err(Error::input("there is nothing to merge", "name the shards' folders"));
        };
        for folder in &folders {
            refuse_mismatch(first, folder)?;
            refuse_unusable(folder, out)?;
        }
        refuse_repeats_and_gaps(&folders)?;
        if first.inputs.scenarios.contains_key(&first.inputs.case.scenario) {
            first.trial()?;
        }
        for (name, stored) in &first.inputs.scenarios {
            super::inputs::stored_document(&first.dir, name, stored)?;
        }
        let mut inputs = Inputs { finished: false, games_hash: None, ..first.inputs.clone() };
        inputs.job.shard = Shard::WHOLE;
        Store::gather(out, inputs, &folders.iter().map(Folder::dir).collect::<Vec<_>>(), force)
    }
}

fn refuse_unusable(folder: &Folder, out: &Path) -> Result<()> {
    let dir = folder.dir.display();
    if folder.inputs.job.shard == Shard::WHOLE && !folder.dir.join(super::BLOCKS).exists() {
        return Err(Error::input(
            format!("{dir} is a whole result, not a shard"),
            "merge folders written with --shard I/N",
        ));
    }
    if !folder.inputs.finished {
        let help = format!("finish it with `vaward resume {}`", quoted(&dir.to_string()));
        return Err(Error::input(format!("the shard in {dir} is unfinished"), help));
    }
    if out.canonicalize().is_ok_and(|out| folder.dir.canonicalize().is_ok_and(|dir| dir == out)) {
        return Err(Error::input(format!("{dir} is one of the shards"), "give --out a folder of its own"));
    }
    Ok(())
}

fn refuse_mismatch(first: &Folder, other: &Folder) -> Result<()> {
    let (one, two) = (&first.inputs, &other.inputs);
    let same_job = (&one.job.command, &one.job.arguments) == (&two.job.command, &two.job.arguments);
    let same_files =
        |(name, files): (&String, _)| two.scenarios.get(name).is_none_or(|others| others == files);
    let difference = if !same_job || one.job.shard.count() != two.job.shard.count() {
        format!("they come from `{}` and `{}`", one.job.command_line(), two.job.command_line())
    } else if !one.scenarios.iter().all(same_files) && one.fingerprint.version == two.fingerprint.version {
        "their scenario files differ".to_owned()
    } else if !one.scenarios.iter().all(same_files) || one.fingerprint.hash != two.fingerprint.hash {
        format!("they were played by {} and {}", one.fingerprint, two.fingerprint)
    } else if let Some(name) =
        one.other_files.keys().find(|&name| one.other_files.get(name) != two.other_files.get(name))
    {
        format!("their copies of `{name}` differ")
    } else {
        return Ok(());
    };
    let problem = format!("{} and {} do not match: {difference}", first.dir.display(), other.dir.display());
    Err(Error::input(problem, SAME_COMMAND))
}

/// `folders` are in order, and agree on the number of shards.
fn refuse_repeats_and_gaps(folders: &[Folder]) -> Result<()> {
    const MAX_NAMED: usize = 10;
    let shard = |folder: &Folder| folder.inputs.job.shard;
    if let Some([one, two]) = folders.array_windows().find(|[one, two]| shard(one) == shard(two)) {
        let problem =
            format!("shard {} is repeated, in {} and {}", shard(one), one.dir.display(), two.dir.display());
        return Err(Error::input(problem, "name each shard once"));
    }
    let count = shard(&folders[0]).count();
    let absent = (1..=count).filter(|&index| folders.iter().all(|folder| shard(folder).index() != index));
    let mut missing: Vec<String> = absent.take(MAX_NAMED).map(|index| format!("{index}/{count}")).collect();
    let problem = match count as usize - folders.len() {
        0 => return Ok(()),
        1 => format!("shard {} is missing", missing[0]),
        all => {
            missing.extend((all > MAX_NAMED).then(|| format!("{} more", all - MAX_NAMED)));
            format!("shards {} are missing", list(missing))
        }
    };
    Err(Error::input(problem, format!("name the folders of all {count} shards")))
}
