use Action::{EndTurn, Play};

use super::*;
use crate::content::{BlessingEffect, BlessingId, FractureLevel, FractureModifier, KeywordValue};

#[test]
fn a_run_opens_with_two_hazards_four_player_cards_and_one_energy() {
    let run = Run::new(&Setup::new(WorldId::TransitAuthority, 7), &mut ());
    assert_eq!(
        run.in_hand().iter().map(|card| card.is_hazard()).collect::<Vec<_>>(),
        [true, true, false, false, false, false]
    );
    assert_eq!((run.turn, run.act, run.meters.0), (1, 1, [10, 1, 0, 0, 0, 0]));
}

#[test]
fn on_draw_fires_on_the_first_turn() {
    let setup = Setup {
        hand: vec![HazardId::TheLedgerNeverCloses.into()],
        ..Setup::new(WorldId::Answers, 1)
    };
    let run = Run::new(&setup, &mut ());
    assert_eq!(run.view().card(6).unwrap().keyword(KeywordId::Bargaining), 2);
}

#[test]
fn played_cards_are_discarded_first_and_the_first_in_hand_ends_on_top() {
    let mut run = holding(&[SPRINT, MED_KIT, BARRICADE, QUIET]).with_piled(&[EXPLORE; 6]);
    run.act(&[Play(1), EndTurn]);
    assert_eq!(run.templates(run.discards.cards()), [MED_KIT, BARRICADE, SPRINT]);
}

#[test]
fn a_turn_dims_the_light_wipes_progress_and_keeps_energy() {
    let mut run = holding(&[QUIET, EXPLORE]).with_meter(Meter::Light, 2);
    run.act(&[Play(1), EndTurn]);
    assert_eq!(
        (run.meters[Meter::Light], run.held(0).progress, run.meters[Meter::Energy]),
        (1, 0, 2)
    );
}

#[test]
fn a_frozen_card_keeps_its_place_until_it_thaws() {
    let mut run = holding(&[MED_KIT, QUIET]).with_piled(&[EXPLORE; 12]);
    run.suffer(Effect::FreezeCards { amount: 1, duration: 2 }, None);
    run.act(&[EndTurn]);
    assert_eq!(
        (run.in_hand()[0], run.hand.len(), run.check(Play(0))),
        (MED_KIT, 6, Err(Refusal::Frozen { turns: 1 }))
    );
    run.act(&[EndTurn]);
    assert_eq!((run.in_hand()[0], run.check(Play(0))), (MED_KIT, Ok(())));
}

#[test]
fn brace_cancels_snatches_and_the_rest_take_only_what_can_be_destroyed() {
    let mut run = holding(&[QUIET, SUMMON_DOOR, EXPLORE])
        .with_meter(Meter::Brace, 2)
        .with_meter(Meter::Snatches, 5);
    run.act(&[EndTurn]);
    assert_eq!(
        (run.in_hand(), run.meters[Meter::Brace], run.meters[Meter::Snatches]),
        (vec![QUIET, SUMMON_DOOR], 0, 0)
    );
}

#[test]
fn drawing_no_player_card_loses_for_lack_of_room_or_of_cards() {
    let crowded = holding(&[QUIET; 5]).with_piled(&[QUIET, EXPLORE]);
    for mut run in [crowded, holding(&[QUIET])] {
        run.act(&[EndTurn]);
        assert_eq!(run.outcome, Some(Outcome::Lost { loss: Loss::NoPlayerCards, by: None }));
    }
}

#[test]
fn the_threat_comes_when_no_hazard_is_left_anywhere() {
    let mut run = holding(&[EXPLORE]);
    run.act(&[EndTurn]);
    assert_eq!(run.in_hand(), [DESTINY, EXPLORE]);
}

#[test]
fn the_walker_is_last_in_act_three_until_the_pile_is_shuffled() {
    for seed in 0..20 {
        let mut run = Run::new(&Setup { act: 3, ..Setup::new(WorldId::Answers, seed) }, &mut ());
        assert_eq!(run.view().world_pile().bottom[0].template, Some(WALKER));
        let mut shuffled = run.clone();
        shuffled.cast(Effect::AddWorldCardToDeck { template: HazardId::Door, on_top: false });
        assert_eq!(shuffled.view().world_pile().bottom, []);
        run.cast(Effect::Draw { player: 0, world: 9 });
        assert_eq!(run.in_hand().last(), Some(&WALKER));
    }
}

#[test]
fn fracture_levels_add_costs_keywords_and_passives() {
    static LEVELS: [FractureLevel; 3] = [
        FractureLevel {
            name: "",
            modifier: FractureModifier::HazardCost {
                amount: 2,
                with_keyword: Some(KeywordId::Obstructed),
                templates: &[],
            },
        },
        FractureLevel {
            name: "",
            modifier: FractureModifier::HazardKeyword {
                keyword: KeywordValue { keyword: KeywordId::Denial, value: 3 },
                with_keyword: None,
                templates: &[HazardId::ThePointOfNoReturn],
            },
        },
        FractureLevel {
            name: "",
            modifier: FractureModifier::Passive { effect: Effect::Damage { amount: 1 } },
        },
    ];
    let mut run = holding(&[EXPLORE]);
    run.modifiers.fractures = &LEVELS;
    [QUIET, DOOR, WALKER].into_iter().for_each(|card| run.deal(card, 1, Run::hold));
    assert_eq!(run.costs(), [6, 6, 10]);
    run.act(&[EndTurn]);
    assert_eq!((run.costs()[0], run.meters[Meter::Hp]), (6, 9));
}

#[test]
fn every_blessing_does_what_its_effect_says() {
    for &blessing in BlessingId::all() {
        let setup = Setup { blessings: vec![blessing], ..Setup::new(WorldId::TransitAuthority, 3) };
        let (mut run, plain) = (
            Run::new(&setup, &mut ()),
            Run::new(&Setup { blessings: vec![], ..setup.clone() }, &mut ()),
        );
        match blessing.def().effect {
            BlessingEffect::WorldUnlock { .. } | BlessingEffect::RarityBonus { .. } => {
                assert_eq!(run.in_hand(), plain.in_hand())
            }
            BlessingEffect::StartingStat { stat, amount } => {
                // The first turn has already dimmed the light.
                let dimmed = i8::from(Meter::from(stat) == Meter::Light);
                assert_eq!(
                    run.meters[stat.into()],
                    plain.meters[stat.into()].saturating_add_signed(amount - dimmed)
                );
            }
            BlessingEffect::HandSizeBonus { amount } => {
                assert_eq!(
                    (run.hand.len(), Run::new(&Setup { act: 3, ..setup }, &mut ()).hand.len()),
                    (6, 6 + 2 * amount)
                );
            }
            BlessingEffect::MinResourcePerTurn { resource, floor } => {
                assert_eq!(run.meters[resource.into()], floor)
            }
            BlessingEffect::KeywordDamageBonus { amount } => {
                let mut run = holding_in(&setup, &[HazardId::ReissueCredentials.into(), EXPLORE]);
                run.act(&[Play(1)]);
                assert_eq!(run.held(0).progress, 2 + amount);
            }
            BlessingEffect::ActReward { offered_count, .. } => {
                run.cast(sequence(&[
                    Effect::ExileTopWorldCards { amount: 99 },
                    Effect::Draw { player: 0, world: 1 },
                ]));
                assert_eq!((run.act, run.legal.len()), (2, offered_count.into()));
            }
            BlessingEffect::StarterDeckOverride { deck } => {
                let cards = [run.in_hand(), run.templates(run.draw_pile.cards())].concat();
                let copies =
                    |card: PlayerCardId| cards.iter().filter(|&&held| held == card.into()).count();
                assert!(
                    deck.def()
                        .cards
                        .iter()
                        .all(|entry| copies(entry.template) == usize::from(entry.count))
                );
            }
        }
    }
}
