//! Every card, face up once it has been met.

use crate::ui::cards::{self, Face, Growth};
use crate::ui::draw::{Rect, Rgba};
use crate::ui::kit::{Id, Note, Scroll, Ui};
use crate::ui::menus::{page, words};
use doorwalker_engine::content::{Template, WorldRef};
use doorwalker_engine::profile::{CardRecord, Progress};

const COLUMNS: usize = 8;

fn history(ui: &Ui, card: Template, record: CardRecord) -> Note {
    let note = Note::titled(ui, "In your runs")
        .line(format!("Met {}.", words::counted(record.met, "time")));
    let cleared =
        card.is_hazard().then(|| format!("Cleared {}.", words::counted(record.cleared, "time")));
    let ended = (record.died_to > 0)
        .then(|| format!("It ended {}.", words::counted(record.died_to, "run")));
    note.lines(cleared.into_iter().chain(ended).map(Into::into))
}

pub fn show(ui: &mut Ui, progress: &Progress, scroll: &mut Scroll, view: Rect) {
    let is_met = |card: Template| progress.card(ui.tables, card) != CardRecord::default();
    let set = |world: Option<WorldRef>| {
        let owned: Vec<_> =
            ui.tables.templates().filter(|card| card.world(ui.tables) == world).collect();
        let met = owned.iter().filter(|&&card| is_met(card)).count();
        (world, owned, met)
    };
    let mut sets: Vec<_> =
        [None].into_iter().chain(ui.tables.all::<WorldRef>().map(Some)).map(set).collect();
    sets.sort_by_key(|&(.., met)| met == 0);
    let mut pointed = None;
    scroll.show(ui, view, |ui, area| {
        let width = area.column(0, COLUMNS, page::GAP).w;
        for (world, owned, met) in sets {
            let name = world.map_or("In every world", |world| ui.tables[world].meta.name);
            page::heading(ui, area, name, format!("{met} of {} met", owned.len()));
            for (&card, rect) in page::grid(area, &owned, COLUMNS, cards::height(width)) {
                let id = Id("collected", card.index(ui.tables));
                let response = ui.region(id, rect);
                if !is_met(card) {
                    cards::back(ui, rect, Rgba::hex(0x908890));
                } else if ui.is_visible(rect) {
                    cards::thumbnail(ui, &Face::new(ui.tables, card, world), rect);
                }
                ui.focus_ring(response, rect);
                pointed =
                    pointed.or((response.pointed && is_met(card)).then_some((id, card, rect)));
            }
            area.cut_top(page::GAP);
        }
    });
    if let Some((id, card, rect)) = pointed {
        let note = history(ui, card, progress.card(ui.tables, card));
        cards::inspect(
            ui,
            id,
            &Face::new(ui.tables, card, card.world(ui.tables)),
            rect,
            Growth::AfterAMoment,
            Some(note),
        );
    }
}
