//! Which of the files in a folder a new command may replace.

use std::path::{Path, PathBuf};

use super::journal::holds_games;
use super::{
    BLOCKS, CHARTS, CHECK_SUMMARY, GAMES, INPUTS, Inputs, JUNIT, LOCK, MOVES, REPORT, SAMPLE, SPREADSHEET,
    SUMMARY, TABLE, quoted,
};
use crate::output::{self, Kind};
use crate::{Error, Result, Table};

const ATLAS: &str = "atlas.json";

/// What a command may write in its folder, besides charts; with none, what any may. The inputs come last, so
/// that a folder which is being cleared is Vaward's to the end.
fn names(command: Option<&str>) -> Vec<&'static str> {
    let run = [&[REPORT, SAMPLE, GAMES, MOVES][..], &Table::FIGHTING].concat();
    let check = [JUNIT, CHECK_SUMMARY];
    let own = match command {
        Some("run") => run,
        Some("assess") => [&[REPORT, SAMPLE][..], &Table::FIGHTING, &Table::FILES].concat(),
        Some("check") => check.to_vec(),
        Some("compare" | "flight" | "sweep" | "sensitivity" | "ladder" | "balance") => {
            [&[REPORT], &Table::FILES[..]].concat()
        }
        _ => [&run[..], &check, &Table::FILES].concat(),
    };
    [&own[..], &[SUMMARY, TABLE, SPREADSHEET, BLOCKS, INPUTS]].concat()
}

fn kind_of(name: &str) -> Option<Kind> {
    match name {
        REPORT => Some(Kind::Page),
        JUNIT => Some(Kind::Junit),
        CHECK_SUMMARY => Some(Kind::CheckSummary),
        _ => None,
    }
}

/// The files that an earlier command left in `dir`, for `command` to replace. Refuses to replace results
/// without `force`, and a file of the user's even with it.
pub(super) fn earlier_files(dir: &Path, command: &str, force: bool) -> Result<Vec<PathBuf>> {
    if dir.join(ATLAS).exists() {
        let problem = format!("{} holds an atlas", dir.display());
        return Err(Error::input(problem, "give --out a folder of its own"));
    }
    let inputs = Inputs::read(dir).ok();
    // The lock shows that inputs which cannot be read are Vaward's nevertheless.
    let is_results = inputs.is_some() || (dir.join(INPUTS).exists() && dir.join(LOCK).exists());
    let mut earlier = if is_results { names(inputs.as_ref().map(|it| &*it.job.command)) } else { Vec::new() };
    earlier.retain(|name| {
        let path = dir.join(name);
        path.is_file() && kind_of(name).is_none_or(|kind| kind.recognises(&path))
    });
    for name in names(Some(command)).into_iter().filter(|name| !earlier.contains(name)) {
        let path = dir.join(name);
        match kind_of(name) {
            Some(kind) if !path.is_dir() => kind.refuse_other_file(&path)?,
            _ if path.symlink_metadata().is_ok() => return Err(output::not_ours(&path)),
            _ => {}
        }
    }
    if command != "check" && dir.join(CHARTS).is_file() {
        return Err(output::not_ours(&dir.join(CHARTS)));
    }
    let never_played = inputs.as_ref().is_some_and(|it| !it.finished) && !holds_games(&dir.join(BLOCKS));
    if is_results && !force && !never_played {
        return Err(already_holds(dir, inputs.as_ref()));
    }
    Ok(earlier.into_iter().map(|name| dir.join(name)).collect())
}

fn already_holds(dir: &Path, inputs: Option<&Inputs>) -> Error {
    let (what, resume) = match inputs {
        Some(inputs) if inputs.finished => {
            (format!("the results of `{}`", inputs.job.command_line()), String::new())
        }
        Some(inputs) => (
            format!("an unfinished `{}`", inputs.job.command_line()),
            format!("finish it with `vaward resume {}`, ", quoted(&dir.to_string_lossy())),
        ),
        None => ("results that this version cannot read".to_owned(), String::new()),
    };
    Error::input(
        format!("{} already holds {what}", dir.display()),
        format!("{resume}choose another folder, or replace the contents with --force"),
    )
}
