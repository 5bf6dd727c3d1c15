//! What shipped content cannot bring about: former ids, and a run too long for its file.

use std::fmt::Debug;

use doorwalker_engine::profile::{Progress, Recording, Saved, SavedRun, Trail, encode};

use super::*;

const PROFILE_1: &str = include_str!("v1/profile.json");
const RUN_1: &str = include_str!("v1/run.json");

const FORMER: [(Named, &str, &str); 8] = [
    (Named::Card, "Look About", "Explore"),
    (Named::Card, "Rampart", "Barricade"),
    (Named::Keyword, "Sluggish", "Slow"),
    (Named::Deck, "basic", "starter"),
    (Named::World, "station", "transit-authority"),
    (Named::Blessing, "thik-skin", "thick-skin"),
    (Named::Blessing, "key", "world-answers"),
    (Named::Feat, "frist-steps", "first-steps"),
];

fn decode<T: Saved>(text: &str) -> T {
    doorwalker_engine::profile::decode(text, &Renames::of(&TABLES)).unwrap()
}

fn renames() -> Renames {
    Renames(FORMER.map(|(kind, old, new)| ((kind, old), new)).into())
}

/// The file as it would have been under the former ids must come to be the same.
fn check_renamed<T: Saved + PartialEq + Debug>(text: &str) {
    let old = FORMER.iter().fold(text.to_owned(), |text, (_, old, new)| {
        text.replace(&format!("\"{new}\""), &format!("\"{old}\""))
    });
    let (mut old, new): (T, T) = (decode(&old), decode(text));
    assert_ne!(old, new);
    old.rename(&renames());
    assert_eq!(old, new);
}

#[test]
fn every_id_in_a_save_follows_a_rename() {
    check_renamed::<Progress>(PROFILE_1);
    let slowed = RUN_1.replace("\"progress\": 2", "\"applied\": {\"Slow\": 1}");
    check_renamed::<SavedRun>(
        &slowed.replace("\"nextHazard\": {}", "\"nextHazard\": {\"Slow\": 2}"),
    );
    let (session, trail, _) = decode::<SavedRun>(RUN_1).resume(&TABLES).unwrap();
    let mut run = trail.saved(&session, 1, 0);
    run.shorten();
    check_renamed::<SavedRun>(&encode(&run));
}

#[test]
fn a_feat_that_paid_under_both_ids_stays_paid_and_a_blessing_bought_twice_is_refunded() {
    let mut saved: Value = serde_json::from_str(PROFILE_1).unwrap();
    saved["feats"]["frist-steps"] = 5.into();
    saved["blessings"]["thik-skin"] = 10.into();
    let mut progress: Progress = decode(&saved.to_string());
    progress.rename(&renames());
    let saved: Value = serde_json::from_str(&encode(&progress)).unwrap();
    let owned = saved["blessings"].as_object().unwrap().len();
    assert_eq!((progress.fragments(&TABLES), owned), (57 + 5, 2));
}

#[test]
fn a_rename_leaves_a_recording_intact() {
    let mut recording =
        Recording::of(&Session::new(Setup::new(&TABLES, WorldId::Answers.into(), 1)));
    recording.rename(&Renames([((Named::World, "answers"), "replies")].into()));
    assert_eq!((&*recording.setup.world, recording.is_intact()), ("replies", Some(true)));
    recording.setup.seed = 2;
    recording.rename(&Renames::of(&TABLES));
    assert_eq!(recording.is_intact(), Some(false));
}

#[test]
fn a_shortened_run_resumes_and_plays_back_to_the_same_place() {
    let mut session = Session::new(Setup::new(&TABLES, WorldId::TransitAuthority.into(), 2));
    let mut trail = Trail::new(None, &session);
    while let Some(action) = session.view().actions().get(0) {
        session.apply(action).unwrap();
        trail.follow(&session);
        let mut run = trail.saved(&session, 1, 0);
        run.shorten();
        assert!(
            run.recording.actions().len() < 10
                && run.recording.play_back(&TABLES, |_, _| {}).is_ok()
        );
        if session.view().outcome().is_none() {
            let (resumed, _, message) = run.resume(&TABLES).unwrap();
            assert_eq!((resumed.snapshot(), message), (session.snapshot(), None));
            assert_eq!(resumed.view().actions(), session.view().actions());
        }
    }
    assert!(session.actions().len() > 10);
}
