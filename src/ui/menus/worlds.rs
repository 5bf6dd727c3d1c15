use crate::content::WorldId;
use crate::rules::Setup;
use crate::ui::draw::{Rect, Rgba, Style};
use crate::ui::kit::{Button, Id, Scroll, Ui, look};
use crate::ui::shell::{Game, Go, Screen};

const COLUMNS: usize = 3;

#[derive(Default)]
pub struct WorldSelect {
    scroll: Scroll,
}

fn tile(ui: &mut Ui, world: WorldId, rect: Rect) -> bool {
    let response = ui.region(Id("world", world.index()), rect);
    ui.edged_panel(rect, if response.pointed { look::GOLD } else { look::LINE });
    let mut area = rect.grown(-10.0);
    ui.cover(world.def().theme.backdrop, area.cut_top(170.0), Rgba::WHITE);
    ui.label(world.def().meta.name, Style::title(24.0).centred(), area.cut_top(40.0));
    ui.label(world.def().meta.tagline, ui.prose(14.0).centred(), area);
    ui.focus_ring(response, rect);
    response.clicked
}

impl Screen for WorldSelect {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let mut area = ui.dialog("Choose a world", 1080.0, 670.0);
        let footer = area.cut_bottom(42.0);
        let mut chosen = None;
        self.scroll.show(ui, area.inset(0.0, 6.0), |ui, area| {
            for worlds in WorldId::all().chunks(COLUMNS) {
                let row = area.cut_top(296.0).inset(0.0, 10.0);
                for (column, &world) in worlds.iter().enumerate() {
                    chosen = chosen
                        .or(tile(ui, world, row.column(column, COLUMNS, 20.0)).then_some(world));
                }
            }
        });
        if let Some(world) = chosen {
            let seed = game.new_seed();
            return game.start(Setup::new(world, seed));
        }
        Go::back_if(ui.button_row(footer, [Button::named("Back")]).is_some() || ui.cancelled())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
