//! One file a command. Each has its `Args`, whose doc comment is its help, and a `run`.

use crate::context::Context;

mod campaign;
mod check;
mod completions;
mod merge;
mod resume;
mod run;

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
    Run => run,
    Check => check,
    Resume => resume,
    Merge => merge,
    Campaign => campaign,
    Completions => completions,
}
