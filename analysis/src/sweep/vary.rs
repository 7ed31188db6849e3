//! What `--vary` asks for.

use std::str::FromStr;

const MAX_VALUES: f64 = 1_000.0;
/// A range of fractions with no step is cut into this many.
const USUAL_STEPS: f64 = 10.0;
const FORMS: &str = "write PATH=LOW..HIGH, PATH=LOW..HIGH:STEP or PATH=A,B,C";

/// A path and the values to give it: `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` or `PATH=A,B,C`.
/// Both ends of a range are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub(super) path: String,
    /// Ascending.
    pub(super) values: Vec<f64>,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Vary, String> {
        let (path, values) = text.split_once('=').filter(|(path, _)| !path.trim().is_empty()).ok_or(FORMS)?;
        let mut values = match values.split_once("..") {
            Some((low, rest)) => range(low, rest.trim_start_matches('='))?,
            None => values.split(',').map(number).collect::<Result<_, _>>()?,
        };
        values.sort_by(f64::total_cmp);
        values.dedup();
        Ok(Vary { path: path.trim().to_owned(), values })
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9);
    number.map(|number| number + 0.0).ok_or_else(|| format!("`{text}` is not a number: {FORMS}"))
}

fn range(low: &str, rest: &str) -> Result<Vec<f64>, String> {
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    // `1...5` would otherwise be read as 1 to 0.5.
    if high.starts_with('.') {
        return Err(format!("a range has two dots: {FORMS}"));
    }
    let (low, high) = (number(low)?, number(high)?);
    if low > high {
        return Err(format!("the range runs downward: write {high}..{low}"));
    }
    let whole = low.fract() == 0.0 && high.fract() == 0.0 || low == high;
    let step = step.map_or(Ok(if whole { 1.0 } else { (high - low) / USUAL_STEPS }), number)?;
    if step <= 0.0 {
        return Err("the step must be more than 0".to_owned());
    }
    let steps = ((high - low) / step + 1e-9).floor();
    if steps >= MAX_VALUES {
        return Err(format!(
            "that is over {MAX_VALUES} values: give a larger step, as in {low}..{high}:STEP"
        ));
    }
    Ok((0..=steps as u32).map(|place| ((low + step * f64::from(place)) * 1e6).round() / 1e6 + 0.0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends() {
        for (text, values) in [
            ("a.b=-1..2", &[-1.0, 0.0, 1.0, 2.0][..]),
            ("a.b=10..20:5", &[10.0, 15.0, 20.0]),
            ("a.b=0.1..0.3:0.1", &[0.1, 0.2, 0.3]),
            ("a.b=8, 2,8", &[2.0, 8.0]),
            ("a.b=3..=3", &[3.0]),
        ] {
            assert_eq!(text.parse(), Ok(Vary { path: "a.b".to_owned(), values: values.to_vec() }));
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["a", "=1..2", "a=", "a=2..1", "a=1..x", "a=0...5", "a=1..5:0", "a=1..9999", "a=nan"] {
            assert!(text.parse::<Vary>().is_err(), "{text}");
        }
    }
}
