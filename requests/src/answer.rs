//! What each question finds.

use serde::Serialize;
pub use vaward_analysis::assess::Assessment;
pub use vaward_analysis::balance::{Advice, Balance, Proposal};
pub use vaward_analysis::campaign::Forecast;
pub use vaward_analysis::compare::Comparison;
pub use vaward_analysis::flight::Flight;
pub use vaward_analysis::gate::Report as Checks;
pub use vaward_analysis::ladder::Ladder;
pub use vaward_analysis::sensitivity::Sensitivity;
pub use vaward_analysis::summary::Summary;
pub use vaward_analysis::sweep::Sweep;
pub use vaward_analysis::time::Fit;
pub use vaward_reports::Atlas;

pub use crate::question::list::{Listed, Listing};
pub use crate::question::new::Copied;
pub use crate::question::odds::Chances;
pub use crate::question::replay::{Game, Games};
pub use crate::question::report::Drawn;
pub use crate::question::show::Description;
pub use crate::question::validate::{Validation, Validations};

/// Each [`Question`](crate::Question) gives the variant of its own name. `Resume` and `Merge` give that of
/// the question that their folders hold.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants' types say it all")]
#[allow(clippy::large_enum_variant, reason = "there is one to a request")]
pub enum Answer {
    List(Listing),
    NewCopy(Copied),
    Validate(Validation),
    /// Of several files, or a folder.
    ValidateAll(Validations),
    Show(Description),
    Assess(Assessment),
    Balance(Balance),
    Run(Summary),
    Compare(Comparison),
    Flight(Flight),
    Sweep(Sweep),
    Sensitivity(Sensitivity),
    Ladder(Ladder),
    Replay(Game),
    /// Of a range of games.
    ReplayAll(Games),
    Odds(Chances),
    Report(Drawn),
    Atlas(Atlas),
    Check(Checks),
    Campaign(Forecast),
    Minutes(Fit),
    Schema(serde_json::Value),
}
