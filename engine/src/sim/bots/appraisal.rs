//! What the bots know of a set-up's cards.

use std::sync::{Mutex, OnceLock};

use super::study::Study;
use super::worths::Worths;
use crate::content::{Tables, WorldRef};
use crate::rules::Setup;

/// Turns in which everything is tried.
const SITUATIONS: u32 = 60;
/// Steps of a study that take under a millisecond.
const STEPS: u32 = 6;

/// It is measured when first needed, and is the same every time.
pub struct Appraisal {
    setup: Setup,
    study: Mutex<Option<Study>>,
    worths: OnceLock<Worths>,
}

impl Appraisal {
    /// For a world with the starter deck.
    pub fn of(tables: &'static Tables, world: WorldRef) -> Self {
        Self::for_setup(&Setup::new(tables, world, 0))
    }

    pub fn for_setup(setup: &Setup) -> Self {
        // Leaving a card out must not take a new sample of all the others, or its worth would drown in their noise.
        let setup = Setup { seed: 0, act: 1, without: Vec::new(), ..setup.clone() };
        Self { setup, study: Mutex::default(), worths: OnceLock::new() }
    }

    pub(in crate::sim) fn worths(&self) -> &Worths {
        loop {
            if let Some(worths) = self.advance() {
                return worths;
            }
        }
    }

    /// Measures for under a millisecond, unless all is measured.
    pub(in crate::sim) fn advance(&self) -> Option<&Worths> {
        if self.worths.get().is_none() {
            let mut study = self.study.lock().expect("no study panics");
            let study = study.get_or_insert_with(|| Study::new(&self.setup));
            if !(0..STEPS).all(|_| study.advance(SITUATIONS)) {
                self.worths.get_or_init(|| study.worths.clone());
            }
        }
        self.worths.get()
    }
}
