//! Figures as sentences and tables print them.

use super::{Difference, Rate};

/// `0.4321` as `43.2%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// `0.4321` as `43%`.
pub fn whole_percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A difference in percentage points, signed unless it prints as zero: `+4.3`.
pub fn points(delta: f64) -> String {
    let size = format!("{:.1}", delta.abs() * 100.0);
    match (size.as_str(), delta < 0.0) {
        ("0.0", _) => size,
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
        write!(f, "{} ({} to {})", percent(self.rate), percent(self.low), percent(self.high))
    }
}

impl std::fmt::Display for Difference {
    /// `+4.3 points (+3.3 to +5.3)`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} points ({} to {})", points(self.delta), points(self.low), points(self.high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_naturally() {
        assert_eq!([points(0.0432), points(-0.0432), points(-0.0001)], ["+4.3", "-4.3", "0.0"]);
        assert_eq!([counted(1, "game"), counted(1_002_030, "game")], ["1 game", "1,002,030 games"]);
        assert_eq!([list(["a"]), list(["a", "b", "c"])], ["a", "a, b and c"]);
    }
}
