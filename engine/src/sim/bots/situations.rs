//! Turns such as a set-up leads to, in which cards are tried.
//!
//! Each is made from its own seed, with no judgement of any card. So an edit of the content leaves most as they were.

use super::prices::*;
use crate::content::Template;
use crate::rules::{ACTS, Action, HAND_LIMIT, Imagined, Opening, Rng, Supposition};

/// The share of an earlier act's hazards that are taken to have been cleared, in hundredths.
const CLEARED: usize = 80;
/// The same, of the hazards in hand that do not stay for another turn.
const DEALT_WITH: usize = 60;
/// About the turns of an act.
const TURNS_OF_ACT: u32 = 4;
/// More answers than this to one effect are not waited for.
const MOST_ANSWERS: usize = 32;

/// The situations take each act in turn, and then each turn of an act.
pub fn situation(opening: &Opening, number: u32, seed: u64) -> Imagined {
    let mut rng = Rng::new(seed ^ u64::from(number) << u32::BITS);
    let start = opening.start(rng.next_u64(), &mut ());
    let mut run = start.view().possibilities().imagine(&mut rng);
    let luck = rng.next_u64();
    make_ready(&mut run, luck);
    for _ in 0..number % u32::from(ACTS) {
        pass_an_act(&mut run, rng.next_u64());
        pass_a_turn(&mut run, rng.next_u64(), luck);
    }
    for _ in 0..number / u32::from(ACTS) % TURNS_OF_ACT {
        pass_a_turn(&mut run, rng.next_u64(), luck);
    }
    run
}

/// Leaves the deck and the meters much as playing the act would.
fn pass_an_act(run: &mut Imagined, seed: u64) {
    let mut hazards: Vec<_> = run.world_pile().collect();
    hazards.sort_unstable();
    go_on(run, run.supposing(Supposition::ActPassed), seed);
    for (hazard, place) in hazards.into_iter().zip(0..) {
        let mut rng = Rng::new(seed ^ place);
        if let Template::Hazard(hazard) = hazard
            && rng.below(100) < CLEARED
        {
            go_on(run, run.supposing(Supposition::Cleared(hazard)), rng.next_u64());
        }
    }
}

/// Plays the cards as they come, and is rid of most of the hazards.
fn pass_a_turn(run: &mut Imagined, seed: u64, luck: u64) {
    let places = || (0..HAND_LIMIT as u8).rev();
    places().for_each(|place| act(run, Action::Play(place), luck));
    for place in places().filter(|&place| Rng::new(seed ^ u64::from(place)).below(100) < DEALT_WITH)
    {
        if run.view().card(place).is_some_and(|card| card.is_hazard() && card.is_discardable()) {
            go_on(run, run.supposing(Supposition::Gone(place)), luck);
        }
    }
    act(run, Action::EndTurn, luck);
}

fn act(run: &mut Imagined, action: Action, luck: u64) {
    if run.view().actions().contains(action) {
        let mut next = run.clone();
        next.apply(action);
        go_on(run, Some(next), luck);
    }
}

/// Stays where it is rather than end the run.
fn go_on(run: &mut Imagined, next: Option<Imagined>, luck: u64) {
    if let Some(mut next) = next
        && make_ready(&mut next, luck)
    {
        *run = next;
    }
}

/// Answers any questions at random, and tells whether the run goes on.
fn make_ready(run: &mut Imagined, luck: u64) -> bool {
    let mut rng = Rng::new(luck);
    for _ in 0..MOST_ANSWERS {
        let answer = super::at_random(run.view(), &mut rng);
        let Some(answer) = answer.filter(|_| run.view().question().is_some()) else { break };
        run.apply(answer);
    }
    // Hurt, so that healing shows, but not so badly that every harm is death.
    let hp = (TRIAL_HP * Value::from(run.view().max_hp())).round() as u8;
    let Some(hurt) = run.supposing(Supposition::Hp(hp)) else { return false };
    *run = hurt;
    run.stack(luck);
    true
}
