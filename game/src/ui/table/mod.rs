//! The table: a run as the player sees and handles it.

mod aiming;
mod band;
mod between;
mod boss;
mod branches;
mod choices;
mod end_turn;
mod fixtures;
mod hand;
mod hint;
mod kept;
mod layout;
mod offers;
mod outlook;
mod overlays;
mod piles;
mod scene;
mod stage;
mod threshold;
mod top_bar;

pub use overlays::Ending;

use doorwalker_engine::rules::{
    Action, Ask, CardId, Crossing, Entry, Event, Move, Session, Setup, View, Zone,
};
use strum::VariantArray;

use crate::ui::dialogs::{Confirm, DeckScreen};
use crate::ui::draw::Shape;
use crate::ui::kit::{Change, Cue, Id, Layer, Ui, look};
use crate::ui::state::{Game, Go, Screen};
use between::Between;
use choices::{Choices, Foregone};
use doorwalker_engine::wording::{self, Lesson, Text};
use fixtures::Fixture;
use hand::Drag;
use hint::Hint;
use layout::Layout;
use offers::Offer;
use stage::Stage;
use threshold::Threshold;

/// What the player asked for in a pass.
enum Intent {
    /// It may yet wait for a target, or for confirmation.
    Attempt(Action),
    Undo,
    /// Takes back the card being aimed.
    Cancel,
    /// Puts back a card that has been picked.
    Unpick(CardId),
    Hint,
    /// Opens the cards of a Walk.
    Deck,
    /// Puts the dialog of an offer aside, or brings it back.
    Peek(bool),
    Learn(Lesson),
    /// Goes on from what came of an encounter.
    WalkOn,
    Go(Go),
}

pub struct Table {
    /// The revision of the game that all below was made for.
    revision: Option<u64>,
    /// Entries of the log that have been staged.
    heard: usize,
    /// Whether a question was open then, other than for a target.
    was_asking: bool,
    /// How many cards had been picked for it.
    picked: usize,
    stage: Stage,
    choices: Choices,
    fixtures: Vec<Fixture>,
    /// How often the left shelf has been turned to its next page.
    shelf_page: usize,
    drag: Drag,
    hint: Hint,
    /// Why the last attempt came to nothing, or was cut short.
    refusal: Option<Text>,
    /// The cards of a question that is asked in a dialog.
    offer: Option<Offer>,
    /// That dialog has yet to open, since it would hide the chain that led to it.
    offer_waits: bool,
    /// That dialog is put aside, to show the table.
    peeking: bool,
    /// How many worlds of a Walk had been entered or left when the table was laid.
    passage: Option<usize>,
    threshold: Threshold,
    between: Between,
    ending_shown: bool,
    intent: Option<Intent>,
}

impl Table {
    pub fn new(session: &Session) -> Self {
        // A run that is taken up again is not dealt out from its start.
        let fresh = session.actions().is_empty();
        Self {
            revision: None,
            heard: if fresh { 0 } else { session.log().len() },
            was_asking: false,
            picked: 0,
            stage: if fresh { Stage::default() } else { Stage::resumed(session) },
            choices: Choices::default(),
            fixtures: Vec::new(),
            shelf_page: 0,
            drag: Drag::None,
            hint: Hint::default(),
            refusal: None,
            offer: None,
            offer_waits: false,
            peeking: false,
            passage: None,
            threshold: Threshold::default(),
            between: Between::default(),
            ending_shown: false,
            intent: None,
        }
    }

    /// Catches up with whatever has changed the run. Returns the lessons that the player has shown they know.
    fn catch_up(&mut self, ui: &mut Ui, session: &Session) -> Vec<Lesson> {
        let view = session.view();
        let news = session.log().get(self.heard..).unwrap_or_default();
        self.heard = session.log().len();
        self.lay_afresh(view);
        self.fixtures = Fixture::all(view, &self.fixtures);
        let layout = self.layout(ui, view);
        self.stage.perform(ui, session, news, &layout);
        self.between.catch_up(ui, session, news);
        self.threshold = Threshold::default();
        let cut_short = news
            .iter()
            .find(|entry| matches!(entry.event, Event::LimitReached | Event::TurnStopped));
        self.refusal =
            cut_short.and_then(|entry| wording::event(view, entry.event)).map(Text::sentence);
        (self.choices, self.peeking) = (Choices::default(), false);
        self.hint.forget();
        // While cards are picked and put back, all stay where they are, and so does the focus.
        let picked = view.picked().len();
        let is_picking_on = std::mem::replace(&mut self.picked, picked).abs_diff(picked) == 1
            && news.is_empty()
            && view.question().is_some_and(|open| matches!(open.ask, Ask::Among(_)));
        self.offer = Offer::of(view, self.offer.take().filter(|_| is_picking_on));
        let has_hit = news.iter().any(|entry| matches!(entry.event, Event::Hit { .. }));
        self.offer_waits = self.offer.is_some() && has_hit && self.stage.is_in_a_chain();
        if !is_picking_on {
            ui.set_focus(None);
        }
        // The card that was being carried may have another place now.
        if matches!(self.drag, Drag::Carrying(_)) {
            self.drag = Drag::None;
        }
        let asking = view.question().is_some_and(|open| !matches!(open.ask, Ask::Target(_)));
        let dealt = news.iter().any(|entry| {
            matches!(entry.event, Event::Moved { how, card } if how.route(card.hazard).1 == Some(Zone::Hand))
        });
        ui.changed(match std::mem::replace(&mut self.was_asking, asking) || asking || dealt {
            true if is_picking_on => Change::Detail,
            true => Change::Scene,
            false if view.question().is_some() => Change::Aim,
            false => Change::Detail,
        });
        news.iter().filter_map(lesson_shown).collect()
    }

    /// Clears the table on entering or leaving a world, after which no card is what it was.
    fn lay_afresh(&mut self, view: View) {
        let (passage, _) = view.moment();
        let before = self.passage.replace(passage);
        if before == Some(passage) {
            return;
        }
        // A Walk could come to use any meter, so it starts with those of the world itself.
        let alone = view.journey().map(|_| Setup::new(view.tables(), view.world(), 0));
        let meters = alone.as_ref().unwrap_or(view.setup()).meters_in_use();
        self.fixtures = meters.into_iter().map(Fixture::meter).collect();
        if before.is_some() {
            (self.stage, self.hint, self.shelf_page) = Default::default();
        }
    }

    fn layout(&self, ui: &Ui, view: View) -> Layout {
        Layout::new(ui, view, &self.fixtures, self.shelf_page)
    }

    fn draw(&mut self, ui: &mut Ui, session: &Session, layout: &Layout, lesson: Option<Lesson>) {
        let view = session.view();
        if self.is_off_the_table(view) {
            return self.between_worlds(ui, session, layout, lesson);
        }
        scene::draw(ui, view, layout);
        self.stage.draw_weather(ui, view);
        self.top_bar(ui, session, layout);
        ui.layer(self.stage.shaking(ui), |ui| {
            self.piles(ui, view, layout);
            self.fixtures(ui, view, layout);
            self.kept(ui, view, layout);
            if !ui.is_handheld() {
                self.outlook_notes(ui, view, layout);
            }
            self.end_turn(ui, view, layout);
            self.hand(ui, view, layout);
        });
        // The arrow passes under the prompt, except on a phone, where that would hide all of it.
        if ui.is_handheld() {
            self.band(ui, session, layout, lesson);
            self.aim(ui, view, layout);
        } else {
            self.aim(ui, view, layout);
            self.band(ui, session, layout, lesson);
        }
        self.branches(ui, session, layout);
        self.stage.draw_effects(ui, layout);
        self.inspect_hand(ui, view);
        self.inspect_kept(ui, view, layout);
    }

    /// Between worlds the table is put away, unless an encounter has dealt a hand to choose from.
    fn is_off_the_table(&self, view: View) -> bool {
        is_between(view) && !self.choices.is_aiming(view)
    }

    fn attempt(&mut self, ui: &mut Ui, game: &mut Game, action: Action) -> Go {
        let Some(view) = game.run().map(Session::view) else { return Go::Stay };
        if let Err(refusal) = view.check(action) {
            self.refusal = Some(wording::refusal(view, refusal));
            ui.cue(Cue::Refuse);
            return Go::Stay;
        }
        // Nothing that lies behind a Door can be known, and to pack or to carry costs nothing.
        if view.crossing().is_some_and(|crossing| !matches!(crossing, Crossing::Encounter(_))) {
            let lesson = Self::lesson(game, view).filter(|_| is_between(view));
            lesson.into_iter().for_each(|lesson| game.learn(lesson));
            game.act(action);
            return Go::Stay;
        }
        if let Some(foregone) = self.choices.foregone(view, action) {
            self.arm(ui, view, action, foregone);
            return Go::Stay;
        }
        match self.choices.forecast(view, action).filter(|forecast| forecast.may_lose) {
            Some(forecast) => {
                let title = if forecast.outcome.is_some() {
                    "This will lose the run"
                } else {
                    "This could lose the run"
                };
                Go::open(Confirm::new(
                    title,
                    wording::forecast_lines(view, &forecast),
                    "Do it anyway",
                    move |game| {
                        game.act(action);
                        Go::Stay
                    },
                ))
            }
            None => {
                game.act(action);
                Go::Stay
            }
        }
    }

    fn arm(&mut self, ui: &mut Ui, view: View, action: Action, foregone: Foregone) {
        let target = match &foregone {
            Foregone::Targets(places) => places.first().map(|&place| Id("card", place.into())),
            Foregone::Branches(_) | Foregone::Card(_) => None,
        };
        ui.set_focus(target);
        ui.changed(if target.is_some() { Change::Aim } else { Change::Scene });
        ui.cue(Cue::Click);
        self.hint.forget();
        self.offer = match foregone {
            Foregone::Card(card) => Some(Offer::cards(view, vec![card])),
            Foregone::Branches(_) | Foregone::Targets(_) => None,
        };
        (self.choices.armed, self.refusal) = (Some((action, foregone)), None);
    }

    fn take_back(&mut self, ui: &mut Ui, game: &mut Game) {
        match self.choices.armed.take() {
            Some((Action::Play(place), _)) => {
                (self.offer, self.peeking) = (None, false);
                ui.set_focus(Some(Id("card", place.into())));
                ui.changed(Change::Detail);
            }
            _ => game.undo(),
        }
    }

    fn carry_out(&mut self, ui: &mut Ui, game: &mut Game, intent: Intent) -> Go {
        match intent {
            Intent::Attempt(action) => return self.attempt(ui, game, action),
            Intent::Go(go) => return go,
            Intent::Deck => {
                let view = game.run().map(Session::view);
                let deck = view.and_then(|view| Some(DeckScreen::of_walk(view, view.journey()?)));
                return deck.map_or(Go::Stay, Go::open);
            }
            Intent::Peek(peeking) => {
                self.peeking = peeking;
                ui.changed(Change::Scene);
            }
            Intent::Hint => {
                self.refusal = None;
                game.run().into_iter().for_each(|session| self.hint.ask(session));
            }
            Intent::Learn(lesson) => {
                game.learn(lesson);
                ui.changed(Change::Detail);
            }
            Intent::WalkOn => {
                self.between.aftermath = None;
                ui.set_focus(None);
                ui.changed(Change::Scene);
            }
            Intent::Undo => {
                self.take_back(ui, game);
                ui.allow_repeat();
            }
            Intent::Cancel => self.take_back(ui, game),
            Intent::Unpick(card) => game.unpick(card),
        }
        Go::Stay
    }

    /// Whether Esc takes a card back, and does not open the menu.
    fn can_cancel(&self, session: &Session) -> bool {
        self.choices.armed.is_some() || (!session.view().is_at_rest() && session.can_undo())
    }

    fn lesson(game: &Game, view: View) -> Option<Lesson> {
        let due = |lesson: &Lesson| !game.lessons_learnt.contains(lesson) && lesson.applies(view);
        Lesson::VARIANTS
            .iter()
            .copied()
            .find(due)
            .filter(|_| view.journey().is_some() || Game::teaches_in(view.tables(), view.world()))
    }
}

/// A world of a Walk has been left, or none is entered yet.
fn is_between(view: View) -> bool {
    view.journey().is_some_and(|journey| journey.is_between)
}

fn lesson_shown(entry: &Entry) -> Option<Lesson> {
    match entry.event {
        Event::Hit { .. } => Some(Lesson::Play),
        Event::Moved { how: Move::Discarded, card } if card.hazard => Some(Lesson::Discard),
        Event::TurnEnded => Some(Lesson::EndTurn),
        _ => None,
    }
}

impl Screen for Table {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let Some(session) = game.run() else { return Go::home() };
        let view = session.view();
        let mut learnt = Vec::new();
        if self.revision.replace(game.revision()) != Some(game.revision()) {
            learnt = self.catch_up(ui, session);
        }
        let layout = self.layout(ui, view);
        self.stage.advance(ui);
        self.hint.think(ui, view);

        if self.can_cancel(session) && ui.cancelled() {
            self.intent = Some(Intent::Cancel);
        }
        let lesson = Self::lesson(game, view).filter(|lesson| !learnt.contains(lesson));
        if self.offer.is_some() && !self.peeking && self.offer_is_due(ui) {
            ui.layer(Layer::Inert, |ui| self.draw(ui, session, &layout, None));
            self.offer_dialog(ui, session);
        } else if self.threshold.is_reached(ui, view, &self.stage) && !self.peeking {
            ui.layer(Layer::Inert, |ui| {
                self.draw(ui, session, &layout, None);
                self.stage.draw_passage(ui, view, &layout);
            });
            self.threshold_dialog(ui, session);
        } else if self.stage.is_passing() || self.offer_waits {
            ui.layer(Layer::Inert, |ui| self.draw(ui, session, &layout, None));
        } else {
            self.draw(ui, session, &layout, lesson);
        }
        self.menu_keys(ui, view);
        if self.intent.is_some() {
            ui.acted();
        }
        if view.journey().is_some() {
            let arrived = ui.ease(Id("passage", view.moment().0), 1.0, 0.6);
            ui.shape(Shape::Solid, ui.window, look::INK.faded(1.0 - arrived));
        }
        if !self.threshold.is_shown || self.peeking {
            self.stage.draw_passage(ui, view, &layout);
        }
        if view.outcome().is_some() && !self.ending_shown && ui.is_active() && self.stage.is_still()
        {
            self.ending_shown = true;
            self.intent = Some(Intent::Go(Go::open(Ending::default())));
        }

        learnt.into_iter().for_each(|lesson| game.learn(lesson));
        self.intent.take().map_or(Go::Stay, |intent| self.carry_out(ui, game, intent))
    }

    fn plays_music(&self) -> bool {
        true
    }
}
