//! The questions that are not answered by pointing at a card in hand: a branch, a boon, a discard.

use super::band::prompt;
use super::end_turn::consequences;
use super::{Intent, Layout, Table};
use crate::content::{AssetId, Template};
use crate::rules::{Action, Ask, Pick, Refusal, Session, View, Zone};
use crate::ui::cards::{self, Face, Gallery, Placement};
use crate::ui::draw::{Block, Point, Rect, Rgba, Shape, Style};
use crate::ui::kit::{Button, Id, Key, Note, Ui, look};
use crate::wording;

/// The cards that the open question is about, if it needs a dialog to show them. A boon lays out its own.
pub fn offer(view: View) -> Option<Gallery> {
    match view.question()?.ask {
        Ask::Cards { pick: Pick::Recall, .. } => Some(
            Gallery::default()
                .with("", view.discards().rev().map(|card| Face::seen(card, view.world()))),
        ),
        Ask::Boon { .. } => Some(Gallery::default()),
        _ => None,
    }
}

impl Table {
    pub(super) fn branches(&mut self, ui: &mut Ui, session: &Session, layout: &Layout) {
        let view = session.view();
        let Some(Ask::Branch { branches }) =
            view.question().map(|question| &question.ask).filter(|_| self.choices.armed.is_none())
        else {
            return;
        };
        let (width, style) = (600.0, ui.prose(16.0));
        let options: Vec<_> = (0..branches.len() as u8)
            .map(Action::Choose)
            .map(|action| {
                (action, Block::new(&wording::action_label(view, action), style, width - 96.0))
            })
            .collect();
        let height = 60.0 + options.iter().map(|(_, block)| block.height + 24.0).sum::<f32>();
        let panel = Rect::new(
            layout.band.centre().x - width / 2.0,
            layout.players.y - 28.0 - height,
            width,
            height,
        )
        .within(ui.screen);
        ui.pointer_region("branches", panel);
        ui.edged_panel(panel, look::GOLD);
        let mut area = panel.inset(16.0, 10.0);
        let mut header = area.cut_top(38.0);
        if self.can_cancel(session)
            && Button::named("Cancel").clicked(ui, header.cut_right(92.0).inset(0.0, 5.0))
        {
            self.intent = Some(Intent::Cancel);
        }
        ui.label(prompt(view).unwrap_or_default(), Style::title(20.0), header.inset(4.0, 0.0));
        for (number, ((action, block), digit)) in options.into_iter().zip('1'..).enumerate() {
            let rect = area.cut_top(block.height + 24.0).inset(0.0, 3.0);
            let forecast = self.choices.forecast(view, action);
            let response = ui.region(Id("branch", number), rect);
            let lit = response.pointed && forecast.is_some();

            ui.shape(
                Shape::Plate,
                rect,
                if forecast.is_none() {
                    look::INK
                } else if lit {
                    look::GROUND
                } else {
                    look::RAISED
                },
            );
            ui.shape(Shape::Outline, rect, if lit { look::GOLD } else { look::LINE.faded(0.5) });
            let seal = Point::new(rect.x + 24.0, rect.centre().y);
            ui.block(&block, Point::new(rect.x + 50.0, rect.y + 9.0));
            ui.focus_ring(response, rect);
            self.mark_advice(ui, action, rect);
            match forecast {
                Some(forecast) => {
                    ui.prefer_focus(Id("branch", number));
                    ui.seal(seal, 28.0, look::TEAL_WAX);
                    ui.label(
                        digit.to_string(),
                        Style::title(18.0).coloured(Rgba::WHITE).centred(),
                        Rect::square(seal, 28.0),
                    );
                    if response.clicked || ui.key(Key::Char(digit)) {
                        self.intent = Some(Intent::Attempt(action));
                    } else if response.pointed && !forecast.asks {
                        ui.tip(rect, consequences(ui, "If you choose this", view, &forecast));
                    }
                }
                None => {
                    ui.icon(AssetId::IconLock, seal, 20.0, look::MUTED);
                    if let Some(need) = view.branch_need(number).filter(|_| response.pointed) {
                        ui.tip(rect, Note::plain(ui).line(wording::refusal(Refusal::Needs(need))));
                    }
                }
            }
        }
    }

    pub(super) fn offer_dialog(&mut self, ui: &mut Ui, session: &Session) {
        let view = session.view();
        let Some(question) = view.question() else { return };
        let (title, width, height) = match &question.ask {
            Ask::Boon { set_name, offer, .. } => {
                (*set_name, (offer.len() as f32 * 260.0 + 60.0).max(620.0), 540.0)
            }
            _ => (wording::zone(Zone::DiscardPile), 1060.0, 680.0),
        };
        let mut area = ui.dialog(title, width, height);
        ui.label(
            self.advice(view).or(prompt(view)).unwrap_or_default(),
            ui.prose(16.0).centred(),
            area.cut_top(30.0),
        );
        if ui.key(Key::Char('h')) {
            self.hint.ask(view);
        }
        let footer = area.cut_bottom(42.0);
        ui.prefer_focus(Id("exhibit", 0));
        let (mut chosen, mut pointed) = (None, None);
        if let Ask::Boon { offer, .. } = &question.ask {
            for (index, (&card, digit)) in offer.iter().zip('1'..).enumerate() {
                let column = area.column(index, offer.len(), 4.0);
                let width = (column.w - 24.0).floor().clamp(cards::LEAST_WIDTH, 232.0);
                let rect = Rect::around(column.centre(), width, cards::height(width));
                let (face, response) = (
                    Face::new(Template::Player(card), Some(view.world())),
                    ui.region(Id("exhibit", index), rect),
                );
                ui.halo(
                    rect.grown(3.0),
                    look::GOLD.faded(if response.pointed { 1.0 } else { 0.3 }),
                );
                face.draw(ui, rect);
                self.mark_advice(ui, Action::Choose(index as u8), rect);
                chosen = chosen.or((response.clicked || ui.key(Key::Char(digit))).then_some(index));
                pointed = pointed.or(response.pointed.then_some((index, face, rect)));
            }
        } else if let Some(gallery) = &mut self.offer {
            chosen = gallery
                .show(ui, area.inset(0.0, 6.0))
                .map(|from_top| view.discards().len() - 1 - from_top);
        }
        self.intent =
            self.intent.take().or(chosen.map(|index| Intent::Attempt(Action::Choose(index as u8))));

        let (buttons, intents): (Vec<_>, Vec<_>) =
            self.closing_buttons(session).into_iter().unzip();
        match ui.button_row(footer, [Button::named("Look at the table")].into_iter().chain(buttons))
        {
            Some(0) => self.peeking = true,
            Some(clicked) => self.intent = intents.into_iter().nth(clicked - 1),
            None => {}
        }
        self.offer.iter().for_each(|gallery| gallery.inspect(ui));
        if let Some((index, face, rect)) = pointed {
            cards::inspect(
                ui,
                Id("exhibit", index),
                &face,
                rect.moved(0.0, 14.0),
                Placement::InPlace,
                None,
            );
        }
    }
}
