//! The bots on a Walk, and `doorwalker sim --walk`.

use std::fs;

use doorwalker::content::*;
use doorwalker_engine::rules::{Crossing, Rng, Run, Session, Setup};
use doorwalker_engine::sim::report::{FindingKind, Report, add_findings, wilson};
use doorwalker_engine::sim::{Advice, Appraisal, Policy};
use doorwalker_engine::wording;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::doorwalker;
use crate::simulator::{number, reports, reports_in, sim_in};

fn walk(seed: u64) -> Setup {
    Setup::walk(&TABLES, TABLES.all().next().unwrap(), seed).unwrap()
}

/// A Walk that a careless player survives, through one world and the finale.
fn sturdy_walk(seed: u64) -> Setup {
    let mut setup = walk(seed);
    let journey = setup.walk.as_mut().unwrap();
    journey.worlds.truncate(1);
    journey.health = Some(doorwalker_engine::rules::Health { hp: 99, max: 99 });
    setup
}

fn sum(list: &Value, field: &str) -> f64 {
    list.as_array().unwrap().iter().map(|entry| number(&entry[field])).sum()
}

#[test]
fn a_report_on_walks_adds_up_and_does_not_depend_on_threads() {
    let all = reports("--walk --games 8 --threads 1");
    assert_eq!(all, reports("--walk --games 8 --threads 3"));
    assert_eq!(all.len(), 3);
    for report in &all {
        assert_eq!((&report["world"], &report["stalled"]), (&json!("walk"), &json!(0)));
        let stages = report["lossesByStage"].as_array().unwrap();
        let losses: f64 = stages.iter().map(number).sum();
        assert_eq!((stages.len(), losses + number(&report["wins"])), (4, 8.0));
        assert_eq!(sum(&report["visits"], "deaths"), losses);
        assert_eq!(sum(&report["travellers"], "games"), 8.0);
        assert_eq!(sum(&report["travellers"], "wins"), number(&report["wins"]));
        let travellers = report["travellers"].as_array().unwrap().len();
        assert_eq!(travellers, TABLES.all::<TravellerRef>().len().min(8));
        assert!(sum(&report["finds"], "picked") <= sum(&report["finds"], "offered"));
    }
    assert!(number(&all[2]["meanDeckChoicesInAll"]) > 1.0, "{}", all[2]);
}

#[test]
fn the_flags_say_who_walks_where_and_a_baseline_repeats_them() {
    let folder = TempDir::new().unwrap();
    let traveller = TABLES.id(TABLES.all::<TravellerRef>().next_back().unwrap());
    let world = TABLES.id(TABLES.walkable_worlds().next().unwrap());
    let flags = format!(
        "--walk --policy greedy --games 3 --level 1 --traveller {traveller} --world {world}"
    );
    fs::write(folder.path().join("old.json"), sim_in(&folder, &format!("{flags} --json")).out)
        .unwrap();
    let report = &reports_in(&folder, "--walk --baseline old.json --draft random")[0];
    assert_eq!(report["baseline"]["otherOptions"], json!(["--draft was bot and is random"]));
    assert_eq!((&report["games"], &report["options"]["fracture"]), (&json!(3), &json!(1)));
    assert_eq!(report["travellers"][0]["traveller"], traveller);
    let visits = report["visits"].as_array().unwrap();
    assert!(visits.iter().all(|visit| visit["world"] == world || visit["stage"] == 4));

    for (flags, cause) in [
        ("--baseline old.json", "give --walk"),
        ("--walk --world questions", "no Door of a Walk leads to questions"),
        ("--draft random", "--walk"),
        ("--walk --card-effects", "cannot be used with"),
    ] {
        let output = sim_in(&folder, flags);
        assert!(output.code != Some(0) && output.errors.contains(cause), "{}", output.errors);
    }
}

#[test]
fn a_walk_is_recorded_and_shown_as_text_and_as_a_page() {
    let folder = TempDir::new().unwrap();
    let text =
        sim_in(&folder, "--walk --policy greedy --seed 2 --record walk.json --html walk.html").out;
    let page = fs::read_to_string(folder.path().join("walk.html")).unwrap();
    assert!(text.starts_with("Findings"), "{text}");
    for title in
        ["Where greedy dies", "Walker cleared", "Keepsakes in greedy", "Found cards in greedy"]
    {
        assert!(text.contains(title) && page.contains(title), "{title}");
    }
    let replay = doorwalker(&folder, &["replay", "walk.json"], b"");
    assert_eq!(replay.code, Some(0), "{}", replay.errors);
}

#[test]
fn each_aim_that_walks_miss_is_a_finding() {
    let mut report = reports("--walk --policy random --games 1").remove(0);
    let visits = |world: &str, deaths: u64| json!({ "stage": 1, "world": world, "visits": 300, "deaths": deaths, "walker": { "met": 0, "cleared": 0 } });
    let traveller = |wins: u64| json!([{ "traveller": "one", "games": 200, "wins": wins, "winRate": wins as f64 / 200.0, "interval": wilson(wins, 200), "pairs": [] }]);
    let find = |wins: u64| json!([{ "card": "a", "keepsake": false, "offered": 9, "picked": 9, "packed": 9, "wins": wins }]);
    let sound = json!({
        "policy": "search", "games": 1000, "wins": 600, "winRate": 0.6, "interval": wilson(600, 1000), "turnsPerSecond": 1,
        "cards": [], "lossesByStage": [100, 100, 100, 100], "meanDeckChoices": 24, "travellers": traveller(125),
        "visits": [visits("a", 30), visits("b", 30), visits("c", 40)], "finds": find(100),
        "walker": { "met": 900, "cleared": 450, "share": 0.5 }, "medianBestTurn": { "firstAct": 6, "finale": 20 },
    });
    let with = |report: &mut Value, fields: Value| {
        report.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    };
    with(&mut report, sound);
    let kinds = |fields: Value| {
        let mut changed = report.clone();
        with(&mut changed, fields);
        let mut changed: [Report; 1] = [serde_json::from_value(changed).unwrap()];
        add_findings(&mut changed, &walk(1));
        changed[0].findings.iter().map(|finding| finding.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds(json!({})), []);
    for (fields, kind) in [
        (json!({ "policy": "greedy" }), FindingKind::TooEasy),
        (
            json!({ "winRate": 0.4, "interval": [0.37, 0.43], "travellers": [] }),
            FindingKind::TooHard,
        ),
        (json!({ "travellers": traveller(170) }), FindingKind::UnevenTraveller),
        (json!({ "meanDeckChoices": 19 }), FindingKind::DeckMattersLittle),
        (json!({ "finds": find(300) }), FindingKind::Staple),
        (json!({ "finds": find(0) }), FindingKind::NeverWins),
        (json!({ "lossesByStage": [10, 130, 130, 130] }), FindingKind::SafeStage),
        (
            json!({ "visits": [visits("a", 30), visits("b", 30), visits("c", 90)] }),
            FindingKind::DeadlyWorld,
        ),
        (
            json!({ "walker": { "met": 900, "cleared": 90, "share": 0.1 } }),
            FindingKind::WalkerIsNoChoice,
        ),
        (json!({ "medianBestTurn": { "firstAct": 6, "finale": 17 } }), FindingKind::FlatTurns),
        (json!({ "longestTurn": { "actions": 400, "seed": 1 } }), FindingKind::EndlessTurn),
    ] {
        assert_eq!(kinds(fields.clone()), [kind], "{fields}");
    }
}

#[test]
fn there_is_a_hint_at_every_moment_of_a_walk() {
    let mut session = Session::new(sturdy_walk(1));
    let appraisal = Appraisal::for_setup(session.setup());
    let (mut keepsakes, mut encounters) = (0, 0);
    while session.view().outcome().is_none() && session.view().moment() < (4, 3) {
        let view = session.view();
        keepsakes += usize::from(matches!(view.crossing(), Some(Crossing::Keepsake { .. })));
        encounters += usize::from(matches!(view.crossing(), Some(Crossing::Encounter(_))));
        let mut advice = Advice::new(view);
        while advice.think(&appraisal) {}
        let actions = advice.best();
        assert!(!wording::advice(view, &actions).to_string().is_empty(), "{actions:?}");
        session.apply(actions[0]).unwrap();
        assert!(session.actions().len() < 1000);
    }
    assert!(session.view().stage() == 4 && keepsakes > 0 && encounters > 0);
}

#[test]
fn no_choice_of_a_walk_depends_on_what_is_hidden() {
    let setup = sturdy_walk(2);
    let (appraisal, mut rng) = (Appraisal::for_setup(&setup), Rng::new(0));
    let mut run = Run::new(&setup, &mut ());
    for step in 0..600 {
        let redealt = run.view().possibilities().sample(&mut rng);
        let policy = if run.view().is_between_worlds() { Policy::Search } else { Policy::Greedy };
        let [real, imagined] =
            [&run, &redealt].map(|run| policy.choose(run.view(), &appraisal, &mut Rng::new(step)));
        assert_eq!(real, imagined, "step {step}");
        let Some(action) = real.filter(|_| run.view().stage() < 4) else { break };
        run.apply(action, &mut ()).unwrap();
    }
    assert_eq!(run.view().stage(), 4);
}
