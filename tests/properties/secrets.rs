//! Nothing that a player can see, or learn and then take back, depends on what is hidden from them.

use doorwalker_engine::rules::{Action, Rng, Run, View};
use doorwalker_engine::wording::{self, Detail, Voice};

use crate::{Step, for_each_step};

fn all_in_sight(view: View) -> String {
    let hand = view.hand().map(|card| {
        let voice = Voice::live(view, Some(card.id()), Detail::Short);
        let rules = card.template().map(|template| wording::card_rules_in(voice, template));
        let refusals =
            [Action::Play, Action::Discard].map(|action| view.check(action(card.place())));
        (card.seen(), card.cost_in_parts(), Vec::from_iter(card.keywords()), rules, refusals)
    });
    let piles = (view.draw_pile(), view.world_pile(), view.options());
    format!("{:#?}", (Vec::from_iter(hand), piles, view.hand_size(), view.actions()))
}

/// None if the action would reveal something, which undo could not then take back.
fn learnt_for_free(run: &Run, action: Action) -> Option<String> {
    run.view().forecast(&[action]).unwrap().after()?;
    let (mut run, mut log) = (run.clone(), Vec::new());
    run.apply(action, &mut log).unwrap();
    Some(format!("{log:#?} {}", all_in_sight(run.view())))
}

/// Shows only where two long texts part.
#[track_caller]
fn assert_same(one: &str, other: &str, at: &str) {
    if let Some(line) = one.lines().zip(other.lines()).position(|(one, other)| one != other) {
        let near = |text: &str| {
            text.lines().skip(line.saturating_sub(12)).take(16).map(str::trim).collect::<String>()
        };
        panic!("{at}:\n{}\n{}", near(one), near(other));
    }
    assert_eq!(one.len(), other.len(), "{at}");
}

#[test]
fn a_run_and_its_twin_with_other_secrets_look_and_answer_the_same() {
    let (mut rng, mut free) = (Rng::new(0), 0);
    for_each_step(|Step { setup, at, before, action, .. }| {
        // The shipped worlds hide little, and their runs are long.
        if rng.below(if setup.hand.is_empty() { 40 } else { 2 }) == 0 {
            let twin = before.view().possibilities().sample(&mut rng);
            assert_same(&all_in_sight(before.view()), &all_in_sight(twin.view()), &at);
            let [real, imagined] = [before, &twin].map(|run| learnt_for_free(run, action));
            free += usize::from(real.is_some());
            assert_same(&real.unwrap_or_default(), &imagined.unwrap_or_default(), &at);
        }
    });
    assert!(free > 20, "{free}");
}
