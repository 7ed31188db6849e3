//! Charts, maps and pages from Vaward's results.

#[allow(dead_code)]
mod palette;
