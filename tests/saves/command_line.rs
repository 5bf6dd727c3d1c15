//! `replay`, `sim --record`, and the support notice in text mode.

use doorwalker::content::*;
use std::process::Command;

use doorwalker_engine::profile::{Recording, VERSION, encode};
use serde_json::json;

use super::*;

/// Whether it succeeded, and its two outputs.
fn doorwalker(folder: &Folder, arguments: &str, input: &str) -> (bool, String, String) {
    let scratch = Folder::new();
    fs::write(scratch.file("input"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_doorwalker"));
    command
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .env("DOORWALKER_DATA_DIR", folder.path());
    let output = command.stdin(fs::File::open(scratch.file("input")).unwrap()).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn an_exported_run_plays_back_to_its_end() {
    let folder = Folder::new();
    let mut profile = folder.open();
    let (session, reward) = finish_run(&mut profile, Setup::new(&TABLES, WORLD, 1));
    let recording = profile.past_run(reward.number).unwrap().clone();
    let places = [(); 2].map(|()| PathBuf::from(profile.export(&recording).unwrap()));
    assert_eq!(
        places,
        ["exports/transit-authority-1.json", "exports/transit-authority-1-2.json"]
            .map(|name| folder.file(name))
    );
    let (ok, out, errors) = doorwalker(&folder, "replay exports/transit-authority-1.json", "");
    assert_eq!((ok, errors.as_str()), (true, ""));
    assert_eq!(out.lines().filter(|line| line.starts_with("> ")).count(), session.actions().len());
    assert!(out.contains(&format!("You lost on turn {}.", session.view().turn())), "{out}");
}

#[test]
fn the_simulator_records_the_run_that_it_reports() {
    let folder = Folder::new();
    let sim = "sim --world answers --policy greedy --seed 5 --fracture 1 --blessing thick-skin --json --record bot.json";
    let report: Value = serde_json::from_str(&doorwalker(&folder, sim, "").1).unwrap();
    let verdict = if report[0]["winRate"] == 1.0 { "won" } else { "lost" };
    let (_, out, _) = doorwalker(&folder, "replay bot.json", "");
    assert!(out.starts_with("Answers (seed 5), Fracture 1, Thick Skin\n"), "{out}");
    assert!(
        out.contains(&format!(
            "You {verdict} on turn {}.",
            report[0]["meanTurns"].as_f64().unwrap()
        )),
        "{out}"
    );
    assert!(
        doorwalker(&folder, &format!("{sim} --policy random"), "")
            .2
            .contains("one --world and one --policy")
    );
}

#[test]
fn a_recording_that_cannot_be_played_back_says_why() {
    const FILE: &str = "runs/000001.json";
    let (folder, _) = Folder::played_in();
    let good = folder.read(FILE);
    let check = |edits: &[(&str, Value)], succeeds: bool, expected: &str| {
        fs::write(folder.file(FILE), &good).unwrap();
        folder.edit(FILE, |json| {
            edits.iter().for_each(|(path, value)| *json.pointer_mut(path).unwrap() = value.clone())
        });
        let (ok, out, errors) = doorwalker(&folder, &format!("replay {FILE}"), "");
        assert!(
            ok == succeeds && out.is_empty() != succeeds && errors.contains(expected),
            "{edits:?}: {errors}"
        );
    };
    let changed = || ("/rules", json!("1"));
    check(
        &[changed()],
        true,
        "the content has changed since this run was recorded, but it still ends the same way",
    );
    check(&[changed(), ("/setup/seed", json!("77"))], false, "the content has changed since");
    check(&[changed(), ("/setup/world", json!("removed"))], false, "no world \"removed\"");
    check(&[("/actions", json!("e p99"))], false, "damaged (action 2 is not legal)");
    check(&[("/actions", json!("e"))], false, "do not lead to the ending");
    check(&[("/actions", json!("e é"))], false, "action 2 is `é`");
    check(&[("/actions", json!("e ".repeat(3 << 20)))], false, "larger than 4 MB");
    check(&[("/version", json!(VERSION + 1))], false, "from a newer version");
    assert!(
        doorwalker(&folder, "replay profile.json", "")
            .2
            .contains("profile.json is not a recorded run")
    );
    assert!(doorwalker(&folder, "replay absent.json", "").2.contains("cannot read absent.json"));
}

#[test]
fn a_sound_recording_that_goes_astray_blames_the_rules() {
    let folder = Folder::new();
    // Its actions are those of another engine: they do not lead where it says.
    let mut profile = folder.open();
    let mut session = begin(&mut profile, Setup::new(&TABLES, WORLD, 1));
    session.apply(Action::EndTurn).unwrap();
    let (state, stats) = (session.snapshot().unwrap(), session.stats().clone());
    let elsewhere = Session::restored(session.setup().clone(), &state, stats);
    fs::write(folder.file("old.json"), encode(&Recording::of(&elsewhere))).unwrap();
    let (ok, _, errors) = doorwalker(&folder, "replay old.json", "");
    assert!(
        !ok && errors.contains("rules have changed") && !errors.contains("damaged"),
        "{errors}"
    );
}

#[test]
fn a_recording_of_format_1_plays_back_whatever_its_fingerprint() {
    let folder = Folder::of_format(1);
    folder.edit("runs/000002.json", |run| run["rules"] = json!("1"));
    let (ok, out, errors) = doorwalker(&folder, "replay runs/000002.json", "");
    assert!(ok && out.contains("You won") && !errors.contains("damaged"), "{errors}");
}

#[test]
fn the_simulator_writes_over_none_of_its_own_files() {
    let folder = Folder::new();
    let sim = "sim --world answers --policy random --games 1";
    let report = doorwalker(&folder, &format!("{sim} --json"), "").1;
    fs::write(folder.file("a"), report).unwrap();
    fs::hard_link(folder.file("a"), folder.file("link")).unwrap();
    let before = folder.contents();
    for flags in ["--baseline a --html ./a", "--baseline a --record link", "--record b --html ./b"]
    {
        let (ok, _, errors) = doorwalker(&folder, &format!("{sim} {flags}"), "");
        assert!(!ok && errors.contains("would write over"), "{flags}: {errors}");
        assert_eq!(folder.contents(), before);
    }
    assert!(doorwalker(&folder, &format!("{sim} --baseline a --record b --html c"), "").0);
}

#[test]
fn a_profile_is_exported_and_imported_by_command() {
    let (from, to) = (Folder::of_format(1), Folder::new());
    assert!(doorwalker(&from, "profile export all.json", "").0);
    assert!(doorwalker(&from, "profile export all.json", "").2.contains("--force"));
    assert!(doorwalker(&from, "profile export all.json --force", "").0);
    fs::copy(from.file("all.json"), to.file("all.json")).unwrap();
    let (_, out, errors) = doorwalker(&to, "profile import all.json", "");
    assert!(out.contains("2 blessings and 2 past runs") && errors.is_empty(), "{out}{errors}");
    assert_eq!(to.open().progress(), from.open().progress());
    let errors = doorwalker(&to, "profile import run.json", "").2;
    assert!(errors.contains("not an exported profile"), "{errors}");

    from.edit("profile.json", |profile| profile["version"] = json!(VERSION + 1));
    assert!(
        !doorwalker(&from, "profile export part.json", "").0 && !from.file("part.json").exists()
    );
}

#[test]
fn the_support_notice_shows_until_it_is_dismissed() {
    const HELP: &str = "findahelpline.com";
    let folder = Folder::new();
    let (_, out, errors) = doorwalker(&folder, "play --world answers --json", "");
    assert!(errors.contains(HELP) && out.starts_with('{'));
    let (_, out, _) = doorwalker(&folder, "play --world answers", "q\n");
    assert!(out.contains(HELP) && !out.contains("Turn 1"));
    assert!(!doorwalker(&folder, "play --world transit-authority", "q\n").1.contains(HELP));
    assert_eq!(folder.contents(), []);

    assert!(doorwalker(&folder, "play --world answers", "\nq\n").1.contains(HELP));
    assert!(!doorwalker(&folder, "play --world answers", "q\n").1.contains(HELP));
    assert_eq!(doorwalker(&folder, "play --world answers --json", "").2, "");
    assert!(
        TABLES.single_worlds().all(|world| !folder.open().progress().notice_due(&TABLES, world))
    );

    fs::write(folder.file("profile.json"), "{").unwrap();
    assert_eq!(
        doorwalker(&folder, "play --world answers --json", "").2,
        "",
        "the backup has the flag"
    );
    fs::remove_file(folder.file("profile.backup.json")).unwrap();
    let errors = doorwalker(&folder, "play --world answers --json", "").2;
    assert!(errors.contains("profile.json is damaged") && errors.contains(HELP), "{errors}");
}

#[test]
fn a_text_run_touches_neither_the_records_nor_the_run_in_progress() {
    let (folder, _) = Folder::played_in();
    let (run, mut expected) = (folder.read("run.json"), folder.json("profile.json"));
    let (_, out, _) = doorwalker(&folder, "play --world answers --seed 1", &"0\n".repeat(2000));
    assert!(out.contains("You lost") || out.contains("You won"));
    expected["noticeDismissed"] = json!(true);
    assert_eq!((folder.read("run.json"), folder.json("profile.json")), (run, expected));
}
