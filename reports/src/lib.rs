//! Charts, maps and pages from Vaward's results.
//!
//! A view turns a result into a page of plain data, and that is written as HTML or Markdown.

mod atlas;
mod chart;
mod error;
mod folder;
mod format;
mod map;
mod page;
mod palette;
mod player;
mod report;
mod sides;
mod view;

pub use atlas::{Atlas, Size};
pub use error::Error;
#[doc(hidden)]
pub use folder::write_report_with;
pub use folder::{markdown, write_report};
#[doc(hidden)]
pub use map::board_map;
pub use map::setup_svg;
#[doc(hidden)]
pub use player::{SCRIPTS as BOARD_SCRIPTS, STYLE as BOARD_STYLE, stage as board_stage};
#[doc(hidden)]
pub use report::{Origin, Report, Study};
pub use view::replay::replay_html;
#[doc(hidden)]
pub use view::replay::replay_markdown;
