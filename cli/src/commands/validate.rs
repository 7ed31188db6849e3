use vaward_requests::Answer;
use vaward_requests::answer::{Validation, Validations};
use vaward_requests::question::Validate;

use crate::context::{Context, Exit, Result};
use crate::flags::ScenarioFlags;
use crate::format::{lines, paragraphs};

/// Did I type it in correctly? Reports every fault at once, in the scenario and in each of its options
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  vaward validate my-battle.toml\n  vaward validate scenarios/\n  vaward validate barnet --option no-fog --set sides.york.flight_level=30"
)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,

    /// Further scenarios. A folder, here or first, stands for all the scenarios in it and below it
    #[arg(value_name = "OTHERS")]
    others: Vec<String>,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Validate::default();
    question.setup = args.scenario.into();
    question.others = args.others;
    let response = cx.ask(question.into())?;
    let faults = match &response.answer {
        Answer::Validate(found) => found.faults.clone(),
        Answer::ValidateAll(found) => {
            cx.print(&response, || super::text(&response))?;
            return Ok(if found.valid { Exit::Done } else { Exit::BadInput });
        }
        _ => None,
    };
    if faults.is_none() || cx.json {
        cx.print(&response, || super::text(&response))?;
    }
    faults.map_or(Ok(Exit::Done), |faults| Err(faults.into()))
}

pub fn text(found: &Validation) -> String {
    paragraphs(found.warnings.iter().map(|warning| format!("warning: {warning}")))
}

pub fn text_of_all(found: &Validations) -> String {
    let file = |file: &Validation| {
        let faults = file.faults.iter().map(|faults| format!("error: {faults}"));
        lines([file.sentence()].into_iter().chain(faults).chain([text(file)])).trim_end().to_owned()
    };
    let skipped = (!found.skipped.is_empty())
        .then(|| format!("Not scenarios, so left out: {}", found.skipped.join(", ")));
    paragraphs([lines(found.files.iter().map(file))].into_iter().chain(skipped))
}
