//! Feats, blessings, locks and Fracture levels.

use doorwalker::content::*;
use doorwalker_engine::profile::{
    Denied, Nowhere, Progress, Standing, decode, encode, world_opened_by,
};
use doorwalker_engine::sim::{Policy, Table};
use serde_json::json;

use super::*;

fn played_by_bot(setup: &Setup) -> Session {
    let mut session = Session::new(setup.clone());
    Table::new(setup.clone(), Policy::Greedy)
        .play(setup.seed, &mut (), |action| assert!(session.apply(action).is_ok()));
    session
}

/// Records a win of this set-up, with the first seed that gives one.
fn win(profile: &mut Profile, setup: Setup) -> Reward {
    let mut runs = (0..500).map(|seed| played_by_bot(&Setup { seed, ..setup.clone() }));
    let session =
        runs.find(|run| run.view().outcome().is_some_and(|outcome| outcome.is_win())).unwrap();
    begin(profile, session.setup().clone());
    note(profile, &session).unwrap()
}

fn progress_with(change: impl FnOnce(&mut Value)) -> Progress {
    let mut json = serde_json::from_str(&encode(&Progress::default())).unwrap();
    change(&mut json);
    decode(&json.to_string(), &Renames::of(&TABLES)).unwrap()
}

fn with_fragments(fragments: u16) -> Progress {
    progress_with(|json| json["feats"]["gift"] = json!(fragments))
}

#[test]
fn a_new_player_affords_a_blessing_after_one_run_however_badly_it_goes() {
    let mut profile = Profile::open(&TABLES, Nowhere);
    let mut session = begin(&mut profile, Setup::new(&TABLES, WORLD, 1));
    while session.view().outcome().is_none() {
        session.apply(session.view().actions().iter().last().unwrap()).unwrap();
    }
    note(&mut profile, &session);
    let affordable = TABLES
        .all::<BlessingRef>()
        .filter(|&blessing| profile.progress().can_buy(&TABLES, blessing).is_ok());
    assert!(
        affordable.filter(|&blessing| world_opened_by(&TABLES, blessing).is_none()).count() > 0
    );
}

#[test]
fn a_feat_pays_once_and_shows_how_near_it_is() {
    let mut profile = Profile::open(&TABLES, Nowhere);
    let runs = [1, 2].map(|seed| finish_run(&mut profile, Setup::new(&TABLES, WORLD, seed)));
    assert_eq!(
        runs.each_ref().map(|(_, reward)| reward.feats.contains(&FeatId::FirstSteps.into())),
        [true, false]
    );
    let paid = runs
        .iter()
        .flat_map(|(_, reward)| &reward.feats)
        .map(|feat| u32::from(TABLES[*feat].fragments));
    let progress = profile.progress();
    assert_eq!(progress.fragments(&TABLES), paid.sum::<u32>());
    assert_eq!(
        progress.standing(&TABLES, FeatId::ThirdTime.into()),
        Standing::Counted { have: 2, need: 3 }
    );
    assert_eq!(
        progress.standing(&TABLES, FeatId::Brisk.into()),
        Standing::Untried,
        "lost runs say nothing of how fast a win is"
    );
    let have = runs.iter().map(|(run, _)| run.stats().hazards_cleared).max().unwrap();
    let closest =
        Standing::Closest { stat: RunStat::HazardsCleared, op: Comparison::Gte, have, need: 20 };
    assert_eq!(progress.standing(&TABLES, FeatId::CleanSweep.into()), closest);
    let deaths = runs.iter().filter_map(|(run, _)| run.view().outcome()?.by()).count() as u32;
    assert_eq!(
        TABLES.templates().map(|card| progress.card(&TABLES, card).died_to).sum::<u32>(),
        deaths
    );
}

#[test]
fn a_win_opens_the_next_fracture_level_of_its_world_only() {
    let mut profile = Profile::open(&TABLES, Nowhere);
    assert_eq!(profile.progress().setup(&TABLES, WORLD, 1, 3).fracture, 0);
    let opened = [0, 0, 1].map(|fracture| {
        win(&mut profile, Setup { fracture, ..Setup::new(&TABLES, WorldId::Answers.into(), 0) })
            .fracture
    });
    assert_eq!(opened, [Some(1), None, Some(2)]);
    assert_eq!(
        [WorldId::Answers.into(), WORLD]
            .map(|world| profile.progress().open_fracture(&TABLES, world)),
        [2, 0]
    );
    let record = json!({"runs": 6, "wins": 6, "furthestAct": 3, "hardestWin": 5});
    assert_eq!(
        progress_with(|json| json["worlds"][TABLES.id(WORLD)] = record)
            .open_fracture(&TABLES, WORLD),
        5
    );
}

#[test]
fn answers_is_locked_until_it_is_bought_for_25() {
    assert_eq!(
        with_fragments(24).buy(&TABLES, BlessingId::WorldAnswers.into()),
        Err(Denied::TooDear(1))
    );
    let mut progress = with_fragments(25);
    assert_eq!(
        [WORLD, WorldId::Answers.into()].map(|world| progress.lock_on(&TABLES, world)),
        [None, Some(BlessingId::WorldAnswers.into())]
    );
    progress.buy(&TABLES, BlessingId::WorldAnswers.into()).unwrap();
    assert_eq!(
        (
            progress.lock_on(&TABLES, WorldId::Answers.into()),
            progress.fragments(&TABLES),
            progress.active_blessings(&TABLES)
        ),
        (None, 0, vec![])
    );
    assert_eq!(progress.buy(&TABLES, BlessingId::WorldAnswers.into()), Err(Denied::Owned));
}

#[test]
fn active_blessings_stay_within_the_budget_and_hold_one_deck() {
    use BlessingId::{OpenHands, TheRunner, TheWarden, ThickSkin};
    let mut progress = with_fragments(500);
    assert_eq!(progress.switch(&TABLES, OpenHands.into()), Err(Denied::NotOwned));
    [OpenHands, ThickSkin, TheRunner, TheWarden]
        .into_iter()
        .for_each(|blessing| progress.buy(&TABLES, blessing.into()).unwrap());
    assert_eq!(
        progress.setup(&TABLES, WORLD, 1, 0).blessings,
        [OpenHands, TheWarden].map(BlessingId::to_ref)
    );
    assert_eq!(progress.switch(&TABLES, ThickSkin.into()), Err(Denied::TooHeavy(2)));
    [OpenHands, ThickSkin, TheRunner]
        .into_iter()
        .for_each(|blessing| progress.switch(&TABLES, blessing.into()).unwrap());
    assert_eq!(progress.active_blessings(&TABLES), [ThickSkin, TheRunner].map(BlessingId::to_ref));

    let outgrown = progress_with(|json| {
        json["blessings"] = json!({"thick-skin": 0, "open-hands": 0});
        json["active"] = json!(["thick-skin", "open-hands", "the-runner"]);
    });
    assert_eq!(outgrown.active_blessings(&TABLES), [ThickSkin].map(BlessingId::to_ref));
}

#[test]
fn a_middling_player_earns_every_blessing_and_answers_from_the_general_feats() {
    let for_sale = TABLES.all::<BlessingRef>().filter(|&one| {
        world_opened_by(&TABLES, one).is_none_or(|world| world == WorldId::Answers.into())
    });
    let price: u16 = for_sale.map(|blessing| TABLES[blessing].cost).sum();
    let feats: Value = serde_json::from_str(include_str!("../../content/feats.json")).unwrap();
    let is_general = |feat: &FeatRef| {
        feats["feats"].as_array().unwrap().iter().any(|one| one["id"] == TABLES.id(*feat))
    };
    let (mut profile, mut earned) = (Profile::open(&TABLES, Nowhere), 0);
    for seed in 0..40 {
        if earned >= price {
            break;
        }
        let is_open = |world| profile.progress().lock_on(&TABLES, world).is_none();
        let world = if seed % 2 == 1 && is_open(WorldId::Answers.into()) {
            WorldId::Answers.into()
        } else {
            WORLD
        };
        let mut session = played_by_bot(&profile.progress().setup(&TABLES, world, seed, 3));
        session.concede();
        begin(&mut profile, session.setup().clone());
        let feats = note(&mut profile, &session).unwrap().feats;
        earned += feats
            .iter()
            .filter(|feat| is_general(feat))
            .map(|feat| TABLES[*feat].fragments)
            .sum::<u16>();
        let _ = profile.progress_mut().buy(&TABLES, BlessingId::WorldAnswers.into());
    }
    assert!(earned >= price, "{earned} earned in 40 runs, of {price}");
}
