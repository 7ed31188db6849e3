//! The files that a report adds to a results folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use vaward_analysis::output::{self, Kind};
use vaward_analysis::sample::Sample;
use vaward_analysis::summary::Summary;
use vaward_analysis::{Folder, read_json};
use vaward_runner::{BotRegistry, Runner};

use crate::page::Page;
use crate::{Atlas, Error, Origin, Report, Study};

const REPORT: &str = "report.html";
const SAMPLE: &str = "sample.json";
const CHARTS: &str = "charts";

/// Writes `report.html` in a results folder, with each of its charts in `charts/`, and gives its path.
///
/// A run's page also needs some games played again. They are kept in `sample.json`. An atlas's folder has
/// its pages drawn again.
pub fn write_report(dir: &Path) -> Result<PathBuf, Error> {
    let runner = Runner::new(None)?;
    write_report_with(dir, |folder, run| Sample::of_folder(&runner, &BotRegistry::new(), folder, run))
}

/// The same, asking `take_sample` for a run's games if the folder does not keep them yet.
pub fn write_report_with(
    dir: &Path,
    take_sample: impl FnOnce(&Folder, &Summary) -> vaward_analysis::Result<Sample>,
) -> Result<PathBuf, Error> {
    if let Some(atlas) = Atlas::read(dir) {
        return atlas?.draw(dir, Kind::Page.recognises(&dir.join("index.html")));
    }
    let (folder, path) = (Folder::open(dir)?, dir.join(REPORT));
    Kind::Page.check_path(&path)?;
    let report = draw(&folder, |run| {
        if let Some(sample) = saved_sample(dir).filter(|sample| sample.is_of(run)) {
            return Ok(Ok(sample));
        }
        match take_sample(&folder, run) {
            Ok(sample) => Ok(sample.save_in(dir).map(|()| Ok(sample))?),
            Err(error) if error.is_interruption() => Err(error.into()),
            // A page can do without a file that was left out of a copy, but damage must be known.
            Err(vaward_analysis::Error::Read { path, problem }) if path.is_file() => {
                Err(vaward_analysis::Error::Read { path, problem }.into())
            }
            Err(error) => Ok(Err(error.to_string())),
        }
    })?;
    write_pictures(&report.0, &dir.join(CHARTS))?;
    write(&path, &report.html()?)?;
    Ok(path)
}

/// A results folder's report as Markdown for a pull request, without pictures. Nothing is written.
pub fn markdown(dir: &Path) -> Result<String, Error> {
    if let Some(atlas) = Atlas::read(dir) {
        return atlas?.markdown();
    }
    Ok(draw(&Folder::open(dir)?, |_| Ok(Ok(Sample::default())))?.markdown())
}

/// `sample` gives some of a run's games, or the reason why the page must do without them.
fn draw(
    folder: &Folder,
    sample: impl FnOnce(&Summary) -> Result<Result<Sample, String>, Error>,
) -> Result<Report, Error> {
    let origin = Origin::of_folder(folder);
    match folder.inputs().job.command.as_str() {
        "assess" => {
            Report::draw(Study::Assess(&folder.summary()?, saved_sample(folder.dir()).as_ref()), &origin)
        }
        "balance" => Report::draw(Study::Balance(&folder.summary()?), &origin),
        "run" => {
            let run = folder.summary()?;
            Report::draw(Study::Run(&run, sample(&run)?.as_ref().map_err(String::as_str)), &origin)
        }
        "compare" => Report::draw(Study::Compare(&folder.summary()?), &origin),
        "flight" => Report::draw(Study::Flight(&folder.summary()?), &origin),
        "sweep" => Report::draw(Study::Sweep(&folder.summary()?), &origin),
        "sensitivity" => Report::draw(Study::Sensitivity(&folder.summary()?), &origin),
        "ladder" => Report::draw(Study::Ladder(&folder.summary()?), &origin),
        other => Err(Error::NoPage { dir: folder.dir().to_owned(), command: other.to_owned() }),
    }
}

fn saved_sample(dir: &Path) -> Option<Sample> {
    read_json(&dir.join(SAMPLE)).ok()
}

/// Writes a page's pictures, and removes those of any page that it replaces.
pub(crate) fn write_pictures(page: &Page, dir: &Path) -> Result<(), Error> {
    let files: Vec<_> =
        page.pictures().map(|picture| (format!("{}.svg", picture.name), &picture.file)).collect();
    files.iter().try_for_each(|(name, _)| Kind::Chart.check_path(&dir.join(name)))?;
    output::remove_charts(dir, &files.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>())?;
    for (name, svg) in files {
        let path = dir.join(name);
        write(&path, &format!("{svg}{}\n", output::chart_mark(&path)))?;
    }
    Ok(())
}

pub(crate) fn write(path: &Path, text: &str) -> Result<(), Error> {
    output::write_atomically(path, |file| file.write_all(text.as_bytes()))
        .map_err(|source| Error::Write { path: path.to_owned(), source })
}
