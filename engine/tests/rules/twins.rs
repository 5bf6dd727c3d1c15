//! Whole runs in any content, each beside a twin that differs only in what is hidden (D4).

use doorwalker_engine::content::{Tables, WorldRef};
use doorwalker_engine::rules::Action::{self, Choose, Discard, Play};
use doorwalker_engine::rules::{HAND_LIMIT, Meter, Rng, Run, RunStats, Session, Setup, View};
use doorwalker_engine::sim::{Appraisal, Policy};
use serde_json::json;
use strum::VariantArray;

/// All that a view tells.
pub fn all_in_sight(view: View) -> String {
    let hand = view.hand().map(|card| {
        let keywords: Vec<_> = card.keywords().collect();
        let state = (card.concealed(), card.progress(), card.frozen(), card.is_discardable());
        (card.seen(), keywords, card.cost_in_parts(), state)
    });
    let actions = (0..=HAND_LIMIT as u8).flat_map(|n| [Play(n), Discard(n), Choose(n)]);
    let refusals: Vec<_> = actions.map(|action| view.check(action)).collect();
    let meters: Vec<_> = Meter::VARIANTS.iter().map(|&meter| view.meter(meter)).collect();
    let counters: Vec<_> = view.counters().collect();
    format!(
        "{:?}",
        (
            (view.turn(), view.act(), meters, counters, view.outcome()),
            (hand.collect::<Vec<_>>(), view.draw_pile(), view.world_pile()),
            view.discards().chain(view.played()).chain(view.kept()).collect::<Vec<_>>(),
            view.question().map(|question| (&question.ask, question.cause())),
            (view.next_hazard_keywords().collect::<Vec<_>>(), view.actions(), refusals),
        )
    )
}

/// The forecast of an action and, if it can then be undone, all that it showed.
fn all_learnt_for_free(setup: &Setup, run: &Run, action: Action) -> String {
    let forecast = run.view().forecast(&[action]).unwrap();
    let foreseen = forecast.after().map(all_in_sight);
    let mut after = run.clone();
    after.apply(action, &mut ()).unwrap();
    if let Some(foreseen) = &foreseen {
        assert_eq!(*foreseen, all_in_sight(after.view()), "{action:?}");
    }
    let log = run.snapshot().and_then(|snapshot| {
        let mut session = Session::restored(setup.clone(), &snapshot, RunStats::default());
        let log = session.apply(action).unwrap().to_vec();
        let is_over = session.view().outcome().is_some();
        assert_eq!(session.can_undo(), foreseen.is_some() && !is_over, "{action:?}");
        session.can_undo().then_some(log)
    });
    let flags = [forecast.uncertain, forecast.may_lose, forecast.hand_is_full, forecast.asks];
    format!("{:?}", (forecast.events, forecast.hp, forecast.outcome, flags, foreseen, log))
}

/// Holds that twins give the same view, refusals, forecasts and undo. Returns how many held another hazard.
pub fn check_twins(tables: &'static Tables, world: WorldRef, seed: u64) -> usize {
    let appraisal = Appraisal::of(tables, world);
    let setup = Setup { fracture: (seed % 6) as u8, ..Setup::new(tables, world, seed) };
    let (mut run, mut rng, mut recast) = (Run::new(&setup, &mut ()), Rng::new(seed), 0);
    for step in 0..40 {
        // Few worlds conceal anything by themselves.
        if let Some(snapshot) = run.snapshot().filter(|_| step % 4 == 0) {
            let mut saved = json!(snapshot);
            saved["nextHazard"]["Concealed"] = 3.into();
            run = Run::restore(&setup, &serde_json::from_value(saved).unwrap());
        }
        let policy = if step % 3 == 0 { Policy::Random } else { Policy::Greedy };
        let Some(action) = policy.choose(run.view(), &appraisal, &mut rng) else { break };
        let twin = run.view().possibilities().sample(&mut rng);
        recast += usize::from(json!(twin.snapshot())["hand"] != json!(run.snapshot())["hand"]);
        let at = format!("{}, seed {seed}, step {step}", tables.id(world));
        assert_eq!(all_in_sight(run.view()), all_in_sight(twin.view()), "{at}");
        let [real, imagined] = [&run, &twin].map(|run| all_learnt_for_free(&setup, run, action));
        assert_eq!(real, imagined, "{at}");
        run.apply(action, &mut ()).unwrap();
    }
    recast
}

/// Holds that no bot chooses differently when the secrets of a run are dealt again.
pub fn check_bots(tables: &'static Tables, world: WorldRef) {
    let appraisal = Appraisal::of(tables, world);
    let (mut run, mut rng) = (Run::new(&Setup::new(tables, world, 4), &mut ()), Rng::new(4));
    for step in 0..60 {
        let redealt = run.view().possibilities().sample(&mut rng);
        // Search is slow, so it is asked less often.
        for &policy in Policy::VARIANTS.iter().filter(|&&one| one != Policy::Search || step == 20) {
            let [real, imagined] = [&run, &redealt]
                .map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(step)));
            assert_eq!(real, imagined, "{}, {policy:?}, step {step}", tables.id(world));
        }
        let Some(action) = Policy::Greedy.choose(run.view(), &appraisal, &mut rng) else { break };
        run.apply(action, &mut ()).unwrap();
    }
}
