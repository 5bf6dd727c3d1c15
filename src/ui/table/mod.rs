//! The table: a run as the player sees and handles it.

mod aiming;
mod band;
mod branches;
mod choices;
mod counters;
mod end_turn;
mod hand;
mod hint;
mod layout;
mod offers;
mod overlays;
mod piles;

mod scene;
mod stage;
mod top_bar;

pub use overlays::Ending;

use crate::rules::{Action, Entry, Event, Meter, Move, Session, View};

use crate::ui::kit::{Cue, Id, Layer, Ui};
use crate::ui::shell::{Confirm, Game, Go, Screen};
use crate::wording::{self, Lesson, Text};
use choices::Choices;
use hand::Drag;
use hint::Hint;
use layout::Layout;
use offers::Offer;
use stage::Stage;

/// What the player asked for in a pass.
enum Intent {
    /// It may yet wait for a target, or for confirmation.
    Attempt(Action),
    Undo,
    /// Takes back the card being aimed.
    Cancel,
    Hint,
    /// Puts the dialog of an offer aside, or brings it back.
    Peek(bool),
    Learn(Lesson),
    Go(Go),
}

pub struct Table {
    /// The revision of the game that all below was made for.
    revision: Option<u64>,
    /// Entries of the log that have been staged.
    heard: usize,
    stage: Stage,
    choices: Choices,
    /// The lesser counters that this run can use.
    meters: Vec<Meter>,
    drag: Drag,
    hint: Hint,
    /// Why the last attempt came to nothing.
    refusal: Option<Text>,
    /// The cards of a question that is asked in a dialog.
    offer: Option<Offer>,
    /// That dialog is put aside, to show the table.
    peeking: bool,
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
            stage: Stage::default(),
            choices: Choices::default(),
            meters: counters::in_use(session),
            drag: Drag::None,
            hint: Hint::default(),
            refusal: None,
            offer: None,
            peeking: false,
            ending_shown: false,
            intent: None,
        }
    }

    /// Catches up with whatever has changed the run. Returns the lessons that the player has shown they know.
    fn catch_up(&mut self, ui: &mut Ui, session: &Session, layout: &Layout) -> Vec<Lesson> {
        let view = session.view();
        let news = session.log().get(self.heard..).unwrap_or_default();
        self.heard = session.log().len();
        self.meters = counters::with_any_above_zero(&self.meters, view);
        self.stage.perform(news, view, layout, &self.meters);
        (self.choices, self.refusal, self.peeking) = (Choices::default(), None, false);
        self.hint.forget();
        self.offer = Offer::of(view);
        ui.set_focus(None);
        news.iter().filter_map(lesson_shown).collect()
    }

    fn draw(&mut self, ui: &mut Ui, session: &Session, layout: &Layout, lesson: Option<Lesson>) {
        let view = session.view();
        scene::draw(ui, view, layout);
        self.top_bar(ui, session, layout);
        self.piles(ui, view, layout);
        self.counters(ui, view, layout);
        self.end_turn(ui, view, layout);
        self.hand(ui, view, layout);
        self.aim(ui, view);
        self.band(ui, session, layout, lesson);
        self.branches(ui, session, layout);
        self.stage.draw_effects(ui, view, layout);
        self.inspect_hand(ui, view);
    }

    fn attempt(&mut self, ui: &mut Ui, game: &mut Game, action: Action) -> Go {
        let Some(view) = game.run().map(Session::view) else { return Go::Stay };
        if let Err(refusal) = view.check(action) {
            self.refusal = Some(wording::refusal(refusal));
            ui.cue(Cue::Refuse);
            return Go::Stay;
        }
        if self.choices.armed.is_none() {
            let targets = self.choices.unasked_targets(view, action);
            if let Some(&first) = targets.first() {
                ui.set_focus(Some(Id("card", first.into())));
                ui.cue(Cue::Click);
                self.hint.forget();
                (self.choices.armed, self.refusal) = (Some((action, targets)), None);
                return Go::Stay;
            }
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

    fn carry_out(&mut self, ui: &mut Ui, game: &mut Game, intent: Intent) -> Go {
        match intent {
            Intent::Attempt(action) => return self.attempt(ui, game, action),
            Intent::Go(go) => return go,
            Intent::Peek(peeking) => self.peeking = peeking,
            Intent::Hint => {
                self.refusal = None;
                game.run().into_iter().for_each(|session| self.hint.ask(session.view()));
            }
            Intent::Learn(lesson) => game.learn(lesson),
            Intent::Undo | Intent::Cancel => match self.choices.armed.take() {
                Some((Action::Play(place), _)) => ui.set_focus(Some(Id("card", place.into()))),
                _ => game.undo(),
            },
        }
        Go::Stay
    }

    /// Whether Esc takes a card back, and does not open the menu.
    fn can_cancel(&self, session: &Session) -> bool {
        self.choices.armed.is_some() || (session.view().question().is_some() && session.can_undo())
    }

    fn lesson(game: &Game, view: View) -> Option<Lesson> {
        let due = |lesson: &Lesson| !game.lessons_learnt.contains(lesson) && lesson.applies(view);
        Lesson::ALL.into_iter().find(due).filter(|_| Game::teaches_in(view.world()))
    }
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
        let (view, layout) = (session.view(), Layout::new(ui.screen));
        let mut learnt = Vec::new();
        if self.revision.replace(game.revision()) != Some(game.revision()) {
            learnt = self.catch_up(ui, session, &layout);
        }
        self.stage.advance(ui);
        self.hint.think(ui, view);

        if self.can_cancel(session) && ui.cancelled() {
            self.intent = Some(Intent::Cancel);
        }
        let lesson = Self::lesson(game, view).filter(|lesson| !learnt.contains(lesson));
        if self.offer.is_some() && !self.peeking {
            ui.layer(Layer::Inert, |ui| self.draw(ui, session, &layout, None));
            self.offer_dialog(ui, session);
        } else {
            self.draw(ui, session, &layout, lesson);
        }
        self.menu_keys(ui, view);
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
