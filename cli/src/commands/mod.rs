//! One file a command. Each has its `Args`, whose doc comment is its help, a `run` that turns
//! those into a request, and the `text` of its answer.

use vaward_requests::{Answer, Response};

use crate::context::{Context, Exit, Result};
use crate::format::{lines, paragraphs};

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
            pub fn run(self, cx: &Context) -> Result<Exit> {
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

/// An answer as the terminal shows it.
pub fn text(response: &Response) -> Result<String> {
    if let (Some(folder), Some(command)) = (&response.folder, &response.finished_by) {
        return Ok(format!("{} is finished already: {command}", folder.display()));
    }
    let text = match &response.answer {
        Answer::List(found) => list::text(found),
        Answer::NewCopy(found) => new::text(found),
        Answer::Validate(found) => validate::text(found),
        Answer::Show(found) => show::text(&found.document),
        Answer::Run(found) => run::text(found),
        Answer::Compare(found) => compare::text(found),
        Answer::Flight(found) => flight::text(found),
        Answer::Sweep(found) => sweep::text(found),
        Answer::Sensitivity(found) => sensitivity::text(found),
        Answer::Ladder(found) => ladder::text(found),
        Answer::Replay(found) => replay::text(found, response.page.as_deref()),
        Answer::Odds(found) => odds::text(found),
        Answer::Report(found) => report::text(found),
        Answer::Atlas(found) if response.page.is_some() => found.sentence(),
        Answer::Check(found) => check::text(found),
        Answer::Campaign(found) => campaign::text(found),
        Answer::Minutes(found) => minutes::text(found),
        Answer::Schema(schema) => format!("{schema:#}"),
        _ => response.markdown()?,
    };
    Ok(paragraphs([text, lines(response.caveats.iter().cloned())]))
}
