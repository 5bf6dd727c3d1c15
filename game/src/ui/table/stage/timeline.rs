//! Brings the stage in step with the run after each change.

use super::director::Director;
use super::{Pose, STEADY_SECONDS, Sprite, Stage};
use crate::ui::cards::Face;
use crate::ui::draw::Rect;
use crate::ui::table::Layout;
use doorwalker_engine::rules::{Action, CardId, Entry, Event, Move, Session, View, Zone};

/// However much has happened, it is all shown within about this many seconds.
const LONGEST: f32 = 2.6;

impl Stage {
    /// For a run that is taken up again. A card that was waiting for an answer stands raised in its row, as it did.
    pub fn resumed(session: &Session) -> Self {
        let view = session.view();
        let asker = view.question().and_then(|question| question.cause().card());
        // A card leaves its row as it strikes.
        let played = session.log().iter().rev().find_map(|entry| match entry.event {
            Event::Moved { how: Move::Played, card } => Some(Some(card)),
            Event::Hit { .. } => Some(None),
            _ => None,
        });
        let place = session.actions().iter().rev().find_map(|action| match *action {
            Action::Play(place) => Some(usize::from(place)),
            _ => None,
        });
        let held = played.flatten().filter(|card| asker.is_some_and(|asker| asker.id == card.id));
        let Some((held, place)) = held.zip(place) else { return Self::default() };
        let mut sprites: Vec<_> = view
            .hand()
            .map(|card| Sprite::new(card.id(), Face::held(card, view), None, 0.0))
            .collect();
        let raised = Sprite::new(held.id, Face::seen(held, view), None, 0.0);
        sprites.insert(place.min(sprites.len()), raised);
        Self { sprites, held: Some(held.id), ..Self::default() }
    }

    /// Stages what is new in the log. With nothing new, as after an undo, the cards just go to where they now belong.
    pub fn perform(&mut self, news: &[Entry], view: View, layout: &Layout) {
        self.hurry();
        self.steady = STEADY_SECONDS;
        Director::new(self, view, layout).direct(news);
        self.match_hand(view, layout);
        self.fit_time();
    }

    /// The player has moved on, so what has not begun is dropped.
    fn hurry(&mut self) {
        self.flights.retain(|flight| flight.age >= 0.0);
        self.flourishes.retain(|flourish| flourish.age >= 0.0);
        self.gauges.retain(|change| change.age >= 0.0);
        self.cues.clear();
        self.sprites.iter_mut().for_each(|sprite| sprite.wait = sprite.wait.min(0.0));
        self.rows_wait = 0.0;
    }

    fn fit_time(&mut self) {
        let ages = (self.flights.iter_mut().map(|timed| &mut timed.age))
            .chain(self.flourishes.iter_mut().map(|timed| &mut timed.age))
            .chain(self.cues.iter_mut().map(|timed| &mut timed.age))
            .chain(self.gauges.iter_mut().map(|timed| &mut timed.age));
        let waits =
            self.sprites.iter_mut().map(|sprite| &mut sprite.wait).chain([&mut self.rows_wait]);
        let delays: Vec<_> =
            ages.filter(|age| **age < 0.0).chain(waits.filter(|wait| **wait > 0.0)).collect();
        let longest = delays.iter().fold(LONGEST, |longest, delay| delay.abs().max(longest));
        delays.into_iter().for_each(|delay| *delay *= LONGEST / longest);
    }

    fn match_hand(&mut self, view: View, layout: &Layout) {
        let held = self
            .sprites
            .iter()
            .position(|sprite| Some(sprite.id) == self.held)
            .map(|index| (index, self.sprites.remove(index)));
        let mut old = std::mem::take(&mut self.sprites);
        for card in view.hand() {
            let face = Face::held(card, view);
            self.sprites.push(match old.iter().position(|sprite| sprite.id == card.id()) {
                Some(index) => Sprite { face, ..old.remove(index) },
                None => Sprite::new(
                    card.id(),
                    face,
                    (!card.is_hazard()).then(|| layout.pile(Zone::Played)),
                    0.0,
                ),
            });
        }
        if let Some((index, sprite)) = held {
            self.sprites.insert(index.min(self.sprites.len()), sprite);
        }
    }
}

impl Sprite {
    pub(super) fn new(id: CardId, face: Face, at: Option<Rect>, wait: f32) -> Self {
        Self {
            id,
            face,
            rest: Rect::default(),
            rank: 0,
            pose: Pose::default(),
            at,
            lean: 0.0,
            wait,
        }
    }
}
