//! Choosing a Fracture level, and reading what a run will be played under.

use crate::content::{AssetId, WorldId};
use crate::rules::Setup;
use crate::ui::draw::{Point, Rect, Style};
use crate::ui::kit::{Button, Id, Note, Tone, Ui, look};
use crate::wording::{self, Text};

const WIDEST_NOTE: f32 = 460.0;

fn explanation(ui: &Ui, world: WorldId, level: u8, open: u8) -> Note {
    let Some(index) = level.checked_sub(1) else {
        return Note::titled(ui, "No Fracture")
            .line("The world as it is. Each win opens a harder level.");
    };
    let fracture = &world.def().meta.fractures[usize::from(index)];
    let note = Note::titled(ui, format!("Fracture {level}: {}", fracture.name))
        .line(wording::fracture_rule(&fracture.modifier, world));
    match index {
        0 if level > open => note.aside("Win in this world to open it."),
        _ if level > open => note.aside(format!("Win at Fracture {index} to open it.")),
        0 => note,
        _ => note.aside("The levels below it apply too."),
    }
}

/// Returns the level now chosen.
pub fn picker(ui: &mut Ui, world: WorldId, open: u8, mut chosen: u8, mut row: Rect) -> u8 {
    let whole = row;
    ui.label("Fracture", Style::title(19.0), row.cut_left(88.0));
    let levels = world.def().meta.fractures.len() + 1;
    for level in 0..levels as u8 {
        let rect = row.column(level.into(), levels, 6.0);
        let label = if level > open { String::new() } else { level.to_string() };
        let tone = if level == chosen { Tone::Primary } else { Tone::Plain };
        let response = Button::new(Id("fracture", level.into()), label)
            .tone(tone)
            .enabled(level <= open)
            .show(ui, rect);
        if level > open {
            ui.icon(AssetId::IconLock, rect.centre(), 16.0, look::LINE);
        }
        if response.clicked {
            chosen = level;
        }
        if response.pointed {
            let note = explanation(ui, world, level, open);
            ui.tip(whole.inset(-20.0, 0.0), note);
        }
    }
    chosen
}

/// Lists a set-up's Fracture rules and blessings at the foot of an area.
pub fn in_force(ui: &mut Ui, setup: &Setup, area: Rect) {
    if setup.fracture == 0 && setup.blessings.is_empty() {
        return;
    }
    let mut note = Note::new(ui, area.w.min(WIDEST_NOTE));
    if setup.fracture > 0 {
        let levels = setup.world.def().meta.fractures.iter().zip(1..=setup.fracture);
        let rules = levels.map(|(level, number)| {
            Text::from(format!("{number}. "))
                .then(wording::fracture_rule(&level.modifier, setup.world))
        });
        note = note.heading(format!("Fracture {}", setup.fracture)).lines(rules);
    }
    if !setup.blessings.is_empty() {
        note = note.heading("Blessings").line(Text::join(
            setup.blessings.iter().map(|blessing| blessing.def().name.into()),
            ", ",
        ));
    }
    let note = note.at_most(area.h);
    note.draw(ui, Point::new(area.right() - note.width, area.bottom() - note.height()));
}
