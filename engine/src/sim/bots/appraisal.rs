//! What the bots know of a set-up's cards.

use std::sync::{Arc, Mutex, OnceLock};

use super::study::{Depth, Study};
use super::worths::{Worths, keepsakes_here};
use crate::content::{PlayerCardRef, Tables, Template, WorldRef};
use crate::rules::{Ask, Crossing, Imagined, Leg, PACKED, Rng, Setup, View, WORLDS_IN_A_WALK};

/// For a world alone, whose appraisal serves many runs.
const LASTING: Depth = Depth { survey: 60, close_look: 0 };
/// For a Walk. Between worlds the survey is only the ground for close looks.
const THOROUGH: Depths = Depths {
    in_a_world: Depth { survey: 9, close_look: 12 },
    between_worlds: Depth { survey: 2, close_look: 12 },
};
const QUICK: Depths = Depths {
    in_a_world: Depth { survey: 2, close_look: 2 },
    between_worlds: Depth { survey: 1, close_look: 2 },
};
#[derive(Clone, Copy)]
struct Depths {
    in_a_world: Depth,
    between_worlds: Depth,
}

/// It is measured when first needed, and is the same every time. A Walk is measured again at each place that it reaches.
pub struct Appraisal {
    setup: Setup,
    depths: Depths,
    study: Mutex<Option<(Place, Study)>>,
    /// Outside a Walk.
    worths: OnceLock<Arc<Worths>>,
}

/// The worlds that a Walk has entered, and what it is about.
type Place = (usize, Matter);

#[derive(Clone, Copy, PartialEq)]
enum Matter {
    World,
    Keepsakes,
    /// All else between worlds, which is judged with the new keepsakes.
    Deck,
}

impl Appraisal {
    /// For a world with the starter deck.
    pub fn of(tables: &'static Tables, world: WorldRef) -> Self {
        Self::for_setup(&Setup::new(tables, world, 0))
    }

    pub fn for_setup(setup: &Setup) -> Self {
        // Leaving a card out must not take a new sample of all the others, or its worth would drown in their noise.
        let setup = Setup { seed: 0, act: 1, without: Vec::new(), ..setup.clone() };
        Self { setup, depths: THOROUGH, study: Mutex::default(), worths: OnceLock::new() }
    }

    /// For one Walk, with a sample of its own.
    pub(in crate::sim) fn afresh(&self, seed: u64, is_quick: bool) -> Self {
        let mut own = Self::for_setup(&self.setup);
        own.setup.seed = seed;
        if is_quick {
            own.depths = QUICK;
        }
        own
    }

    pub(super) fn seed(&self) -> u64 {
        self.setup.seed
    }

    pub(super) fn worths(&self, run: &Imagined) -> Arc<Worths> {
        let cards = cards_at_issue(run);
        loop {
            if let Some(worths) = self.advance(run.view(), &cards) {
                return worths;
            }
        }
    }

    /// Measures for under a millisecond, unless all is measured that matters now. In a Walk, `cards` are among that.
    pub(super) fn advance(&self, view: View, cards: &[PlayerCardRef]) -> Option<Arc<Worths>> {
        if let Some(worths) = self.worths.get() {
            return Some(worths.clone());
        }
        let mut study = self.study.lock().expect("no study panics");
        let place = place(view);
        let Some((_, study)) = study.as_mut().filter(|(of, _)| *of == place) else {
            *study = Some((place, self.study_at(view, place)));
            return None;
        };
        // Between worlds the deck is compared with what could join it, so it gets as close a look.
        let is_due = |&card: &PlayerCardRef| view.is_between_worlds() || !study.surveys(card);
        let cards: Vec<_> = cards.iter().copied().filter(is_due).collect();
        let worths = study.advance(&cards)?;
        if view.journey().is_none() {
            self.worths.get_or_init(|| worths.clone());
        }
        Some(worths)
    }

    fn study_at(&self, view: View, (worlds_entered, matter): Place) -> Study {
        let Some(journey) = view.journey() else { return Study::new(&self.setup, LASTING) };
        let (tables, mut rng) = (view.tables(), Rng::new(self.seed() ^ worlds_entered as u64));
        let (mut setup, mut depth) = (view.setup().clone(), self.depths.in_a_world);
        if matter != Matter::World {
            // The next world is not chosen yet, so any that it could be stands for it.
            let mut worlds = journey.worlds.clone();
            worlds.retain(|&world| {
                worlds_entered < WORLDS_IN_A_WALK
                    && journey.legs.iter().all(|leg| leg.world != world)
            });
            let next = worlds.get(rng.below(worlds.len())).copied();
            let next = next.or(tables.walk().map(|(finale, _)| finale)).unwrap_or(setup.world);
            (setup, depth) = (view.setup_behind(Leg::to(next)), self.depths.between_worlds);
            // So that finds are tried beside each other, and keepsakes beside them.
            let finds = journey.found.iter().take(PACKED.into()).map(|&card| tables.abroad(card));
            setup.walk.iter_mut().for_each(|next| next.deck.extend(finds.clone()));
        }
        Study::new(&Setup { seed: rng.next_u64(), act: 1, hand: Vec::new(), ..setup }, depth)
    }
}

fn place(view: View) -> Place {
    let matter = match view.crossing() {
        Some(Crossing::Keepsake { .. }) => Matter::Keepsakes,
        _ if view.is_between_worlds() => Matter::Deck,
        _ => Matter::World,
    };
    (view.journey().map_or(0, |journey| journey.legs.len()), matter)
}

/// Within a world of a Walk: the cards that the player has or is offered, and the keepsakes once the Walker has come.
pub(super) fn cards_at_issue(run: &Imagined) -> Vec<PlayerCardRef> {
    let (view, mut cards) = (run.view(), Vec::new());
    let Some(journey) = view.journey() else { return cards };
    run.each_of_deck(|card| {
        if let Template::Player(card) = card {
            cards.push(card);
        }
    });
    if let Some(Ask::Boon { offer, .. }) = view.question().map(|question| &question.ask) {
        cards.extend(offer);
    }
    if walker_in_hand(view).is_some() {
        cards.extend(keepsakes_here(view.tables(), journey));
    }
    cards.sort_unstable();
    cards.dedup();
    cards
}

/// The Walker of a Walk, while there is a choice to make about him.
pub(super) fn walker_in_hand(view: View) -> Option<Template> {
    let walker = view.journey().and(view.tables().walk())?.1.walker.into();
    view.hazards().any(|card| card.template() == Some(walker)).then_some(walker)
}
