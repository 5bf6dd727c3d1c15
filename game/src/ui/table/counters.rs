//! HP, energy, and the lesser counters that a run can use.

use std::f32::consts::{FRAC_PI_2, PI};

use super::{Layout, Table};
use crate::ui::draw::{Point, Rect, Rgba, Shape, Style};
use crate::ui::kit::{Id, Layer, Note, Ui, look};
use doorwalker_engine::rules::{Action, Meter, View};
use doorwalker_engine::wording::meter_term;

/// The lesser counters among these and those that now hold something, in the order that they are shown.
pub fn with_any_above_zero(meters: &[Meter], view: View) -> Vec<Meter> {
    let lesser = [Meter::Light, Meter::Heat, Meter::Brace, Meter::Snatches];
    lesser.into_iter().filter(|&meter| meters.contains(&meter) || view.meter(meter) > 0).collect()
}

/// Where a counter is shown, among these lesser ones.
pub fn place(layout: &Layout, meters: &[Meter], meter: Meter) -> Rect {
    let rank = meters.iter().position(|&shown| shown == meter).unwrap_or(0);
    layout.counter(meter, rank).moved(
        0.0,
        if matches!(meter, Meter::Hp | Meter::Energy) {
            0.0
        } else {
            4usize.saturating_sub(meters.len()) as f32 * 11.0
        },
    )
}

impl Table {
    pub(super) fn counters(&mut self, ui: &mut Ui, view: View, layout: &Layout) {
        let after_turn =
            self.choices.forecast(view, Action::EndTurn).map(|forecast| *forecast.hp.end());
        for meter in [Meter::Hp].iter().chain(&self.meters).chain(&[Meter::Energy]).copied() {
            let rect = place(layout, &self.meters, meter);
            let (value, swell) = self.stage.meter(view, meter);
            let centre = rect.centre();
            ui.layer(
                Layer::Carried { from: centre, to: centre, zoom: 1.0 + 0.2 * swell, angle: 0.0 },
                |ui| match meter {
                    Meter::Hp => {
                        great(
                            ui,
                            meter,
                            rect,
                            value,
                            look::RED_WAX,
                            format!("of {} HP", view.max_hp()),
                        );
                        beads(ui, rect, value, after_turn.unwrap_or(value), view.max_hp());
                    }
                    Meter::Energy => great(
                        ui,
                        meter,
                        rect,
                        value,
                        if value > 0 {
                            look::TEAL_WAX
                        } else {
                            look::TEAL_WAX.mix(look::GROUND, 0.6)
                        },
                        "Energy".to_owned(),
                    ),
                    _ => lesser(ui, meter, rect, value),
                },
            );
            let response = ui.region(Id("counter", meter as usize), rect);
            ui.focus_ring(response, rect);
            if response.pointed {
                ui.tip(rect, Note::explaining(ui, meter_term(meter)));
            }
        }
    }
}

fn great(ui: &mut Ui, meter: Meter, rect: Rect, value: u8, wax: Rgba, caption: String) {
    let centre = rect.centre();
    ui.shape(Shape::Seal, rect.grown(2.0), look::INK.faded(0.92));
    if meter != Meter::Hp {
        ui.shape(Shape::Ring, rect, look::LINE);
    }
    ui.seal(centre, rect.w - if meter == Meter::Hp { 24.0 } else { 14.0 }, wax);
    ui.icon(meter_term(meter).icon, centre - Point::new(0.0, 16.0), 15.0, Rgba::WHITE.faded(0.85));
    ui.label(
        value.to_string(),
        Style::title(33.0).coloured(Rgba::WHITE).centred(),
        rect.moved(0.0, 5.0),
    );
    let ribbon = Rect::around(rect.at(0.5, 1.0) - Point::new(0.0, 2.0), 100.0, 22.0);
    ui.shape(Shape::Stroke, ribbon, look::INK);
    ui.label(caption, Style::title(15.0).coloured(look::PAPER).centred(), ribbon);
}

/// A bead for each point of HP. Those that ending the turn would cost are hollow.
fn beads(ui: &mut Ui, rect: Rect, hp: u8, after_turn: u8, most: u8) {
    let sweep = 1.45 * PI;
    let side = (sweep * 40.0 / f32::from(most) - 1.0).clamp(3.0, 10.0);
    for bead in 0..most {
        let angle = -FRAC_PI_2 + sweep * ((f32::from(bead) + 0.5) / f32::from(most) - 0.5);
        let spot = Rect::square(rect.centre() + Point::towards(angle) * 40.0, side);
        ui.shape(Shape::Diamond, spot, if bead < hp { look::DANGER } else { look::GROUND });
        if (after_turn..hp).contains(&bead) {
            ui.shape(Shape::Diamond, spot.grown(1.0), Rgba::WHITE);
            ui.shape(Shape::Diamond, spot.grown(-1.5), look::INK);
        }
    }
}

fn lesser(ui: &mut Ui, meter: Meter, rect: Rect, value: u8) {
    let term = meter_term(meter);
    let colour = if value > 0 { look::icon_colour(term.icon) } else { look::MUTED };
    ui.shape(Shape::Plate, rect, look::INK.faded(0.9));
    if value > 0 {
        let level =
            Rect { w: (rect.w - 4.0) * (f32::from(value) / 6.0).min(1.0), ..rect.grown(-2.0) };
        ui.shape(
            Shape::Plate,
            level,
            colour.faded(if matches!(meter, Meter::Light | Meter::Heat) { 0.16 } else { 0.0 }),
        );
        ui.shape(Shape::Outline, rect, colour);
    }
    let inner = rect.inset(9.0, 0.0);
    ui.label(term.emblem().then(term.title()), Style::title(15.0).coloured(colour), inner);
    ui.label(
        value.to_string(),
        Style::title(19.0).coloured(if value > 0 { Rgba::WHITE } else { colour }).right(),
        inner,
    );
}
