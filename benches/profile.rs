//! Times a long profile on disk, for `cargo xtask bench profile`. Each line is a name and a median in seconds.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use doorwalker::content::*;
use doorwalker_engine::profile::Profile;
use doorwalker_engine::rules::{Action, Session, Setup};
use doorwalker_engine::sim::{Policy, Table};
use doorwalker_game::platform::storage::Disk;

const RUNS: usize = 10_000;
/// A player is slower still, so each save has ended before the next begins.
const PAUSE: Duration = Duration::from_millis(5);

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name} {}", times[times.len() / 2].as_secs_f64());
    println!("{name}-p99 {}", times[times.len() * 99 / 100].as_secs_f64());
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _kept_until_timed = work();
    start.elapsed()
}

fn random_run(number: usize) -> (Setup, Vec<Action>) {
    let setup = Setup::new(&TABLES, TABLES.all().cycle().nth(number).unwrap(), number as u64);
    let mut actions = Vec::new();
    Table::new(setup.clone(), Policy::Random)
        .play(setup.seed, &mut (), |action| actions.push(action));
    (setup, actions)
}

fn apply(session: &mut Session, action: Action) {
    session.apply(action).expect("the same seed gives the same run");
}

/// What saving adds to each action, on the thread that draws.
fn time_actions(name: &str, profile: &mut Profile) {
    let mut times = Vec::new();
    for (setup, actions) in (0..8).map(random_run) {
        let mut session = profile.begin(setup);
        for action in actions {
            apply(&mut session, action);
            times.push(timed(|| (profile.follow(&session), profile.save())));
            sleep(PAUSE);
        }
    }
    report(name, times);
}

fn fill(profile: &mut Profile) {
    for (setup, actions) in (0..RUNS).map(random_run) {
        let mut session = profile.begin(setup);
        actions.into_iter().for_each(|action| apply(&mut session, action));
        session.concede();
        profile.follow(&session);
    }
    profile.save();
}

/// One action from the end of the longest of a hundred runs.
fn leave_long_run(profile: &mut Profile) {
    let (setup, mut actions) =
        (0..100).map(random_run).max_by_key(|(_, actions)| actions.len()).expect("there are some");
    let mut session = profile.begin(setup);
    actions.pop();
    actions.into_iter().for_each(|action| apply(&mut session, action));
    profile.follow(&session);
    profile.save();
}

fn main() -> std::io::Result<()> {
    let open = |folder: &Path| Profile::open(&TABLES, Disk::at(folder));
    let (fresh, long) = (tempfile::tempdir()?, tempfile::tempdir()?);
    time_actions("action-fresh", &mut open(fresh.path()));
    fill(&mut open(long.path()));
    time_actions("action", &mut open(long.path()));
    leave_long_run(&mut open(long.path()));

    let (mut opening, mut resuming, mut browsing) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..21 {
        opening.push(timed(|| open(long.path())));
        let mut profile = open(long.path());
        assert!(
            profile.progress().last_run() as usize >= RUNS && profile.take_messages().is_empty()
        );
        resuming.push(timed(|| profile.resume().expect("a run was left in progress")));
        browsing.push(timed(|| {
            (1..=14).for_each(|row| assert!(profile.past_run(round * 400 + row).is_some()))
        }));
    }
    report("open", opening);
    report("resume", resuming);
    report("chronicle", browsing);
    Ok(())
}
