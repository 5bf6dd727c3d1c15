//! The worlds of a Walk in a row: those behind, the one at hand, and those to come.

use crate::ui::draw::{Rect, Rgba, Shape, Style};
use crate::ui::kit::{Id, Note, Ui, look};
use doorwalker_engine::content::Icon;
use doorwalker_engine::rules::{Leg, View, WORLDS_IN_A_WALK};
use doorwalker_engine::wording;

const GAP: f32 = 16.0;
/// A narrower stop shows only its picture.
const WORDED: f32 = 140.0;

/// "World 2", or "The finale".
pub fn stage_name(stage: u8) -> String {
    if usize::from(stage) > WORLDS_IN_A_WALK {
        "The finale".to_owned()
    } else {
        format!("World {stage}")
    }
}

/// How a world was left, or that it has not been.
fn remark(view: View, leg: &Leg) -> (&'static str, Rgba) {
    match view.outcome() {
        _ if leg.turns > 0 && leg.walker_cleared => ("Walker cleared", look::GOOD),
        _ if leg.turns > 0 => ("He passed", look::EMBER),
        Some(outcome) if outcome.is_win() => ("Arrived", look::GOOD),
        Some(_) => ("Ended here", look::DANGER),
        None => ("You are here", look::GOLD),
    }
}

fn note(ui: &Ui, view: View, leg: &Leg) -> Note {
    let tables = ui.tables;
    let mut note = Note::new(ui, 300.0).heading(tables[leg.world].meta.name);
    let burden = leg.route(tables).filter(|_| leg.turns > 0 && !leg.walker_cleared);
    let rules = [("Twist", leg.twist), ("He carries", burden.map(|route| &route.burden))];
    for (heading, rule) in rules {
        let Some(rule) = rule else { continue };
        note = note
            .aside(format!("{heading}: {}", rule.name))
            .line(wording::fracture_rule(tables, rule, leg.world));
    }
    if let Some(prize) = leg.prize {
        note = note.aside(format!("Prize: {}", tables[prize].name));
    }
    note.aside(format!("{}.", remark(view, leg).0))
}

pub fn route(ui: &mut Ui, view: View, row: Rect) {
    let Some(journey) = view.journey() else { return };
    let count = (journey.worlds.len().min(WORLDS_IN_A_WALK) + 1).max(journey.legs.len());
    for index in 0..count {
        let (cell, leg) = (row.column(index, count, GAP), journey.legs.get(index));
        if index > 0 {
            let link = Rect::square(cell.at(0.0, 0.5), 9.0).moved(-GAP / 2.0, 0.0);
            ui.shape(Shape::Arrow, link, if leg.is_some() { look::GOLD } else { look::GROUND });
        }
        ui.shape(Shape::Plate, cell, look::INK);
        let mut words = cell.grown(-3.0);
        let picture = words.cut_left(if cell.w < WORDED { words.w } else { words.h });
        let (mut words, title) = (words.inset(6.0, 0.0), Style::title(16.0).led(1.0));
        let Some(leg) = leg else {
            ui.shape(Shape::Outline, cell, look::LINE.faded(0.4));
            ui.icon(Icon::Door, picture.centre(), 24.0, look::LINE);
            let stage = if index + 1 == count { WORLDS_IN_A_WALK } else { index } + 1;
            if cell.w >= WORDED {
                ui.caption(stage_name(stage as u8), title.coloured(look::MUTED), words);
            }
            continue;
        };
        let (world, (said, colour)) = (ui.tables.def(leg.world), remark(view, leg));
        ui.cover(world.theme.backdrop, picture, Rgba::WHITE);
        ui.shape(Shape::Outline, cell, colour.faded(0.8));
        if cell.w >= WORDED {
            ui.caption(said, Style::body(13.0).led(1.0).coloured(colour), words.cut_bottom(16.0));
            ui.caption(world.meta.name, title, words);
        }
        let response = ui.region(Id("leg", index), cell);
        ui.focus_ring(response, cell);
        if ui.inspected() == Some(Id("leg", index)) {
            ui.tip_below(cell, note(ui, view, leg));
        }
    }
}
