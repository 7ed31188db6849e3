//! Lengths of time, as people and spreadsheets write them.

/// In minutes. A game that is shorter than this was probably written down in hours.
pub(crate) const SHORTEST_LIKELY: f64 = 10.0;
pub(super) const LONGEST_LIKELY: f64 = 12.0 * 60.0;
/// For one sitting.
pub(crate) const LONGEST_POSSIBLE: f64 = 24.0 * 60.0;
const LONGEST_READ: f64 = 7.0 * LONGEST_POSSIBLE;

/// A length of time in minutes, from `3h`, `2h 30m`, `2:30`, `2:30:00`, `1.5h` or a bare number of minutes.
pub fn parse_slot(text: &str) -> Result<f64, String> {
    minutes(text, 1.0).filter(|&minutes| minutes > 0.0).ok_or_else(|| {
        format!("`{}` is not a playing time: write 3h, 2h30m, 2:30 or a number of minutes", text.trim())
    })
}

/// As [`parse_slot`], but a bare number is of `unit` minutes, and the time may be 0.
pub(super) fn minutes(text: &str, unit: f64) -> Option<f64> {
    let text = with_decimal_point(text.trim()).to_lowercase();
    let spelt = || humantime::parse_duration(&text).ok().map(|time| time.as_secs_f64() / 60.0);
    let minutes =
        text.parse::<f64>().ok().map(|number| number * unit).or_else(|| clock(&text)).or_else(spelt);
    minutes.filter(|minutes| *minutes == 0.0 || (1.0..=LONGEST_READ).contains(minutes))
}

/// A stopwatch's `95:00`, which cannot be hours since no sitting is that long.
pub(super) fn stopwatch(text: &str) -> Option<f64> {
    let (minutes, seconds) = text.split_once(':')?;
    let minutes = f64::from(minutes.parse::<u16>().ok()?);
    let is_too_long = minutes * 60.0 > LONGEST_POSSIBLE;
    is_too_long.then_some(minutes + sixtieths(seconds)? / 60.0)
}

/// `2:30`, `2h30` or `2:30:00`, to which a spreadsheet may add AM.
fn clock(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once([':', 'h'])?;
    let hours = hours.parse::<u8>().ok()?;
    let (hours, rest) = rest.strip_suffix("am").map_or((hours, rest), |rest| (hours % 12, rest));
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "0"));
    Some(f64::from(hours) * 60.0 + sixtieths(minutes)? + sixtieths(seconds)? / 60.0)
}

fn sixtieths(text: &str) -> Option<f64> {
    text.trim().parse::<u8>().ok().filter(|&count| count < 60).map(f64::from)
}

/// `1,5` as `1.5`. A comma before three digits may mark thousands, and is left to be refused.
fn with_decimal_point(text: &str) -> String {
    match text.split_once(',') {
        Some((whole, rest)) if rest.chars().take_while(char::is_ascii_digit).count() != 3 => {
            format!("{whole}.{rest}")
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        let forms = [
            "150",
            "150,0",
            "2h30m",
            "2h 30min",
            "2:30",
            "02:30:00",
            "2:30:00 AM",
            "2H30",
            "2.5h",
            "2,5 hours",
        ];
        for text in forms {
            assert_eq!(parse_slot(text), Ok(150.0), "{text}");
        }
        for text in ["", "0", "-5", "nan", "inf", "2:75", "soon", "1,500", "2:30:00 PM"] {
            assert!(parse_slot(text).is_err(), "{text}");
        }
    }
}
