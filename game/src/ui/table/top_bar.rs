//! Where and when the run is, and the buttons that are not moves.

use super::overlays::{Log, Pause};
use super::{Intent, Layout, Table};
use crate::ui::dialogs::Help;
use crate::ui::draw::{Block, Rect, Rgba, Shape, Style};
use crate::ui::kit::{Button, Key, Note, Ui, look};
use crate::ui::state::Go;
use doorwalker_engine::rules::{Session, View};
use doorwalker_engine::wording::{self, Text};

impl Table {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, session: &Session, layout: &Layout) {
        let view = session.view();
        let sheet = layout.top_bar;
        let accent = ui.tables[view.world()].theme.palette(view.act()).secondary;
        ui.top_sheet(sheet, look::LINE.mix(accent.into(), 0.6));
        let mut bar = sheet.inset(12.0, 5.0).moved(0.0, -1.0);
        let mut tools = bar.cut_right(5.0 * 90.0);
        let mut slot = || tools.cut_left(90.0).inset(3.0, 0.0);

        let rect = slot();
        let hint = Button::named("Hint")
            .shortcut('h')
            .enabled(view.outcome().is_none() && self.choices.armed.is_none())
            .show(ui, rect);
        if hint.clicked {
            self.intent = Some(Intent::Hint);
        } else if hint.pointed && !self.hint.is_asked() {
            ui.tip_below(
                rect,
                Note::titled(ui, "Hint").line("Suggests a move, knowing only what you know."),
            );
        }
        let rect = slot();
        let can_undo = session.can_undo() || self.choices.armed.is_some();
        let undo = Button::named("Undo").shortcut('z').enabled(can_undo).show(ui, rect);
        if undo.clicked || (can_undo && ui.key(Key::Undo)) {
            self.intent = Some(Intent::Undo);
        } else if undo.pointed {
            ui.tip_below(rect, Note::titled(ui, "Undo").line("Takes back your last move, unless it brought something hidden to light, such as a drawn card."));
        }
        if Button::named("Log").shortcut('l').clicked(ui, slot()) {
            self.intent = Some(Intent::Go(Go::open(Log::new(ui, session))));
        }
        if Button::named("Help").shortcut('?').clicked(ui, slot()) {
            self.intent = Some(Intent::Go(Go::open(Help::new(ui.tables, Some(view)))));
        }
        if Button::named("Menu").clicked(ui, slot()) {
            self.intent = Some(Intent::Go(Go::open(Pause)));
        }
        heading(ui, view, bar);
    }

    pub(super) fn menu_keys(&mut self, ui: &mut Ui, view: View) {
        if ui.key(Key::Escape) {
            self.intent = Some(Intent::Go(Go::open(Pause)));
        } else if ui.key(Key::F1) {
            self.intent = Some(Intent::Go(Go::open(Help::new(ui.tables, Some(view)))));
        }
    }
}

fn heading(ui: &mut Ui, view: View, mut bar: Rect) {
    let accent = Rgba::from(ui.tables[view.world()].theme.palette(view.act()).intrusion)
        .legible_on(look::GROUND);
    let fracture = Some(view.fractures().len())
        .filter(|&level| level > 0)
        .map(|level| (format!("Fracture {level}"), look::VIOLET));
    let parts = [
        (ui.tables[view.world()].meta.name.to_owned(), look::PAPER),
        (wording::act_title(ui.tables, view.world(), view.act()), accent),
        (format!("Turn {}", view.turn()), look::MUTED),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .chain(fracture)
        .map(|(words, colour)| (Text::from(words), colour))
        .collect();
    let between = 30.0;
    let width = |size| {
        parts
            .iter()
            .map(|(text, _)| Block::natural_width(text, Style::title(size)) + between)
            .sum::<f32>()
            - between
    };
    let size = (12..=19u8)
        .rev()
        .map(f32::from)
        .find(|&size| width(size) <= bar.w)
        .unwrap_or(look::SMALLEST_TEXT);
    for (index, (text, colour)) in parts.into_iter().enumerate() {
        if index > 0 {
            ui.shape(Shape::Diamond, Rect::square(bar.cut_left(between).centre(), 7.0), look::LINE);
        }
        let style = Style::title(size).coloured(colour);
        let rect = bar.cut_left(Block::natural_width(&text, style) + 0.1);
        ui.label(text, style, rect);
    }
}
