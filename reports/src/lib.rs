//! Charts, maps and pages from Vaward's results.
//!
//! A view turns a result into a page of plain data, and that is written as HTML or Markdown.

mod atlas;
mod chart;
mod error;
mod folder;
mod map;
mod page;
mod palette;
mod reel;
mod sample;
mod sides;
mod view;
mod words;

pub use atlas::{Atlas, Size};
pub use error::Error;
pub use folder::{markdown, write_report};
pub use map::setup_svg;
pub use view::replay::replay_html;
