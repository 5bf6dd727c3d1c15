//! The questions that are answered with a card from outside the hand: a boon, or one of the discards.

use super::{Intent, Table};
use crate::ui::cards::{self, Face, Gallery, Growth};
use crate::ui::draw::Rect;
use crate::ui::kit::{Button, Id, Key, Ui, look};
use doorwalker_engine::content::PlayerCardRef;
use doorwalker_engine::rules::{Action, Ask, Pick, Session, View, Zone};
use doorwalker_engine::wording;

pub enum Offer {
    Boon {
        set_name: &'static str,
        cards: Vec<PlayerCardRef>,
    },
    /// The latest first.
    Discards(Gallery),
}

impl Offer {
    pub fn of(view: View) -> Option<Self> {
        match view.question()?.ask {
            Ask::Cards { pick: Pick::Recall, .. } => Some(Self::discards(view)),
            Ask::Boon { set_name, ref offer, .. } => {
                Some(Self::Boon { set_name, cards: offer.to_vec() })
            }
            _ => None,
        }
    }

    pub fn discards(view: View) -> Self {
        let faces = view.discards().rev().map(|card| Face::seen(view.tables(), card, view.world()));
        Self::Discards(Gallery::default().with("", faces).numbered())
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
            Offer::Discards(_) => ui.dialog(
                wording::zone(Zone::DiscardPile),
                1090.0,
                if view.discards().len() > 5 { 700.0 } else { 500.0 },
            ),
        };
        ui.label(
            self.advice().unwrap_or_else(|| self.question_text(view)),
            ui.prose(16.0).centred(),
            area.cut_top(30.0),
        );
        let footer = area.cut_bottom(42.0);
        ui.prefer_focus(Id("exhibit", 0));
        let mut pointed = None;
        match &mut offer {
            Offer::Boon { cards, .. } => pointed = self.boons(ui, view, cards, area),
            Offer::Discards(gallery) => {
                if let Some(from_top) = gallery.show(ui, area.inset(0.0, 6.0)) {
                    let chosen = Action::Choose((view.discards().len() - 1 - from_top) as u8);
                    let armed = self.choices.armed.as_ref().map(|&(action, _)| action);
                    self.intent = Some(Intent::Attempt(armed.unwrap_or(chosen)));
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
            (Offer::Discards(gallery), _) => gallery.inspect(ui),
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
