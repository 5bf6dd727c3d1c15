//! Plays through miniaudio, which finds the system's sound libraries at run time.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::MUSIC_LEVEL;
use super::cues::synthesise;
use crate::platform::Content;
use crate::ui::draw::Image;
use crate::ui::kit::Cue;
use doorwalker_engine::content::AssetRef;

const MOST_VOICES: usize = 12;

enum Command {
    Play(Cue),
    Loudness(f32),
    Music(Content, Option<AssetRef>),
}

/// Finding a device can take a while, so that and all else happens on a thread of its own.
pub struct Speaker {
    content: Content,
    commands: Sender<Command>,
    loudness: f32,
    music: Option<AssetRef>,
}

impl Speaker {
    pub fn new(content: Content) -> Self {
        let (commands, received) = channel();
        std::thread::spawn(move || serve(&received));
        Self { content, commands, loudness: 0.0, music: None }
    }

    /// Music that is not stale plays on.
    pub fn swap(&mut self, content: Content, is_stale: &dyn Fn(Image) -> bool) {
        let old = std::mem::replace(&mut self.content, content).tables;
        self.set(self.loudness, self.music.filter(|&track| !is_stale(Image::of(old, track))));
    }

    fn send(&self, command: Command) {
        // With no device, nothing listens.
        let _ = self.commands.send(command);
    }

    pub fn play(&mut self, cue: Cue) {
        self.send(Command::Play(cue));
    }

    pub fn set(&mut self, loudness: f32, music: Option<AssetRef>) {
        if std::mem::replace(&mut self.loudness, loudness) != loudness {
            self.send(Command::Loudness(loudness));
        }
        if std::mem::replace(&mut self.music, music) != music {
            self.send(Command::Music(self.content, music));
        }
    }
}

fn serve(commands: &Receiver<Command>) -> MaResult<()> {
    // JACK is left out: it would try to start a server. So is the null device, which would only burn time.
    let usual = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    // With no sound card, ALSA would fill the terminal with complaints.
    let backends = usual.into_iter().chain(Path::new("/dev/snd").exists().then_some(Backend::Alsa));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mixer = Arc::new(Mutex::new(Mixer::default()));
    let playing = Arc::clone(&mixer);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| {
            playing.lock().into_iter().for_each(|mut mixer| mixer.mix(out))
        })?;
    device.device_start()?;
    let mut cues: HashMap<Cue, Arc<[f32]>> = HashMap::new();
    let change = |change: &mut dyn FnMut(&mut Mixer)| {
        mixer.lock().into_iter().for_each(|mut mixer| change(&mut mixer))
    };
    for command in commands {
        match command {
            Command::Loudness(loudness) => change(&mut |mixer| mixer.loudness = loudness),
            Command::Music(content, track) => {
                let mut music = track.and_then(|track| open_track(&content.bytes(track)?));
                change(&mut |mixer| mixer.music = music.take());
            }
            Command::Play(cue) => {
                let samples = cues.entry(cue).or_insert_with(|| synthesise(cue).into());
                change(&mut |mixer| mixer.start(samples));
            }
        }
    }
    Ok(())
}

type Track = Decoder<f32, Owned>;

fn open_track(bytes: &[u8]) -> Option<Track> {
    DecoderBuilder::new_f32().channels(2).sample_rate(SampleRate::Sr44100).copy_memory(bytes).ok()
}

#[derive(Default)]
struct Mixer {
    loudness: f32,
    music: Option<Track>,
    /// Each cue that is sounding, and how much of it has been played.
    voices: Vec<(Arc<[f32]>, usize)>,
}

impl Mixer {
    fn start(&mut self, samples: &Arc<[f32]>) {
        // The same cue twice in one instant would only be louder.
        let doubled =
            self.voices.iter().any(|(voice, played)| Arc::ptr_eq(voice, samples) && *played < 1024);
        if !doubled && self.voices.len() < MOST_VOICES {
            self.voices.push((Arc::clone(samples), 0));
        }
    }

    /// Fills a buffer of stereo frames.
    fn mix(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if let Some(track) = &mut self.music {
            let read = track.read_pcm_frames_into(out).unwrap_or(0) * 2;
            if read < out.len() && track.seek_to_pcm_frame(0).is_ok() {
                let _ = track.read_pcm_frames_into(&mut out[read..]);
            }
            out.iter_mut().for_each(|sample| *sample *= MUSIC_LEVEL);
        }
        for (samples, played) in &mut self.voices {
            for (frame, sample) in out.chunks_mut(2).zip(&samples[*played..]) {
                frame.iter_mut().for_each(|channel| *channel += sample);
            }
            *played += out.len() / 2;
        }
        self.voices.retain(|(samples, played)| *played < samples.len());
        out.iter_mut().for_each(|sample| *sample = (*sample * self.loudness).clamp(-1.0, 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A mono WAV file of 100 samples at half of full scale.
    fn short_track() -> &'static [u8] {
        let format = [1u16, 1, 44100, 0, (88200u32 & 0xffff) as u16, 1, 2, 16]
            .map(u16::to_le_bytes)
            .concat();
        let samples = 0x4000u16.to_le_bytes().repeat(100);
        [&b"RIFF\xec\0\0\0WAVEfmt \x10\0\0\0"[..], &format, b"data\xc8\0\0\0", &samples]
            .concat()
            .leak()
    }

    #[test]
    fn music_loops_under_the_cues_at_the_chosen_loudness() {
        let mut mixer =
            Mixer { loudness: 0.5, music: open_track(short_track()), voices: Vec::new() };
        mixer.start(&Arc::from([0.5; 10]));
        let mut out = [0.0; 300];
        mixer.mix(&mut out);
        assert_eq!((out[0], out[19], out[20], out[299]), (0.375, 0.375, 0.125, 0.125));
        assert!(mixer.voices.is_empty());
    }
}
