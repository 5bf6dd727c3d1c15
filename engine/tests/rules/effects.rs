use Action::{Choose, Discard, Done, Play};

use super::*;
use crate::content::{Bonus, Comparison, Counter, PoolId, RecallPolicy, Resource};

#[test]
fn a_question_pauses_a_sequence_and_its_answer_resumes_it() {
    let mut run = holding(&[QUIET, DESTINY]);
    run.cast(sequence(&[
        Effect::DealProgress { base: 1, bonus: None },
        Effect::Damage { amount: 3 },
    ]));
    assert_eq!((run.offered(), run.meters[Meter::Hp]), (vec![Choose(0), Choose(1)], 10));
    assert_eq!(run.apply(Action::EndTurn, &mut ()), Err(Refusal::QuestionOpen));
    run.act(&[Choose(1)]);
    assert_eq!((run.held(1).progress, run.meters[Meter::Hp]), (1, 7));
}

#[test]
fn a_hook_and_its_questions_resolve_before_the_rest_of_the_card() {
    let mut run = holding(&[HazardId::WhatWouldYouGiveUp.into(), QUIET, EXPLORE, PANIC]);
    run.cast(sequence(&[
        Effect::DealProgress { base: 3, bonus: None },
        Effect::Brace { amount: 1 },
    ]));
    run.act(&[Choose(0), Choose(0)]);
    assert_eq!((run.offered(), run.meters[Meter::Brace]), (vec![Choose(1), Choose(2)], 0));
    run.act(&[Choose(2)]);
    assert_eq!((run.in_hand(), run.meters[Meter::Brace]), (vec![QUIET, EXPLORE], 1));
}

#[test]
fn done_is_an_answer_once_the_minimum_is_met_and_picking_ends_at_the_maximum() {
    let mut run = holding(&[QUIET, QUIET, QUIET, QUIET]);
    run.cast(Effect::ReturnWorldCards { min: 1, max: 2 });
    assert!(!run.offered().contains(&Done));
    run.act(&[Choose(3)]);
    assert_eq!(run.offered(), [Choose(0), Choose(1), Choose(2), Done]);
    run.act(&[Choose(0)]);
    assert_eq!((run.question.is_none(), run.world_pile.cards().len()), (true, 2));
}

#[test]
fn a_card_cannot_meet_its_own_needs() {
    let adrenaline = PlayerCardId::Adrenaline.into();
    assert_eq!(holding(&[adrenaline]).check(Play(0)), Err(Refusal::Needs(Need::OtherPlayerCard)));
    assert_eq!(holding(&[adrenaline, PANIC]).check(Play(0)), Ok(()));
    assert_eq!(holding(&[EXPLORE]).check(Play(0)), Err(Refusal::Needs(Need::Target(None))));
    assert_eq!(holding(&[SUMMON_DOOR]).check(Play(0)), Err(Refusal::Energy { cost: 6, have: 1 }));
    assert_eq!(holding(&[DOOR]).check(Discard(0)), Err(Refusal::NotDiscardable));
}

#[test]
fn a_played_card_cannot_be_drawn_again_that_turn_and_an_exhausted_one_leaves_the_run() {
    let mut run = holding(&[SPRINT, SUMMON_DOOR]).with_meter(Meter::Energy, 7);
    run.act(&[Play(1), Play(0)]);
    assert_eq!(run.in_hand(), [DOOR]);
    assert_eq!((run.templates(run.played.cards()), run.cards.count()), (vec![SPRINT], 2));
}

#[test]
fn progress_to_all_hits_each_hazard_with_its_own_bonus() {
    let mut run = holding(&[DESTINY, QUIET, HazardId::ABrokerWhoOwesNothing.into(), WALKER]);
    run.cast(Effect::DealProgressAll {
        base: 1,
        bonus: Some(Bonus { tag: KeywordId::Obstructed, amount: 2 }),
    });
    assert_eq!(run.in_hand(), [DESTINY, QUIET, WALKER]);
    assert!(run.view().hand().all(|card| card.progress() == 1));
}

#[test]
fn scaled_effects_count_cards_not_values() {
    let per = Counter::KeywordInHand { keyword: KeywordId::Spore };
    let mut run = holding(&[DESTINY, EXPLORE, PANIC])
        .with_applied(1, KeywordId::Spore, 5)
        .with_applied(2, KeywordId::Spore, 1);
    run.cast(Effect::DealProgressScaled { base: 1, per, amount: 3 });
    run.suffer(Effect::DamageScaled { base: 1, per, amount: 2 }, None);
    assert_eq!((run.held(0).progress, run.meters[Meter::Hp]), (7, 5));
}

#[test]
fn counters_stop_at_their_limits_and_brace_does_not_stop_damage() {
    let mut run = holding(&[]).with_meter(Meter::Brace, 98).with_meter(Meter::Hp, 9);
    run.cast(sequence(&[
        Effect::Brace { amount: 5 },
        Effect::Heal { amount: 5 },
        Effect::Damage { amount: 1 },
    ]));
    assert_eq!((run.meters[Meter::Brace], run.meters[Meter::Hp]), (99, 9));
}

#[test]
fn nothing_resolves_after_the_run_ends() {
    let mut run = holding(&[EXPLORE]);
    run.cast(sequence(&[Effect::Damage { amount: 10 }, Effect::SurviveWorld]));
    assert_eq!(run.outcome, Some(Outcome::Lost { loss: Loss::Hp, by: Some(EXPLORE) }));
    assert_eq!(run.apply(Action::EndTurn, &mut ()), Err(Refusal::RunOver));
}

#[test]
fn a_forced_transfer_asks_nothing_and_draws_even_with_nothing_to_discard() {
    let mut run = holding(&[EXPLORE, PANIC]).with_piled(&[MED_KIT]);
    run.suffer(Effect::DiscardThenDraw { player: 1 }, None);
    assert_eq!((run.question.is_none(), run.discards.len(), run.in_hand()[1]), (true, 1, MED_KIT));
    let mut run = holding(&[]).with_piled(&[MED_KIT]);
    run.suffer(Effect::DiscardThenDraw { player: 1 }, None);
    assert_eq!(run.in_hand(), [MED_KIT]);
}

#[test]
fn exile_passes_over_what_it_cannot_take_and_leaves_it_on_top() {
    let mut run = holding(&[]).with_piled(&[QUIET, QUIET, QUIET]);
    run.cast(Effect::AddWorldCardToDeck { template: HazardId::Door, on_top: true });
    run.cast(Effect::ExileTopWorldCards { amount: 2 });
    assert_eq!(run.templates(run.world_pile.cards()), [QUIET, DOOR]);
    assert_eq!(run.view().world_pile().top.len(), 1);
    run.cast(Effect::ExileTopWorldCards { amount: 5 });
    assert_eq!(run.templates(run.world_pile.cards()), [DOOR]);
}

#[test]
fn minting_stops_at_the_card_limit_but_for_the_way_out() {
    let mut run = holding(&[]);
    (0..300).for_each(|_| drop(run.cast(Effect::GainCard { template: PlayerCardId::Panic })));
    assert_eq!(run.cards.count(), 248);
    run.cast(Effect::AddPlayerCardToTop { template: PlayerCardId::SummonDoor });
    (0..2).for_each(|_| {
        drop(run.cast(Effect::AddWorldCardToDeck { template: HazardId::Door, on_top: false }))
    });
    assert_eq!((run.cards.count(), run.templates(run.world_pile.cards())), (250, vec![DOOR]));
}

#[test]
fn draws_stop_at_sixteen_and_a_boon_then_goes_to_the_discard_pile() {
    let mut run = holding(&[EXPLORE; 15]).with_piled(&[PANIC, PANIC, QUIET]);
    run.cast(Effect::Draw { player: 2, world: 1 });
    let pool = PoolId::PoolReissuedCredentials;
    run.cast(Effect::OfferBoon {
        pool,
        set_name: "",
        offered_count: 3,
        choose_count: 2,
        to_discard: false,
    });
    run.act(&[Choose(0), Choose(0)]);
    let taken = run.templates(run.discards.cards());
    assert_eq!((run.hand.len(), run.world_pile.cards().len(), taken.len()), (16, 1, 2));
    assert_ne!(taken[0], taken[1]);
}

#[test]
fn a_random_card_is_any_of_its_pool() {
    let pool = PoolId::PoolReissuedCredentials;
    let mut run = holding(&[]);
    (0..200).for_each(|_| drop(run.cast(Effect::GainRandomCard { pool, set_name: "" })));
    let gained = run.templates(run.discards.cards());
    for &card in pool.def().cards {
        let copies = gained.iter().filter(|&&gained| gained == card.into()).count();
        assert!((25..=55).contains(&copies), "{copies} of {card:?}");
    }
}

#[test]
fn thawing_costs_heat_for_each_card_and_stops_when_it_runs_out() {
    let mut run = holding(&[EXPLORE, PANIC, MED_KIT, QUIET]).with_meter(Meter::Heat, 5);
    run.suffer(Effect::FreezeCards { amount: 9, duration: 2 }, None);
    assert_eq!(run.check(Play(2)), Err(Refusal::Frozen { turns: 2 }));
    run.cast(Effect::ThawCards { amount: 3, heat_cost: 2 });
    run.act(&[Choose(0), Choose(2)]);
    assert_eq!(run.view().hand().map(HandCard::frozen).collect::<Vec<_>>(), [0, 2, 0, 0]);
    assert_eq!((run.meters[Meter::Heat], run.question.is_none()), (1, true));
}

#[test]
fn discards_return_to_the_top_by_choice_or_by_policy() {
    let discarded = || holding(&[]).with_discards(&[SPRINT, EXPLORE, BARRICADE, PANIC, MED_KIT]);
    let mut run = discarded();
    run.cast(Effect::ReturnPlayerDiscardToTop { min: 0, max: 2 });
    run.act(&[Choose(1), Done]);
    assert_eq!(run.templates(run.draw_pile.cards()), [EXPLORE]);
    let by_policy = [
        (RecallPolicy::Latest, [MED_KIT, PANIC]),
        (RecallPolicy::LowestCost, [MED_KIT, PANIC]),
        (RecallPolicy::HighestCost, [BARRICADE, SPRINT]),
    ];
    for (policy, recalled) in by_policy {
        let mut run = discarded();
        run.suffer(Effect::RecallPlayerDiscard { count: 2, policy }, None);
        assert_eq!(run.templates(run.draw_pile.cards()), recalled, "{policy:?}");
    }
}

#[test]
fn a_resource_gate_includes_its_bound() {
    let gate = |op, value| Effect::ResourceGate {
        resource: Resource::Light,
        op,
        value,
        then: &Effect::Damage { amount: 1 },
    };
    let mut run = holding(&[]).with_meter(Meter::Light, 3);
    run.suffer(
        sequence(&[
            gate(Comparison::Lte, 3),
            gate(Comparison::Gte, 3),
            gate(Comparison::Lte, 2),
            gate(Comparison::Gte, 4),
        ]),
        None,
    );
    assert_eq!(run.meters[Meter::Hp], 8);
}

#[test]
fn a_hazard_that_has_left_and_come_back_is_not_its_old_self() {
    let mut run = holding(&[QUIET]);
    let leave_and_return = [
        Effect::ReturnWorldCards { min: 1, max: 1 },
        Effect::Draw { player: 0, world: 1 },
        Effect::DestroySelf,
    ];
    run.suffer(sequence(&leave_and_return), Some(0));
    assert_eq!(run.in_hand(), [QUIET]);
    run.suffer(Effect::DestroySelf, Some(0));
    assert_eq!(run.cards.count(), 0);
}

#[test]
fn an_action_stops_resolving_after_a_thousand_steps() {
    let mut steps = vec![Effect::None; 998];
    steps.extend([Effect::Damage { amount: 1 }, Effect::Damage { amount: 1 }]);
    let mut run = holding(&[]);
    run.cast(sequence(&steps));
    assert_eq!(run.meters[Meter::Hp], 9);
}
