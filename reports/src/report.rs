//! The page of a result in memory.

use vaward_analysis::Folder;
use vaward_analysis::assess::Assessment;
use vaward_analysis::balance::Balance;
use vaward_analysis::compare::Comparison;
use vaward_analysis::flight::Flight;
use vaward_analysis::ladder::Ladder;
use vaward_analysis::sample::Sample;
use vaward_analysis::sensitivity::Sensitivity;
use vaward_analysis::summary::Summary;
use vaward_analysis::sweep::Sweep;
use vaward_runner::Layout;
use vaward_scenarios::Document;

use crate::page::{Page, Pictures};
use crate::{Error, view};

/// A result that has a page.
#[derive(Clone, Copy, Debug)]
pub enum Study<'a> {
    /// With some of its games, if they were kept.
    Assess(&'a Assessment, Option<&'a Sample>),
    Balance(&'a Balance),
    /// With some of its games, or the reason why there are none.
    Run(&'a Summary, Result<&'a Sample, &'a str>),
    Compare(&'a Comparison),
    Flight(&'a Flight),
    Sweep(&'a Sweep),
    Sensitivity(&'a Sensitivity),
    Ladder(&'a Ladder),
}

/// What a page says of where its result came from. For an experiment, this describes the base.
#[derive(Clone, Debug)]
pub struct Origin {
    /// A bundled id or a path.
    pub scenario: String,
    /// `None` if this version cannot read it. The figures are still reported.
    pub document: Option<Document>,
    pub layout: Layout,
    pub seed: u64,
    pub command_line: String,
    pub version: String,
}

impl Origin {
    pub fn of_folder(folder: &Folder) -> Origin {
        let inputs = folder.inputs();
        Origin {
            scenario: inputs.case.scenario.clone(),
            document: folder.document().ok(),
            layout: inputs.layout.clone(),
            seed: inputs.seed,
            command_line: inputs.job.command_line(),
            version: inputs.fingerprint.version.clone(),
        }
    }
}

/// A drawn page.
#[derive(Clone, Debug)]
pub struct Report(pub(crate) Page);

impl Report {
    pub fn draw(study: Study, origin: &Origin) -> Result<Report, Error> {
        view::page(study, origin).map(Report)
    }

    /// One file that needs no other.
    pub fn html(&self) -> Result<String, Error> {
        self.0.html()
    }

    /// Its words and short tables.
    pub fn markdown(&self) -> String {
        self.0.markdown(Pictures::LeftOut)
    }
}
