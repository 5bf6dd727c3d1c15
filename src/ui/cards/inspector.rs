//! The close look at a card: enlarged, with notes on its cost, its keywords and terms, and every card that it names.

use super::Face;
use crate::content::{KeywordId, Template, WorldId};
use crate::ui::draw::{Point, Rect, Rgba, Shape};
use crate::ui::kit::{Id, Layer, Note, Ui, look};
use crate::wording::{self, Detail, Term, Text};

const GAP: f32 = 7.0;
/// Notes wait this long, so that a pointer passing over a card does not fill the table with them.
const LINGER_SECONDS: f32 = 0.35;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// It grows at once from where the card lies.
    InPlace,
    /// It leaves the card, and whatever is under that, in sight.
    Beside,
}

/// `first` goes before the card's own notes, and does not wait. `key` tells one card from the next.
pub fn inspect(
    ui: &mut Ui,
    key: Id,
    face: &Face,
    card: Rect,
    placement: Placement,
    first: Option<Note>,
) {
    let lingered = ui.linger(key, LINGER_SECONDS);
    if !ui.is_drawing() {
        return;
    }
    let bounds = Rect { y: 44.0, h: ui.screen.h - 50.0, ..ui.screen.inset(10.0, 0.0) };
    let (width, height) = face.enlarged_size(ui);
    let rightwards = card.centre().x <= bounds.centre().x + 1.0;
    let enlarged = match placement {
        Placement::InPlace => {
            Rect::new(card.centre().x - width / 2.0, card.bottom() + 4.0 - height, width, height)
        }
        Placement::Beside if rightwards => Rect::new(card.right() + 16.0, card.y, width, height),
        Placement::Beside => Rect::new(card.x - 16.0 - width, card.y, width, height),
    }
    .within(bounds);
    let shown = ui.ease(Id("notes", key.1), f32::from(lingered), 0.12);

    let notes = ui.memo(
        (
            face.template,
            face.world,
            format!("{:?}", (&face.keywords, &face.cost_reasons, face.frozen)),
        ),
        |ui| notes(ui, face),
    );
    let all: Vec<&Note> = first.iter().chain(notes.iter()).collect();
    let (left, right) = match placement {
        Placement::InPlace => (enlarged.x, enlarged.right()),
        Placement::Beside => (enlarged.x.min(card.x), enlarged.right().max(card.right())),
    };
    let places = arrange(
        &all,
        Rect { x: left, w: right - left, ..enlarged },
        bounds,
        rightwards,
        placement == Placement::InPlace,
    );
    for (index, (note, at)) in all.iter().zip(&places).enumerate() {
        ui.layer(Layer::Faded(if index == 0 && first.is_some() { 1.0 } else { shown }), |ui| {
            note.draw(ui, *at)
        });
    }

    if placement == Placement::InPlace {
        let grown = ui.ease(Id("enlarged", key.1), 1.0, 0.1);
        let now = Rect::lerp(card, enlarged, grown);
        let zoom = if grown < 1.0 { now.w / enlarged.w } else { 1.0 };
        ui.layer(
            Layer::Carried { from: enlarged.centre(), to: now.centre(), zoom, angle: 0.0 },
            |ui| {
                face.draw_enlarged(ui, enlarged);
                if ui.pointer().is_none() {
                    ui.shape(Shape::Border, enlarged.grown(4.0), Rgba::WHITE);
                }
            },
        );
    } else {
        ui.layer(Layer::Faded(shown), |ui| face.draw_enlarged(ui, enlarged));
    }
}

/// Stacks notes in columns on either side of `middle`, no taller than it if they can be. Any left over have no place.
fn arrange(
    notes: &[&Note],
    middle: Rect,
    bounds: Rect,
    rightwards: bool,
    from_bottom: bool,
) -> Vec<Point> {
    let step = notes.iter().map(|note| note.width).fold(1.0, f32::max) + GAP;
    let side = |right: bool| {
        let x = move |column: u8| {
            if right {
                middle.right() + GAP + f32::from(column) * step
            } else {
                middle.x - f32::from(column + 1) * step
            }
        };
        (0..8).map(x).take_while(|&x| x >= bounds.x - 4.0 && x + step - GAP <= bounds.right() + 4.0)
    };
    let fill = |tallest: f32, columns: usize| {
        let (mut places, mut rest) = (Vec::new(), notes);
        for x in side(rightwards).chain(side(!rightwards)).take(columns) {
            let mut height = 0.0;
            let fitting = rest.iter().take_while(|note| {
                let fits = height == 0.0 || height + note.height() <= tallest;
                height += if fits { note.height() + GAP } else { 0.0 };
                fits
            });
            let (column, later) = rest.split_at(fitting.count());
            let top = if from_bottom { middle.bottom() - height + GAP } else { middle.y };
            let mut area = Rect::new(x, top, 0.0, height - GAP).within(bounds);
            places.extend(
                column.iter().map(|note| Point::new(x, area.cut_top(note.height() + GAP).y)),
            );
            rest = later;
        }
        places
    };
    Some(fill(middle.h, 2))
        .filter(|places| places.len() == notes.len())
        .unwrap_or_else(|| fill(bounds.h, usize::MAX))
}

/// A card in brief, for one that another names.
pub fn card_note(ui: &Ui, template: Template, world: WorldId) -> Note {
    let rules = wording::card_rules(template, Some(world), Detail::Short);
    let note =
        Note::illustrated(ui, template.inset(), template.name(), wording::card_summary(template));
    note.sized(ui.prose(13.0).size)
        .lines(rules.iter().map(|line| line.headed()))
        .edged(look::name_colour(template).faded(0.7))
}

fn notes(ui: &Ui, face: &Face) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(reasons) = &face.cost_reasons {
        notes.push(
            Note::titled(ui, format!("Costs {}", face.cost))
                .line(reasons.clone())
                .edged(look::DANGER),
        );
    }
    let named = face
        .template
        .zip(face.world)
        .map(|(template, world)| (wording::named_cards(template, world), world));
    let (cards, world) = named.unzip();
    let cards = cards.unwrap_or_default();
    let (shown, listed) = cards.split_at(cards.len().min(6));
    notes.extend(shown.iter().filter_map(|&card| Some(card_note(ui, card, world?))));
    if !listed.is_empty() {
        notes.push(
            Note::titled(ui, "And").line(Text::join(listed.iter().map(|&card| card.into()), ", ")),
        );
    }
    let glossary = glossary(face);
    let entries = glossary
        .chunks(3)
        .map(|entries| Note::plain(ui).sized(ui.prose(13.0).size).lines(entries.iter().cloned()));
    // What the card itself means comes before the cards that it names, unless there is room for all.
    let at = if shown.len() > 3 { usize::from(face.cost_reasons.is_some()) } else { notes.len() };
    notes.splice(at..at, entries);
    notes
}

fn glossary(face: &Face) -> Vec<Text> {
    let named = face.template.map_or(vec![KeywordId::Concealed], wording::named_keywords);
    let carried =
        face.keywords.iter().map(|&keyword| (keyword.keyword, wording::keyword_status(keyword)));
    let others = named
        .into_iter()
        .filter(|&named| face.keywords.iter().all(|carried| carried.keyword != named));
    let keywords = carried.chain(others.map(|keyword| (keyword, keyword.into())));
    let mut entries: Vec<_> =
        keywords.map(|(keyword, label)| wording::keyword_entry(keyword, label)).collect();

    let rules = |detail| {
        face.template
            .map(|template| wording::card_rules(template, face.world, detail))
            .into_iter()
            .flatten()
    };
    let frozen = (face.frozen > 0).then(|| Term::FROZEN.emblem());
    let said = Text::join(
        rules(Detail::Full).chain(rules(Detail::Short)).map(|line| line.headed()).chain(frozen),
        " ",
    );
    entries.extend(Term::used_in(&said).map(Term::entry));
    entries
}
