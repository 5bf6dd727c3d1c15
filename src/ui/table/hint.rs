//! The search bot's advice. It thinks for a slice of each frame, so the table never stalls.

use super::Table;
use crate::rules::{Action, View};
use crate::sim::{Appraisal, Search};
use crate::ui::draw::{Point, Rect, Shape, Style};
use crate::ui::kit::{Ui, look};
use crate::wording::{self, Text};

const PLAYOUTS_PER_FRAME: usize = 24;

#[derive(Default)]
pub struct Hint {
    /// Made when first needed.
    appraisal: Option<Appraisal>,
    search: Option<Search>,
}

impl Hint {
    pub fn ask(&mut self, view: View) {
        let appraisal = self.appraisal.get_or_insert_with(|| Appraisal::of(view.world()));
        // One seed, so that asking twice gives one answer.
        self.search = Some(Search::new(view, appraisal, 0));
    }

    pub fn forget(&mut self) {
        self.search = None;
    }

    pub fn is_asked(&self) -> bool {
        self.search.is_some()
    }

    pub fn think(&mut self, ui: &mut Ui) {
        let (Some(search), Some(appraisal)) = (&mut self.search, &self.appraisal) else { return };
        for _ in 0..PLAYOUTS_PER_FRAME {
            if search.is_done() || !ui.is_drawing() {
                return;
            }
            search.step(appraisal);
            ui.keep_moving();
        }
    }

    fn best(&self) -> Option<Action> {
        self.search.as_ref().filter(|search| search.is_done())?.best()
    }
}

impl Table {
    /// The hint in words, once it has been asked for.
    pub(super) fn advice(&self, view: View) -> Option<Text> {
        let advice = self
            .hint
            .best()
            .map_or("thinking…".into(), |action| wording::action_label(view, action));
        self.hint.is_asked().then(|| Text::from("Hint: ").then(advice))
    }

    /// Tags what is drawn in `rect`, if it does the action advised.
    pub(super) fn mark_advice(&self, ui: &mut Ui, action: Action, rect: Rect) {
        if self.hint.best() == Some(action) {
            let tag = Rect::around(Point::new(rect.right() - 26.0, rect.y - 6.0), 50.0, 22.0);
            ui.shape(Shape::Border, rect.grown(4.0), look::GOOD);
            ui.shape(Shape::Plate, tag, look::GOOD);
            ui.label("Hint", Style::title(16.0).coloured(look::INK).centred(), tag);
        }
    }
}
