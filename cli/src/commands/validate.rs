use serde_json::{Value, json};
use vaward_scenarios::{Document, Fault};

use crate::context::Context;
use crate::flags::ScenarioFlags;

/// Did I type it in correctly? Reports every fault at once, in the scenario and in each of its options
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  vaward validate my-battle.toml\n  vaward validate barnet --option no-fog --set sides.york.flight_level=30"
)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
}

fn as_json(faults: &[Fault]) -> Vec<Value> {
    let one = |it: &Fault| json!({ "message": it.message(), "file": it.file(), "line": it.line(), "help": it.help() });
    faults.iter().map(one).collect()
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let ScenarioFlags { scenario, options, sets } = &args.scenario;
    let outcome = Document::validate(scenario, options, sets);
    let report = json!({
        "format": 1,
        "scenario": scenario,
        "valid": outcome.is_ok(),
        "faults": as_json(outcome.as_ref().err().map_or(&[], |faults| faults.all())),
        "warnings": as_json(outcome.as_ref().map_or(&[], |found| &found.1)),
    });
    if outcome.is_err() && cx.wants_json() {
        cx.print(&report, String::new)?;
    }
    let (document, warnings) = outcome?;
    cx.print(&report, || {
        let options = match document.options().len() {
            0 => String::new(),
            1 => ", and so is its option".to_owned(),
            count => format!(", and so are its {count} options"),
        };
        let warnings: String = warnings.iter().map(|warning| format!("\n\nwarning: {warning}")).collect();
        format!("{scenario} is valid{options}.{warnings}")
    })
}
