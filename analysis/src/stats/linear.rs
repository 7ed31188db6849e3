//! The little linear algebra that the regressions need.

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn add(sums: &mut [f64], values: &[f64], times: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * times);
}

/// Gauss–Jordan in place, for a positive matrix. A value that no game bears on keeps a row of zeros.
pub(crate) fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let size = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|value| *value = if size > 0.0 { *value / size } else { 0.0 });
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let times = std::mem::take(&mut other[pivot]);
            add(other, &row, -times);
        }
        matrix[pivot] = row;
    }
    matrix
}
