use crate::rules::Session;
use crate::ui::draw::Style;
use crate::ui::kit::{Button, Tone, Ui, look};
use crate::ui::shell::{Confirm, Game, Go, Help, Screen, SettingsScreen};

pub struct Pause;

impl Screen for Pause {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let Some(session) = game.run() else { return Go::home() };
        let last = match session.view().outcome() {
            None => Button::named("Concede").tone(Tone::Danger),
            Some(_) => Button::named("Leave"),
        };
        let buttons = [
            Button::named("Resume").primary(),
            Button::named("Help"),
            Button::named("Settings"),
            last,
        ];
        let mut area = ui.dialog("Paused", 380.0, 146.0 + 56.0 * buttons.len() as f32);
        let clicks = buttons.map(|button| button.clicked(ui, area.cut_top(56.0).inset(20.0, 6.0)));
        ui.label(
            format!("Seed {}", session.setup().seed),
            Style::body(14.0).coloured(look::MUTED).centred(),
            area,
        );
        match clicks.iter().position(|&clicked| clicked) {
            Some(0) => Go::Back,
            Some(1) => Go::open(Help::new(game.run().map(Session::view))),
            Some(2) => Go::open(SettingsScreen),
            Some(_) if session.view().outcome().is_some() => Go::home(),
            Some(_) => Go::open(Confirm::new(
                "Give up this run?",
                vec!["It ends here, and cannot be taken up again.".into()],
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
