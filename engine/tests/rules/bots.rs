//! The bots and the hint, on cards that no code knows of.

use std::sync::LazyLock;

use doorwalker_engine::rules::{Action, Outcome, Rng, Setup};
use doorwalker_engine::sim::{self, Advice, Appraisal, Policy};

use crate::content::{Content, world};
use crate::table::{Table, setup};

static CONTENT: Content = LazyLock::new(|| {
    let cards = r#"{
      "cards": {
        "Whetstone": { "stays": true, "energyCost": 1, "modifiers": [{ "changes": "progress", "by": 2 }] },
        "Millstone": { "stays": true, "effect": { "kind": "GainEnergy", "amount": 2 },
          "triggers": [{ "when": "turnEnd", "do": { "kind": "Damage", "amount": 1 } }] },
        "Surge": { "energyCost": "energy", "effect": { "kind": "DealProgress", "base": "spent" } },
        "Spark": { "effect": { "kind": "GainEnergy", "amount": 3 } },
        "Rummage": { "effect": { "kind": "Choose", "from": "discards", "min": 2, "max": 2, "do": { "kind": "Move", "to": "hand" } } },
        "Bang": { "effect": [{ "kind": "DealProgress", "base": 3 }, { "kind": "Change", "counter": "noise", "by": 1 }] },
        "Hush": { "effect": { "kind": "Change", "counter": "noise", "by": -2 } },
        "Venom": { "effect": { "kind": "Choose", "from": "hand.hazards()", "do": { "kind": "ChangeKeyword", "keyword": "Poison", "by": 3 } } },
        "Wasp": { "cost": 3, "onDiscarded": { "kind": "Damage", "amount": 2 }, "onEndOfTurn": { "kind": "Damage", "amount": 2 } },
        "The Walker": { "cost": 10, "canExile": false, "onDiscarded": { "kind": "AddWorldCardToDeck", "template": "Door" } }
      },
      "keywords": { "Poison": { "takesValue": true,
        "triggers": [{ "when": "turnStart", "do": { "kind": "Hit", "on": "self", "amount": "self.value(Poison) * 2" } }] } },
      "counters": { "noise": { "triggers": [{ "when": "turnEnd", "if": "noise >= 4", "do": { "kind": "Damage", "amount": 20 } }] } },
      "decks": { "loud": [{ "templateId": "Bang", "count": 5 }, { "templateId": "Hush", "count": 2 }, { "templateId": "Salve", "count": 3 }] },
      "world": { "deckComposition": { "acts": [
        { "cards": [{ "templateId": "Wasp", "count": 4 }] },
        { "cards": [{ "templateId": "Wasp", "count": 4 }] },
        { "cards": [{ "templateId": "Wasp", "count": 2 }, { "templateId": "The Walker", "count": 1 }] }
      ] } }
    }"#;
    world(module_path!(), &[cards])
});

/// The middle of a run.
const REST: &str = "act: 2; world: 4*Wasp; draw: 8*Explore";

/// Has each bot, and a player who does as the hint says, play until the turn would end. Then `expected` must hold.
#[track_caller]
fn each_plays(given: &str, expected: &str) {
    let lay = || Table::given(*CONTENT, &format!("{REST}; {given}"));
    let appraisal = Appraisal::for_setup(lay().session.setup());
    for policy in [Some(Policy::Greedy), Some(Policy::Search), None] {
        let (mut table, mut rng) = (lay(), Rng::new(1));
        loop {
            let action = match policy {
                Some(policy) => policy.choose(table.view(), &appraisal, &mut rng),
                None => {
                    let mut advice = Advice::new(table.view());
                    while advice.think(&appraisal) {}
                    advice.best().first().copied()
                }
            };
            let Some(action) = action.filter(|&action| action != Action::EndTurn) else { break };
            table.session.apply(action).unwrap();
        }
        println!("{policy:?} did {:?}", table.session.actions());
        table.run(expected);
    }
}

#[test]
fn a_power_is_played_for_the_turns_to_come_and_a_harmful_one_is_not() {
    each_plays("hand: Millstone, Whetstone", "kept: Whetstone; hand: Millstone");
}

#[test]
fn an_x_cost_is_paid_once_there_is_enough() {
    each_plays("hand: Surge, Door, Spark", "outcome: won");
}

#[test]
fn a_choice_takes_the_cards_that_win_together() {
    each_plays(
        "hand: Rummage, Door; discards: Salve, Explore, Blank, Lamp, Explore, Wall",
        "outcome: won",
    );
}

#[test]
fn a_keyword_that_acts_later_is_put_to_use() {
    each_plays("hand: Quiet, Door, Venom", "end; outcome: won");
}

#[test]
fn a_counter_that_kills_is_kept_short_of_it() {
    each_plays("hand: Bang, Wasp; noise: 0", "noise: 1; hp: 10");
    each_plays("hand: Bang, Wasp; noise: 3", "noise: 3; hp: 8");
    each_plays("hand: Bang, Wasp, Hush; noise: 3", "noise: 2; hp: 10");
    // Nothing comes of it this turn.
    each_plays("hand: Hush; noise: 3", "noise: 1");
}

#[test]
fn whole_runs_are_won_under_a_counter_that_kills() {
    let wins = |policy| {
        let deck = CONTENT.find("loud").unwrap();
        let table = sim::Table::new(Setup { deck, ..setup(*CONTENT) }, policy);
        let outcomes = (0..20).map(|seed| table.play(seed, &mut (), |_| ()).view().outcome());
        outcomes.filter(|outcome| outcome.is_some_and(Outcome::is_win)).count()
    };
    let (random, greedy) = (wins(Policy::Random), wins(Policy::Greedy));
    assert!(random <= 4 && greedy >= 16, "{random}, {greedy}");
}
