//! What the studio draws. Each panel answers with a [`Command`], and changes nothing itself.

mod counters;
mod field;
mod picker;
mod problems;
mod sidebar;

use doorwalker_engine::content::Tables;
use doorwalker_game::ui::draw::{Rect, Style};
use doorwalker_game::ui::kit::{Button, Key, Ui, look};

pub use picker::worlds;
pub use problems::Problems;
pub use sidebar::Sidebar;

use crate::studio::{Command, Exhibit};
use counters::Counters;
use field::Field;
use picker::Picker;

pub enum Dialog {
    Picker(Picker),
    Counters(Counters),
    /// The name of a scenario, and why the last one was refused.
    Naming(Field, String),
}

impl Dialog {
    pub fn naming(name: String, refusal: String) -> Self {
        Self::Naming(Field::holding(name), refusal)
    }

    /// The same dialog for new tables, if it still makes sense.
    pub fn carried(self, tables: &'static Tables) -> Option<Self> {
        match self {
            Self::Picker(picker) => Some(Self::Picker(picker.carried(tables))),
            Self::Counters(_) => None,
            Self::Naming(..) => Some(self),
        }
    }

    /// What the sidebar shows while it is open.
    pub fn preview(&self) -> Option<Exhibit> {
        let Self::Picker(picker) = self else { return None };
        Some(Exhibit { card: picker.card()?, caption: "Preview".to_owned() })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        if ui.cancelled() {
            return Some(Command::Close);
        }
        match self {
            Self::Picker(picker) => picker.show(ui),
            Self::Counters(counters) => counters.show(ui),
            Self::Naming(field, refusal) => name_scenario(ui, field, refusal),
        }
    }
}

fn name_scenario(ui: &mut Ui, field: &mut Field, refusal: &mut String) -> Option<Command> {
    if field.listen(ui) {
        refusal.clear();
    }
    let mut area = ui.dialog("Save the table as a scenario", 640.0, 306.0);
    let answer = footer(ui, &mut area, "Save", || Command::SaveScenario(field.text.clone()));
    field.show(ui, area.cut_top(40.0), "What will it show?");
    let (words, colour) = match refusal.as_str() {
        "" => (
            "It goes at the end of this world's scenarios.json. Write its steps there.",
            look::MUTED,
        ),
        refusal => (refusal, look::DANGER),
    };
    ui.label(words.to_owned(), Style::body(15.0).coloured(colour).centred(), area);
    answer
}

/// Cancel, and the button that Enter presses.
fn footer(
    ui: &mut Ui,
    area: &mut Rect,
    label: &'static str,
    command: impl FnOnce() -> Command,
) -> Option<Command> {
    let is_on_cancel = ui.pointer().is_none() && ui.inspected() == Some("Cancel".into());
    let entered = (!is_on_cancel && ui.key(Key::Enter)).then_some(1);
    let buttons = [Button::named("Cancel"), Button::named(label).primary()];
    let chosen = ui.button_row(area.cut_bottom(44.0), buttons).or(entered);
    area.cut_bottom(14.0);
    chosen.map(|index| if index == 0 { Command::Close } else { command() })
}

/// "1 error", "2 errors".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
