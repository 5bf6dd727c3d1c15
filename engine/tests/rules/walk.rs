//! The Walk (W1 to W12). Each move is also held against its forecast, and against a run resumed just before it.

use doorwalker_engine::content::{Effect, Renames, Tables};
use doorwalker_engine::profile::{Message, Recording, SavedRun, Trail, decode, encode};
use doorwalker_engine::rules::{Crossing, Session, Setup};
use doorwalker_engine::wording::{self, Detail, Voice};

use crate::content::{Content, world};
use crate::table::Table;

/// Each world opens with a Chest and a Quiet, and its boss comes on turn 2.
fn content() -> String {
    let act = |id| format!(r#"{{ "cards": [{{ "templateId": "{id}", "count": 1 }}] }}"#);
    let acts = format!("[{}]", ["Chest", "Quiet", "Crate"].map(act).join(", "));
    include_str!("walk.json").replace(r#""ACTS""#, &acts)
}

static CONTENT: Content = Content::new(|| world(module_path!(), &[&content()]));

const TO_THE_BOSS: &str = "choose Harbour; discard Quiet; play Smash; done; end; discard Crate";
const TO_THE_WALKER: &str = "play Smash; play Smash";
const PAST_THE_WALKER: &str = "discard Stranger; play Smash";

fn walk(level: u8, scripts: &[&str]) -> Table {
    let setup = Setup::walk(*CONTENT, CONTENT.find("pilot").unwrap(), 1).unwrap();
    let mut table = Table::of(Session::new(Setup { fracture: level, ..setup }));
    scripts.iter().for_each(|script| _ = table.run(script));
    table
}

#[test]
fn a_walk_sets_out_with_the_travellers_cards_its_rules_and_its_levels() {
    walk(
        0,
        &["hp: 12; kept: Boots; choose Harbour; stage: 1; rules: Rested, Dusk; light: 2; hp: 12"],
    );
    walk(1, &["choose Orchard; rules: Tired, Rested, Wasps; hp: 10"]);
}

#[test]
fn an_offer_draws_on_the_rewards_and_can_be_skipped() {
    let table = walk(0, &["choose Harbour; discard Quiet; play Smash"]);
    let mut labels: Vec<_> = table.read("labels").split(", ").map(str::to_owned).collect();
    labels.sort();
    assert_eq!(labels, ["Skip", "Take Oar", "Take Torch"]);
}

#[test]
fn a_boss_comes_first_in_act_3_cannot_be_sent_back_and_gives_way_to_its_next_phase() {
    let mut table = walk(0, &["choose Harbour; discard Quiet; discard Chest; end; discard Crate"]);
    table.run("play Shoo; costs: 5; play Smash; costs: 6");
    assert_eq!(table.view().boss().map(|(_, phase)| phase), Some(1));
    table.run("play Smash; costs: 9");
    assert!(table.view().boss().is_none());
}

#[test]
fn in_a_walk_a_door_does_not_say_that_it_wins() {
    let table = walk(0, &["choose Harbour"]);
    let words = |voice| wording::effect(&Effect::SurviveWorld, voice).to_string();
    assert_eq!(words(Voice::live(table.view(), None, Detail::Full)), "You leave this world.");
    assert_eq!(words(Voice::new(*CONTENT, None, Detail::Full)), "You win the run.");
}

#[test]
fn only_a_hazard_that_was_cleared_is_offered_as_a_keepsake() {
    let rest = [TO_THE_WALKER, PAST_THE_WALKER, "labels: Step through; done"];
    walk(0, &[&[TO_THE_BOSS][..], &rest, &["labels: Carry Ink, Carry Splinter"]].concat());
    let without_the_chest =
        "choose Harbour; discard Quiet; discard Chest; hp: 4; end; discard Crate";
    // With nothing found there is no packing, and with 7 HP no paying.
    walk(
        0,
        &[&[without_the_chest][..], &rest, &["hp: 7; labels: Carry Ink; choose Ink; labels: Grow"]]
            .concat(),
    );
}

#[test]
fn to_clear_the_walker_gives_a_second_keepsake_and_spares_the_finale_a_burden() {
    let through_the_orchard = "choose Doze; choose Orchard; discard Quiet; discard Chest; end; discard Crate;
        costs: 8; play Smash; discard Stranger; play Smash; done; choose Pip; choose Doze; choose End";
    let cleared =
        "play Smash; done; choose Ink; labels: Carry Splinter; choose Splinter; done; choose Grow";
    walk(
        0,
        &[
            TO_THE_BOSS,
            TO_THE_WALKER,
            cleared,
            through_the_orchard,
            "stage: 4; rules: Rested, Windfall",
        ],
    );
    let passed = "done; choose Ink; done; choose Grow";
    let scripts = [TO_THE_BOSS, TO_THE_WALKER, PAST_THE_WALKER, passed, through_the_orchard];
    let mut table = walk(0, &scripts);
    table.run("rules: Rested, Damp, Windfall; costs: 8, 4; play Smash; choose Host; outcome: won");
    let score = table.view().score().unwrap();
    let points: Vec<_> = score.0.iter().map(|merit| (merit.count, merit.points)).collect();
    assert_eq!(
        (points, score.total()),
        (vec![(2, 200), (2, 50), (1, 300), (7, 70), (55, 275)], 895)
    );
    let replayed = Recording::of(&table.session).play_back(*CONTENT, |_, _| {}).unwrap();
    assert_eq!(replayed.log(), table.session.log());
}

#[test]
fn a_card_is_packed_at_most_twice_and_in_the_form_that_it_has_abroad() {
    let packing =
        "done; choose Ink; labels: Pack Torch, Done; choose Torch; choose Torch; labels: Pay, Grow";
    let mut table = walk(0, &[TO_THE_BOSS, TO_THE_WALKER, PAST_THE_WALKER, packing]);
    table.run("deck: Shoo, 12*Smash, 2*Torch Elsewhere; undo: true");
    // No trigger acts between worlds, and only HP carries.
    table.run("choose Pay; hp: 10; heat: 0; choose Hone; choose Torch Elsewhere; choose Orchard; hp: 9; light: 0");
    table.run(
        "deck: Shoo, 12*Smash, Torch Elsewhere, Torch Elsewhere+; kept: Boots, Ink; undo: false",
    );
}

#[test]
fn to_pack_into_a_full_deck_leaves_a_card_behind() {
    let mut table = walk(0, &["choose Harbour; discard Quiet; play Smash"]);
    let oar = table.read("labels").split(", ").position(|label| label == "Take Oar").unwrap();
    table.run(&format!(
        "choose {oar}; end; discard Crate; {TO_THE_WALKER}; {PAST_THE_WALKER}; done; choose Ink"
    ));
    table.run("choose Torch; choose Torch; choose Oar; labels: Leave Shoo behind, Leave Smash behind, Leave Torch behind, Back");
    table.run("done; labels: Pack Oar, Done; choose Oar; choose Shoo; deck: Oar, 12*Smash, 2*Torch Elsewhere");
}

#[test]
fn how_a_world_is_played_does_not_change_the_next_ones_shuffle() {
    let onward = "done; choose Ink; done; choose Grow; choose Doze; choose Orchard";
    let [quick, slow] = ["", "end"]
        .map(|dawdling| walk(0, &[TO_THE_BOSS, dawdling, TO_THE_WALKER, PAST_THE_WALKER, onward]));
    assert_eq!(quick.read("hand"), slow.read("hand"));
    assert_eq!([quick, slow].map(|table| table.view().turns_in_all()), [3, 4]);
}

fn resumed_with(tables: &'static Tables, table: &Table) -> (Table, Option<Message>) {
    let mut session = Session::new(table.session.setup().clone());
    let mut trail = Trail::new(None, &session);
    for &action in table.session.actions() {
        session.apply(action).unwrap();
        trail.follow(&session);
    }
    let saved: SavedRun =
        decode(&encode(&trail.saved(&session, 1, 0)), &Renames::of(tables)).unwrap();
    let (session, _, message) = saved.resume(tables).unwrap();
    (Table::of(session), message)
}

#[test]
fn with_changed_content_it_goes_on_from_the_same_question() {
    let table = walk(
        0,
        &[TO_THE_BOSS, TO_THE_WALKER, PAST_THE_WALKER, "done; choose Ink; choose Torch; done"],
    );
    let changed = content()
        .replace(r#""base": 20"#, r#""base": 2"#)
        .replace(r#""toll": {"#, r#""gate": { "formerly": ["toll"],"#);
    let (mut resumed, message) = resumed_with(world("walk-changed", &[&changed]), &table);
    assert_eq!(message, Some(Message::Carried));
    resumed.run("labels: Pay, Grow; deck: Shoo, 12*Smash, Torch Elsewhere; kept: Boots, Ink; choose Grow; choose Doze");
    resumed.run("labels: Enter Orchard; choose Orchard; stage: 2");
}

#[test]
fn a_walk_whose_world_has_left_the_game_is_offered_other_doors() {
    let mut changed: serde_json::Value = serde_json::from_str(&content()).unwrap();
    changed["files"].as_object_mut().unwrap().remove("worlds/orchard/walk.json");
    let table = walk(0, &["choose Orchard; discard Quiet"]);
    let (mut resumed, _) = resumed_with(world("walk-shorter", &[&changed.to_string()]), &table);
    assert!(matches!(resumed.view().crossing(), Some(Crossing::Doors(_))));
    resumed.run("labels: Enter Harbour; deck: Shoo, 12*Smash; hp: 12");
}
