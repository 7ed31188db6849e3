//! What can be asked: one type for each command.
//!
//! A field is a flag of the command, in the same units and written in the same way. Make a question with its
//! `new`, then set the fields that you want.

mod assess;
mod atlas;
mod balance;
mod campaign;
mod check;
mod compare;
mod files;
mod flight;
mod goal;
mod ladder;
pub(crate) mod list;
mod minutes;
pub(crate) mod new;
pub(crate) mod odds;
pub(crate) mod replay;
pub(crate) mod report;
mod resume;
mod run;
mod schema;
mod sensitivity;
mod shared;
pub(crate) mod show;
mod sweep;
pub(crate) mod validate;

use serde::{Deserialize, Serialize};
pub use vaward_analysis::assess::Effort;

pub use self::assess::Assess;
pub use self::atlas::Atlas;
pub use self::balance::Balance;
pub use self::campaign::Campaign;
pub use self::check::Check;
pub use self::compare::Compare;
pub use self::flight::Flight;
pub use self::goal::Goal;
pub use self::ladder::Ladder;
pub use self::list::List;
pub use self::minutes::Minutes;
pub use self::new::NewCopy;
pub use self::odds::{Odds, Roll};
pub use self::replay::Replay;
pub use self::report::Report;
pub use self::resume::{Merge, Resume};
pub use self::run::Run;
pub use self::schema::Schema;
pub use self::sensitivity::Sensitivity;
pub use self::shared::{Play, Setup};
pub use self::show::Show;
pub use self::sweep::Sweep;
pub use self::validate::Validate;
use crate::session::Session;
use crate::{Response, Result};

macro_rules! questions {
    ($($name:ident => $command:literal,)*) => {
        /// Any question. In JSON, the key `command` says which.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "command")]
        #[non_exhaustive]
        pub enum Question {
            $(
                #[doc = concat!("`vaward ", $command, "`")]
                #[serde(rename = $command)]
                $name($name),
            )*
        }

        $(impl From<$name> for Question {
            fn from(question: $name) -> Question {
                Question::$name(question)
            }
        })*

        impl Question {
            /// The name of its command, such as `run`.
            pub fn command(&self) -> &'static str {
                match self {
                    $(Question::$name(_) => $command,)*
                }
            }

            pub(crate) fn answer(&self, session: &mut Session) -> Result<Response> {
                match self {
                    $(Question::$name(question) => question.answer(session),)*
                }
            }
        }
    };
}

questions! {
    List => "list",
    NewCopy => "new",
    Validate => "validate",
    Show => "show",
    Assess => "assess",
    Balance => "balance",
    Run => "run",
    Compare => "compare",
    Flight => "flight",
    Sweep => "sweep",
    Sensitivity => "sensitivity",
    Ladder => "ladder",
    Replay => "replay",
    Odds => "odds",
    Report => "report",
    Atlas => "atlas",
    Check => "check",
    Resume => "resume",
    Merge => "merge",
    Campaign => "campaign",
    Minutes => "minutes",
    Schema => "schema",
}

impl Question {
    /// Whether a results folder can hold it.
    pub(crate) fn can_be_stored(&self) -> bool {
        use Question::*;
        matches!(
            self,
            Assess(_)
                | Balance(_)
                | Run(_)
                | Compare(_)
                | Flight(_)
                | Sweep(_)
                | Sensitivity(_)
                | Ladder(_)
                | Check(_)
        )
    }
}
