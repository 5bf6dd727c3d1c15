//! The questions that are answered with a card from outside the hand: a boon, or one from a pile or the kept row.

use super::{Intent, Table};
use crate::ui::cards::{self, Face, Gallery, Growth};
use crate::ui::draw::Rect;
use crate::ui::kit::{Button, Id, Key, Ui, look};
use doorwalker_engine::content::PlayerCardRef;
use doorwalker_engine::rules::{Action, Ask, Seen, Session, View, Zone};
use doorwalker_engine::wording;

pub enum Offer {
    Boon {
        set_name: &'static str,
        cards: Vec<PlayerCardRef>,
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
            Ask::Boon { set_name, ref offer, .. } => Self::Boon { set_name, cards: offer.to_vec() },
            // The latest discard first.
            Ask::Cards { .. } => Self::cards(view, view.options()?.into_iter().rev().collect()),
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
        let gallery = Gallery::default().with("", faces).numbered();
        Self::Cards { title: shared.map_or("Choose", wording::zone), cards, gallery }
    }
}

impl Table {
    pub(super) fn offer_dialog(&mut self, ui: &mut Ui, session: &Session) {
        let view = session.view();
        let Some(mut offer) = self.offer.take() else { return };
        let mut area = match &offer {
            Offer::Boon { set_name, cards } => {
                ui.dialog(*set_name, (cards.len() as f32 * 260.0 + 60.0).max(680.0), 540.0)
            }
            Offer::Cards { title, cards, .. } => {
                ui.dialog(*title, 1090.0, if cards.len() > 5 { 700.0 } else { 520.0 })
            }
        };
        ui.caption(
            self.advice().unwrap_or_else(|| self.question_text(view)),
            ui.prose(16.0).centred(),
            area.cut_top(30.0),
        );
        let footer = area.cut_bottom(42.0);
        ui.prefer_focus(Id("exhibit", 0));
        let mut pointed = None;
        match &mut offer {
            Offer::Boon { cards, .. } => pointed = self.boons(ui, view, cards, area),
            Offer::Cards { cards, gallery, .. } => {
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

        let aids = [
            (Button::named("Look at the table"), Intent::Peek(true)),
            (
                Button::named("Hint").shortcut('h').enabled(self.choices.armed.is_none()),
                Intent::Hint,
            ),
        ];
        let buttons = aids.into_iter().chain(self.closing_buttons(session)).collect();
        self.buttons(ui, footer, buttons);
        match (&offer, pointed) {
            (Offer::Cards { gallery, .. }, _) => gallery.inspect(ui),
            (_, Some((id, face, rect))) => {
                cards::inspect(ui, id, &face, rect, Growth::AtOnce, None)
            }
            _ => {}
        }
        self.offer = Some(offer);
    }

    /// Returns the card to look at closely.
    fn boons(
        &mut self,
        ui: &mut Ui,
        view: View,
        boons: &[PlayerCardRef],
        area: Rect,
    ) -> Option<(Id, Face, Rect)> {
        let mut inspected = None;
        for (index, (&card, digit)) in boons.iter().zip('1'..).enumerate() {
            let (id, action) = (Id("exhibit", index), Action::Choose(index as u8));
            let column = area.column(index, boons.len(), 4.0);
            let width = (column.w - 20.0).floor().min(232.0);
            let rect =
                Rect::around(column.centre(), width, cards::height(width.max(cards::LEAST_WIDTH)));
            let face = Face {
                glow: Some(look::GOLD.faded(0.5)),
                ..Face::new(view.tables(), card.into(), Some(view.world()))
            };
            let response = ui.region(id, rect);
            ui.focus_ring(response, rect);
            face.draw(ui, rect);
            ui.digit_badge(digit, rect);
            self.mark_advice(ui, action, rect);
            if response.clicked || ui.key(Key::Char(digit)) {
                self.intent = Some(Intent::Attempt(action));
            } else if ui.inspected() == Some(id) {
                inspected = Some((id, face, rect));
            }
        }
        inspected
    }
}
