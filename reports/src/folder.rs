//! The files that a report adds to a results folder.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use vaward_analysis::Folder;
use vaward_analysis::summary::Summary;
use vaward_runner::{BotSpec, Replay, Row};

use crate::page::{Page, Pictures};
use crate::reel::Reel;
use crate::sample::{Picker, Sample};
use crate::{Atlas, Error, view};

const REPORT: &str = "report.html";
const SAMPLE: &str = "sample.json";
const CHARTS: &str = "charts";

/// Writes `report.html` in a results folder, with each of its charts in `charts/`, and gives its path.
///
/// A run's page also needs some games played again. They are kept in `sample.json`. An atlas's folder has
/// its pages drawn again.
pub fn write_report(dir: &Path) -> Result<PathBuf, Error> {
    if let Some(atlas) = Atlas::read(dir) {
        return atlas?.draw(dir, dir.join("index.html").exists());
    }
    let folder = Folder::open(dir)?;
    let page = view::of_folder(&folder, |run| {
        saved_sample(dir, run).map(Ok).unwrap_or_else(|| {
            let sample = take_sample(&folder, run)?;
            write(&dir.join(SAMPLE), &serde_json::json!(sample).to_string())?;
            Ok(sample)
        })
    })?;
    write_pictures(&page, &dir.join(CHARTS))?;
    let path = dir.join(REPORT);
    write(&path, &page.html()?)?;
    Ok(path)
}

/// A results folder's report as Markdown for a pull request, without pictures. Nothing is written.
pub fn markdown(dir: &Path) -> Result<String, Error> {
    if let Some(atlas) = Atlas::read(dir) {
        return atlas?.markdown();
    }
    Ok(view::of_folder(&Folder::open(dir)?, |_| Ok(Sample::default()))?.markdown(Pictures::LeftOut))
}

/// `None` if there is none of this run: a resumed run has more games to choose from.
fn saved_sample(dir: &Path, run: &Summary) -> Option<Sample> {
    let sample: Sample = serde_json::from_slice(&std::fs::read(dir.join(SAMPLE)).ok()?).ok()?;
    (sample.format == Sample::FORMAT && sample.signature == run.signature).then_some(sample)
}

fn take_sample(folder: &Folder, run: &Summary) -> Result<Sample, Error> {
    let (trial, inputs) = (folder.trial()?, folder.inputs());
    let (mut picker, mut first) = (Picker::new(&inputs.layout), vec![]);
    folder.rows(|row| {
        picker.add(row);
        if (first.len() as u64) < Sample::size(run.games) {
            first.push(*row);
        }
        ControlFlow::Continue(())
    })?;
    let replay = |row: Option<Row>, game| -> Result<Replay, Error> {
        let moves = folder.moves(game)?;
        // A folder may have come from anyone, so drawing it never runs a program that it names.
        let outside = |bot: &String| bot.parse::<BotSpec>().is_ok_and(|spec| spec.command().is_some());
        if moves.is_none() && trial.layout().bots.iter().any(outside) {
            return Err(Error::LostMoves(game));
        }
        let replay = trial.matchup().replay(inputs.seed, game, moves.as_ref())?;
        if row == Some(replay.row) { Ok(replay) } else { Err(Error::OtherGame(game)) }
    };
    let mut sample = Sample::watch(first.iter().map(|row| replay(Some(*row), row.game)))?;
    for (title, game) in picker.picks() {
        sample.reels.push(Reel::new(title, &inputs.layout, &replay(folder.row(game)?, game)?));
    }
    sample.signature.clone_from(&run.signature);
    Ok(sample)
}

/// Writes a page's pictures, and removes those of any page that it replaces.
pub(crate) fn write_pictures(page: &Page, dir: &Path) -> Result<(), Error> {
    // The mark names its own file, so a copy that the user has renamed is left alone.
    let mark = |file: &str| format!("<!-- Vaward: {file} -->\n");
    let files: Vec<_> =
        page.pictures().map(|picture| (format!("{}.svg", picture.name), &picture.file)).collect();
    for path in dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stale = name.ends_with(".svg") && files.iter().all(|(file, _)| *file != name);
        if stale && std::fs::read_to_string(&path).is_ok_and(|svg| svg.ends_with(&mark(&name))) {
            std::fs::remove_file(&path).map_err(|source| Error::Write { path: path.clone(), source })?;
        }
    }
    files.iter().try_for_each(|(file, svg)| write(&dir.join(file), &format!("{svg}{}", mark(file))))
}

/// Writes a file whole or not at all, and any folder that it needs.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), Error> {
    let draft = path.with_extension("part");
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written =
        written.and_then(|()| std::fs::write(&draft, text)).and_then(|()| std::fs::rename(&draft, path));
    written.map_err(|source| {
        let _ = std::fs::remove_file(&draft);
        Error::Write { path: path.to_owned(), source }
    })
}
