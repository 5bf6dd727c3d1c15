//! Plays through WebAudio.

use std::collections::HashSet;

use super::page;
use crate::content::AssetId;
use crate::platform::sound::{MUSIC_LEVEL, cues};
use crate::ui::kit::Cue;

pub struct Speaker {
    /// The cues whose samples the page has.
    defined: HashSet<Cue>,
    setting: Option<(f32, Option<AssetId>)>,
}

impl Speaker {
    pub fn new() -> Self {
        Self { defined: HashSet::new(), setting: None }
    }

    pub fn play(&mut self, cue: Cue) {
        if self.defined.insert(cue) {
            page::define_sound(cue as u32, &cues::synthesise(cue), cues::RATE);
        }
        page::play_sound(cue as u32);
    }

    pub fn set(&mut self, loudness: f32, music: Option<AssetId>) {
        if self.setting.replace((loudness, music)) != self.setting {
            page::set_sound(loudness, MUSIC_LEVEL, music.map_or("", |track| track.def().path));
        }
    }
}
