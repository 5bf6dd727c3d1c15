//! Intervals and summaries. Every interval is at 95%.

const Z: f64 = 1.959_964;

/// Wilson's score interval, which stays sound near 0% and 100%.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let (successes, trials) = (successes as f64, trials as f64);
    let centre = successes + Z * Z / 2.0;
    let margin = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    let share = successes / trials;
    // Rounding must not leave the share itself outside.
    [
        ((centre - margin) / (trials + Z * Z)).clamp(0.0, share),
        ((centre + margin) / (trials + Z * Z)).clamp(share, 1.0),
    ]
}

/// The difference between two win rates on the same seeds, from the runs that only one side won,
/// with Agresti and Min's interval.
pub fn paired_difference([only_first, only_second]: [u64; 2], pairs: u64) -> (f64, [f64; 2]) {
    let (first, second, padded) =
        (only_first as f64 + 0.5, only_second as f64 + 0.5, pairs as f64 + 2.0);
    let margin = Z * (first + second - (first - second).powi(2) / padded).sqrt() / padded;
    let centre = (first - second) / padded;
    ((first - second) / pairs as f64, [(centre - margin).max(-1.0), (centre + margin).min(1.0)])
}

/// The interval for the mean of some differences, each between two runs of one seed.
pub fn mean_difference(differences: &[f64]) -> [f64; 2] {
    let pairs = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / pairs;
    let squares: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
    let margin = Z * (squares / (pairs - 1.0).max(1.0) / pairs).sqrt();
    [mean - margin, mean + margin]
}

/// The most by which noise is likely to part two means, given each one's standard deviation and runs.
pub fn noise(samples: [(f64, u64); 2]) -> f64 {
    Z * samples
        .iter()
        .map(|&(deviation, runs)| deviation.powi(2) / runs.max(1) as f64)
        .sum::<f64>()
        .sqrt()
}

/// Of values from 0, given how often each occurs.
pub fn median(histogram: &[u64]) -> u64 {
    let half = histogram.iter().sum::<u64>().div_ceil(2);
    let mut below = 0;
    histogram
        .iter()
        .take_while(|&count| {
            below += count;
            below < half
        })
        .count() as u64
}

pub fn deviation(histogram: &[u64]) -> f64 {
    let moment = |power: i32| {
        histogram
            .iter()
            .zip(0..)
            .map(|(&count, value)| count as f64 * f64::from(value).powi(power))
            .sum::<f64>()
    };
    (moment(2) / moment(0) - (moment(1) / moment(0)).powi(2)).max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(values: [f64; 2]) -> [f64; 2] {
        values.map(|value| (value * 1e4).round() / 1e4)
    }

    #[test]
    fn wilson_gives_the_textbook_intervals() {
        assert_eq!(rounded(wilson(50, 100)), [0.4038, 0.5962]);
        assert_eq!(rounded(wilson(0, 10)), [0.0, 0.2775]);
        assert_eq!(rounded(wilson(10, 10)), [0.7225, 1.0]);
    }

    #[test]
    fn a_paired_difference_counts_only_the_runs_that_differ() {
        let (difference, [low, high]) = paired_difference([30, 10], 100);
        assert_eq!(difference, 0.2);
        assert_eq!(rounded([low, high]), [0.0791, 0.3131]);
        assert_eq!(paired_difference([0, 0], 100).0, 0.0);
    }

    #[test]
    fn a_mean_difference_is_as_sure_as_its_pairs_agree() {
        assert_eq!(mean_difference(&[1.0; 4]), [1.0, 1.0]);
        assert_eq!(rounded(mean_difference(&[0.0, 2.0, 0.0, 2.0])), [-0.1316, 2.1316]);
    }

    #[test]
    fn a_histogram_gives_its_median_and_deviation() {
        // 2, 4, 4, 4, 5, 5, 7, 9
        let histogram = [0, 0, 1, 0, 3, 2, 0, 1, 0, 1];
        assert_eq!((median(&histogram), deviation(&histogram)), (4, 2.0));
    }
}
