use super::*;
use crate::content::{KeywordTarget, KeywordZone};

fn apply(keyword: KeywordId, value: u8, target: KeywordTarget) -> Effect {
    Effect::ApplyKeyword { keyword, value, target }
}

#[test]
fn each_modifier_taxes_the_cards_that_the_rulebook_says() {
    let three = || holding(&[QUIET, QUIET, QUIET]);
    assert_eq!(three().with_applied(0, KeywordId::Denial, 2).costs(), [5, 3, 3]);
    assert_eq!(
        three().with_applied(0, KeywordId::Anger, 4).with_applied(1, KeywordId::Anger, 1).costs(),
        [5, 5, 5]
    );
    assert_eq!(
        three()
            .with_applied(0, KeywordId::Bargaining, 2)
            .with_applied(1, KeywordId::Bargaining, 1)
            .costs(),
        [4, 5, 6]
    );
    assert_eq!(
        three()
            .with_applied(0, KeywordId::Acceptance, 1)
            .with_applied(1, KeywordId::Acceptance, 9)
            .costs(),
        [2, 1, 3]
    );
}

#[test]
fn applying_again_keeps_the_larger_value_unless_it_stacks() {
    let mut run = holding(&[DESTINY, DESTINY]);
    for value in [3, 2] {
        run.suffer(apply(KeywordId::Lockdown, value, KeywordTarget::FirstWorldCardInHand), None);
        run.suffer(apply(KeywordId::Acceptance, value, KeywordTarget::Itself), Some(1));
    }
    assert_eq!(run.costs(), [18, 10]);
}

#[test]
fn only_keywords_that_are_not_persistent_decay() {
    let mut run = holding(&[QUIET, QUIET])
        .with_applied(0, KeywordId::Denial, 2)
        .with_applied(1, KeywordId::Lockdown, 2)
        .with_discards(&[PANIC]);
    for costs in [[4, 5], [3, 5], [3, 5]] {
        run.act(&[Action::EndTurn]);
        assert_eq!(run.costs(), costs);
    }
}

#[test]
fn an_applied_keyword_stays_with_its_card_between_zones() {
    let mut run = holding(&[QUIET]).with_applied(0, KeywordId::Lockdown, 2);
    run.cast(sequence(&[
        Effect::ReturnWorldCards { min: 1, max: 1 },
        Effect::Draw { player: 0, world: 1 },
    ]));
    assert_eq!(run.costs(), [5]);
}

#[test]
fn a_keyword_for_the_next_hazard_waits_for_it_alone() {
    let mut run = holding(&[]).with_piled(&[QUIET, QUIET]);
    run.cast(sequence(&[
        apply(KeywordId::Lockdown, 2, KeywordTarget::NextWorldCard),
        Effect::Draw { player: 0, world: 2 },
    ]));
    assert_eq!(run.costs(), [5, 3]);
}

#[test]
fn removal_counts_cards_and_spares_what_is_authored() {
    let calcified = HazardId::ItCalcified.into();
    let mut run = holding(&[calcified, QUIET, QUIET]);
    run.cast(apply(KeywordId::Depression, 4, KeywordTarget::Hand));
    assert_eq!(run.costs(), [11, 7, 7]);
    run.cast(Effect::RemoveKeyword { keyword: KeywordId::Depression, amount: 2 });
    assert_eq!(run.costs(), [7, 3, 7]);
}

#[test]
fn a_keyword_gate_sums_values() {
    let gate = |zone, min| Effect::KeywordGate {
        keyword: KeywordId::Denial,
        min,
        zone,
        then: &Effect::Damage { amount: 1 },
    };
    let mut run = holding(&[QUIET, EXPLORE]).with_applied(0, KeywordId::Denial, 2).with_applied(
        1,
        KeywordId::Denial,
        1,
    );
    let gates = [
        gate(KeywordZone::Hand, 3),
        gate(KeywordZone::Hand, 4),
        gate(KeywordZone::Itself, 2),
        gate(KeywordZone::Itself, 3),
    ];
    run.suffer(sequence(&gates), Some(0));
    assert_eq!(run.meters[Meter::Hp], 8);
}

#[test]
fn hazards_whose_cost_falls_to_their_progress_clear_one_after_another() {
    let mut run = holding(&[QUIET, QUIET, QUIET])
        .with_applied(1, KeywordId::Bargaining, 1)
        .with_applied(2, KeywordId::Bargaining, 1);
    run.cast(Effect::DealProgressAll { base: 3, bonus: None });
    assert_eq!(run.costs(), [5, 4, 4]);
    run.act(&[Action::Discard(2)]);
    assert_eq!(run.in_hand(), []);
}

#[test]
fn a_hazard_with_no_progress_is_never_cleared_by_its_cost() {
    let mut run = holding(&[QUIET]);
    run.cast(apply(KeywordId::Acceptance, 9, KeywordTarget::Hand));
    assert_eq!(run.costs(), [1]);
}
