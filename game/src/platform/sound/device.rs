//! Plays through miniaudio, which finds the system's sound libraries at run time.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Sound;
use super::cues::synthesise;
use super::jukebox::{Jukebox, Track};
use crate::platform::Content;
use crate::ui::draw::Image;
use crate::ui::kit::Cue;

const MOST_VOICES: usize = 12;

enum Command {
    Play(Cue),
    Set(Content, Sound),
}

/// Finding a device can take a while, so that and all else happens on a thread of its own.
pub struct Speaker {
    content: Content,
    commands: Sender<Command>,
    sound: Sound,
}

impl Speaker {
    pub fn new(content: Content) -> Self {
        let (commands, received) = channel();
        std::thread::spawn(move || serve(&received));
        Self { content, commands, sound: Sound::default() }
    }

    /// Music that is not stale plays on.
    pub fn swap(&mut self, content: Content, is_stale: &dyn Fn(Image) -> bool) {
        let old = std::mem::replace(&mut self.content, content).tables;
        let track = self.sound.track.filter(|&track| !is_stale(Image::of(old, track)));
        self.set(Sound { track, ..self.sound });
    }

    fn send(&self, command: Command) {
        // With no device, nothing listens.
        let _ = self.commands.send(command);
    }

    pub fn play(&mut self, cue: Cue) {
        self.send(Command::Play(cue));
    }

    pub fn set(&mut self, sound: Sound) {
        if std::mem::replace(&mut self.sound, sound) != sound {
            self.send(Command::Set(self.content, sound));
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
    let mut track = None;
    for command in commands {
        match command {
            Command::Set(content, sound) => {
                // Opened outside the lock, for which the device must not wait.
                let mut next = (std::mem::replace(&mut track, sound.track) != track)
                    .then(|| Track::open(&content.bytes(track?)?));
                change(&mut |mixer| {
                    mixer.loudness = sound.loudness;
                    mixer.music.level = sound.music_level;
                    mixer.music.wanted_speed = sound.speed;
                    next.take().into_iter().for_each(|next| mixer.music.change_to(next));
                });
            }
            Command::Play(cue) => {
                let samples = cues.entry(cue).or_insert_with(|| synthesise(cue).into());
                change(&mut |mixer| mixer.start(samples));
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Mixer {
    loudness: f32,
    music: Jukebox,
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
        self.music.fill(out);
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
    use super::super::jukebox::tests::playing;
    use super::*;

    #[test]
    fn music_loops_under_the_cues_at_the_chosen_loudness() {
        let mut mixer =
            Mixer { loudness: 0.5, music: playing(44100, &[4; 100]), voices: Vec::new() };
        mixer.music.level = 0.5;
        mixer.start(&Arc::from([0.5; 10]));
        let mut out = [0.0; 300];
        mixer.mix(&mut out);
        assert_eq!((out[0], out[19], out[20], out[299]), (0.375, 0.375, 0.125, 0.125));
        assert!(mixer.voices.is_empty());
    }
}
