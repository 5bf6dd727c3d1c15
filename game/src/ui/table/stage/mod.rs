//! What moves on the table. It trails the run and only ever draws, so input never waits for it.

mod bosses;
mod chain;
mod director;
mod flights;
mod flourishes;
mod passage;
mod passives;
mod timeline;
mod titles;
mod weather;

pub use bosses::Boss;

use std::f32::consts::PI;

use super::Layout;
use crate::ui::cards::{self, Face};
use crate::ui::draw::{Point, Rect, Rgba, Shape, lerp};
use crate::ui::kit::{Cue, Layer, Response, Ui, look};
use doorwalker_engine::content::Gauge;
use doorwalker_engine::rules::{CardId, View};
use flights::{Flight, Path};
use flourishes::Flourish;
use passage::Passage;
use weather::Air;

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Shine {
    #[default]
    Plain,
    Playable,
    Target,
    /// With its turn among the picks.
    Picked(usize),
    Dimmed,
}

/// How a card in hand should be shown in this pass.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub shine: Shine,
    /// From where it rests.
    pub offset: Point,
    pub focused: bool,
    pub on_top: bool,
    /// The key that picks it.
    pub digit: Option<char>,
}

/// A card in one of the rows.
struct Sprite {
    id: CardId,
    face: Face,
    rest: Rect,
    /// Where `rest` comes in its row, from the left.
    rank: usize,
    pose: Pose,
    /// Where it is now, once it has a place.
    at: Option<Rect>,
    /// How far it leans into its movement.
    lean: f32,
    /// Seconds until it is dealt.
    wait: f32,
}

/// Something that happens once its time comes. `age` is negative until then.
struct Timed<T> {
    age: f32,
    /// The age at which it ends.
    lasts: f32,
    what: T,
}

#[derive(Clone, Copy, PartialEq)]
enum Counted {
    Gauge(Gauge),
    /// That of a hazard.
    Progress(CardId),
}

/// A number on its way to another.
struct Count {
    of: Counted,
    from: i16,
    to: i16,
}

/// How far a card that is being aimed stands out of its row.
pub const RAISED: f32 = 12.0;
/// For this many real seconds after a change, the cards that stay keep their places and digits: the next press may be
/// on its way to one of them.
const STEADY_SECONDS: f32 = 0.3;
/// A number swells for this long, and counts through the first two thirds of it.
const COUNT_SECONDS: f32 = 0.45;

#[derive(Default)]
pub struct Stage {
    /// In the order of the hand.
    sprites: Vec<Sprite>,
    /// A played card that stays in its row until it has a target.
    held: Option<CardId>,
    /// Seconds until the rows close up, so that no card slides under one that has yet to leave.
    rows_wait: f32,
    /// What is left of [`STEADY_SECONDS`].
    steady: f32,
    flights: Vec<Timed<Flight>>,
    flourishes: Vec<Timed<Flourish>>,
    /// Each with the semitones that it is raised by.
    cues: Vec<Timed<(Cue, u8)>>,
    counts: Vec<Timed<Count>>,
    passage: Option<Passage>,
    air: Air,
    /// Real seconds for which the table has been shaking.
    shaken: f32,
}

fn age<T>(things: &mut Vec<Timed<T>>, step: f32) {
    things.retain_mut(|thing| {
        thing.age += step;
        thing.age < thing.lasts
    });
}

/// Multiplies the sizes of what moves, which are given for a desk.
fn unit(ui: &Ui) -> f32 {
    ui.either(1.0, 0.6)
}

impl Stage {
    pub fn advance(&mut self, ui: &mut Ui) {
        let step = ui.step;
        self.rows_wait -= step;
        self.steady -= ui.elapsed;
        self.sprites.iter_mut().for_each(|sprite| sprite.wait -= step);
        for &Timed { what: (cue, semitones), .. } in
            self.cues.iter().filter(|cue| cue.age + step >= 0.0)
        {
            // With animation off a whole chain sounds at once, and would be a heap of notes.
            ui.raised_cue(cue, if ui.is_animated() { semitones } else { 0 });
        }
        age(&mut self.cues, step);
        age(&mut self.flights, step);
        age(&mut self.flourishes, step);
        age(&mut self.counts, step);
        for index in 0..self.flights.len() {
            let Flight { id, ref face, .. } = self.flights[index].what;
            self.flights[index].what.face.progress = self.progress(id, face);
        }
        if self.passage.as_mut().is_some_and(|passage| passage.advance(ui)) {
            (self.flights, self.flourishes, self.cues) = Default::default();
        }
        let quake = self.quake();
        self.shaken = if quake > 0.0 { self.shaken + ui.elapsed } else { 0.0 };
        self.air.advance(ui, self.is_stirring(), quake);
        if !self.is_still() {
            ui.keep_moving();
        }
    }

    fn is_stirring(&self) -> bool {
        !(self.is_dealt() && self.flights.is_empty() && self.flourishes.is_empty())
    }

    /// Whether all that has happened has been shown. The weather may still be dying away.
    pub fn is_still(&self) -> bool {
        !self.is_stirring()
            && self.rows_wait <= 0.0
            && self.steady <= 0.0
            && self.cues.is_empty()
            && self.counts.is_empty()
            && self.passage.as_ref().is_none_or(Passage::is_over)
    }

    /// Whether the tally of a chain has yet to reach its total, or has only just reached it.
    pub fn is_in_a_chain(&self) -> bool {
        let mut young = self.flourishes.iter().filter(|one| one.age < COUNT_SECONDS);
        young.any(|one| matches!(one.what, Flourish::Tally(_)))
    }

    pub fn is_dealt(&self) -> bool {
        self.sprites.iter().all(|sprite| sprite.wait <= 0.0)
    }

    pub fn held(&self) -> Option<CardId> {
        self.held
    }

    /// Whether a card has yet to reach the pile that it is in.
    pub fn is_on_its_way(&self, card: CardId) -> bool {
        self.held == Some(card) || self.flights.iter().any(|flight| flight.what.id == card)
    }

    /// A counter's value as far as it has been shown, and how much it swells from a change.
    pub fn gauge(&self, view: View, gauge: Gauge) -> (i16, f32) {
        let now = match gauge {
            Gauge::Meter(meter) => view.meter(meter).into(),
            Gauge::Counter(counter) => {
                view.counters().find(|&(other, _)| other == counter).map_or(0, |(_, value)| value)
            }
        };
        let of = Counted::Gauge(gauge);
        let changes = self.counts.iter().filter(|count| count.what.of == of);
        let swells = changes.map(|count| (count.age.max(0.0) / COUNT_SECONDS * PI).sin());
        (self.counted(of).unwrap_or(now), swells.fold(0.0, f32::max))
    }

    /// How far a number has counted, unless it is up to date.
    fn counted(&self, of: Counted) -> Option<i16> {
        let counts = || self.counts.iter().filter(|count| count.what.of == of);
        let count = counts().rfind(|count| count.age >= 0.0).or(counts().next())?;
        let Count { from, to, .. } = count.what;
        let share = flights::ease_out(1.5 * count.age / COUNT_SECONDS);
        Some(lerp(from.into(), to.into(), share).round() as i16)
    }

    /// The progress that a face shows for now.
    fn progress(&self, card: CardId, face: &Face) -> Option<u8> {
        let now = face.progress?;
        Some(self.counted(Counted::Progress(card)).map_or(now, |counted| counted as u8))
    }

    fn quake(&self) -> f32 {
        self.flourishes.iter().map(Timed::quake).fold(0.0, f32::max)
    }

    /// Shakes what lies on the table. The backdrop keeps still, since moving it would draw the whole window again.
    pub fn shaking(&self, ui: &Ui) -> Layer {
        let way = Point::new((self.shaken * 38.0).sin(), 0.7 * (self.shaken * 29.0).sin());
        let to = way * (20.0 * unit(ui) * self.quake());
        Layer::Carried { from: Point::default(), to, zoom: 1.0, angle: 0.0 }
    }

    /// Swells and tilts what lies in a place as it acts.
    pub fn pulsing(&self, place: Rect) -> Layer {
        let swell = self.flourishes.iter().map(|one| one.swell(place)).fold(0.0, f32::max);
        let (at, growth) = (place.centre(), swell * (24.0 / place.w).min(0.25));
        Layer::Carried { from: at, to: at, zoom: 1.0 + growth, angle: -0.04 * swell }
    }

    fn sprite(&self, card: CardId) -> Option<&Sprite> {
        self.sprites.iter().find(|sprite| sprite.id == card)
    }

    fn sprite_mut(&mut self, card: CardId) -> Option<&mut Sprite> {
        self.sprites.iter_mut().find(|sprite| sprite.id == card)
    }

    pub fn lay_out(&mut self, layout: &Layout) {
        for hazards in [true, false] {
            let row = self.sprites.iter_mut().filter(|sprite| sprite.face.is_hazard() == hazards);
            let row: Vec<_> = row.collect();
            let has_leavers = self.flights.iter().any(|Timed { age, what, .. }| {
                *age < 0.0 && what.shown_waiting && what.face.is_hazard() == hazards
            });
            if (self.steady > 0.0 || has_leavers)
                && row.iter().all(|sprite| !sprite.rest.is_empty())
            {
                continue;
            }
            let places = layout.row(hazards, row.len()).into_iter().enumerate();
            row.into_iter()
                .zip(places)
                .for_each(|(sprite, place)| (sprite.rank, sprite.rest) = place);
        }
        if let Some(held) = self.held {
            self.pose(
                held,
                Pose {
                    shine: Shine::Target,
                    offset: Point::new(0.0, -RAISED),
                    on_top: true,
                    ..Pose::default()
                },
            );
        }
    }

    pub fn rest(&self, card: CardId) -> Rect {
        self.sprite(card).map_or(Rect::default(), |sprite| sprite.rest)
    }

    /// The cards of a row are numbered as they are seen, with a card that is being aimed among them.
    pub fn digit(&self, card: CardId) -> Option<char> {
        ('1'..='9').nth(self.sprite(card)?.rank)
    }

    /// None until it has been dealt.
    pub fn face_at_rest(&self, card: CardId) -> Option<&Face> {
        self.sprite(card).filter(|sprite| sprite.wait <= -0.2).map(|sprite| &sprite.face)
    }

    /// Fades in what belongs to a card as the card arrives.
    pub fn arrival(&self, card: CardId) -> Layer {
        let distance = self.sprite(card).and_then(|sprite| {
            Some((sprite.at?.centre().x - sprite.rest.centre().x).abs())
                .filter(|_| sprite.wait <= 0.0)
        });
        Layer::Faded(distance.map_or(0.0, |distance| 1.0 - distance / 40.0))
    }

    pub fn pose(&mut self, card: CardId, pose: Pose) {
        if let Some(sprite) = self.sprite_mut(card) {
            sprite.pose = pose;
            sprite.face.glow = match pose.shine {
                Shine::Playable => Some(look::ENERGY.faded(0.6)),
                Shine::Target => Some(if pose.on_top { look::PAPER } else { look::GOLD }),
                Shine::Picked(_) => Some(look::GOOD),
                Shine::Plain | Shine::Dimmed => None,
            };
            sprite.face.aimed = if pose.shine == Shine::Target { sprite.face.aimed } else { 0 };
        }
    }

    pub fn digit_shown(&self, card: CardId) -> Option<char> {
        self.sprite(card)?.pose.digit
    }

    /// Shows on a hazard the progress that it would have, and returns its face.
    pub fn show_aimed(&mut self, card: CardId, progress: u8) -> Option<&Face> {
        let face = &mut self.sprite_mut(card)?.face;
        face.aimed = progress;
        Some(face)
    }

    pub fn draw_hand(&mut self, ui: &mut Ui) {
        let frozen_rows = self.rows_wait > 0.0;
        self.sprites.iter_mut().for_each(|sprite| sprite.step(ui, frozen_rows));
        self.flights
            .iter()
            .filter(|flight| flight.age < 0.0)
            .for_each(|flight| flight.what.draw_waiting(ui));
        self.sprites
            .iter()
            .filter(|sprite| sprite.wait > 0.0)
            .for_each(|sprite| sprite.face.prefetch(ui, sprite.rest.w));
        for on_top in [false, true] {
            for index in 0..self.sprites.len() {
                let sprite = &self.sprites[index];
                if sprite.pose.on_top != on_top || sprite.wait > 0.0 {
                    continue;
                }
                let jolts = self.flourishes.iter().map(|flourish| flourish.jolt(sprite.id));
                let jolt = jolts.fold(Point::default(), |sum, jolt| sum + jolt) * unit(ui);
                let pulsing = self.pulsing(sprite.at.unwrap_or(sprite.rest));
                let counted = self.progress(sprite.id, &sprite.face);
                // Aiming and the close look read the true progress off the same face.
                let sprite = &mut self.sprites[index];
                let progress = std::mem::replace(&mut sprite.face.progress, counted);
                ui.layer(pulsing, |ui| sprite.draw(ui, jolt));
                sprite.face.progress = progress;
            }
        }
    }

    pub fn draw_weather(&self, ui: &mut Ui, view: View) {
        self.air.draw(ui, view);
    }

    /// All that passes over the table.
    pub fn draw_effects(&self, ui: &mut Ui, layout: &Layout) {
        if ui.is_drawing() {
            self.flights
                .iter()
                // An old face covers the new one until it is shed.
                .filter(|flight| flight.age >= 0.0 || matches!(flight.what.path, Path::Shed))
                .for_each(|flight| flight.what.draw(ui, flight.age.max(0.0)));
            for are_titles in [false, true] {
                let is_title =
                    |what: &Flourish| matches!(what, Flourish::Title(_) | Flourish::Tally(_));
                self.flourishes
                    .iter()
                    .filter(|flourish| {
                        flourish.age >= 0.0 && is_title(&flourish.what) == are_titles
                    })
                    .for_each(|flourish| flourish.draw(ui, self, layout));
            }
        }
    }
}

impl Sprite {
    fn step(&mut self, ui: &mut Ui, frozen_rows: bool) {
        let goal = self.rest.moved(self.pose.offset.x, self.pose.offset.y);
        let at = self.at.get_or_insert(goal);
        if self.wait > 0.0
            || (frozen_rows && (at.centre().x - goal.centre().x).abs() > 1.0 && at.h >= goal.h)
        {
            return;
        }
        *at = at.lerp(goal, ui.approach(0.2));
        let lag = goal.centre().x - at.centre().x;
        self.lean = (lag.signum() * (lag.abs() - 60.0).max(0.0) / 1500.0).clamp(-0.25, 0.25);
        if (at.centre() - goal.centre()).length() + (at.w - goal.w).abs() < 0.6 {
            *at = goal;
        } else {
            ui.keep_moving();
        }
    }

    fn draw(&self, ui: &mut Ui, jolt: Point) {
        let Some(at) = self.at else { return };

        let zoom = if (at.h - self.rest.h).abs() < 0.01 { 1.0 } else { at.h / self.rest.h };
        let rect = self.rest;
        ui.layer(
            Layer::Carried { from: rect.centre(), to: at.centre() + jolt, zoom, angle: self.lean },
            |ui| {
                if self.pose.shine == Shine::Target {
                    ui.halo(rect.grown(3.0), look::GOLD);
                }
                ui.focus_ring(
                    Response { focused: self.pose.focused, ..Response::default() },
                    rect.grown(1.0),
                );
                self.face.draw(ui, rect);
                if self.pose.shine == Shine::Dimmed {
                    ui.shape(Shape::Plate, rect, Rgba::BLACK.faded(0.26));
                }
                if let Shine::Picked(turn) = self.pose.shine {
                    cards::picked_mark(ui, rect, turn);
                }
                self.pose.digit.into_iter().for_each(|digit| ui.digit_badge(digit, rect));
            },
        );
    }
}
