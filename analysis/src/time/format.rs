//! Playing times in words. The sources give theirs to the half hour, so ours are rounded too.

/// To 5 minutes under half an hour, to 15 under two hours, and to 30 beyond: `1 h 45 min`.
pub fn in_words(minutes: f64) -> String {
    rounded(minutes, f64::round)
}

/// The same for a time that games end within, which must never be understated.
pub(super) fn upward(minutes: f64) -> String {
    rounded(minutes, f64::ceil)
}

fn rounded(minutes: f64, round: fn(f64) -> f64) -> String {
    let step = match minutes {
        ..30.0 => 5.0,
        ..120.0 => 15.0,
        _ => 30.0,
    };
    exactly((round(minutes / step) * step).max(5.0))
}

/// To the minute, for a time that the user or a source gave.
pub fn exactly(minutes: f64) -> String {
    let minutes = minutes.round() as u64;
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// `about 15 min longer`, `about 5 min less` or `about as long`.
pub fn change_in_words(minutes: f64) -> String {
    if minutes.abs() < 2.5 {
        return "about as long".to_owned();
    }
    format!("about {} {}", in_words(minutes.abs()), if minutes > 0.0 { "longer" } else { "less" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longer_times_are_rounded_more() {
        assert_eq!(
            [0.0, 22.0, 52.0, 101.0, 163.0].map(in_words),
            ["5 min", "20 min", "45 min", "1 h 45 min", "2 h 30 min"]
        );
        assert_eq!(
            [-1.0, -12.0, 62.0].map(change_in_words),
            ["about as long", "about 10 min less", "about 1 h longer"]
        );
    }
}
