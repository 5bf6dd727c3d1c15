//! Loops one track at a time, decoding it as it plays. A track fades out, and is freed, before the next fades in.

use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};

use super::FADE_SECONDS;

const OUTPUT_RATE: f64 = 44100.0;
const FADE_STEP: f32 = 1.0 / (FADE_SECONDS * OUTPUT_RATE as f32);
/// A change of speed glides by about a semitone a second.
const GLIDE_STEP: f32 = 0.06 / OUTPUT_RATE as f32;
const BLOCK_FRAMES: usize = 1024;

pub struct Track {
    /// At the file's own rate, since miniaudio's resampler starts afresh at a seek and would click at the seam.
    decoder: Decoder<f32, Owned>,
    /// The file's frames to one of the output.
    stride: f64,
    block: Vec<f32>,
    /// How many samples of the block have been taken.
    taken: usize,
    /// The two frames between which the music now is, and how far between.
    between: ([f32; 2], [f32; 2], f64),
}

impl Track {
    pub fn open(bytes: &[u8]) -> Option<Self> {
        let decoder = DecoderBuilder::new_f32().channels(2).copy_memory(bytes).ok()?;
        let stride = f64::from(u32::from(decoder.data_format().ok()?.sample_rate)) / OUTPUT_RATE;
        let block = Vec::with_capacity(2 * BLOCK_FRAMES);
        Some(Self { decoder, stride, block, taken: 0, between: ([0.0; 2], [0.0; 2], 2.0) })
    }

    fn decode_block(&mut self) {
        self.block.resize(2 * BLOCK_FRAMES, 0.0);
        let mut frames = self.decoder.read_pcm_frames_into(&mut self.block).unwrap_or(0);
        if frames == 0 && self.decoder.seek_to_pcm_frame(0).is_ok() {
            frames = self.decoder.read_pcm_frames_into(&mut self.block).unwrap_or(0);
        }
        match frames {
            0 => self.block.fill(0.0),
            _ => self.block.truncate(2 * frames),
        }
        self.taken = 0;
    }

    fn next_frame(&mut self, speed: f32) -> [f32; 2] {
        while self.between.2 >= 1.0 {
            if self.taken == self.block.len() {
                self.decode_block();
            }
            let frame = [self.block[self.taken], self.block[self.taken + 1]];
            self.taken += 2;
            self.between = (self.between.1, frame, self.between.2 - 1.0);
        }
        let (from, to, share) = self.between;
        self.between.2 += self.stride * f64::from(speed);
        [0, 1].map(|side| from[side] + (to[side] - from[side]) * share as f32)
    }
}

#[derive(Default)]
pub struct Jukebox {
    pub level: f32,
    pub wanted_speed: f32,
    speed: f32,
    /// From 0 to 1.
    fade: f32,
    playing: Option<Track>,
    /// A track, or silence, that waits for the fade to end.
    next: Option<Option<Track>>,
}

impl Jukebox {
    pub fn change_to(&mut self, track: Option<Track>) {
        self.next = Some(track);
    }

    /// Fills a buffer of stereo frames.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if let Some(next) = self.next.take_if(|_| self.fade == 0.0) {
            (self.playing, self.speed) = (next, self.wanted_speed);
        }
        let Some(track) = &mut self.playing else { return };
        let is_leaving = self.next.is_some();
        for frame in out.chunks_exact_mut(2) {
            if is_leaving {
                self.fade = (self.fade - FADE_STEP).max(0.0);
            } else {
                self.fade = (self.fade + FADE_STEP).min(1.0);
                self.speed += (self.wanted_speed - self.speed).clamp(-GLIDE_STEP, GLIDE_STEP);
            }
            let gain = self.fade * self.level;
            frame.copy_from_slice(&track.next_frame(self.speed).map(|sample| sample * gain));
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A mono WAV file, with samples in eighths of full scale.
    fn track(rate: u16, eighths: &[i16]) -> Option<Track> {
        let format = [1, 1, rate, 0, rate.wrapping_mul(2), rate >> 15, 2, 16].map(u16::to_le_bytes);
        let samples: Vec<u8> = eighths.iter().flat_map(|one| (one << 12).to_le_bytes()).collect();
        let [whole, data] = [36, 0].map(|more| (samples.len() as u32 + more).to_le_bytes());
        let head = [&b"RIFF"[..], &whole, b"WAVEfmt \x10\0\0\0", &format.concat(), b"data", &data];
        Track::open(&[head.concat(), samples].concat())
    }

    /// With its fade over.
    pub fn playing(rate: u16, eighths: &[i16]) -> Jukebox {
        let playing = track(rate, eighths);
        Jukebox { level: 1.0, wanted_speed: 1.0, speed: 1.0, fade: 1.0, playing, next: None }
    }

    /// The left channel, in eighths.
    fn hear(jukebox: &mut Jukebox, frames: usize) -> Vec<f32> {
        let mut out = vec![0.0; 2 * frames];
        out.chunks_mut(200).for_each(|buffer| jukebox.fill(buffer));
        out.iter().step_by(2).map(|sample| sample * 8.0).collect()
    }

    #[test]
    fn a_track_at_another_rate_loops_with_no_gap() {
        let heard = hear(&mut playing(22050, &[2, 4, 6]), 9);
        assert_eq!(heard, [2.0, 3.0, 4.0, 5.0, 6.0, 4.0, 2.0, 3.0, 4.0]);
    }

    #[test]
    fn one_track_fades_into_the_next_and_the_last_is_freed() {
        let mut jukebox = playing(44100, &[4; 50]);
        jukebox.change_to(track(44100, &[-4; 50]));
        let heard = hear(&mut jukebox, 88200);
        assert!(heard[0] > 3.99 && heard[88199] == -4.0);
        assert!(heard.windows(2).all(|pair| (0.0..0.001).contains(&(pair[0] - pair[1]))));
        jukebox.change_to(None);
        assert_eq!(hear(&mut jukebox, 44100)[44099], 0.0);
        assert!(jukebox.playing.is_none());
    }

    #[test]
    fn the_speed_glides_to_the_one_wanted() {
        let mut jukebox = playing(44100, &[[4; 50], [-4; 50]].concat());
        jukebox.wanted_speed = 1.06;
        let cycles = [(); 3].map(|()| {
            let heard = hear(&mut jukebox, 44100);
            heard.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
        });
        assert!((450..460).contains(&cycles[0]) && (467..=468).contains(&cycles[2]), "{cycles:?}");
    }

    #[test]
    fn the_title_s_music_decodes_and_comes_round_again() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/themes/shared/music.ogg");
        let mut track = Track::open(&std::fs::read(path).unwrap()).unwrap();
        track.decode_block();
        let opening = track.block.clone();
        assert!(opening.iter().any(|sample| sample.abs() > 0.001));
        let length = track.decoder.length_pcm().unwrap();
        track.decoder.seek_to_pcm_frame(length - 100).unwrap();
        track.decode_block();
        assert_eq!(track.block.len(), 200);
        track.decode_block();
        assert_eq!(track.block, opening);
    }
}
