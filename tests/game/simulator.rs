//! `doorwalker sim`.

use doorwalker::content::TABLES;
use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::{Output, doorwalker};

fn sim_in(folder: &TempDir, arguments: &str) -> Output {
    doorwalker(folder, &["sim"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), b"")
}

fn reports_in(folder: &TempDir, arguments: &str) -> Vec<Value> {
    let output = sim_in(folder, &format!("--json {arguments}"));
    let mut reports: Vec<Value> =
        serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{}", output.errors));
    reports
        .iter_mut()
        .for_each(|report| assert!(report["turnsPerSecond"].take().as_f64() > Some(0.0)));
    reports
}

fn reports(arguments: &str) -> Vec<Value> {
    reports_in(&TempDir::new().unwrap(), arguments)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Two other implementations of the rules agree on these. The margins are four standard errors of this many runs.
#[test]
fn random_play_gives_the_reference_figures() {
    const GAMES: f64 = 4000.0;
    for (world, shares, turns, actions) in [
        ("transit-authority", [0.0037, 0.968, 0.028], 51.4, 257.0),
        ("answers", [0.074, 0.149, 0.777], 20.9, 99.2),
    ] {
        let report = &reports(&format!("--world {world} --policy random --games {GAMES}"))[0];
        for (runs, share) in
            [&report["wins"], &report["losses"]["hp"], &report["losses"]["noPlayerCards"]]
                .into_iter()
                .zip(shares)
        {
            assert!(
                (number(runs) / GAMES - share).abs() < 4.0 * (share * (1.0 - share) / GAMES).sqrt(),
                "{world}: {runs} for {share}"
            );
        }
        let margin = 4.0 * number(&report["turnsDeviation"]) / GAMES.sqrt() / turns;
        assert!(
            (number(&report["meanTurns"]) / turns - 1.0).abs() < margin,
            "{world}: {}",
            report["meanTurns"]
        );
        assert!(
            (number(&report["meanActions"]) / actions - 1.0).abs() < margin,
            "{world}: {}",
            report["meanActions"]
        );
    }
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let with = |more| reports(&format!("--world answers --games 300 {more}"));
    assert_eq!(with("--threads 1"), with("--threads 3"));
    assert_ne!(
        with("--threads 1")[0]["meanActions"],
        with("--threads 1 --seed 1000")[0]["meanActions"]
    );
}

#[test]
fn every_run_is_accounted_for_and_better_bots_win_more() {
    let reports = reports("--world transit-authority --games 200");
    for report in &reports {
        let runs = |field: &str| {
            report[field].as_array().unwrap().iter().map(|row| number(&row["games"])).sum::<f64>()
        };
        assert_eq!(runs("winRoutes") + runs("lossCauses") + number(&report["stalled"]), 200.0);
        assert!(
            number(&report["interval"][0]) <= number(&report["winRate"])
                && number(&report["winRate"]) <= number(&report["interval"][1])
        );
    }
    assert_eq!(reports[0]["lossCauses"][0]["card"], "Entity Detected");
    assert!(reports.is_sorted_by_key(|report| report["wins"].as_u64()));
}

#[test]
fn search_wins_a_seed_world() {
    assert_eq!(reports("--world answers --policy search --games 2")[0]["wins"], 2);
}

#[test]
fn findings_expose_a_world_that_can_be_walked_through() {
    let text = sim_in(&TempDir::new().unwrap(), "--world answers --games 400").out;
    for finding in
        ["Too easy: random play wins", "It can be walked through", "won by Door in act 3"]
    {
        assert!(text.contains(finding), "{text}");
    }
    let hopeless =
        reports("--world answers --policy greedy --games 200 --without Door --without Destiny");
    assert_eq!(hopeless[0]["findings"][0]["kind"], "notWinnable");
}

#[test]
fn paired_seeds_find_the_hazard_that_costs_the_runs() {
    let report =
        &reports("--world transit-authority --policy discard --games 64 --card-effects")[0];
    let effects = report["cardEffects"].as_array().unwrap();
    let worst = effects
        .iter()
        .min_by(|a, b| number(&a["effect"]).total_cmp(&number(&b["effect"])))
        .unwrap();
    assert!(
        effects.len() == 14
            && worst["card"] == "Entity Detected"
            && number(&worst["interval"][1]) < 0.0,
        "{effects:?}"
    );
}

#[test]
fn a_baseline_tells_a_change_from_none() {
    let folder = TempDir::new().unwrap();
    let earlier =
        sim_in(&folder, "--world answers --policy random --games 500 --seed 77 --json").out;
    // As PowerShell would redirect it.
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(earlier.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    fs::write(folder.path().join("before.json"), utf16).unwrap();
    assert!(sim_in(&folder, "--baseline before.json").out.contains("answers, random: no change\n"));
    let baseline = &reports_in(&folder, "--baseline before.json --without Door")[0]["baseline"];
    assert_eq!(
        (&baseline["sameSeeds"], &baseline["changes"][0]["beyondNoise"]),
        (&json!(true), &json!(true))
    );
    fs::write(folder.path().join("before.json"), "{}").unwrap();
    let refused = sim_in(&folder, "--baseline before.json");
    assert!(refused.code == Some(1) && refused.errors.contains("is not a report"));
}

#[test]
fn the_page_needs_no_other_file_and_keeps_text_as_text() {
    let folder = TempDir::new().unwrap();
    sim_in(&folder, "--world answers --policy greedy --games 20 --html report.html");
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(
        page.contains("<svg")
            && page.contains("data:image/jpeg;base64,")
            && !page.contains("http")
            && !page.contains("<script")
    );
    let mut reports: Vec<doorwalker_engine::sim::report::Report> =
        serde_json::from_str(&sim_in(&folder, "--world answers --games 1 --json").out).unwrap();
    reports[0].cards[0].card = "<img src=\"x\">".to_owned();
    assert!(
        doorwalker_engine::sim::report::html(&TABLES, &reports, &|_| None)
            .contains("&lt;img src=&quot;x&quot;&gt;")
    );
    assert!(
        sim_in(&folder, "--html missing/report.html")
            .errors
            .contains("cannot write missing/report.html")
    );
}
