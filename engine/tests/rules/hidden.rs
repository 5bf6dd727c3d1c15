//! Nothing that a player or a bot is shown depends on what is hidden (D4).

use std::collections::BTreeSet;

use Action::{Choose, Discard, EndTurn, Play};

use super::*;
use crate::content::{Bonus, Counter, KeywordZone};
use crate::rules::secrets::Watch;
use crate::sim::{Appraisal, Policy};

/// A hazard in the dark, a Door in sight, and the other of the two hidden hazards in the pile.
pub fn in_the_dark(concealed: Template, piled: Template, seed: u64) -> Run {
    let run =
        holding_in(&Setup::new(WorldId::Answers, seed), &[concealed, DOOR, EXPLORE, SPRINT, PANIC]);
    run.with_piled(&[piled, MED_KIT, BARRICADE, EXPLORE]).with_applied(0, KeywordId::Concealed, 2)
}

#[test]
fn a_concealed_hazard_shows_only_its_value_and_cannot_be_targeted() {
    let mut run = in_the_dark(DESTINY, QUIET, 1);
    let card = run.view().card(0).unwrap();
    assert_eq!(
        (card.template(), card.cost(), card.concealed(), card.keywords().count()),
        (None, None, Some(2), 0)
    );
    run.act(&[Play(2)]);
    assert_eq!((run.held(0).progress, run.held(1).progress), (0, 2));
    let log = run.cast(Effect::GainLight { amount: 2 });
    assert!(matches!(log[1].event, Event::Revealed { card } if card.template == Some(DESTINY)));
}

#[test]
fn the_log_does_not_name_a_concealed_hazard_that_acts() {
    let mut run = in_the_dark(DESTINY, DOOR, 1).with_applied(0, KeywordId::Concealed, 5);
    let mut log = run.act(&[EndTurn]);
    assert_eq!(run.meters[Meter::Hp], 8);
    let id = run.hand.card(0);
    assert!(
        log.iter_mut()
            .flat_map(Entry::cards_mut)
            .filter(|card| card.id == id)
            .all(|card| card.template.is_none())
    );
}

#[test]
fn runs_that_differ_only_in_secrets_look_the_same_and_are_played_the_same() {
    let [one, other] = [in_the_dark(DESTINY, QUIET, 1), in_the_dark(QUIET, DESTINY, 2)];
    assert_eq!(one.view().world_pile(), other.view().world_pile());
    for action in one.offered() {
        let [one, other] = [&one, &other].map(|run| run.view().forecast(&[action]).unwrap());
        assert_eq!(
            (one.events, one.hp, one.may_lose),
            (other.events, other.hp, other.may_lose),
            "{action:?}"
        );
    }
    let appraisal = Appraisal::of(WorldId::Answers);
    for policy in Policy::ALL {
        let [one, other] =
            [&one, &other].map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(9)));
        assert_eq!(one, other, "{policy:?}");
    }
}

#[test]
fn no_bot_chooses_differently_when_the_secrets_of_a_real_run_are_dealt_again() {
    for &world in WorldId::all() {
        let appraisal = Appraisal::of(world);
        let (mut run, mut rng) = (Run::new(&Setup::new(world, 4), &mut ()), Rng::new(4));
        for step in 0..60 {
            let redealt = run.view().possibilities().sample(&mut rng);
            // Search is slow, so it is asked less often.
            for policy in
                Policy::ALL.into_iter().filter(|&policy| policy != Policy::Search || step == 20)
            {
                let [real, imagined] = [&run, &redealt]
                    .map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(step)));
                assert_eq!(real, imagined, "{world:?}, {policy:?}, step {step}");
            }
            let Some(action) = Policy::Greedy.choose(run.view(), &appraisal, &mut rng) else {
                break;
            };
            run.act(&[action]);
        }
    }
}

/// Whether an effect has a say in what is hidden, so that it cannot be undone.
fn reveals(mut run: Run, effect: Effect) -> bool {
    let mut watch = Watch::over(());
    Resolver::new(&mut run, &mut watch).resolve_alone(Box::leak(Box::new(effect)), Cause::World);
    watch.revealed
}

#[test]
fn reading_a_concealed_hazard_is_a_reveal_whatever_it_finds() {
    let keyword = KeywordId::Creature;
    let probes = [
        Effect::KeywordGate { keyword, min: 1, zone: KeywordZone::Hand, then: &Effect::None },
        Effect::DamageScaled { base: 0, per: Counter::KeywordInHand { keyword }, amount: 1 },
        Effect::DealProgressAll { base: 0, bonus: Some(Bonus { tag: keyword, amount: 1 }) },
    ];
    for probe in probes {
        assert!(reveals(in_the_dark(QUIET, DESTINY, 1), probe), "{probe:?}");
        assert!(!reveals(in_the_dark(QUIET, DESTINY, 1).with_meter(Meter::Light, 2), probe));
    }
    assert!(!reveals(in_the_dark(QUIET, DESTINY, 1), Effect::GainEnergy { amount: 1 }));
}

#[test]
fn digging_in_a_shuffled_pile_is_a_reveal_whatever_its_order() {
    for seed in 0..16 {
        let run = holding_in(&Setup::new(WorldId::Answers, seed), &[]).with_piled(&[DOOR, QUIET]);
        assert!(reveals(run, Effect::ExileTopWorldCards { amount: 1 }), "{seed}");
    }
}

#[test]
fn the_last_hazard_of_the_pile_is_unknown_while_another_is_concealed() {
    let draw = Effect::Draw { player: 0, world: 1 };
    assert!(reveals(in_the_dark(QUIET, DESTINY, 1), draw));
    assert!(!reveals(in_the_dark(QUIET, DESTINY, 1).with_meter(Meter::Light, 2), draw));
}

#[test]
fn a_concealed_hazard_has_the_same_id_whatever_it_is() {
    let drawn = (0..16).map(|seed| {
        let mut run =
            holding_in(&Setup::new(WorldId::Answers, seed), &[]).with_piled(&[DESTINY, QUIET]);
        run.next_hazard[KeywordId::Concealed.index()] = 2;
        let log = run.cast(Effect::Draw { player: 0, world: 1 });
        (run.held(0).template, (log[0], all_in_sight(run.view())))
    });
    let (templates, shown): (BTreeSet<_>, Vec<_>) = drawn.unzip();
    assert_eq!(templates.len(), 2);
    assert!(shown.iter().all(|other| *other == shown[0]));
}

#[test]
fn a_concealed_hazard_that_is_returned_stays_unknown() {
    let [one, other] = [[DESTINY, QUIET], [QUIET, DESTINY]].map(|[concealed, piled]| {
        let mut run = holding(&[concealed]).with_piled(&[piled]);
        run = run.with_applied(0, KeywordId::Concealed, 2);
        run.cast(Effect::ReturnWorldCards { min: 1, max: 1 });
        run.view().possibilities().sample(&mut Rng::new(1))
    });
    assert!(one == other);
}

/// All that a view tells.
fn all_in_sight(view: View) -> String {
    let hand = view.hand().map(|card| {
        let keywords: Vec<_> = card.keywords().collect();
        let state = (card.concealed(), card.progress(), card.frozen(), card.is_discardable());
        (card.seen(), keywords, card.cost_in_parts(), state)
    });
    let actions = (0..=HAND_LIMIT as u8).flat_map(|n| [Play(n), Discard(n), Choose(n)]);
    let refusals: Vec<_> = actions.map(|action| view.check(action)).collect();
    format!(
        "{:?}",
        (
            (view.turn(), view.act(), Meter::ALL.map(|meter| view.meter(meter)), view.outcome()),
            (hand.collect::<Vec<_>>(), view.draw_pile(), view.world_pile()),
            view.discards().chain(view.played()).collect::<Vec<_>>(),
            view.question().map(|question| (&question.ask, question.cause())),
            (view.next_hazard_keywords().collect::<Vec<_>>(), view.actions(), refusals),
        )
    )
}

/// The forecast of an action and, if it can then be undone, all that it showed.
fn all_learnt_for_free(run: &Run, action: Action) -> impl PartialEq + std::fmt::Debug + use<> {
    let forecast = run.view().forecast(&[action]).unwrap();
    let foreseen = forecast.after().map(all_in_sight);
    let (mut after, mut watch) = (run.clone(), Watch::over(Vec::new()));
    after.apply(action, &mut watch).unwrap();
    let undoable = (!watch.revealed).then(|| all_in_sight(after.view()));
    assert_eq!(foreseen, undoable, "{action:?}");
    let flags = [forecast.uncertain, forecast.may_lose, forecast.hand_is_full, forecast.asks];
    let log = undoable.is_some().then_some(watch.sink);
    (forecast.events, forecast.hp, forecast.outcome, flags, undoable, log)
}

#[test]
fn a_run_and_its_twin_with_other_secrets_give_the_same_view_refusals_forecasts_and_undo() {
    let mut recast = 0;
    for (&world, seed) in WorldId::all().iter().flat_map(|world| [(world, 1), (world, 5)]) {
        let appraisal = Appraisal::of(world);
        let setup = Setup { fracture: seed as u8, ..Setup::new(world, seed) };
        let (mut run, mut rng) = (Run::new(&setup, &mut ()), Rng::new(seed));
        for step in 0..40 {
            // Few worlds conceal anything by themselves.
            if step % 4 == 0 {
                run.next_hazard[KeywordId::Concealed.index()] = 3;
            }
            let policy = if step % 3 == 0 { Policy::Random } else { Policy::Greedy };
            let Some(action) = policy.choose(run.view(), &appraisal, &mut rng) else { break };
            let twin = run.view().possibilities().sample(&mut rng);
            recast += usize::from(twin.in_hand() != run.in_hand());
            let at = format!("{world:?}, seed {seed}, step {step}");
            assert_eq!(all_in_sight(run.view()), all_in_sight(twin.view()), "{at}");
            assert_eq!(
                all_learnt_for_free(&run, action),
                all_learnt_for_free(&twin, action),
                "{at}"
            );
            run.act(&[action]);
        }
    }
    assert!(recast > 50, "only {recast} twins held another hazard");
}
