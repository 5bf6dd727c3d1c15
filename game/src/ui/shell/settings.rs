//! The player's preferences, and the screen that sets them.

use serde::{Deserialize, Serialize};

use super::{Game, Go, Screen};
use crate::ui::kit::{Button, Ui};

const LOUDEST: u8 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// From 0 to 10.
    pub volume: u8,
    pub motion: Motion,
    pub text_size: TextSize,
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 7, motion: Motion::Normal, text_size: TextSize::Normal, full_screen: false }
    }
}

impl Settings {
    /// What to multiply samples by. The square makes each step sound about as large as the last.
    pub fn loudness(self) -> f32 {
        (f32::from(self.volume.min(LOUDEST)) / f32::from(LOUDEST)).powi(2)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Motion {
    None,
    Fast,
    Normal,
    Slow,
}

impl Motion {
    const ALL: [Self; 4] = [Self::None, Self::Fast, Self::Normal, Self::Slow];

    pub fn speed(self) -> Option<f32> {
        match self {
            Self::None => None,
            Self::Fast => Some(2.0),
            Self::Normal => Some(1.0),
            Self::Slow => Some(0.6),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TextSize {
    Normal,
    Large,
    Largest,
}

impl TextSize {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Large, Self::Largest];

    pub fn factor(self) -> f32 {
        match self {
            Self::Normal => 1.0,
            Self::Large => 1.15,
            Self::Largest => 1.3,
        }
    }
}

pub struct SettingsScreen;

impl Screen for SettingsScreen {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let mut area = ui.dialog("Settings", 560.0, 490.0);
        let footer = area.cut_bottom(46.0);
        let mut row = || area.cut_top(52.0).inset(0.0, 4.0);
        let Settings { volume, motion, text_size, full_screen } = &mut game.settings;

        let shown = if *volume == 0 { "Off".to_owned() } else { format!("{volume}0%") };
        *volume = ui.stepper(
            "Volume",
            row(),
            shown,
            (*volume).min(LOUDEST).into(),
            usize::from(LOUDEST) + 1,
        ) as u8;
        *motion = Motion::ALL[ui.stepper(
            "Animation",
            row(),
            format!("{motion:?}"),
            *motion as usize,
            Motion::ALL.len(),
        )];
        *text_size = TextSize::ALL[ui.stepper(
            "Text size",
            row(),
            format!("{text_size:?}"),
            *text_size as usize,
            TextSize::ALL.len(),
        )];
        *full_screen = ui.stepper(
            "Full screen",
            row(),
            if *full_screen { "On" } else { "Off" },
            usize::from(*full_screen),
            2,
        ) == 1;
        ui.label(
            "Rules, notes, help and the log are set in this size.",
            ui.prose(15.0).centred(),
            area,
        );

        let again = Button::named("Show tips again").enabled(!game.lessons_learnt.is_empty());
        match ui.button_row(footer, [again, Button::named("Done").primary()]) {
            Some(0) => game.lessons_learnt.clear(),
            Some(_) => return Go::Back,
            None => {}
        }
        Go::back_if(ui.cancelled())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
