//! What is measured of a track, and the limits that it must keep.

use std::fmt;

pub const RATE: usize = 32_000;
/// In LUFS. Each track is within 1 LU of it, so that all are within 2 LU of each other.
pub const LOUDNESS: f32 = -21.0;

/// Left and right.
pub type Frame = [f32; 2];

#[derive(Clone, Copy)]
pub struct Figures {
    pub seconds: f32,
    pub bytes: usize,
    pub loudness: f32,
    /// In decibels of full scale.
    pub peak: f32,
    /// The step from the last frame to the first, over the largest step in the 10 ms on either side.
    pub seam: f32,
}

impl Figures {
    pub fn of(frames: &[Frame], bytes: usize, loudness: f32) -> Self {
        let peak = frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let near = frames.len().min(RATE / 100);
        let (start, end) = (&frames[..near], &frames[frames.len() - near..]);
        let across: Vec<Frame> = end.last().into_iter().chain(start.first()).copied().collect();
        // A step of less than this is not heard, even in silence.
        let usual = largest_step(start).max(largest_step(end)).max(0.002);
        let (seconds, seam) = (frames.len() as f32 / RATE as f32, largest_step(&across) / usual);
        Self { seconds, bytes, loudness, peak: 20.0 * f32::log10(peak), seam }
    }

    pub fn faults(&self) -> Vec<&'static str> {
        let limits = [
            (self.seconds >= 90.0, "it must last 90 s or more"),
            (self.bytes <= 700_000, "it must take at most 700 kB: shorten it"),
            (
                (self.loudness - LOUDNESS).abs() <= 1.0,
                "it must be within 1 LU of the other tracks' mark",
            ),
            (self.peak <= -1.0, "its peak must be below -1 dB: soften its loudest notes"),
            (self.seam <= 1.5, "it would click as it loops: its seam must be at most 1.5"),
        ];
        limits.into_iter().filter(|(is_kept, _)| !is_kept).map(|(_, fault)| fault).collect()
    }
}

fn largest_step(frames: &[Frame]) -> f32 {
    let steps = frames.windows(2).flat_map(|pair| [0, 1].map(|side| pair[1][side] - pair[0][side]));
    steps.fold(0.0, |largest, step| step.abs().max(largest))
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seconds, bytes, loudness, peak, seam } = self;
        let size = bytes / 1000;
        write!(
            formatter,
            "{seconds:.0} s, {size} kB, {loudness:.1} LUFS, peak {peak:.1} dB, seam {seam:.2}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second of a tone, taken to last long enough.
    fn tone(cycles: f32, height: f32) -> Figures {
        let at =
            |index| (std::f32::consts::TAU * cycles * index as f32 / RATE as f32).sin() * height;
        let frames: Vec<Frame> = (0..RATE).map(|index| [0.0, at(index)]).collect();
        Figures { seconds: 90.0, ..Figures::of(&frames, 700_000, LOUDNESS) }
    }

    #[test]
    fn each_limit_refuses_the_track_that_breaks_it() {
        let good = tone(200.0, 0.5);
        assert!(good.faults().is_empty(), "{good}");
        for (bad, word) in [
            (tone(200.25, 0.5), "click"),
            (tone(200.0, 0.95), "peak"),
            (Figures { seconds: 89.0, ..good }, "90 s"),
            (Figures { bytes: 700_001, ..good }, "700 kB"),
            (Figures { loudness: LOUDNESS - 1.1, ..good }, "1 LU"),
        ] {
            assert!(matches!(bad.faults()[..], [fault] if fault.contains(word)), "{bad}");
        }
    }
}
