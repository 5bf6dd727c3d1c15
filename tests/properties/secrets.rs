//! Nothing that a player can see, or learn and then take back, depends on what is hidden from them.

use doorwalker_engine::rules::Rng;

use crate::twins::assert_alike;
use crate::{Step, for_each_step};

#[test]
fn a_run_and_its_twin_with_other_secrets_look_and_answer_the_same() {
    let (mut rng, mut free) = (Rng::new(0), 0);
    for_each_step(|Step { setup, at, before, action, .. }| {
        // The shipped worlds hide little, and their runs are long.
        if rng.below(if setup.hand.is_empty() { 40 } else { 2 }) == 0 {
            let twin = before.view().possibilities().sample(&mut rng);
            free += usize::from(assert_alike([before, &twin], action, &at));
        }
    });
    assert!(free > 20, "{free}");
}
