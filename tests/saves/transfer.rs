//! Exporting and importing a whole profile.

use doorwalker::content::*;
use doorwalker_engine::profile::{Imported, NotImported, VERSION};
use serde_json::json;

use super::*;

fn carry(from: &Folder, to: &Folder) -> Imported {
    to.open().import(&from.open().exported()).unwrap()
}

#[test]
fn an_import_into_a_fresh_profile_is_whole_and_a_second_adds_nothing() {
    let (from, to) = (Folder::of_format(1), Folder::new());
    assert!(carry(&from, &to).run_in_progress);
    assert_eq!(carry(&from, &to), Imported::default());
    assert_eq!(to.open().exported(), from.open().exported());
    assert_same_future(from.open().resume().unwrap(), to.open().resume().unwrap());
}

#[test]
fn an_import_keeps_all_that_was_there() {
    let (from, to) = (Folder::of_format(1), Folder::new());
    let mut profile = to.open();
    finish_run(&mut profile, Setup::new(&TABLES, WORLD, 7));
    profile.buy(BlessingId::RunningStart.into()).unwrap();
    profile.progress_mut().preferences.insert("volume".to_owned(), json!(1));
    let own = begin(&mut profile, Setup::new(&TABLES, WORLD, 8));
    drop(profile);

    let imported = carry(&from, &to);
    assert_eq!((imported.past_runs, imported.blessings, imported.rival_run), (2, 2, true));
    let mut profile = to.open();
    assert_eq!(seeds(&mut profile), [vec![7], seeds(&mut from.open())].concat());
    assert_eq!(profile.resume().unwrap().log(), own.log());
    let progress = profile.progress();
    assert_eq!((progress.world(&TABLES, WORLD).runs, progress.world(&TABLES, WORLD).wins), (3, 1));
    assert_eq!(progress.active_blessings(&TABLES), [BlessingId::RunningStart.into()]);
    assert!(
        progress.owns(&TABLES, BlessingId::ThickSkin.into())
            && progress.preferences["volume"] == json!(1)
    );
}

#[test]
fn a_run_is_carried_away_and_back_and_counts_once() {
    let ((home, _), away) = (Folder::played_in(), Folder::new());
    carry(&home, &away);
    let stale = home.open().exported();
    let mut profile = away.open();
    let mut session = profile.resume().unwrap();
    act(&mut profile, &mut session);
    assert!(home.open().import(&profile.exported()).unwrap().run_in_progress);
    assert_eq!(home.open().resume().unwrap().log(), session.log());

    while act(&mut profile, &mut session).is_none() {}
    assert_eq!(profile.import(&stale).unwrap(), Imported::default());
    drop(profile);
    carry(&away, &home);
    assert_eq!(home.open().exported(), away.open().exported());
}

#[test]
fn the_same_fragments_cannot_be_spent_in_two_places() {
    let [one, other] = [(); 2].map(|()| Folder::of_format(1));
    for blessing in [BlessingId::OpenHands, BlessingId::WeakSpot] {
        one.open().buy(blessing.into()).unwrap();
    }
    other.open().buy(BlessingId::Provisions.into()).unwrap();
    assert_eq!(carry(&other, &one).unpaid_blessings, 1);
    assert_eq!(one.open().progress().fragments(&TABLES), 57 - 25 - 20);
}

#[test]
fn a_bare_profile_is_taken_and_anything_else_changes_nothing() {
    let (from, to) = (Folder::of_format(1), Folder::new());
    let good = from.open().exported();
    let mut profile = to.open();
    for text in ["", "[]", &good[..good.len() / 2], &from.read("runs/000001.json")] {
        assert!(matches!(profile.import(text), Err(NotImported::Damaged(_))), "{text}");
    }
    let newer = json!({"version": VERSION + 1}).to_string();
    assert!(matches!(profile.import(&newer), Err(NotImported::Newer(_))));
    assert!(profile.save_now() && !to.file("profile.json").exists());
    profile.import(&from.read("profile.json")).unwrap();
    assert_eq!(profile.progress().fragments(&TABLES), 57);
}
