//! One file a command. Each has its `Args`, whose doc comment is its help, a `run` that turns
//! those into a request, and the `text` of its answer.

use vaward_requests::answer::Drawn;
use vaward_requests::{Answer, Response};

use crate::context::{Context, Exit, Result, note};
use crate::format::{lines, paragraphs};

mod assess;
mod atlas;
mod balance;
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
mod python;
mod replay;
mod report;
mod resume;
mod run;
mod schema;
mod sensitivity;
mod serve;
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
    Assess => assess,
    Balance => balance,
    Serve => serve,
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
    Python => python,
}

/// An answer as the terminal shows it: the headline, the warnings, the evidence and the caveats.
pub fn text(response: &Response) -> Result<String> {
    if let (Some(folder), Some(command)) = (&response.folder, &response.finished_by) {
        return Ok(paragraphs([
            format!("{} is finished already: {command}", folder.display()),
            opening(response),
        ]));
    }
    let details = match &response.answer {
        Answer::List(found) => list::text(found),
        Answer::NewCopy(found) => new::text(found),
        Answer::Show(found) => show::text(&found.document),
        Answer::Assess(found) => assess::text(found, response.page.is_some()),
        Answer::Balance(found) => balance::text(found),
        Answer::ReplayAll(found) => paragraphs(found.games.iter().map(|game| replay::text(game, None))),
        Answer::Run(found) => run::text(found),
        Answer::Compare(found) => compare::text(found),
        Answer::Flight(found) => flight::text(found),
        Answer::Sweep(found) => sweep::text(found),
        Answer::Sensitivity(found) => sensitivity::text(found),
        Answer::Ladder(found) => ladder::text(found),
        Answer::Replay(found) => replay::text(found, response.page.as_deref()),
        Answer::Odds(found) => odds::text(found),
        Answer::Check(found) => check::text(found),
        Answer::Campaign(found) => campaign::text(found),
        Answer::Minutes(found) => minutes::text(found),
        // Its warnings show their lines of the file.
        Answer::Validate(found) => return Ok(paragraphs([response.headline(), validate::text(found)])),
        Answer::ValidateAll(found) => {
            return Ok(paragraphs([response.headline(), validate::text_of_all(found)]));
        }
        // These are documents, with nothing round them.
        Answer::Report(Drawn::Markdown(markdown)) => return Ok(markdown.clone()),
        Answer::Atlas(_) if response.page.is_none() => return response.markdown(),
        Answer::Schema(schema) => return Ok(format!("{schema:#}")),
        _ => String::new(),
    };
    Ok(paragraphs([opening(response), details, lines(response.caveats.iter().cloned())]))
}

fn opening(response: &Response) -> String {
    lines([response.headline()].into_iter().chain(warnings(response)))
}

fn warnings(response: &Response) -> impl Iterator<Item = String> {
    response.warnings().into_iter().map(|warning| format!("warning: {warning}"))
}

/// For when standard output holds a picture or a list that has no place for them.
fn note_warnings(response: &Response) {
    warnings(response).for_each(note);
}
