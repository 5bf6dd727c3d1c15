//! The questions that are answered with a card from outside the hand: a boon, or one from a pile or the kept row.

use super::band::Control;
use super::top_bar::deck_button;
use super::{Intent, Table, between, is_between};
use crate::ui::cards::{self, Face, Gallery, Growth, Pointed};
use crate::ui::draw::Rect;
use crate::ui::kit::{Button, Change, Id, Input, Key, Tap, Ui, look};
use doorwalker_engine::content::{Effect, find_all};
use doorwalker_engine::rules::{Action, Ask, Seen, Session, View, Zone};
use doorwalker_engine::wording;

pub enum Offer {
    Boon {
        set_name: &'static str,
        faces: Vec<Face>,
    },
    /// In the order shown, with any that have been picked.
    Cards {
        title: &'static str,
        cards: Vec<Seen>,
        gallery: Gallery,
    },
}

impl Offer {
    /// `earlier` is the same offer before the last pick, whose cards keep their places.
    pub fn of(view: View, earlier: Option<Self>) -> Option<Self> {
        let picked = view.picked();
        let mut offer = match view.question()?.ask {
            Ask::Boon { set_name, ref offer, .. } => {
                let form = |&card| if is_between(view) { view.tables().abroad(card) } else { card };
                let faces = offer.iter().map(|card| Face::printed(form(card), view));
                Self::Boon { set_name, faces: faces.collect() }
            }
            // The latest discard first.
            Ask::Cards { .. } => Self::cards(view, view.options()?.into_iter().rev().collect()),
            Ask::Among(ref choice) if is_between(view) && choice.max == 1 => {
                Self::one_of_each(view, view.options()?)
            }
            Ask::Among(_) => {
                let cards = [picked.clone(), view.options()?].concat();
                earlier.unwrap_or_else(|| Self::cards(view, cards))
            }
            Ask::Branch { .. } | Ask::Target(_) | Ask::Crossing(_) => return None,
        };
        if let Self::Cards { cards, gallery, .. } = &mut offer {
            for (card, exhibit) in cards.iter().zip(gallery.exhibits_mut()) {
                exhibit.picked =
                    picked.iter().position(|other| other.id == card.id).map(|turn| turn + 1);
            }
        }
        Some(offer)
    }

    pub fn cards(view: View, cards: Vec<Seen>) -> Self {
        let zone = |&card: &Seen| {
            view.in_sight(card).unwrap_or(if card.hazard {
                Zone::WorldPile
            } else {
                Zone::DrawPile
            })
        };
        let shared =
            cards.first().map(zone).filter(|&first| cards.iter().all(|card| zone(card) == first));
        let faces = cards.iter().map(|&card| Face::in_run(card, view));
        let gallery = Gallery::default().with("", faces).numbered().paired(asks_to_upgrade(view));
        Self::Cards { title: shared.map_or("Choose", wording::zone), cards, gallery }
    }

    /// Between worlds the copies of a card are all alike, so the first stands for the others.
    fn one_of_each(view: View, all: Vec<Seen>) -> Self {
        let kinds = cards::counted(all.iter().map(|&card| Face::seen(card, view)));
        let first =
            |(face, _): &(Face, usize)| all.iter().find(|card| card.template == face.template);
        let cards = kinds.iter().filter_map(first).copied().collect();
        let gallery = Gallery::default().with_counted("", kinds);
        Self::Cards {
            title: "Choose",
            cards,
            gallery: gallery.numbered().paired(asks_to_upgrade(view)),
        }
    }
}

/// Puts a dialog aside.
pub fn peek_button(ui: &Ui) -> Control {
    let id = "Look at the table";
    (Button::new(id, ui.by_form(id, "Table", id)), Intent::Peek(true))
}

pub fn asks_to_upgrade(view: View) -> bool {
    let Some(Ask::Among(choice)) = view.question().map(|open| &open.ask) else { return false };
    find_all(choice.effect).iter().any(|effect| matches!(effect, Effect::Upgrade { .. }))
}

impl Table {
    /// Once the chain is over. A press or a key ends the wait, and takes no card that the player has not seen.
    pub(super) fn offer_is_due(&mut self, ui: &mut Ui) -> bool {
        let hurries = |input| {
            matches!(input, Input::Press | Input::Key(Key::Enter | Key::Char(_))).then_some(())
        };
        if self.offer_waits && (ui.take(hurries).is_some() || !self.stage.is_in_a_chain()) {
            self.offer_waits = false;
            ui.changed(Change::Scene);
            ui.keep_moving();
        }
        !self.offer_waits
    }

    pub(super) fn offer_dialog(&mut self, ui: &mut Ui, session: &Session) {
        let view = session.view();
        let Some(mut offer) = self.offer.take() else { return };
        let mut area = match &offer {
            Offer::Boon { set_name, faces } => {
                let least = if view.journey().is_some() { 900.0 } else { 680.0 };
                let width = (faces.len() as f32 * 260.0 + 60.0).max(least);
                ui.dialog(*set_name, width, ui.either(540.0, 680.0))
            }
            Offer::Cards { title, cards, gallery } => {
                let chosen = between::option_under_way(session);
                let title = chosen.map_or(*title, |(encounter, _)| encounter.name);
                let (width, in_a_row) = if gallery.is_paired() { (1240.0, 2) } else { (1090.0, 5) };
                ui.dialog(
                    title,
                    width,
                    if cards.len() > ui.either(in_a_row, in_a_row / 2) { 700.0 } else { 520.0 },
                )
            }
        };
        ui.caption(
            self.advice().unwrap_or_else(|| self.question_text(view)),
            ui.prose(16.0).led(1.15).centred(),
            area.cut_top(ui.by_form(30.0, 44.0, 28.0)),
        );
        let footer = area.cut_bottom(ui.tappable(42.0));
        ui.prefer_focus(Id("exhibit", 0));
        let mut pointed = None;
        match &mut offer {
            Offer::Boon { faces, .. } => pointed = self.card_row(ui, faces, area),
            Offer::Cards { cards, gallery, .. } => {
                let advised = match self.hint.best() {
                    Some(Action::Choose(answer)) => {
                        view.options().and_then(|open| open.get(usize::from(answer)).copied())
                    }
                    _ => None,
                };
                for (card, exhibit) in cards.iter().zip(gallery.exhibits_mut()) {
                    exhibit.is_advised = advised.is_some_and(|advised| {
                        advised.id == card.id
                            || exhibit.copies > 1 && advised.template == card.template
                    });
                }
                if let Some(clicked) = gallery.show(ui, area.inset(0.0, 6.0)) {
                    let card = cards[clicked].id;
                    let answer = view
                        .options()
                        .and_then(|open| open.iter().position(|other| other.id == card));
                    let armed = self.choices.armed.as_ref().map(|&(action, _)| action);
                    let action = armed.or(answer.map(|answer| Action::Choose(answer as u8)));
                    self.intent = Some(action.map_or(Intent::Unpick(card), Intent::Attempt));
                }
            }
        }

        let hint = Button::named("Hint").shortcut('h').enabled(self.choices.armed.is_none());
        let aids = [
            (!is_between(view)).then(|| peek_button(ui)),
            deck_button(view),
            Some((hint, Intent::Hint)),
        ];
        let buttons = aids.into_iter().flatten().chain(self.closing_buttons(session)).collect();
        self.buttons(ui, footer, buttons);
        match (&offer, pointed) {
            (Offer::Cards { gallery, .. }, _) => gallery.inspect(ui),
            (_, Some(card)) => card.inspect(ui, Growth::AtOnce),
            _ => {}
        }
        self.offer = Some(offer);
    }

    /// A few cards side by side, each the answer of its number. Returns the one to look at closely.
    pub(super) fn card_row(&mut self, ui: &mut Ui, faces: &[Face], area: Rect) -> Option<Pointed> {
        let mut inspected = None;
        let tiles = area.inset(0.0, 8.0).tiled(faces.len(), 200.0, 10.0);
        for (index, (face, digit)) in faces.iter().zip('1'..).enumerate() {
            let (id, action) = (Id("exhibit", index), Action::Choose(index as u8));
            let column = area.column(index, faces.len(), 4.0);
            let width = (column.w - 20.0).floor().min(232.0);
            let rect =
                Rect::around(column.centre(), width, cards::height(width.max(cards::LEAST_WIDTH)));
            let rect = ui.either(rect, tiles[index]);
            let face = Face { glow: Some(look::GOLD.faded(0.5)), ..face.clone() };
            let response = ui.readable(id, rect, Tap::Offers("Take"));
            ui.focus_ring(response, rect);
            face.draw(ui, rect);
            ui.digit_badge(digit, rect);
            self.mark_advice(ui, action, rect);
            if response.clicked || ui.key(Key::Char(digit)) {
                self.intent = Some(Intent::Attempt(action));
            } else if ui.inspected() == Some(id) {
                inspected = Some(Pointed { id, face, rect });
            }
        }
        inspected
    }
}
