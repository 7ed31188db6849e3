use vaward_requests::question::Schema;

use crate::context::{Context, Exit, Result};

/// Print the JSON Schema of scenario files, for an editor's completion
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vaward schema > scenario.schema.json\n\n\
    Then start the scenario file with the line\n  #:schema ./scenario.schema.json")]
pub struct Args {
    /// The rule system
    #[arg(default_value = "men-of-iron")]
    system: String,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Schema::default();
    question.system = args.system;
    cx.answer(question)
}
