//! Plays through WebAudio.

use std::collections::HashSet;

use super::page;
use crate::platform::Content;
use crate::platform::sound::{MUSIC_LEVEL, cues};
use crate::ui::kit::Cue;
use doorwalker_engine::content::{AssetRef, Tables};

pub struct Speaker {
    tables: &'static Tables,
    /// The cues whose samples the page has.
    defined: HashSet<Cue>,
    setting: Option<(f32, Option<AssetRef>)>,
}

impl Speaker {
    pub fn new(content: Content) -> Self {
        Self { tables: content.tables, defined: HashSet::new(), setting: None }
    }

    pub fn play(&mut self, cue: Cue) {
        if self.defined.insert(cue) {
            page::define_sound(cue as u32, &cues::synthesise(cue), cues::RATE);
        }
        page::play_sound(cue as u32);
    }

    pub fn set(&mut self, loudness: f32, music: Option<AssetRef>) {
        if self.setting.replace((loudness, music)) != self.setting {
            page::set_sound(
                loudness,
                MUSIC_LEVEL,
                music.map_or("", |track| self.tables[track].path),
            );
        }
    }
}
