//! The search bot's advice. It thinks for a slice of each frame, so the table never stalls.

use super::Table;
use crate::ui::draw::Rect;
use crate::ui::kit::Ui;
use doorwalker_engine::rules::{Action, Session, View};
use doorwalker_engine::sim::{Advice, Appraisal};
use doorwalker_engine::wording::{self, Text};

const THOUGHTS_PER_FRAME: usize = 12;

#[derive(Default)]
pub struct Hint {
    /// Made when first needed.
    appraisal: Option<Appraisal>,
    thinking: Option<Advice>,
    /// The action advised, and the words for it.
    given: Option<(Action, Text)>,
}

impl Hint {
    pub fn ask(&mut self, session: &Session) {
        self.appraisal.get_or_insert_with(|| Appraisal::for_setup(session.view().setup()));
        (self.thinking, self.given) = (Some(Advice::new(session.view())), None);
    }

    pub fn forget(&mut self) {
        (self.thinking, self.given) = (None, None);
    }

    pub fn is_asked(&self) -> bool {
        self.thinking.is_some() || self.given.is_some()
    }

    pub fn think(&mut self, ui: &mut Ui, view: View) {
        let (Some(advice), Some(appraisal)) = (&mut self.thinking, &self.appraisal) else { return };
        ui.keep_moving();
        if ui.is_drawing() && !(0..THOUGHTS_PER_FRAME).all(|_| advice.think(appraisal)) {
            let actions = advice.best();
            self.given = actions.first().map(|&action| {
                let words = if view.is_between_worlds() {
                    wording::action_label(view, action)
                } else {
                    wording::advice(view, &actions)
                };
                (action, words)
            });
            self.thinking = None;
        }
    }

    pub fn best(&self) -> Option<Action> {
        self.given.as_ref().map(|&(action, _)| action)
    }
}

impl Table {
    /// The hint in words, once it has been asked for.
    pub(super) fn advice(&self) -> Option<Text> {
        let advice = self.hint.given.clone().map_or("thinking…".into(), |(_, words)| words);
        self.hint.is_asked().then(|| Text::from("Hint: ").then(advice))
    }

    /// Tags what is drawn in `rect`, if it does the action advised.
    pub(super) fn mark_advice(&self, ui: &mut Ui, action: Action, rect: Rect) {
        if self.hint.best() == Some(action) {
            ui.hint_mark(rect);
        }
    }
}
