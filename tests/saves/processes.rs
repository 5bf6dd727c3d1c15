//! Tests that need a second process. It is this test program again, running [`child`].

use doorwalker::content::*;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use doorwalker_engine::profile::{Message, Nowhere};

use super::*;

const CHILD: [&str; 4] = ["processes::child", "--exact", "--ignored", "--nocapture"];
const ACTIONS: &str = "CHILD_ACTIONS";

/// Short runs, so that many kills fall near the end of one. Every third is a Walk.
fn setup_of(number: u32) -> Setup {
    if number.is_multiple_of(3) {
        return Setup::walk(&TABLES, TABLES.all().next().unwrap(), number.into()).unwrap();
    }
    Setup { act: 3, fracture: 5, ..Setup::new(&TABLES, WorldId::Answers.into(), number.into()) }
}

/// Plays on from its save as the window does, and reports the run and the actions that a player would have seen.
#[test]
#[ignore = "the other tests here start it"]
fn child() {
    let Ok(actions) = env::var(ACTIONS) else { return };
    let mut profile = Profile::open(&TABLES, Disk::of_player());
    let mut session = profile.resume();
    for _ in 0..actions.parse().unwrap() {
        let number = profile.progress().last_run() + 1;
        match &mut session {
            Some(session) => drop(act(&mut profile, session)),
            None => session = Some(begin(&mut profile, setup_of(number))),
        }
        println!("\nat {number} {}", session.as_ref().unwrap().actions().len());
        session.take_if(|session| session.view().outcome().is_some());
    }
    profile.close().iter().for_each(|message| println!("told {message}"));
}

fn playing<'a>(command: &'a mut Command, folder: &Folder, actions: u32) -> &'a mut Command {
    command
        .args(CHILD)
        .env("DOORWALKER_DATA_DIR", folder.path())
        .env(ACTIONS, actions.to_string())
        .stdout(Stdio::piped())
}

fn position(line: &str) -> Option<(u32, usize)> {
    let (run, actions) = line.strip_prefix("at ")?.split_once(' ')?;
    Some((run.parse().ok()?, actions.parse().ok()?))
}

/// Returns once the child has made its first move.
fn start(folder: &Folder) -> (Child, (u32, usize), Lines<BufReader<ChildStdout>>) {
    let mut child =
        playing(&mut Command::new(env::current_exe().unwrap()), folder, 100_000).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = lines.by_ref().find_map(|line| position(&line.unwrap())).unwrap();
    (child, first, lines)
}

#[test]
fn two_hundred_kills_lose_at_most_the_last_action_and_pay_no_feat_twice() {
    let (folder, mut rng) = (Folder::new(), Rng::new(200));
    // The same runs, never killed, and the steps that came before each.
    let (mut unharmed, mut steps_before) = (Profile::open(&TABLES, Nowhere), vec![0, 0]);
    for _ in 0..200 {
        let (mut child, first, lines) = start(&folder);
        thread::sleep(Duration::from_micros(rng.below(12_000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let seen = lines.filter_map(|line| position(&line.unwrap())).last().unwrap_or(first);

        let mut profile = folder.open();
        let resumed = profile.resume();
        assert_eq!(profile.take_messages(), []);
        let finished = profile.progress().last_run();
        for number in unharmed.progress().last_run() + 1..=finished {
            let (session, _) = finish_run(&mut unharmed, setup_of(number));
            steps_before.push(steps_before[number as usize] + 1 + session.actions().len());
            assert_eq!(profile.past_run(number).unwrap().actions(), session.actions());
        }
        // Beginning a world's first run is itself recorded.
        let mut just_begun = Profile::open(&TABLES, Nowhere);
        just_begun.progress_mut().clone_from(unharmed.progress());
        just_begun.begin(setup_of(finished + 1));
        if profile.progress() != just_begun.progress() {
            assert_eq!(profile.progress(), unharmed.progress());
        }
        let saved = steps_before[finished as usize + 1]
            + resumed.map_or(0, |session| 1 + session.actions().len());
        // The run that was seen may be the one whose beginning was lost.
        let seen = steps_before[seen.0 as usize] + 1 + seen.1;
        assert!(saved + 1 >= seen, "{seen} steps were seen, and {saved} saved");
    }
    assert!(unharmed.progress().last_run() > 3 && unharmed.progress().fragments(&TABLES) > 0);
    assert!(folder.contents().iter().all(|(path, _)| !path.to_string_lossy().contains(".saving-")));
}

/// Lets a child that cannot save play 300 actions, and returns what it told the player.
fn told_while_playing_on(command: &mut Command, folder: &Folder) -> Vec<String> {
    let before = folder.contents();
    let output = playing(command, folder, 300).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}");
    assert_eq!(text.lines().filter_map(position).count(), 300);
    assert_eq!(folder.contents(), before);
    text.lines().filter_map(|line| line.strip_prefix("told ")).map(str::to_owned).collect()
}

#[test]
fn a_second_process_saves_and_the_first_goes_on_from_there() {
    let (folder, _) = Folder::played_in();
    let mut first = folder.open();
    let output = playing(&mut Command::new(env::current_exe().unwrap()), &folder, 300).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let (number, _) = text.lines().filter_map(position).next_back().unwrap();
    assert!(number > 2 && !text.contains("told "), "{text}");

    assert!(first.catch_up().is_some());
    let (_, reward) = finish_run(&mut first, Setup::new(&TABLES, WORLD, 99));
    assert_eq!((reward.number, first.close()), (number + 1, vec![]));
    assert_eq!(seeds(&mut folder.open()).len() as u32, number + 1);
}

/// A limit on the size of files makes writes stop part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_play_goes_on() {
    let (folder, _) = Folder::played_in();
    let mut command = Command::new("sh");
    command
        .args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#])
        .arg(env::current_exe().unwrap());
    let told = told_while_playing_on(&mut command, &folder);
    assert_eq!(told, [Message::CannotWrite { reason: "file too large".to_owned() }.to_string()]);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported_and_play_goes_on() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let set_mode =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let ((folder, _), programs) = (Folder::played_in(), Folder::new());
    folder.contents().iter().for_each(|(path, _)| set_mode(path, 0o444));
    set_mode(folder.path(), 0o555);
    let mut command = Command::new(env::current_exe().unwrap());
    // Permissions do not bind root, so the child runs as another user, from a copy which that user can reach.
    if folder.path().metadata().unwrap().uid() == 0 {
        let copy = programs.file("child");
        assert!(
            Command::new("cp")
                .args([&env::current_exe().unwrap(), &copy])
                .status()
                .unwrap()
                .success()
        );
        [programs.path(), &copy].into_iter().for_each(|path| set_mode(path, 0o755));
        command = Command::new(copy);
        command.uid(NOBODY).current_dir(programs.path());
    }
    let told = told_while_playing_on(&mut command, &folder);
    set_mode(folder.path(), 0o755);
    assert!(
        matches!(&told[..], [only] if only.contains("cannot be written to: Permission denied")),
        "{told:?}"
    );
}
