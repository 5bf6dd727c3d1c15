//! Answers: Bargaining, Depression and the shared Destiny.

use doorwalker::content::*;
use doorwalker_engine::rules::{Action, Ask, Meter, Move, Outcome};

use crate::scene::{self, Scene};

const WORLD: WorldRef = WorldId::Answers.to_ref();
const LEDGER: &str = "The Ledger Never Closes";

fn holding(hand: &[&str]) -> Scene {
    Scene::new(WORLD, hand, &[])
}

fn won_by(scene: &Scene) -> Option<&'static str> {
    let Outcome::Won { by } = scene.view().outcome()? else { return None };
    by.map(|card| card.id(&TABLES))
}

#[test]
fn it_has_its_cards_and_acts() {
    let hazards = TABLES.templates_of(Some(WORLD)).filter(|card| card.is_hazard()).count();
    assert_eq!(
        (hazards, TABLES.templates_of(Some(WORLD)).count() - hazards, TABLES[WORLD].threat),
        (14, 7, HazardId::Destiny.into())
    );
    let sizes: Vec<u8> =
        scene::acts(WORLD).iter().map(|act| act.iter().map(|(_, copies)| copies).sum()).collect();
    assert_eq!(sizes, [8, 6, 9]);
}

#[test]
fn bargaining_taxes_by_value_not_by_carriers() {
    let one_of_three = holding(&["Another Fracture", "Explore+Bargaining:3"]);
    let three_of_one = holding(&[
        "Another Fracture",
        "Explore+Bargaining:1",
        "Panic+Bargaining:1",
        "Sprint+Bargaining:1",
    ]);
    assert_eq!((one_of_three.costs(), three_of_one.costs()), (vec![7], vec![7]));
}

#[test]
fn a_carrier_of_bargaining_pays_nothing_for_it() {
    assert_eq!(
        holding(&["The Ledger Never Closes+Bargaining:2", "A Deal Too Easy", "Door"]).costs(),
        [4, 4, 6]
    );
}

#[test]
fn destiny_costs_fifteen_plus_the_bargaining_on_other_cards() {
    assert_eq!(holding(&["Destiny", "The Ledger Never Closes+Bargaining:3"]).costs()[0], 18);
    assert_eq!(holding(&["Destiny", "It Calcified"]).costs(), [15, 7]);
}

#[test]
fn the_walker_and_the_door_work_as_in_every_world() {
    for world in TABLES.all::<WorldRef>() {
        let mut scene = Scene::new(world, &["The Walker", "Sprint", "Explore", "Explore"], &[]);
        scene.discard("The Walker").play("Sprint").play("Explore").play("Explore");
        assert_eq!(won_by(&scene), Some("Door"));
    }
    let mut scene = holding(&[
        "The Walker",
        "Explore",
        "Take What's Owed",
        "Take What's Owed",
        "Take What's Owed",
    ]);
    scene
        .play("Explore")
        .play("Take What's Owed")
        .play("Take What's Owed")
        .play("Take What's Owed")
        .end_turn();
    assert_eq!(scene.play("Summon Door").moved(Move::ShuffledIn), ["Door"]);
}

#[test]
fn applied_keywords_decay_to_nothing() {
    for (hazard, keyword, values) in [
        (LEDGER, KeywordId::Bargaining, [2, 1, 0]),
        ("The Weight Doesn't Lift", KeywordId::Depression, [1, 0, 0]),
    ] {
        let mut scene = Scene::new(WORLD, &[], &[hazard]);
        assert_eq!(values.map(|_| scene.end_turn().card(hazard).keyword(keyword.into())), values);
    }
}

#[test]
fn the_matching_reward_strips_an_applied_keyword_sooner() {
    let mut scene = holding(&["The Ledger Never Closes+Bargaining:2", "Call In The Favor"]);
    assert_eq!(
        scene.play("Call In The Favor").card(LEDGER).keyword(KeywordId::Bargaining.into()),
        0
    );
    let mut scene =
        holding(&["The Weight Doesn't Lift+Depression:1", "It Calcified", "Let It Sit"]);
    assert_eq!(scene.costs(), [5, 7]);
    assert_eq!(scene.play("Let It Sit").choose("It Calcified").costs(), [4, 7]);
}

#[test]
fn stripping_keywords_does_nothing_to_destiny() {
    let mut scene = holding(&["Destiny", "Call In The Favor", "Let It Sit"]);
    scene.play("Call In The Favor").play("Let It Sit");
    assert_eq!((scene.costs(), scene.card("Destiny").keywords().count()), (vec![15], 0));
}

#[test]
fn what_would_you_give_up_really_asks() {
    for (branch, hp, destroyed) in [(0, 10, vec!["Panic"]), (1, 8, vec![])] {
        let mut scene = holding(&["What Would You Give Up", "Take What's Owed", "Panic"]);
        assert!(matches!(
            scene.play("Take What's Owed").view().question().unwrap().ask,
            Ask::Branch { .. }
        ));
        scene.act(Action::Choose(branch));
        assert_eq!((scene.meter(Meter::Hp), scene.moved(Move::Destroyed)), (hp, destroyed));
    }
}

#[test]
fn a_deal_too_easy_brings_destiny_and_clearing_that_wins() {
    assert_eq!(
        holding(&["A Deal Too Easy", "Take What's Owed"])
            .play("Take What's Owed")
            .moved(Move::Pinned),
        ["Destiny"]
    );
    let mut scene = holding(&[["Destiny"].as_slice(), &["Take What's Owed"; 5]].concat());
    (0..5).for_each(|_| _ = scene.play("Take What's Owed"));
    assert_eq!(won_by(&scene), Some("Destiny"));
}

#[test]
fn neglected_hazards_harden() {
    let mut scene = holding(&["A Fracture Opens", "It Won't Go Away"]);
    assert_eq!(scene.end_turn().moved(Move::Drawn)[..2], ["It Calcified", "Another Fracture"]);
}

#[test]
fn the_weight_grants_let_it_go() {
    let mut scene = holding(&["The Weight Doesn't Lift", "Take What's Owed", "Explore"]);
    assert_eq!(scene.play("Take What's Owed").play("Explore").moved(Move::Gained), ["Let It Go"]);
}
