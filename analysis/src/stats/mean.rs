//! The mean of a sample, and intervals for it.

use super::{Confidence, Difference};

/// Running sums of a sample's first three powers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    count: u64,
    sum: f64,
    squares: f64,
    cubes: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.add_many(value, 1);
    }

    pub fn add_many(&mut self, value: f64, times: u64) {
        let weighted = value * times as f64;
        self.count += times;
        self.sum += weighted;
        self.squares += weighted * value;
        self.cubes += weighted * value * value;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// The unbiased variance of one value, or zero with fewer than two.
    pub fn variance(&self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        ((self.squares - self.sum * self.mean()) / (self.count - 1) as f64).max(0.0)
    }

    pub fn variance_of_mean(&self) -> f64 {
        self.variance() / self.count.max(1) as f64
    }

    /// The square of the true mean, without the bias that sampling adds. It can be negative.
    pub fn squared_mean(&self) -> f64 {
        self.mean().powi(2) - self.variance_of_mean()
    }

    /// For a contrast between games on one seed, which lies within `±bound` and is mostly zero.
    /// Imagined games of +1 and -1 keep the interval open when few seeds differ, as Tango's is.
    pub fn contrast(&self, bound: f64, confidence: Confidence) -> Difference {
        if self.count == 0 {
            return Difference { delta: 0.0, low: -bound, high: bound };
        }
        let (n, z, delta) = (self.count as f64, confidence.z(), self.mean());
        let half = z * (self.variance() * n + z * z).sqrt() / n;
        Difference { delta, low: (delta - half).max(-bound), high: (delta + half).min(bound) }
    }

    /// The interval for the mean of a skewed sample, by Hall's transformation of Student's.
    pub fn skewed_interval(&self, confidence: Confidence) -> (f64, f64) {
        let (n, mean, error) = (self.count as f64, self.mean(), self.variance_of_mean().sqrt());
        if error == 0.0 {
            return (mean, mean);
        }
        let third = self.cubes / n - 3.0 * mean * self.squares / n + 2.0 * mean.powi(3);
        let bend = third / self.variance().powf(1.5) / (3.0 * n.sqrt());
        let unbend = |t: f64| {
            if bend.abs() < 1e-6 { t } else { ((1.0 + 3.0 * bend * (t - bend / 2.0)).cbrt() - 1.0) / bend }
        };
        let t = confidence.t(self.count - 1);
        (mean - error * unbend(t), mean - error * unbend(-t))
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

#[cfg(test)]
mod tests {
    use vaward_engine::dice::Stream;

    use super::*;

    #[test]
    fn a_symmetric_sample_gets_students_interval() {
        let sample: Moments = [1.0, 2.0, 3.0, 4.0, 5.0].into_iter().collect();
        let (low, high) = sample.skewed_interval(Confidence::USUAL);
        assert!((low - 1.036_757).abs() < 1e-4 && (high - 4.963_243).abs() < 1e-4, "{low} to {high}");
    }

    #[test]
    fn the_skewed_interval_covers_a_mean_of_squares() {
        let covered = (0..2_000).filter(|&repeat| {
            let mut stream = Stream::new(1, repeat, 0);
            // Three dice less their mean have a variance of 3 × 8.25.
            let mut square = || (f64::from((0..3).map(|_| stream.below(10)).sum::<u32>()) - 13.5).powi(2);
            let (low, high) =
                (0..48).map(|_| square()).collect::<Moments>().skewed_interval(Confidence::USUAL);
            (low..=high).contains(&24.75)
        });
        let covered = covered.count();
        assert!((1_860..=1_940).contains(&covered), "{covered} of 2,000");
    }
}
