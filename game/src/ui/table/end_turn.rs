//! The End Turn button, under a standing summary of what it would do.

use super::overlays::Ending;
use super::{Intent, Layout, Table};
use crate::ui::draw::Point;
use crate::ui::kit::{Button, Layer, Note, Tone, Ui, look};
use crate::ui::state::Go;
use doorwalker_engine::rules::{Action, Forecast, View};
use doorwalker_engine::wording::{self, Text};

/// What an action would set off, in full.
pub fn consequences(ui: &Ui, title: impl Into<Text>, view: View, forecast: &Forecast) -> Note {
    let mut note = Note::new(ui, 330.0 * ui.text_scale()).heading(title);
    let groups = wording::forecast_by_cause(view, forecast);
    if groups.is_empty() {
        note = note.aside(wording::nothing_follows(forecast));
    }
    for (cause, lines) in groups {
        note = match cause {
            Some(cause) => lines.into_iter().fold(note.aside(cause.capitalised()), Note::item),
            None => note.lines(lines),
        };
    }
    let note = if forecast.uncertain { note.aside(wording::MORE_MAY_FOLLOW) } else { note };
    if forecast.may_lose { note.edged(look::DANGER) } else { note }
}

impl Table {
    pub(super) fn end_turn(&mut self, ui: &mut Ui, view: View, layout: &Layout) {
        let rect = layout.end_turn;
        if view.outcome().is_some() {
            ui.prefer_focus("Results");
            if Button::named("Results").primary().clicked(ui, rect) {
                self.ending_shown = true;
                self.intent = Some(Intent::Go(Go::open(Ending::default())));
            }
            return;
        }
        let forecast =
            self.choices.forecast(view, Action::EndTurn).filter(|_| self.choices.is_free(view));
        let lethal = forecast.as_ref().is_some_and(|forecast| forecast.may_lose);
        if forecast.is_some()
            && !view.actions().iter().any(|action| matches!(action, Action::Play(_)))
        {
            ui.halo(rect, look::GOLD);
            ui.prefer_focus("End Turn");
        }
        let button =
            Button::named("End Turn").tone(if lethal { Tone::Danger } else { Tone::Primary });
        let response = button.shortcut('e').enabled(forecast.is_some()).show(ui, rect);
        if response.clicked {
            self.intent = Some(Intent::Attempt(Action::EndTurn));
        }
        let Some(forecast) = forecast else { return };
        let boss_move = self.boss_note(ui, view, layout);
        let room = boss_move
            .as_ref()
            .as_ref()
            .map_or(rect.y - 56.0, |note| layout.outlook().h - note.height() - 6.0);
        let summary = ui.memo((self.revision, "summary", room.to_bits()), |ui| {
            let note = Note::new(ui, rect.w + 6.0).sized(13.0).aside("If you end now");
            let note = note.lines(wording::forecast_summary(view, &forecast)).at_most(room);
            if lethal { note.edged(look::DANGER) } else { note }
        });
        let shown = ui.ease("summary".into(), f32::from(self.stage.is_dealt()), 0.15);
        ui.layer(Layer::Faded(shown), |ui| {
            summary.draw(ui, Point::new(rect.x - 3.0, rect.y - summary.height() - 9.0))
        });
        self.mark_advice(ui, Action::EndTurn, rect);
        if response.pointed {
            ui.tip(rect, consequences(ui, "If you end the turn", view, &forecast));
        }
    }
}
