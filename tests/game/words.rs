//! What the player is told is what happens.

use doorwalker::content::*;
use doorwalker_engine::rules::Action;
use doorwalker_engine::wording::{self, Detail, Text};

use crate::scene::Scene;

const QUIET: &str = "The Point of No Return";

fn strings(lines: Vec<Text>) -> Vec<String> {
    lines.iter().map(Text::to_string).collect()
}

fn if_the_turn_ends(scene: &Scene) -> [Vec<String>; 2] {
    let forecast = scene.view().forecast(&[Action::EndTurn]).unwrap();
    [wording::forecast_summary, wording::forecast_lines]
        .map(|word| strings(word(scene.view(), &forecast)))
}

#[test]
fn a_loss_to_a_full_hand_says_so() {
    let [summary, lines] =
        if_the_turn_ends(&Scene::new(WorldId::Answers.into(), &[QUIET; 5], &[QUIET]));
    assert!(summary[0].ends_with("You lose: your hand is full"), "{summary:?}");
    assert_eq!(lines, ["Your hand is too full to draw a player card, so the run is lost"]);
}

#[test]
fn a_snatch_is_listed_once() {
    let mut scene = Scene::new(WorldId::BirdBuilding.into(), &["Shattered Window"; 2], &[QUIET]);
    let [_, lines] = if_the_turn_ends(&scene);
    assert_eq!(lines, ["Snatch 1 card from your next hand (Shattered Window, end of turn) ×2"]);
    let [_, lines] = if_the_turn_ends(scene.discard("Shattered Window"));
    assert_eq!(
        lines,
        [
            "Snatch 1 card from your next hand (Shattered Window, end of turn)",
            "A random card is snatched ×2"
        ]
    );
}

#[test]
fn a_forecast_does_not_rule_out_what_chance_may_do() {
    let said = |pile: &[&str]| {
        let scene = Scene::new(WorldId::Answers.into(), &[QUIET], pile);
        wording::nothing_follows(&scene.view().forecast(&[Action::EndTurn]).unwrap())
    };
    assert_eq!(said(&[QUIET; 2]), "Nothing more happens.");
    assert_eq!(said(&[QUIET, "Quarantine Protocol"]), "Nothing is certain to follow.");
}

#[test]
fn a_question_asks_for_no_more_cards_than_there_are() {
    let mut scene = Scene::new(WorldId::Answers.into(), &[QUIET, QUIET, "Panic"], &[]);
    let prompt = |scene: &Scene| {
        wording::question_prompt(scene.view(), scene.view().question().unwrap()).to_string()
    };
    assert_eq!(prompt(scene.play("Panic")), "Choose 1 to 2 hazards to return to the world pile.");
    assert_eq!(
        prompt(scene.choose(QUIET)),
        "Choose up to 1 more hazard to return to the world pile."
    );
}

#[test]
fn a_win_names_the_door() {
    let hand = [&["Door"][..], &["Explore"; 8]].concat();
    let mut scene = Scene::new(WorldId::TransitAuthority.into(), &hand, &[]);
    while scene.view().outcome().is_none() {
        scene.play("Explore");
    }
    let words = wording::outcome(scene.view()).unwrap().to_string();
    assert_eq!(words, "You cleared the Door and survived the world.");
}

#[test]
fn a_face_tells_applied_from_printed_and_a_sum_from_a_count() {
    let face = |id| {
        let rules =
            wording::card_rules(&TABLES, TABLES.find_template(id).unwrap(), None, Detail::Short);
        strings(rules.into_iter().map(|line| line.text).collect())
    };
    assert_eq!(face("Override Key"), ["Strip applied Lockdown from 2 cards. Draw 1 card."]);
    assert_eq!(
        face("Failing Scrubbers")[1..],
        ["Lose 2 HP, +1 per Lockdown card in hand.", "With 2+ total Lockdown in hand, lose 2 HP."]
    );
}
