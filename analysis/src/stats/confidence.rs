//! Confidence levels, and the allowance for several comparisons.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// How sure a two-sided interval is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    /// The chance that the interval misses.
    risk: f64,
}

impl Confidence {
    /// 95%, the level of every interval in the results.
    pub const USUAL: Confidence = Confidence { risk: 0.05 };

    pub(crate) fn at_risk(risk: f64) -> Confidence {
        Confidence { risk }
    }

    /// The level that each of several intervals needs for all to hold together at this one.
    /// Bonferroni's split stays valid however the comparisons depend on each other.
    #[must_use]
    pub fn shared_by(self, comparisons: usize) -> Confidence {
        Confidence { risk: self.risk / comparisons.max(1) as f64 }
    }

    /// The level as a fraction, such as 0.95.
    pub fn level(self) -> f64 {
        1.0 - self.risk
    }

    /// Standard errors from the centre of a normal interval to either end.
    pub fn z(self) -> f64 {
        -Normal::standard().inverse_cdf(self.risk / 2.0)
    }

    /// The same for an error estimated with `freedom` degrees of freedom.
    pub(crate) fn t(self, freedom: u64) -> f64 {
        // Past this the two differ in the third decimal, and the inverse is slow.
        const AS_GOOD_AS_NORMAL: u64 = 2_000;
        match StudentsT::new(0.0, 1.0, freedom.max(1) as f64) {
            Ok(student) if freedom < AS_GOOD_AS_NORMAL => -student.inverse_cdf(self.risk / 2.0),
            _ => self.z(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multipliers_match_the_tables() {
        assert!((Confidence::USUAL.z() - 1.959_964).abs() < 1e-6);
        assert!((Confidence::USUAL.shared_by(5).z() - 2.575_829).abs() < 1e-6);
        assert!((Confidence::USUAL.t(10) - 2.228_139).abs() < 1e-5);
        assert_eq!(Confidence::USUAL.shared_by(0), Confidence::USUAL);
    }
}
