//! The author's run: carried from one set of tables to the next, and changed by hand.

use doorwalker_engine::content::{
    Gauge, Given, GivenCard, GivenCounter, Meter, Renames, Tables, Template, WorldRef, Zone,
};
use doorwalker_engine::profile::{Recording, Saved};
use doorwalker_engine::rules::{Run, RunStats, Session, Setup, Snapshot, View};
use doorwalker_game::ui::state::{Game, Go};
use strum::VariantArray;

pub const NOTHING: Given = Given {
    hand: &[],
    draw: &[],
    discards: &[],
    world: &[],
    kept: &[],
    counters: &[],
    act: None,
    level: 0,
    stage: None,
    twist: None,
    seed: 0,
};

#[derive(Default)]
pub struct Seat {
    /// The last moment with no question open and the run not over.
    rest: Option<Rest>,
    /// The game's revision when that was looked for.
    seen: u64,
    /// Whether the run holds any work of the author's.
    is_touched: bool,
}

struct Rest {
    state: Snapshot,
    stats: RunStats,
    /// How many of the session's actions came before it.
    actions: usize,
}

impl Rest {
    fn of(session: &Session) -> Option<Self> {
        let (stats, actions) = (session.stats().clone(), session.actions().len());
        Some(Self { state: session.snapshot()?, stats, actions })
    }
}

/// The run's state, or why it cannot be changed or saved now.
pub fn at_rest(session: &Session) -> Result<Snapshot, &'static str> {
    session.snapshot().ok_or(match session.view().outcome() {
        Some(_) => "This run is over. R begins another.",
        None => "Answer the open question first, or take its card back.",
    })
}

/// A run of a world. For the Walk's own, that is a whole Walk.
pub fn opening(tables: &'static Tables, world: WorldRef, seed: u64) -> Setup {
    let traveller = tables.all().next().filter(|_| tables[world].walk.is_some());
    let walk = traveller.and_then(|traveller| Setup::walk(tables, traveller, seed));
    walk.unwrap_or_else(|| Setup::new(tables, world, seed))
}

fn cards_in(view: View) -> usize {
    Zone::VARIANTS.iter().map(|&zone| view.size(zone)).sum()
}

impl Seat {
    /// To be called after whatever may have changed the run.
    pub fn follow(&mut self, game: &Game) {
        let is_new = std::mem::replace(&mut self.seen, game.revision()) != game.revision();
        let Some(session) = game.run().filter(|_| is_new) else { return };
        self.is_touched |= !session.actions().is_empty();
        let earlier = self.rest.take().filter(|rest| rest.actions < session.actions().len());
        self.rest = Rest::of(session).or(earlier);
    }

    pub fn begin(&mut self, game: &mut Game, setup: Setup) -> Go {
        // A world of a Walk cannot be dealt again from a recording.
        let is_touched = setup.walk.as_ref().is_some_and(|journey| !journey.legs.is_empty());
        *self = Self { is_touched, ..Self::default() };
        self.sit(game, Session::new(setup))
    }

    fn sit(&mut self, game: &mut Game, session: Session) -> Go {
        self.rest = Rest::of(&session).or(self.rest.take());
        let go = game.sit_down(session);
        self.seen = game.revision();
        go
    }

    /// Takes a run on into a game with other tables, and says what was lost on the way. A run that nobody has touched
    /// is dealt again, in the `edited` world if there is one. None if its world has gone.
    pub fn carry(
        &mut self,
        old: &Session,
        game: &mut Game,
        edited: Option<WorldRef>,
    ) -> Option<(Go, Option<&'static str>)> {
        let renames = Renames::of(game.tables);
        let setup = renamed_setup(old, game.tables, &renames)?;
        if !self.is_touched {
            let setup = match edited.filter(|_| setup.walk.is_none()) {
                Some(world) => Setup { act: setup.act, ..opening(game.tables, world, setup.seed) },
                None => setup,
            };
            return Some((self.begin(game, setup), None));
        }
        let Some(Rest { mut state, stats, actions }) = self.rest.take() else {
            return Some((self.begin(game, setup), Some("The run began again.")));
        };
        let before = Run::restore(old.setup(), &state);
        state.rename(&renames);
        let mut session = Session::restored(setup, &state, stats);
        self.rest = Rest::of(&session);
        let pending = &old.actions()[actions..];
        let mut asking = session.clone();
        let note = if cards_in(session.view()) < cards_in(before.view()) {
            // An action names a card by its place, so none can be done again.
            Some("Cards that no longer exist have left the run.")
        } else if pending.is_empty() {
            None
        } else if old.view().question().is_some()
            && pending.iter().all(|&action| asking.apply(action).is_ok())
            && asking.view().question().is_some()
        {
            session = asking;
            None
        } else {
            Some("The last move was taken back, to try under the new rules.")
        };
        Some((self.sit(game, session), note))
    }

    /// Adds a card to the hand, with the energy to play it.
    pub fn deal(&mut self, game: &mut Game, card: Template) -> Result<Go, &'static str> {
        let Some(session) = game.run() else { return Ok(Go::Stay) };
        let cost = match card {
            Template::Player(card) => game.tables[card].energy_cost.fixed().unwrap_or(0),
            Template::Hazard(_) => 0,
        };
        let value = cost.max(session.view().meter(Meter::Energy).into());
        let counters = vec![GivenCounter { counter: Gauge::Meter(Meter::Energy), value }].leak();
        let hand = vec![GivenCard { card, progress: 0, keywords: &[], frozen: 0 }].leak();
        self.give(game, &Given { hand, counters, ..NOTHING })
    }

    pub fn set(&mut self, game: &mut Game, values: Vec<GivenCounter>) -> Result<Go, &'static str> {
        self.give(game, &Given { counters: values.leak(), ..NOTHING })
    }

    fn give(&mut self, game: &mut Game, given: &Given) -> Result<Go, &'static str> {
        let Some(session) = game.run() else { return Ok(Go::Stay) };
        let mut setup = session.setup().clone();
        // So that the run has the counters that these cards name.
        for held in given.hand {
            setup.hand.extend((!setup.hand.contains(&held.card)).then_some(held.card));
        }
        let mut run = Run::restore(&setup, &at_rest(session)?);
        let wanted = run.view().size(Zone::Hand) + given.hand.len();
        let is_given = run.give(given) && run.view().size(Zone::Hand) == wanted;
        let state = run.snapshot().filter(|_| is_given).ok_or("There is no room for a card.")?;
        let session = Session::restored(setup, &state, session.stats().clone());
        (self.is_touched, self.rest) = (true, None);
        Ok(self.sit(game, session))
    }
}

/// A recording holds a set-up in authored ids.
fn renamed_setup(old: &Session, tables: &'static Tables, renames: &Renames) -> Option<Setup> {
    let mut recording = Recording::of(old);
    // One world of a Walk, begun at an act, goes on as a part of the whole.
    let walk = old.setup().walk.as_ref().and(old.tables().walk());
    if let Some((finale, _)) = walk {
        recording.setup.world = old.tables().id(finale).to_owned();
    }
    recording.rename(renames);
    let setup = recording.beginning(tables).ok()?.setup().clone();
    Some(Setup { act: walk.map_or(setup.act, |_| 1), ..setup })
}
