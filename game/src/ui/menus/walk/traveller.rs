//! A traveller's portrait, story, rule and cards.

use crate::ui::cards::{self, Face, Pointed};
use crate::ui::dialogs::DeckScreen;
use crate::ui::draw::{Rect, Rgba, Style};
use crate::ui::kit::{Button, Id, Ui, look};
use crate::ui::state::Go;
use doorwalker_engine::content::{PlayerCardRef, TravellerRef, WorldRef};
use doorwalker_engine::rules::Journey;

const COLUMNS: usize = 5;
const ROWS: usize = 2;
const ROW: f32 = 36.0;
const HEADING: f32 = 28.0;
const KEEPSAKE: f32 = 190.0;

/// Any of the cards opens them all.
pub fn show(
    ui: &mut Ui,
    traveller: TravellerRef,
    finale: WorldRef,
    mut area: Rect,
    pointed: &mut Option<Pointed>,
) -> Option<Go> {
    let (tables, def) = (ui.tables, ui.tables.def(traveller));
    let face = |&card: &PlayerCardRef| Face::new(tables, card.into(), Some(finale));
    let mut lists = area.cut_bottom(2.0 * (HEADING + ROWS as f32 * ROW));
    area.cut_bottom(4.0);

    ui.framed(def.portrait, area.cut_left(area.h.min(area.w * 0.29)), Rgba::WHITE);
    let (id, rect) = (Id::from("keepsake"), area.cut_right(KEEPSAKE));
    let rect = Rect { h: rect.h.min(cards::height(KEEPSAKE) + 30.0), ..rect };
    let mut opened = cards::exhibit(ui, id, face(&def.keepsake), rect, pointed);
    let mut words = area.inset(20.0, 0.0);
    ui.label(def.name, Style::title(32.0).led(1.0).centred(), words.cut_top(38.0));
    ui.divider(words.cut_top(18.0));
    ui.label(def.story, ui.prose(16.0).led(1.35), words);

    let deck = Journey::new(tables, traveller).deck;
    for (name, heading, held) in
        [("deck", "Sets out with", &deck[..]), ("own", "May find on the way", def.cards)]
    {
        let title = Style::title(18.0).coloured(look::GOLD);
        ui.label(heading, title, lists.cut_top(HEADING).moved(0.0, 1.0));
        let grid = lists.cut_top(ROWS as f32 * ROW);
        let cell = |index: usize| {
            let row = Rect { h: ROW - 4.0, ..grid }.moved(0.0, (index / COLUMNS) as f32 * ROW);
            row.column(index % COLUMNS, COLUMNS, 4.0)
        };
        let held = cards::counted(held.iter().map(face));
        let shown = if held.len() > COLUMNS * ROWS { COLUMNS * ROWS - 1 } else { held.len() };
        opened |= cards::list(ui, name, &held, (0..shown).map(cell).enumerate(), pointed);
        if shown < held.len() {
            let more = Button::new(Id(name, shown), format!("{} more", held.len() - shown));
            opened |= more.clicked(ui, cell(shown));
        }
    }
    opened.then(|| Go::open(DeckScreen::of_traveller(tables, traveller)))
}
