//! How the run ended, what it added up to, and what to play next.

use crate::ui::cards::{self, Face};
use crate::ui::draw::{Rect, Style};
use crate::ui::kit::{Button, Request, Ui, look};
use crate::ui::menus::{self, Bulletin};
use crate::ui::state::{Game, Go, Screen};
use doorwalker_engine::rules::{ACTS, Meter, Session, Setup};
use doorwalker_engine::wording;

#[derive(Default)]
pub struct Ending {
    seed_copied: bool,
}

fn statistics(ui: &mut Ui, session: &Session, area: &mut Rect) {
    let (view, stats) = (session.view(), session.stats());
    let figures = [
        ("Turns", view.turn().to_string()),
        ("Act", format!("{} of {ACTS}", view.act())),
        ("HP left", view.meter(Meter::Hp).to_string()),
        ("Damage taken", stats.damage_taken.to_string()),
        ("Cards played", stats.cards_played.to_string()),
        ("Hazards cleared", stats.hazards_cleared.to_string()),
        ("Hazards discarded", stats.hazards_discarded.to_string()),
    ];
    for figures in [&figures[..4], &figures[4..]] {
        let row = area.cut_top(76.0).inset(0.0, 4.0);
        for (index, (name, figure)) in figures.iter().enumerate() {
            menus::figure(ui, row.column(index, figures.len(), 8.0), name, figure.clone());
        }
    }
}

impl Screen for Ending {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let Some((session, outcome)) =
            game.run().and_then(|session| Some((session, session.view().outcome()?)))
        else {
            return Go::Back;
        };
        let view = session.view();
        let title = if outcome.is_win() {
            "You walked out of the world"
        } else {
            "The world closed over you"
        };
        let earnings = game.reward().map_or(0.0, |reward| menus::reward_height(ui.tables, reward));
        let mut area = ui.dialog(title, 880.0, 480.0 + earnings);
        let footer = area.cut_bottom(46.0);
        area.cut_bottom(16.0);
        let strip = area.cut_bottom(earnings);
        game.reward().into_iter().for_each(|reward| menus::show_reward(ui, reward, strip));
        match outcome.by() {
            Some(card) => {
                let rect =
                    Rect::around(area.cut_left(250.0).at(0.46, 0.5), 220.0, cards::height(220.0));
                ui.halo(
                    rect.grown(3.0),
                    if outcome.is_win() { look::VIOLET } else { look::RED_WAX },
                );
                Face::new(ui.tables, card, Some(view.world())).draw(ui, rect);
            }
            None => area = area.inset(110.0, 0.0),
        }
        ui.label(
            ui.tables[view.world()].meta.name,
            Style::title(20.0).coloured(look::MUTED).centred(),
            area.cut_top(28.0),
        );
        ui.label(
            wording::outcome(view).unwrap_or_default(),
            ui.prose(18.0).centred(),
            area.cut_top(60.0),
        );
        statistics(ui, session, &mut area);

        let setup = session.setup().clone();
        let label =
            format!("Seed {}  ·  {}", setup.seed, if self.seed_copied { "copied" } else { "copy" });
        let mut row = Rect::around(area.centre(), 470.0, 30.0);
        if Button::new("Copy seed", label).clicked(ui, row.cut_left(320.0)) {
            self.seed_copied = true;
            ui.request(Request::Copy(setup.seed.to_string()));
        }
        if Button::named("Export run").clicked(ui, row.cut_right(140.0))
            && let Some(recording) = game.recording()
        {
            return Go::open(Bulletin::of_export(&mut game.profile, &recording));
        }
        ui.prefer_focus("New seed");
        let buttons = [
            Button::named("Look at the table"),
            Button::named("Same seed again"),
            Button::named("New seed").primary(),
            Button::named("Leave"),
        ];
        match ui.button_row(footer, buttons) {
            Some(0) => Go::Back,
            Some(1) => game.begin(setup, game.stakes()),
            Some(2) => {
                let seed = game.new_seed();
                game.begin(Setup { seed, ..setup }, game.stakes())
            }
            Some(_) => Go::home(),
            None => Go::back_if(ui.cancelled()),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
