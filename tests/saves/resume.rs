use doorwalker::content::*;
use doorwalker_engine::sim::{Appraisal, Policy};
use serde_json::json;

use super::*;

#[test]
fn a_run_resumes_exactly_after_every_action_and_undo() {
    let mut questions = 0;
    for world in TABLES.all().take(2) {
        let folder = Folder::new();
        let mut profile = folder.open();
        let setup = Setup {
            blessings: vec![BlessingId::Provisions.into()],
            fracture: 2,
            ..Setup::new(&TABLES, world, u64::MAX)
        };
        let mut session = begin(&mut profile, setup);
        for step in 0..60 {
            if step % 7 == 6 && session.undo() {
                note(&mut profile, &session);
            } else if act(&mut profile, &mut session).is_some() {
                break;
            }
            drop(profile);
            profile = folder.open();
            let resumed = profile.resume().unwrap();
            assert_eq!(profile.take_messages(), []);
            assert_eq!(
                (resumed.setup(), resumed.log(), resumed.stats()),
                (session.setup(), session.log(), session.stats())
            );
            assert_eq!(
                (resumed.view().question(), resumed.can_undo()),
                (session.view().question(), session.can_undo())
            );
            assert_eq!(resumed.snapshot(), session.snapshot());
            questions += usize::from(session.view().question().is_some());
        }
    }
    assert!(questions > 5);
}

#[test]
fn a_walk_resumes_exactly_at_every_question_between_worlds_and_replays() {
    let mut crossings = 0;
    for (seed, traveller) in (1..).zip(TABLES.all()) {
        let setup = Setup::walk(&TABLES, traveller, seed).unwrap();
        let (folder, appraisal) = (Folder::new(), Appraisal::for_setup(&setup));
        let (mut profile, mut rng) = (folder.open(), Rng::new(seed));
        let mut session = begin(&mut profile, setup);
        while let Some(action) = Policy::Greedy.choose(session.view(), &appraisal, &mut rng) {
            session.apply(action).unwrap();
            if session.view().crossing().is_some() || session.view().is_between_worlds() {
                note(&mut profile, &session);
                drop(profile);
                profile = folder.open();
                let resumed = profile.resume().unwrap();
                assert_eq!((profile.take_messages(), resumed.log()), (vec![], session.log()));
                assert_eq!(resumed.view().question(), session.view().question());
                crossings += 1;
            }
        }
        note(&mut profile, &session).unwrap();
        let replayed = profile.past_run(1).unwrap().play_back(&TABLES, |_, _| {}).unwrap();
        assert_eq!(replayed.view().score(), session.view().score());
    }
    assert!(crossings > 10, "{crossings}");
}

#[test]
fn a_finished_run_leaves_a_recording_and_nothing_to_continue() {
    let folder = Folder::new();
    let (session, reward) = finish_run(&mut folder.open(), Setup::new(&TABLES, WORLD, 1));
    assert!(!folder.file("run.json").exists() && !folder.file("run.backup.json").exists());
    let mut profile = folder.open();
    assert!(profile.resume().is_none());
    let recording = profile.past_run(reward.number).unwrap();
    assert_eq!(recording.play_back(&TABLES, |_, _| {}).unwrap().log(), session.log());
}

#[test]
fn the_file_of_a_run_that_has_been_paid_for_is_ignored() {
    let (folder, _) = Folder::played_in();
    let leftover = folder.read("run.json");
    let mut profile = folder.open();
    let mut session = profile.resume().unwrap();
    while act(&mut profile, &mut session).is_none() {}
    assert_eq!(profile.follow(&session), None);
    let paid = profile.progress().clone();
    drop(profile);

    fs::write(folder.file("run.json"), leftover).unwrap();
    let mut profile = folder.open();
    assert!(profile.resume().is_none());
    assert_eq!(profile.progress(), &paid);
}

#[test]
fn a_new_run_gives_up_the_old_one_which_earns_nothing() {
    let folder = Folder::new();
    let old = pause_at_question(&mut folder.open());
    let mut profile = folder.open();
    begin(&mut profile, Setup::new(&TABLES, WORLD, 9));
    drop(profile);

    let mut profile = folder.open();
    assert_eq!(
        (profile.progress().fragments(&TABLES), profile.progress().world(&TABLES, WORLD).runs),
        (0, 0)
    );
    assert_eq!(profile.run_in_progress().unwrap().setup.seed, 9);
    let given_up = profile.past_run(1).unwrap();
    assert_eq!((given_up.summary.is_conceded(), given_up.actions()), (true, old.actions()));
    assert!(given_up.play_back(&TABLES, |_, _| {}).is_ok());
}

/// A run in which ending the turn changes nothing but the turn and the energy.
fn endless_run() -> Folder {
    let idle = TABLES.all::<HazardRef>().find(|card| TABLES[*card].on_end_of_turn.is_none());
    let idle = json!({"id": TABLES.id(idle.unwrap())});
    let folder = Folder::new();
    begin(&mut folder.open(), Setup::new(&TABLES, WORLD, 1));
    folder.edit("run.json", |run| {
        let state = &mut run["latest"]["position"]["state"];
        state["hand"] = json!([idle, idle, idle, idle, idle, {"id": "Explore"}]);
        for pile in ["drawPile", "worldPile"] {
            state[pile] = json!({"sunk": [], "loose": [], "fixed": [], "pinned": []});
        }
        state["act"] = json!(3);
    });
    folder
}

#[test]
fn a_run_of_more_than_100_000_actions_saves_and_resumes() {
    let folder = endless_run();
    let mut profile = folder.open();
    let mut session = profile.resume().unwrap();
    (0..100_001).for_each(|_| assert!(session.apply(Action::EndTurn).is_ok()));
    note(&mut profile, &session);
    drop(profile);

    let mut profile = folder.open();
    let resumed = profile.resume().unwrap();
    assert_eq!((profile.take_messages(), resumed.view().turn()), (vec![], 100_002));
    assert_eq!(resumed.actions().len(), 100_001);
}

#[test]
fn undoing_the_end_of_a_turn_is_saved() {
    let folder = endless_run();
    let mut profile = folder.open();
    let mut session = profile.resume().unwrap();
    for _ in 0..3 {
        session.apply(Action::EndTurn).unwrap();
        note(&mut profile, &session);
    }
    assert!(session.undo());
    note(&mut profile, &session);
    drop(profile);
    assert_eq!(folder.json("run.json")["turnStart"]["position"]["state"]["turn"], json!(3));
    assert_eq!(folder.open().resume().unwrap().log(), session.log());
}
