//! A run saved in the middle of a turn comes back whole, with the same content or a later one.
//!
//! Every script in these tests also resumes from a snapshot before each move.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use doorwalker_engine::content::Tables;
use doorwalker_engine::profile::{Change, Message, Overtaken, Profile, Store};
use doorwalker_engine::rules::Setup;

use crate::content::{Content, world};
use crate::table::{Table, setup};

/// The first hand leaves one Salve in the draw pile.
const FIRST: &str = r#"{
    "counters": { "noise": { "triggers": [
        { "when": "changed", "counter": "noise", "limit": 1, "do": { "kind": "GainHeat", "amount": 1 } }] } },
    "cards": {
        "Drum": { "stays": true, "triggers": [
            { "when": "cardPlayed", "limit": 2, "do": { "kind": "Change", "counter": "noise", "by": "turn_played" } }] },
        "Stock": { "effect": [
            { "kind": "Create", "template": "Lamp", "to": "drawShuffled" }, { "kind": "Create", "template": "Wall", "to": "drawShuffled" }] },
        "Seek": { "effect": { "kind": "Choose", "from": "draw", "min": 2, "max": 2, "do": { "kind": "Move", "to": "hand" } } } },
    "decks": { "starter": [{ "templateId": "Salve", "count": 5 }] } }"#;

static CONTENT: Content = Content::new(|| world(module_path!(), &[FIRST]));

#[derive(Clone, Default)]
struct Memory(Rc<RefCell<BTreeMap<String, String>>>);

impl Store for Memory {
    fn read(&self, file: &str) -> io::Result<Option<String>> {
        Ok(self.0.borrow().get(file).cloned())
    }

    fn write(&mut self, changes: Vec<Change>) {
        let written = changes.into_iter().filter_map(|change| Some((change.file, change.text?)));
        self.0.borrow_mut().extend(written);
    }

    fn set_aside(&mut self, file: &str) -> io::Result<String> {
        panic!("{file} was taken for damaged")
    }

    fn export(&mut self, _: &str, _: &str) -> io::Result<String> {
        unreachable!("nothing is exported")
    }

    fn claim(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn folder(&self) -> Option<String> {
        None
    }

    fn failure(&self) -> Option<String> {
        None
    }

    fn catch_up(&mut self) -> Option<Overtaken> {
        None
    }

    fn settle(&self) {}

    fn now(&self) -> u64 {
        0
    }
}

/// Saves with a kept card, a counter, one limit used up and one half used, and one of two cards picked.
fn resumed_with(tables: &'static Tables) -> (Table, Vec<Message>) {
    let store = Memory::default();
    let mut profile = Profile::open(*CONTENT, store.clone());
    let hand = ["Drum", "Stock", "Seek"].map(|id| CONTENT.find_template(id).unwrap()).to_vec();
    let mut table = Table::of(profile.begin(Setup { hand, ..setup(*CONTENT) }));
    for step in ["", "play Drum", "play Stock", "play Seek", "choose Lamp"] {
        profile.follow(&table.run(step).session);
    }
    assert!(profile.save_now());
    let mut profile = Profile::open(tables, store);
    (Table::of(profile.resume().unwrap()), profile.take_messages())
}

fn go_on(mut table: Table, counter: &str) {
    table.run(&format!(
        "kept: Drum; {counter}: 2; heat: 1; options: Salve, Wall; choose Wall; draw: Salve; {counter}: 5; heat: 1;
         play Salve; {counter}: 5; end; play Salve; {counter}: 6; heat: 2"
    ));
}

#[test]
fn with_the_same_content_it_is_replayed() {
    let (table, messages) = resumed_with(*CONTENT);
    assert_eq!((messages, table.session.actions().len()), (vec![], 4));
    go_on(table, "noise");
}

#[test]
fn with_a_renamed_counter_and_another_first_hand_it_goes_on_from_its_snapshot() {
    let renamed =
        FIRST.replace("noise", "din").replace(r#""din": {"#, r#""din": { "formerly": ["noise"],"#);
    let deck = r#"{ "decks": { "starter": [{ "templateId": "Tap", "count": 9 }] } }"#;
    let (table, messages) = resumed_with(world("resuming-renamed", &[&renamed, deck]));
    assert_eq!(messages, [Message::Carried]);
    go_on(table, "din");
}

#[test]
fn where_the_same_answer_would_pick_another_card_the_turn_begins_again() {
    let sorted_last = r#"{ "cards": { "Lamp": { "name": "Zinc Lamp", "effect": { "kind": "GainLight", "amount": 3 } } } }"#;
    let (mut table, messages) = resumed_with(world("resuming-sorted", &[FIRST, sorted_last]));
    assert_eq!(messages, [Message::Rewound { turn: 1 }]);
    table.run("kept: ; noise: 0");
}
