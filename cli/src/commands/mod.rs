//! One file a command. Each has its `Args`, whose doc comment is its help, and a `run`.

use crate::context::Context;

mod atlas;
mod campaign;
mod check;
mod compare;
mod completions;
mod flight;
mod ladder;
mod list;
mod merge;
mod minutes;
mod new;
mod odds;
mod replay;
mod report;
mod resume;
mod run;
mod schema;
mod sensitivity;
mod show;
mod sweep;
mod validate;

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(&self, cx: &Context) -> miette::Result<()> {
                match self {
                    $(Command::$variant(args) => $module::run(args, cx),)*
                }
            }
        }
    };
}

// In the order of `--help`.
commands! {
    List => list,
    New => new,
    Validate => validate,
    Show => show,
    Run => run,
    Compare => compare,
    Flight => flight,
    Sweep => sweep,
    Sensitivity => sensitivity,
    Ladder => ladder,
    Replay => replay,
    Odds => odds,
    Report => report,
    Atlas => atlas,
    Check => check,
    Resume => resume,
    Merge => merge,
    Campaign => campaign,
    Minutes => minutes,
    Schema => schema,
    Completions => completions,
}
