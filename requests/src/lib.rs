//! Every question that Vaward answers, as one API. The `vaward` command only parses a [`Request`] and prints
//! the [`Response`].
//!
//! ```
//! use vaward_requests::question::Run;
//! use vaward_requests::{Answer, Control, execute};
//!
//! let mut run = Run::new("first-st-albans");
//! run.play.games = Some(20);
//! let response = execute(&run.into(), &Control::new())?;
//!
//! let Answer::Run(summary) = &response.answer else { unreachable!() };
//! assert!(summary.sides["york"].wins > summary.sides["lancaster"].wins);
//! assert!(response.html()?.contains("1st St Albans"));
//! # Ok::<(), vaward_requests::Error>(())
//! ```
//!
//! Requests share nothing, so any number may run at once. `docs/api.md` shows two, one of which is cancelled.
#![warn(missing_docs)]

pub mod answer;
mod control;
mod error;
mod headline;
mod job;
pub mod question;
mod request;
mod response;
mod session;

pub use answer::Answer;
pub use control::Control;
pub use error::{Error, ErrorKind};
pub use question::Question;
pub use request::Request;
pub use response::Response;
pub use vaward_analysis::Progress;
pub use vaward_runner::{BotRegistry, Shard};

/// Runs the guide's examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/api.md")]
struct Guide;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Answers a request, on threads of its own, and returns when it is done or `control` stops it.
///
/// Nothing is printed, and nothing is written but what the request names.
///
/// # Errors
/// See [`ErrorKind`]. Bad input is found before any game is played or any file is written.
pub fn execute(request: &Request, control: &Control) -> Result<Response> {
    request.check()?;
    let mut session = session::Session::new(request, control);
    let outcome = vaward_runner::stoppable(&control.stop_flag(), || request.question.answer(&mut session));
    outcome.unwrap_or_else(|stopped| Err(stopped.into())).map_err(|error| session.explain(error))
}
