use vaward_requests::Answer;
use vaward_requests::answer::Validation;
use vaward_requests::question::Validate;

use crate::context::{Context, Exit, Result};
use crate::flags::ScenarioFlags;
use crate::format::paragraphs;

/// Did I type it in correctly? Reports every fault at once, in the scenario and in each of its options
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  vaward validate my-battle.toml\n  vaward validate barnet --option no-fog --set sides.york.flight_level=30"
)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Validate::default();
    question.setup = args.scenario.into();
    let response = cx.ask(question.into())?;
    let faults = match &response.answer {
        Answer::Validate(found) => found.faults.clone(),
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
