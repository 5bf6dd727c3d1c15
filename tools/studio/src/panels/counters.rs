//! Sets any counter of the run.

use std::ops::RangeInclusive;

use doorwalker_engine::content::{Gauge, GivenCounter, Meter};
use doorwalker_engine::rules::{COUNTER_LIMIT, View};
use doorwalker_game::ui::draw::Style;
use doorwalker_game::ui::kit::{Input, Key, Scroll, Ui, look};
use strum::VariantArray;

use super::footer;
use crate::studio::Command;

const ROW: f32 = 42.0;

struct Row {
    counter: Gauge,
    /// As expressions have it.
    id: &'static str,
    range: RangeInclusive<i16>,
    value: i16,
}

pub struct Counters {
    rows: Vec<Row>,
    scroll: Scroll,
    /// The counter that last had the focus, and what has been typed for it.
    typed: (&'static str, String),
}

impl Counters {
    pub fn of(view: View) -> Self {
        let tables = view.tables();
        let meters = Meter::VARIANTS.iter().map(|&meter| Row {
            counter: Gauge::Meter(meter),
            id: meter.word(),
            range: if meter == Meter::Hp {
                1..=view.max_hp().into()
            } else {
                0..=COUNTER_LIMIT.into()
            },
            value: view.meter(meter).into(),
        });
        let declared = view.counters().map(|(counter, value)| Row {
            counter: Gauge::Counter(counter),
            id: tables.id(counter),
            range: tables[counter].min..=tables[counter].max,
            value,
        });
        let (scroll, typed) = Default::default();
        Self { rows: meters.chain(declared).collect(), scroll, typed }
    }

    /// Digits set the counter that has the focus.
    fn listen(&mut self, ui: &mut Ui) {
        let Some(row) = self.rows.iter_mut().find(|row| ui.focus() == Some(row.id.into())) else {
            return;
        };
        let key = ui.take(|input| match input {
            Input::Key(key @ (Key::Char('0'..='9' | '-') | Key::Backspace)) => Some(key),
            _ => None,
        });
        let (id, typed) = &mut self.typed;
        if std::mem::replace(id, row.id) != row.id || typed.len() > 4 {
            typed.clear();
        }
        match key {
            Some(Key::Char(digit)) => typed.push(digit),
            Some(_) => typed.clear(),
            None => return,
        }
        let value: i32 = typed.parse().unwrap_or(0);
        row.value = value.clamp((*row.range.start()).into(), (*row.range.end()).into()) as i16;
        ui.allow_repeat();
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        if self.typed.0.is_empty() {
            ui.show_focus(self.rows[0].id.into());
        }
        self.listen(ui);
        let mut area = ui.dialog("Set counters", 560.0, 204.0 + ROW * self.rows.len() as f32);
        let answer = footer(ui, &mut area, "Set", || {
            let given = |row: &Row| GivenCounter { counter: row.counter, value: row.value };
            Command::SetCounters(self.rows.iter().map(given).collect())
        });
        let hint = Style::body(13.0).coloured(look::MUTED).centred();
        ui.label("Use the arrows, or type a number", hint, area.cut_bottom(22.0));
        self.scroll.show(ui, area, |ui, area| {
            for Row { id, range, value, .. } in &mut self.rows {
                let chosen = (*value - range.start()) as usize;
                let stepped =
                    ui.stepper(id, area.cut_top(ROW), value.to_string(), chosen, range.len());
                if stepped != chosen {
                    *value = range.start() + stepped as i16;
                    self.typed.1.clear();
                }
            }
        });
        answer
    }
}
