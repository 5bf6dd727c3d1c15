//! The strip between the rows. It asks the open question, says why a move was refused, or teaches.

use super::{Intent, Layout, Table};
use crate::rules::{Action, Ask, Cause, Session, View};
use crate::ui::draw::{Block, Rect, Rgba, Shape, Style};
use crate::ui::kit::{Button, Ui, look};
use crate::wording::{self, Lesson, Text};

const BUTTON: f32 = 104.0;

/// The open question, with what asks it.
pub fn prompt(view: View) -> Option<Text> {
    let question = view.question()?;
    let asker = wording::cause(question.cause()).filter(|_| {
        !matches!((question.cause(), &question.ask), (Cause::Hook(..), Ask::Boon { .. }))
    });
    Some(
        Text::from(asker.map(|asker| asker.capitalised().then(": ")))
            .then(wording::question_prompt(question)),
    )
}

impl Table {
    pub(super) fn band(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        layout: &Layout,
        lesson: Option<Lesson>,
    ) {
        let view = session.view();
        if self.choices.is_aiming(view) {
            let words = match &self.choices.armed {
                Some((_, places)) => wording::sole_target_prompt(view, places),
                None => self.advice(view).or(prompt(view)).unwrap_or_default(),
            };
            let buttons = self.closing_buttons(session);
            self.strip(ui, layout.band, words, look::INK, buttons);
        } else if self.peeking {
            if strip(
                ui,
                layout.band,
                prompt(view).unwrap_or_default(),
                look::INK,
                vec![Button::named("Choose").primary()],
            )
            .is_some()
            {
                self.peeking = false;
            }
        } else if let Some(refusal) = self.refusal.clone() {
            strip(ui, layout.band, refusal, Rgba::hex(0x4a1416), Vec::new());
        } else if let Some(advice) = self.advice(view).filter(|_| self.choices.is_free(view)) {
            strip(ui, layout.band, advice, look::INK, Vec::new());
        } else if let Some(lesson) =
            lesson.filter(|_| self.choices.is_free(view) && self.stage.is_still())
        {
            let buttons = vec![(Button::named("Got it"), Intent::Learn(lesson))];
            self.strip(ui, layout.band, lesson.text(), Rgba::hex(0x12303a), buttons);
        }
    }

    /// Done and Cancel, where they apply.
    pub(super) fn closing_buttons(&self, session: &Session) -> Vec<(Button, Intent)> {
        let done = (self.choices.armed.is_none()
            && session.view().actions().contains(Action::Done))
        .then(|| (Button::named("Done").primary().shortcut('e'), Intent::Attempt(Action::Done)));
        done.into_iter()
            .chain(self.can_cancel(session).then(|| (Button::named("Cancel"), Intent::Cancel)))
            .collect()
    }

    fn strip(
        &mut self,
        ui: &mut Ui,
        band: Rect,
        words: Text,
        ink: Rgba,
        buttons: Vec<(Button, Intent)>,
    ) {
        let (buttons, intents): (Vec<_>, Vec<_>) = buttons.into_iter().unzip();
        if let Some(clicked) = strip(ui, band, words, ink, buttons) {
            self.intent = intents.into_iter().nth(clicked);
        }
    }
}

/// Words and buttons on a sweep of the brush. Returns which button was clicked.
fn strip(ui: &mut Ui, band: Rect, words: Text, ink: Rgba, buttons: Vec<Button>) -> Option<usize> {
    let style = Style { leading: 1.22, ..ui.prose(16.0) };
    let controls = buttons.len() as f32 * (BUTTON + 14.0);
    let width = (Block::natural_width(&words, style) + 2.0).min(band.w * 0.86 - controls);
    let mut area = Rect::around(band.centre(), width + controls, band.h);
    ui.shape(Shape::Stroke, area.inset(-area.w * 0.1 - 24.0, -2.0), ink.faded(0.96));
    ui.label(words, style, area.cut_left(width).inset(0.0, 5.0));
    area.cut_left(14.0);
    ui.button_row(area.inset(0.0, 13.0), buttons)
}
