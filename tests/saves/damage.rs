use doorwalker_engine::profile::{FILE_LIMIT, Message, VERSION};
use serde_json::json;

use super::*;

fn damaged(file: &str, reason: &str, kept_as: &str, restored: bool) -> Message {
    Message::Damaged {
        file: file.to_owned(),
        reason: reason.to_owned(),
        kept_as: Some(kept_as.to_owned()),
        restored,
    }
}

#[test]
fn a_damaged_file_is_kept_aside_and_the_last_good_copy_is_used() {
    let (folder, paused) = Folder::played_in();
    let progress = folder.open().progress().clone();
    for name in ["profile", "run"] {
        let file = format!("{name}.json");
        let good = folder.read(&file).into_bytes();
        let mut not_text = good.clone();
        not_text[good.iter().rposition(u8::is_ascii_uppercase).unwrap()] = 0xff;
        let too_large = [good.clone(), vec![b' '; FILE_LIMIT as usize]].concat();
        let cut_short = good[..good.len() / 2].to_vec();
        let kinds = [
            (cut_short, "it stops short"),
            (not_text, "it is not UTF-8 text"),
            (too_large, "it is larger than 4 MB"),
            (vec![], "it stops short"),
            (vec![0; 500], "it is not JSON at line 1"),
            (vec![b'['; 100_000], "a value is wrong or missing at line 1"),
            (b"{\n\"version\": 1}".to_vec(), "a value is wrong or missing at line 2"),
        ];
        for ((bytes, reason), number) in kinds.into_iter().zip(1..) {
            fs::write(folder.file(&file), &bytes).unwrap();
            let mut profile = folder.open();
            let kept_as = if number == 1 {
                format!("{name}.kept.json")
            } else {
                format!("{name}.kept-{number}.json")
            };
            assert_eq!(profile.take_messages(), [damaged(&file, reason, &kept_as, true)]);
            assert_eq!(fs::read(folder.file(&kept_as)).unwrap(), bytes);
            assert_eq!(
                (profile.resume().unwrap().log(), profile.progress()),
                (paused.log(), &progress)
            );
            drop(profile);
            assert_eq!(folder.open().take_messages(), [], "the good copy is put back");
        }
    }
}

#[test]
fn a_missing_profile_comes_back_from_its_backup() {
    let (folder, _) = Folder::played_in();
    fs::remove_file(folder.file("profile.json")).unwrap();
    let mut profile = folder.open();
    assert_eq!(profile.take_messages(), [Message::Missing { file: "profile.json".to_owned() }]);
    assert_eq!(profile.progress().world(&TABLES, WORLD).runs, 1);
}

#[test]
fn with_no_good_copy_both_are_kept_and_the_chronicle_goes_on() {
    let (folder, _) = Folder::played_in();
    let first = folder.read("runs/000001.json");
    ["profile.json", "profile.backup.json"]
        .into_iter()
        .for_each(|file| fs::write(folder.file(file), file).unwrap());
    let mut profile = folder.open();
    assert_eq!(
        profile.take_messages(),
        [damaged("profile.json", "it is not JSON at line 1", "profile.kept.json", false)]
    );
    finish_run(&mut profile, Setup::new(&TABLES, WORLD, 8));
    drop(profile);
    assert_eq!(folder.read("profile.backup.kept.json"), "profile.backup.json");
    assert_eq!(folder.read("runs/000001.json"), first);
}

#[test]
fn a_chronicle_with_gaps_outlasts_its_profile() {
    let folder = Folder::new();
    let mut profile = folder.open();
    (1..=3).for_each(|seed| drop(finish_run(&mut profile, Setup::new(&TABLES, WORLD, seed))));
    drop(profile);
    for file in ["profile.json", "profile.backup.json", "runs/000001.json"] {
        fs::remove_file(folder.file(file)).unwrap();
    }
    finish_run(&mut folder.open(), Setup::new(&TABLES, WORLD, 4));
    assert_eq!(seeds(&mut folder.open()), [2, 3, 4]);
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    for file in ["profile.json", "run.json"] {
        let (folder, _) = Folder::played_in();
        folder.edit(file, |save| *save = json!({"version": VERSION + 1, "shape": "unheard of"}));
        let before = folder.contents();
        let mut profile = folder.open();
        assert_eq!(profile.take_messages(), [Message::Newer { file: file.to_owned() }]);
        let progress = profile.progress().clone();
        let (_, reward) = finish_run(&mut profile, Setup::new(&TABLES, WORLD, 8));
        assert!(!profile.is_saving() && !reward.is_saved && reward.feats.is_empty());
        assert_eq!(profile.progress().world(&TABLES, WORLD), progress.world(&TABLES, WORLD));
        drop(profile);
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn a_save_that_an_editor_has_rewritten_still_opens() {
    let (folder, _) = Folder::played_in();
    let (text, progress) = (folder.read("profile.json"), folder.open().progress().clone());
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(folder.file("profile.json"), bytes).unwrap();
        let mut profile = folder.open();
        assert_eq!((profile.take_messages(), profile.progress()), (vec![], &progress));
    }
}

#[test]
fn a_write_that_fails_is_reported_once_and_made_good_later() {
    let folder = Folder::new();
    let mut profile = folder.open();
    fs::write(folder.file("runs"), "in the way").unwrap();
    for (seed, reports) in [(1, 1), (2, 0)] {
        finish_run(&mut profile, Setup::new(&TABLES, WORLD, seed));
        profile.store().settle();
        assert_eq!((profile.take_messages().len(), profile.is_saving()), (reports, false));
    }
    fs::remove_file(folder.file("runs")).unwrap();
    begin(&mut profile, Setup::new(&TABLES, WORLD, 3));
    assert_eq!(profile.close(), []);
    let mut profile = folder.open();
    assert_eq!([1, 2].map(|number| profile.past_run(number).unwrap().setup.seed), [1, 2]);
    assert_eq!(profile.run_in_progress().unwrap().setup.seed, 3);
}

#[test]
fn no_number_in_a_save_can_crash_the_game() {
    fn numbers(value: &Value, path: &str, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(path.to_owned()),
            Value::Array(items) => items
                .iter()
                .zip(0..)
                .for_each(|(item, n)| numbers(item, &format!("{path}/{n}"), found)),
            Value::Object(fields) => {
                fields.iter().for_each(|(key, item)| numbers(item, &format!("{path}/{key}"), found))
            }
            _ => {}
        }
    }
    let (folder, _) = Folder::played_in();
    let files = ["profile.json", "run.json"].map(|file| (file, folder.json(file)));
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        for (file, json) in &files {
            let (mut json, mut paths) = (json.clone(), Vec::new());
            numbers(&json, "", &mut paths);
            let extreme = [0, 255, u32::MAX][rng.below(3)];
            paths.retain(|path| path != "/version");
            (0..3).for_each(|_| {
                *json.pointer_mut(&paths[rng.below(paths.len())]).unwrap() = json!(extreme)
            });
            fs::write(folder.file(file), json.to_string()).unwrap();
        }
        let mut profile = folder.open();
        let mut session =
            profile.resume().unwrap_or_else(|| profile.begin(Setup::new(&TABLES, WORLD, 1)));
        while let Some(action) = next_action(&session) {
            session.apply(action).unwrap();
        }
        assert!(profile.follow(&session).is_some());
    }
}
