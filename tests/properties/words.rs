//! Everything has words, and rules that differ read differently.

use std::collections::BTreeMap;

use doorwalker::content::*;
use doorwalker_engine::rules::Action;
use doorwalker_engine::wording::{self, Detail, Text, Voice};

use crate::{GAMES, Step, for_each_step};

const DETAILS: [Detail; 3] = [Detail::Full, Detail::Short, Detail::Terse];

#[track_caller]
fn assert_well_formed(text: &Text, at: &str) {
    let text = text.to_string();
    let is_balanced = text.matches('(').count() == text.matches(')').count();
    let has_gap = ["  ", " .", " ,", "()", ",,", ".."].iter().any(|gap| text.contains(gap));
    assert!(
        !text.is_empty() && !text.ends_with(' ') && is_balanced && !has_gap,
        "{text:?} in {at}"
    );
}

#[test]
fn every_card_event_action_and_question_has_words() {
    for_each_step(|Step { at, after, log, .. }| {
        let view = after.view();
        let mut texts: Vec<_> =
            log.iter().filter_map(|&entry| wording::log_line(view, entry)).collect();
        texts.extend(view.actions().iter().map(|action| wording::action_label(view, action)));
        texts.extend(view.question().map(|question| wording::question_prompt(view, question)));
        texts.extend(wording::outcome(view));
        for (card, detail) in view.hand().zip(DETAILS.into_iter().cycle()) {
            let voice = Voice::live(view, Some(card.id()), detail);
            let rules =
                card.template().into_iter().flat_map(|card| wording::card_rules_in(voice, card));
            texts.extend(rules.map(|line| line.text));
            texts.extend(
                view.check(Action::Play(card.place())).err().map(|why| wording::refusal(view, why)),
            );
        }
        texts.iter().for_each(|text| assert_well_formed(text, &at));
    });
}

/// Without what makes no difference to play, and so need not show.
fn behaviour(effect: &Effect) -> String {
    let whole = format!("{effect:?}").replace("Some(None)", "None");
    whole.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

#[test]
fn effects_that_differ_never_read_alike() {
    let mut readings = BTreeMap::new();
    for game in GAMES.iter().filter(|game| game.setup.seed == 0) {
        let tables = game.setup.tables;
        readings.clear();
        for card in tables.templates() {
            for effect in find_all::<Effect>(card.def(tables)) {
                let text =
                    wording::effect(effect, Voice::new(tables, None, Detail::Full)).to_string();
                let earlier = *readings.entry(text.clone()).or_insert(effect);
                assert_eq!(behaviour(earlier), behaviour(effect), "{text:?} in {}", game.name);
            }
        }
    }
}
