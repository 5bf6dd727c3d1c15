use crate::ui::dialogs::{Confirm, Help, SettingsScreen};
use crate::ui::draw::Style;
use crate::ui::kit::{Button, Tone, Ui, look};
use crate::ui::state::{Game, Go, Screen, Stakes};
use doorwalker_engine::rules::Session;

pub struct Pause;

impl Screen for Pause {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let Some(session) = game.run() else { return Go::home() };
        let playing = session.view().outcome().is_none();
        let real = game.stakes() == Stakes::Real;
        let leave =
            if playing && real && game.profile.is_saving() { "Save and leave" } else { "Leave" };
        let buttons = [
            Button::named("Resume").primary(),
            Button::named("Help"),
            Button::named("Settings"),
            Button::new("Leave", leave),
        ];
        let buttons: Vec<_> = buttons
            .into_iter()
            .chain(playing.then(|| Button::named("Concede").tone(Tone::Danger)))
            .collect();
        let mut area = ui.dialog("Paused", 380.0, 146.0 + 56.0 * buttons.len() as f32);
        let clicks: Vec<_> = buttons
            .into_iter()
            .map(|button| button.clicked(ui, area.cut_top(56.0).inset(20.0, 6.0)))
            .collect();
        ui.label(
            format!(
                "{} {}",
                if real { "Seed" } else { "Practice run, seed" },
                session.setup().seed
            ),
            Style::body(14.0).coloured(look::MUTED).centred(),
            area,
        );
        match clicks.iter().position(|&clicked| clicked) {
            Some(0) => Go::Back,
            Some(1) => Go::open(Help::new(ui.tables, game.run().map(Session::view))),
            Some(2) => Go::open(SettingsScreen),
            Some(3) => Go::home(),
            Some(_) => Go::open(Confirm::new(
                "Give up this run?",
                vec!["It ends here, earns no feats, and cannot be taken up again.".into()],
                "Concede",
                |game| {
                    game.concede();
                    Go::Back
                },
            )),
            None => Go::back_if(ui.cancelled()),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
