use super::WorldSelect;
use crate::content::AssetId;
use crate::ui::draw::{Rect, Rgba, Shape, Style};
use crate::ui::kit::{Button, Request, Ui, look};
use crate::ui::shell::{Game, Go, Help, Screen, SettingsScreen};

pub struct Title;

impl Screen for Title {
    fn show(&mut self, ui: &mut Ui, _: &mut Game) -> Go {
        ui.cover(AssetId::SharedTitle, ui.screen, Rgba::WHITE);
        let mut column = Rect::new(70.0, ui.screen.centre().y - 230.0, 440.0, 460.0);
        let mut banner = column.cut_top(150.0);
        ui.shape(Shape::Stroke, banner.inset(-70.0, -6.0), look::INK.faded(0.9));
        banner.cut_top(18.0);
        ui.label("Doorwalker", Style::title(76.0).centred(), banner.cut_top(80.0));
        ui.label(
            "Every world ends. Find the Door.",
            Style::body(17.0).coloured(look::MUTED).centred(),
            banner.cut_top(28.0),
        );
        column.cut_top(40.0);
        let mut button = |button: Button| button.clicked(ui, column.cut_top(62.0).inset(90.0, 7.0));
        let clicks = [
            Button::named("Play").primary(),
            Button::named("Help"),
            Button::named("Settings"),
            Button::named("Quit"),
        ]
        .map(&mut button);
        match clicks.iter().position(|&clicked| clicked) {
            Some(0) => return Go::open(WorldSelect::default()),
            Some(1) => return Go::open(Help::new(None)),
            Some(2) => return Go::open(SettingsScreen),
            Some(_) => ui.request(Request::Quit),
            None => {}
        }
        Go::Stay
    }
}
