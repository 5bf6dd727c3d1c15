//! Two copies of the game on one folder. Neither holds a lock between saves, so these hold with no locks too.

use doorwalker::content::*;
use doorwalker_engine::profile::{Denied, Message, News};
use serde_json::json;

use super::*;

/// As 0.1.0 does for as long as it is open.
fn hold(folder: &Folder) -> fs::File {
    let lock = fs::File::create(folder.file("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn a_setting_changed_in_another_copy_is_taken_up_and_the_run_goes_on() {
    let (folder, _) = Folder::played_in();
    let mut first = folder.open();
    let mut session = first.resume().unwrap();
    assert_eq!(first.catch_up(), None);
    let mut second = folder.open();
    second.progress_mut().preferences.insert("volume".to_owned(), json!(3));
    let looked_at = second.resume().unwrap();
    note(&mut second, &looked_at);
    drop(second);

    assert_eq!(first.catch_up(), Some(News { run: false, progress: false }));
    while act(&mut first, &mut session).is_none() {}
    assert_eq!(first.close(), []);
    let profile = folder.open();
    assert_eq!(
        (profile.progress().last_run(), &profile.progress().preferences["volume"]),
        (2, &json!(3))
    );
}

#[test]
fn copies_that_take_turns_end_as_one_copy_would() {
    let (folder, alone) = (Folder::new(), Folder::new());
    let mut copies = [(); 2].map(|()| (folder.open(), None));
    let (mut only, mut rng) = ((alone.open(), None), Rng::new(5));
    let step = |(profile, session): &mut (Profile, Option<Session>)| {
        if profile.catch_up().is_some_and(|news| news.run) {
            *session = profile.resume();
        }
        let seed = profile.progress().last_run().into();
        match session {
            Some(run) => act(profile, run).into_iter().for_each(|_| *session = None),
            None => *session = Some(begin(profile, Setup::new(&TABLES, WORLD, seed))),
        }
        assert!(profile.save_now() && profile.take_messages().is_empty());
    };
    while only.0.progress().last_run() < 3 {
        step(&mut only);
        step(&mut copies[rng.below(2)]);
    }
    assert_eq!(folder.open().progress(), only.0.progress());
    assert_eq!(seeds(&mut folder.open()), [0, 1, 2]);
}

#[test]
fn a_copy_that_has_not_looked_overwrites_nothing_and_loses_nothing() {
    let folder = Folder::new();
    let mut late = folder.open();
    finish_run(&mut folder.open(), Setup::new(&TABLES, WORLD, 1));
    let before = folder.contents();
    finish_run(&mut late, Setup::new(&TABLES, WorldId::HighwayVolcano.into(), 2));
    assert!(!late.save_now());
    assert_eq!(folder.contents(), before);

    drop(late);
    let mut profile = folder.open();
    assert_eq!(
        (seeds(&mut profile), profile.progress().total(|world| world.runs)),
        (vec![1, 2], 2)
    );
}

#[test]
fn of_two_rival_runs_the_unsaved_one_is_kept_aside() {
    let folder = Folder::new();
    let mut late = folder.open();
    begin(&mut folder.open(), Setup::new(&TABLES, WORLD, 1));
    begin(&mut late, Setup::new(&TABLES, WORLD, 2));
    assert!(!late.save_now() && late.catch_up().is_some_and(|news| news.run));
    assert_eq!(late.close(), [Message::Diverged { kept_as: "run.kept.json".to_owned() }]);
    let seed = |file| folder.json(file)["recording"]["setup"]["seed"].clone();
    assert_eq!(["run.json", "run.kept.json"].map(seed), [json!("1"), json!("2")]);
}

#[test]
fn a_copy_saves_by_itself_once_the_one_that_held_the_folder_has_gone() {
    let folder = Folder::new();
    let lock = hold(&folder);
    let mut profile = folder.open();
    begin(&mut profile, Setup::new(&TABLES, WORLD, 1));
    assert!(!profile.save_now() && !folder.file("run.json").exists());
    lock.unlock().unwrap();
    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
    assert!((0..1200).any(|_| (pause(), profile.is_saving()).1));
    assert!(folder.file("run.json").exists());
}

#[test]
fn a_purchase_that_cannot_be_kept_is_not_made() {
    let folder = Folder::of_format(1);
    let mut profile = folder.open();
    let (before, lock) = (profile.progress().clone(), hold(&folder));
    assert_eq!(profile.buy(BlessingId::SureGrip.into()), Err(Denied::NotSaving));
    assert_eq!(profile.progress(), &before);
    profile.store().settle();
    lock.unlock().unwrap();
    drop(profile);
    assert_eq!(folder.open().progress(), &before);
    assert_eq!(folder.open().buy(BlessingId::SureGrip.into()), Ok(()));
    assert_eq!(folder.open().progress().fragments(&TABLES), before.fragments(&TABLES) - 10);
}

#[test]
fn files_that_vanish_under_an_open_game_are_written_again() {
    let folder = Folder::of_format(1);
    let mut profile = folder.open();
    fs::remove_dir_all(folder.path()).unwrap();
    assert!(profile.catch_up().is_some_and(|news| !news.run));
    assert_eq!(profile.close(), []);
    let profile = folder.open();
    assert!(profile.progress().fragments(&TABLES) == 57 && profile.run_in_progress().is_some());
}
