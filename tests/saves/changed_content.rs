//! A save from other content differs from ours in its fingerprint, its ids and where its actions lead.

use doorwalker_engine::profile::Message;
use serde_json::json;

use super::*;

fn from_other_content(run: &mut Value) {
    run["recording"]["rules"] = json!("1");
}

/// As if a card had been retuned: the same actions no longer lead to the saved state.
fn from_retuned_content(run: &mut Value) {
    from_other_content(run);
    run["recording"]["setup"]["seed"] = json!("77");
}

fn inside_a_changed_effect(run: &mut Value) {
    from_other_content(run);
    run["question"]["answers"] = json!("c8 c9");
}

fn start_of_turn(paused: &Session) -> Session {
    let mut session = Session::new(paused.setup().clone());
    while session.view().turn() < paused.view().turn() {
        session.apply(paused.actions()[session.actions().len()]).unwrap();
    }
    session
}

#[test]
fn content_that_the_run_has_not_touched_changes_nothing() {
    let (folder, paused) = Folder::played_in();
    folder.edit("run.json", from_other_content);
    let mut profile = folder.open();
    assert_eq!(profile.resume().unwrap().log(), paused.log());
    assert_eq!(profile.take_messages(), []);
}

#[test]
fn a_retuned_run_goes_on_at_its_question_and_can_still_be_replayed() {
    let (folder, paused) = Folder::played_in();
    folder.edit("run.json", from_retuned_content);
    let mut profile = folder.open();
    let mut session = profile.resume().unwrap();
    assert_eq!(profile.take_messages(), [Message::Carried]);
    assert_eq!(session.view().question().unwrap().ask, paused.view().question().unwrap().ask);
    assert_same_future(paused, session.clone());

    act(&mut profile, &mut session);
    drop(profile);
    let mut profile = folder.open();
    assert_same_future(session.clone(), profile.resume().unwrap());
    assert_eq!(profile.take_messages(), []);
    while act(&mut profile, &mut session).is_none() {}
    assert_eq!(
        profile.past_run(2).unwrap().play_back(&TABLES, |_, _| {}).unwrap().log(),
        session.log()
    );
}

#[test]
fn a_run_paused_inside_a_changed_effect_goes_back_to_the_start_of_its_turn() {
    for (retuned, carried_before) in [(false, false), (true, false), (false, true)] {
        let (folder, paused) = Folder::played_in();
        if retuned || carried_before {
            folder.edit("run.json", from_retuned_content);
        }
        if carried_before {
            let mut profile = folder.open();
            let session = profile.resume().unwrap();
            note(&mut profile, &session);
        }
        folder.edit("run.json", inside_a_changed_effect);
        let mut profile = folder.open();
        let session = profile.resume().unwrap();
        assert_eq!(profile.take_messages(), [Message::Rewound { turn: paused.view().turn() }]);
        assert_same_future(start_of_turn(&paused), session);
    }
}

#[test]
fn a_removed_card_or_blessing_leaves_the_run() {
    let folder = Folder::new();
    let held = begin(&mut folder.open(), Setup::new(&TABLES, WORLD, 3)).view().hand().len();
    folder.edit("run.json", |run| {
        from_other_content(run);
        run["recording"]["setup"]["blessings"] = json!(["removed"]);
        run["latest"]["position"]["state"]["hand"][0]["id"] = json!("Removed");
    });
    let session = folder.open().resume().unwrap();
    assert_eq!((session.view().hand().len(), session.view().blessings()), (held - 1, &[][..]));
}

#[test]
fn the_run_of_a_removed_world_is_kept() {
    let (folder, _) = Folder::played_in();
    folder.edit("run.json", |run| run["recording"]["setup"]["world"] = json!("removed"));
    let saved = folder.read("run.json");
    let mut profile = folder.open();
    assert_eq!(profile.take_messages(), [Message::UnknownWorld { world: "removed".to_owned() }]);
    assert!(profile.run_in_progress().is_none() && profile.resume().is_none());
    assert_eq!(folder.read("run.json"), saved);
    begin(&mut profile, Setup::new(&TABLES, WORLD, 4));
    assert_eq!(folder.read("run.kept.json"), saved);
}

#[test]
fn records_of_unknown_ids_are_kept() {
    let (folder, _) = Folder::played_in();
    let world = json!({"runs": 4, "wins": 1, "furthestAct": 3, "fastestWin": 20, "hardestWin": 0});
    let card = json!({"met": 3, "diedTo": 1});
    let unknown = [
        ("worlds", world),
        ("cards", card),
        ("feats", json!(40)),
        ("closest", json!(2)),
        ("blessings", json!(10)),
    ];
    folder.edit("profile.json", |profile| {
        unknown.iter().for_each(|(table, record)| profile[table]["removed"] = record.clone());
        profile["active"] = json!(["removed"]);
    });
    let mut profile = folder.open();
    profile.progress_mut().buy(&TABLES, doorwalker::content::BlessingId::ThickSkin.into()).unwrap();
    finish_run(&mut profile, Setup::new(&TABLES, WORLD, 5));
    drop(profile);
    let saved = folder.json("profile.json");
    unknown.iter().for_each(|(table, record)| assert_eq!(&saved[table]["removed"], record));
    assert_eq!(saved["active"], json!(["removed", "thick-skin"]));
}

#[test]
fn a_blessing_that_is_gone_is_refunded() {
    let folder = Folder::of_format(1);
    folder.edit("profile.json", |profile| {
        let paid = profile["blessings"].as_object_mut().unwrap().remove("thick-skin");
        profile["blessings"]["gone"] = paid.unwrap();
    });
    assert_eq!(folder.open().progress().fragments(&TABLES), 57 + 10);
}

#[test]
fn a_run_of_format_1_resumes_exactly_whatever_its_fingerprint() {
    let expected = Folder::of_format(1).open().resume().unwrap();
    let folder = Folder::of_format(1);
    folder.edit("run.json", from_other_content);
    let mut profile = folder.open();
    assert_eq!(
        (profile.resume().unwrap().log(), profile.take_messages()),
        (expected.log(), vec![])
    );
}

#[test]
fn counters_are_saved_by_id() {
    let (folder, paused) = Folder::played_in();
    let counters = &folder.json("run.json")["turnStart"]["position"]["state"]["counters"];
    let hp = start_of_turn(&paused).view().meter(doorwalker_engine::rules::Meter::Hp);
    assert_eq!(counters["hp"], json!(hp));
    folder.edit("run.json", |run| {
        let counters = run["latest"]["position"]["state"]["counters"].as_object_mut().unwrap();
        counters.insert("unheard_of".to_owned(), json!(3));
        counters.remove("heat");
    });
    assert_same_future(paused, folder.open().resume().unwrap());
}
