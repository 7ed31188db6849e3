//! Figures as sentences and tables print them.

use super::{Difference, Rate};

/// More decimals than this tell a reader nothing.
const MAX_DECIMALS: usize = 4;

/// `0.4321` as `43.2%`. Only none and all are `0.0%` and `100.0%`: a share near them gets more decimals.
pub fn percent(share: f64) -> String {
    percent_to(1, share)
}

/// The same with at least this many decimals.
pub(crate) fn percent_to(decimals: usize, share: f64) -> String {
    let enough = (decimals..=MAX_DECIMALS).find(|&decimals| !rounds_to_an_end(share, decimals));
    match enough {
        Some(decimals) => format!("{:.decimals$}%", share * 100.0),
        None if share < 0.5 => "<0.0001%".to_owned(),
        None => ">99.9999%".to_owned(),
    }
}

/// `0.4321` as `43%`, and `0.001` as `<1%`.
pub fn whole_percent(share: f64) -> String {
    match rounds_to_an_end(share, 0) {
        false => format!("{:.0}%", share * 100.0),
        true if share < 0.5 => "<1%".to_owned(),
        true => ">99%".to_owned(),
    }
}

/// Whether a share that is neither none nor all would be printed as if it were.
fn rounds_to_an_end(share: f64, decimals: usize) -> bool {
    const ROUNDING_ERROR: f64 = 1e-13;
    let from_an_end = share.min(1.0 - share);
    from_an_end > ROUNDING_ERROR && from_an_end <= 0.005 / 10_f64.powi(decimals as i32) + ROUNDING_ERROR
}

/// A share that the user gave, in points and unrounded: `0.525` as `52.5`.
#[doc(hidden)]
pub fn as_given(share: f64) -> String {
    ((share * 1e8).round() / 1e6).to_string()
}

/// `42.2% to 44.2%`.
#[doc(hidden)]
pub fn interval(rate: &Rate) -> String {
    told_apart([rate.low, rate.high], percent_to)
}

/// `+3.3 to +5.3`.
#[doc(hidden)]
pub fn span(difference: &Difference) -> String {
    told_apart([difference.low, difference.high], points_to)
}

/// The ends of an interval, with the decimals that it takes to tell them apart.
fn told_apart(ends: [f64; 2], write: fn(usize, f64) -> String) -> String {
    let ends = |decimals| ends.map(|end| write(decimals, end));
    let [low, high] = (1..=MAX_DECIMALS).map(ends).find(|[low, high]| low != high).unwrap_or_else(|| ends(1));
    format!("{low} to {high}")
}

/// A difference in percentage points, signed unless it prints as zero: `+4.3`.
pub fn points(delta: f64) -> String {
    points_to(1, delta)
}

fn points_to(decimals: usize, delta: f64) -> String {
    let size = format!("{:.decimals$}", delta.abs() * 100.0);
    match (size.trim_matches(['0', '.']), delta < 0.0) {
        ("", _) => size,
        (_, true) => format!("-{size}"),
        (_, false) => format!("+{size}"),
    }
}

/// `1234567` as `1,234,567`.
pub fn count(number: u64) -> String {
    match number {
        0..1_000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1_000), number % 1_000),
    }
}

/// `1 game`, `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl std::fmt::Display for Rate {
    /// `43.2% (42.2% to 44.2%)`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} ({})", percent(self.rate), interval(self))
    }
}

impl std::fmt::Display for Difference {
    /// `+4.3 points (+3.3 to +5.3)`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} points ({})", points(self.delta), span(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_none_and_all_read_as_none_and_all() {
        assert_eq!(
            [0.0, 1e-9, 0.000_2, 0.999_8, 1.0 - 1e-9, 1.0].map(percent),
            ["0.0%", "<0.0001%", "0.02%", "99.98%", ">99.9999%", "100.0%"]
        );
        assert_eq!([0.0, 0.005, 0.006, 0.996, 1.0].map(whole_percent), ["0%", "<1%", "1%", ">99%", "100%"]);
    }

    #[test]
    fn no_interval_reads_as_one_of_no_width() {
        assert_eq!(crate::stats::wilson(50_000_000, 100_000_000).to_string(), "50.0% (49.99% to 50.01%)");
        assert_eq!(span(&Difference { delta: 0.0, low: -0.000_4, high: 0.000_4 }), "-0.04 to +0.04");
    }

    #[test]
    fn figures_read_naturally() {
        assert_eq!([points(0.0432), points(-0.0432), points(-0.0001)], ["+4.3", "-4.3", "0.0"]);
        assert_eq!([counted(1, "game"), counted(1_002_030, "game")], ["1 game", "1,002,030 games"]);
        assert_eq!([list(["a"]), list(["a", "b", "c"])], ["a", "a, b and c"]);
    }
}
