//! Charts, maps and pages from Vaward's results.
