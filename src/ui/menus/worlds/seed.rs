//! The field for a typed or pasted seed.

use crate::ui::draw::{Block, Rect, Shape, Style};
use crate::ui::kit::{Button, Input, Key, Request, Ui, look};
use crate::wording::Text;

const ID: &str = "seed";
/// More than any seed has, so that one which is too long is refused and not cut short.
const LONGEST: usize = 40;

#[derive(Default)]
pub struct SeedField {
    /// ASCII.
    text: String,
    /// The last input was a character, so a space is part of the text and does not press a button.
    typing: bool,
    entered: bool,
}

/// Digits, perhaps grouped in threes or after the word that the game prints before them. None if there is no text.
fn parse(text: &str) -> Result<Option<u64>, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    if text.is_empty() {
        return Ok(None);
    }
    let number = text
        .strip_prefix("seed")
        .unwrap_or(&text)
        .trim_start_matches([' ', ':'])
        .trim_end_matches('.');
    let groups: Vec<_> = number.split([' ', ',', '_']).collect();
    let digits = groups.concat();
    if digits.is_empty()
        || !digits.bytes().all(|byte| byte.is_ascii_digit())
        || groups[1..].iter().any(|group| group.len() != 3)
    {
        return Err("A seed is a whole number");
    }
    digits.parse().map(Some).map_err(|_| "That seed is too large")
}

impl SeedField {
    pub fn value(&self) -> Result<Option<u64>, &'static str> {
        parse(&self.text)
    }

    /// Takes whatever is typed on the screen, wherever the focus is. It must come before any button.
    pub fn listen(&mut self, ui: &mut Ui) {
        let focused = ui.focus() == Some(ID.into());
        self.entered = false;
        let typed = ui.take(|input| {
            let was_typing = std::mem::take(&mut self.typing);
            match input {
                Input::Key(Key::Char(' ')) if !was_typing => return None,
                Input::Key(Key::Char(_)) if self.text.len() >= LONGEST => {}
                Input::Key(Key::Char(space)) if space.is_whitespace() => self.text.push(' '),
                Input::Key(Key::Char(typed)) => {
                    self.text.push(if typed.is_ascii_graphic() { typed } else { '?' })
                }
                Input::Key(Key::Backspace) => drop(self.text.pop()),
                Input::Key(Key::Enter) if was_typing || focused => self.entered = true,
                _ => return None,
            }
            self.typing = !self.entered;
            Some(())
        });
        if typed.is_some() {
            ui.set_focus(Some(ID.into()));
        }
    }

    /// Returns whether Enter was pressed in it.
    pub fn show(&mut self, ui: &mut Ui, mut row: Rect) -> bool {
        ui.label("Seed", Style::title(19.0), row.cut_left(88.0));
        let entered = std::mem::take(&mut self.entered);
        let response = ui.region(ID, row);
        if response.clicked {
            ui.request(Request::Keyboard("Seed"));
        }
        let active = ui.focus() == Some(ID.into());
        ui.shape(Shape::Plate, row, look::INK);
        ui.shape(
            Shape::Outline,
            row,
            if self.value().is_err() {
                look::DANGER
            } else if active {
                look::GOLD
            } else {
                look::LINE.faded(0.5)
            },
        );
        ui.focus_ring(response, row);
        if !self.text.is_empty()
            && Button::new("Clear seed", "×").clicked(ui, row.cut_right(row.h).grown(-5.0))
        {
            self.text.clear();
        }
        let (inner, style) = (row.inset(12.0, 0.0), Style::body(15.0).coloured(look::PAPER));
        let mut tails = (0..self.text.len()).map(|start| Text::from(self.text[start..].to_owned()));
        let tail =
            tails.find(|tail| Block::natural_width(tail, style) < inner.w).unwrap_or_default();
        if active {
            let x = inner.x + Block::natural_width(&tail, style);
            ui.shape(Shape::Solid, Rect::new(x, inner.y + 9.0, 1.5, inner.h - 18.0), look::GOLD);
        }
        if self.text.is_empty() {
            ui.label(
                "Random, or type or paste one",
                style.coloured(look::MUTED),
                inner.moved(4.0, 0.0),
            );
        }
        ui.label(tail, style.led(1.0), inner);
        entered
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_seed_is_read_as_people_write_it_or_refused() {
        for text in
            ["1234567", " 01234567 ", "1,234,567", "1 234 567", "Seed 1234567.", "seed: 1234567"]
        {
            assert_eq!(parse(text), Ok(Some(1_234_567)), "{text}");
        }
        assert_eq!([" ", "18446744073709551615"].map(parse), [Ok(None), Ok(Some(u64::MAX))]);
        for text in
            ["-5", "+5", "1.5", "1,5", "12 34", "0x1f", "1e9", "seed", "18446744073709551616"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
