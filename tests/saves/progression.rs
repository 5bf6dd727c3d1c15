//! Feats, blessings, locks and Fracture levels.

use doorwalker::content::*;
use doorwalker_engine::profile::{
    Denied, Nowhere, Progress, Standing, Summary, decode, encode, world_opened_by,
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
fn a_first_win_by_a_bot_pays_about_25() {
    let first_world = TABLES.single_worlds().next().unwrap();
    let runs = (0..20).map(|seed| played_by_bot(&Setup::new(&TABLES, first_world, seed)));
    let mut purses: Vec<_> = runs
        .filter(|run| run.view().outcome().is_some_and(|outcome| outcome.is_win()))
        .map(|run| {
            let mut progress = Progress::default();
            progress.record(run.setup(), &Summary::of(&run), run.stats());
            progress.fragments(&TABLES)
        })
        .collect();
    purses.sort();
    assert!((22..=30).contains(&purses[purses.len() / 2]), "{purses:?}");
}

#[test]
fn a_new_player_has_three_worlds() {
    let is_open = |&world: &WorldRef| Progress::default().lock_on(&TABLES, world).is_none();
    assert_eq!(
        Vec::from_iter(TABLES.single_worlds().filter(is_open)),
        [WorldId::HighwayVolcano, WorldId::BirdBuilding, WorldId::TransitAuthority]
            .map(WorldId::to_ref)
    );
}

#[test]
fn the_purse_keeps_the_pay_and_the_prices_of_their_day() {
    let (feat, key) = (FeatId::ThroughTheDoor.to_ref(), BlessingId::WorldNightFerry.to_ref());
    assert!(TABLES[feat].fragments < 10 && TABLES[key].cost > 5);
    let old = progress_with(|json| {
        json["feats"][TABLES.id(feat)] = json!(10);
        json["blessings"][TABLES.id(key)] = json!(5);
    });
    let mut importer = Profile::open(&TABLES, Nowhere);
    importer.import(&encode(&old)).unwrap();
    for progress in [&old, importer.progress()] {
        assert_eq!((progress.fragments(&TABLES), progress.owns(&TABLES, key)), (5, true));
    }
}

const LAST: WorldRef = WorldId::TheBeginning.to_ref();
const LAST_KEY: BlessingRef = BlessingId::WorldTheBeginning.to_ref();

fn has_the_last_world(profile: &Profile) -> bool {
    profile.progress().lock_on(&TABLES, LAST).is_none()
}

#[test]
fn the_beginning_is_sold_only_after_the_other_two_are_won() {
    let [questions, answers] = [WorldId::Questions, WorldId::Answers].map(WorldId::to_ref);
    let mut profile = Profile::open(&TABLES, Nowhere);
    *profile.progress_mut() = with_fragments(500);
    let (lost, _) = finish_run(&mut profile, Setup::new(&TABLES, questions, 1));
    assert!(!Summary::of(&lost).is_won());
    assert_eq!(profile.buy(LAST_KEY), Err(Denied::TooSoon(vec![questions, answers])));
    win(&mut profile, Setup::new(&TABLES, answers, 0));
    assert_eq!(profile.buy(LAST_KEY), Err(Denied::TooSoon(vec![questions])));

    let mut elsewhere = Profile::open(&TABLES, Nowhere);
    win(&mut elsewhere, Setup::new(&TABLES, questions, 0));
    profile.import(&elsewhere.exported()).unwrap();
    assert!(!has_the_last_world(&profile));
    assert_eq!(profile.buy(LAST_KEY), Ok(()));
    assert!(has_the_last_world(&profile));
}

#[test]
fn whoever_bought_the_beginning_keeps_it_without_the_wins() {
    let folder = Folder::of_format(1);
    folder.edit("profile.json", |json| json["blessings"][TABLES.id(LAST_KEY)] = json!(30));
    let mut importer = Profile::open(&TABLES, Nowhere);
    importer.import(&folder.open().exported()).unwrap();
    assert!(has_the_last_world(&folder.open()) && has_the_last_world(&importer));
}

#[test]
fn a_world_with_a_run_in_it_is_never_locked() {
    let leave_off: [fn(&mut Profile, Session); 3] = [
        |_, _| {},
        |profile, mut run| while act(profile, &mut run).is_none() {},
        |profile, _| drop(begin(profile, Setup::new(&TABLES, WORLD, 1))),
    ];
    for (way, leave_off) in leave_off.into_iter().enumerate() {
        let folder = Folder::new();
        let mut profile = folder.open();
        assert!(!has_the_last_world(&profile));
        let run = begin(&mut profile, Setup::new(&TABLES, LAST, 1));
        leave_off(&mut profile, run);
        assert_eq!(profile.buy(LAST_KEY), Err(Denied::Owned), "{way}");

        // The run itself is proof enough, for an import.
        let mut export: Value = serde_json::from_str(&profile.exported()).unwrap();
        export["profile"]["worlds"] = json!({});
        let mut importer = Profile::open(&TABLES, Nowhere);
        importer.import(&export.to_string()).unwrap();
        drop(profile);
        assert!(has_the_last_world(&folder.open()) && has_the_last_world(&importer), "{way}");
    }
}

#[test]
fn a_run_in_progress_opens_its_world_though_the_profile_lacks_it() {
    let folder = Folder::new();
    begin(&mut folder.open(), Setup::new(&TABLES, LAST, 1));
    folder.edit("profile.json", |json| json["worlds"] = json!({}));
    assert!(has_the_last_world(&folder.open()));
}
