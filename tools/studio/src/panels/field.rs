//! A line of text that takes all that is typed while its dialog is open.

use doorwalker_game::ui::draw::{Block, Rect, Shape, Style};
use doorwalker_game::ui::kit::{Input, Key, Layer, Ui, look};

/// That of a scenario's name.
const LONGEST: usize = 120;

#[derive(Default)]
pub struct Field {
    pub text: String,
    is_selected: bool,
}

impl Field {
    pub fn holding(text: String) -> Self {
        Self { text, is_selected: false }
    }

    /// Returns whether it took a key. It must come before any button, which would take a space.
    pub fn listen(&mut self, ui: &mut Ui) -> bool {
        let key = ui.take(|input| match input {
            Input::Key(key @ (Key::Char(_) | Key::Backspace | Key::Delete | Key::SelectAll)) => {
                Some(key)
            }
            _ => None,
        });
        let Some(key) = key else { return false };
        if std::mem::replace(&mut self.is_selected, key == Key::SelectAll) && !self.is_selected {
            self.text.clear();
        }
        match key {
            Key::Char(typed) if !typed.is_control() && self.text.chars().count() < LONGEST => {
                self.text.push(typed)
            }
            Key::Backspace => _ = self.text.pop(),
            _ => {}
        }
        true
    }

    pub fn show(&self, ui: &mut Ui, rect: Rect, prompt: &'static str) {
        ui.shape(Shape::Plate, rect, look::INK);
        ui.shape(Shape::Outline, rect, look::GOLD);
        let (inner, style) = (rect.inset(12.0, 9.0), Style::body(16.0).coloured(look::PAPER));
        let width = Block::natural_width(&self.text.clone().into(), style);
        // A long text slides left, to keep its end in sight.
        let line = Rect { x: inner.x.min(inner.right() - width - 2.0), w: width + 1.0, ..inner };
        ui.layer(Layer::Clipped(inner.grown(2.0)), |ui| {
            let mark =
                if self.is_selected { line } else { Rect { x: line.right(), w: 1.5, ..line } };
            ui.shape(
                Shape::Solid,
                mark,
                look::GOLD.faded(if self.is_selected { 0.35 } else { 1.0 }),
            );
            match self.text.as_str() {
                "" => ui.label(prompt, style.coloured(look::MUTED), inner.moved(6.0, 0.0)),
                text => ui.label(text.to_owned(), style, line),
            }
        });
    }
}
