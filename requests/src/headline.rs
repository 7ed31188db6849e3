//! Each answer's headline and warnings. Fronts show these as they are, and word no verdict of their own.

use vaward_analysis::sample::ReplayData;
use vaward_analysis::stats::format::counted;
use vaward_analysis::warning;
use vaward_scenarios::Fault;

use crate::Answer;
use crate::answer::Drawn;

impl Answer {
    /// The answer to the question, in a sentence or a few.
    pub(crate) fn headline(&self) -> String {
        match self {
            Answer::List(found) => format!(
                "There are {} and {} to choose from.",
                counted(found.scenarios.len() as u64, "battle"),
                counted(found.campaigns.len() as u64, "campaign")
            ),
            Answer::NewCopy(found) => format!("Wrote {}.", counted(found.files.len() as u64, "file")),
            Answer::Validate(found) => found.sentence(),
            Answer::Show(found) => {
                let document = &found.document;
                let mut title = vec![document.name(), document.date(), document.place()];
                title.retain(|part| !part.is_empty());
                format!("{} ({})", title.join(", "), document.system())
            }
            Answer::ValidateAll(found) => found.sentence(),
            Answer::Assess(found) => found.sentence(),
            Answer::Balance(found) => found.sentence(),
            Answer::ReplayAll(found) => found.sentence(),
            Answer::Run(found) => found.sentence(),
            Answer::Compare(found) => found.sentence(),
            Answer::Flight(found) => found.sentence(),
            Answer::Sweep(found) => found.sentence(),
            Answer::Sensitivity(found) => found.sentence(),
            Answer::Ladder(found) => found.sentence(),
            Answer::Replay(game) => ReplayData::headline(&game.layout, &game.replay.row),
            Answer::Odds(found) => found.headline.clone(),
            Answer::Report(Drawn::Report(page)) => format!("Wrote {page}"),
            Answer::Report(Drawn::Markdown(_)) => "The report, as Markdown.".to_owned(),
            Answer::Atlas(found) => found.sentence(),
            Answer::Check(found) => found.sentence(),
            Answer::Campaign(found) => found.sentence(),
            Answer::Minutes(found) => found.sentence(),
            Answer::Schema(_) => "The schema of a scenario file.".to_owned(),
        }
    }

    /// Reasons to doubt the headline, most often none.
    pub(crate) fn warnings(&self) -> Vec<String> {
        match self {
            Answer::List(_) | Answer::NewCopy(_) | Answer::Report(_) | Answer::Schema(_) => Vec::new(),
            Answer::Validate(found) => found.warnings.iter().map(Fault::sentence).collect(),
            Answer::Show(found) => warning::of_scenario(&found.document),
            Answer::ValidateAll(found) => {
                found.files.iter().flat_map(|file| &file.warnings).map(Fault::sentence).collect()
            }
            Answer::Assess(found) => found.warnings(),
            Answer::Balance(found) => found.warnings(),
            Answer::ReplayAll(found) => warning::distinct(
                found
                    .games
                    .iter()
                    .flat_map(|game| ReplayData::warnings(&game.document, &game.layout, &game.replay.row)),
            ),
            Answer::Run(found) => found.warnings(),
            Answer::Compare(found) => found.warnings(),
            Answer::Flight(found) => found.warnings(),
            Answer::Sweep(found) => found.warnings(),
            Answer::Sensitivity(found) => found.warnings(),
            Answer::Ladder(found) => found.warnings(),
            Answer::Replay(game) => ReplayData::warnings(&game.document, &game.layout, &game.replay.row),
            Answer::Odds(found) => found.warnings.clone(),
            Answer::Atlas(found) => found.warnings(),
            Answer::Check(found) => found.warnings(),
            Answer::Campaign(found) => found.warnings.clone(),
            Answer::Minutes(found) => found.warnings.clone(),
        }
    }
}
