//! Random effects, triggers and modifiers, of every kind. The compiler refuses some, which are then written again.

use doorwalker_engine::content::When;
use serde_json::{Value, json};
use strum::VariantArray;

use super::expressions::Scope;
use super::{Author, COUNTERS, HAZARDS, KEYWORDS, PLAYER_CARDS};

const PLACES: [&str; 11] = [
    "hand",
    "hand",
    "drawTop",
    "drawShuffled",
    "drawBottom",
    "worldBottom",
    "discards",
    "worldTop",
    "worldShuffled",
    "kept",
    "gone",
];

impl Author {
    /// Mostly small, at times at the end of its range, and often computed.
    pub fn amount(&mut self, scope: Scope, most: u8) -> Value {
        match self.below(12) {
            0 => json!(most),
            1..=3 => json!(self.number(scope, 2)),
            _ => json!(1 + self.below(2)),
        }
    }

    fn change(&mut self, scope: Scope) -> Value {
        if self.chance(30) { json!(self.pick(&[-1, -1, -2, -99])) } else { self.amount(scope, 99) }
    }

    pub fn effect(&mut self, scope: Scope, depth: u8) -> Value {
        let scope = Scope { rolls: true, peeks: true, ..scope };
        match self.below(10) {
            0..=3 if depth > 0 => self.flow(scope, depth - 1),
            0..=6 => self.on_cards(scope),
            _ => self.of_the_first_release(scope),
        }
    }

    fn flow(&mut self, scope: Scope, depth: u8) -> Value {
        let with_it = Scope { it: true, ..scope };
        let otherwise =
            if self.chance(50) { self.effect(scope, depth) } else { json!({ "kind": "None" }) };
        let then = self.effect(scope, depth);
        match self.below(12) {
            0 | 1 => json!({ "kind": "Sequence", "steps": [then, self.effect(scope, depth)] }),
            2 => json!({ "kind": "Modal", "branches": [then, otherwise] }),
            3 => {
                json!({ "kind": "If", "test": self.truth(scope, 2), "then": then, "else": otherwise })
            }
            4 => {
                json!({ "kind": "Chance", "percent": self.pick(&[1, 50, 50, 100]), "then": then, "else": otherwise })
            }
            5 => json!({ "kind": "Repeat", "times": self.amount(scope, 99), "do": then }),
            6 => {
                json!({ "kind": "Each", "of": self.cards(scope, 2), "do": self.effect(with_it, depth) })
            }
            9 => {
                let inner = self.effect(Scope { amount: true, ..scope }, depth);
                json!({ "kind": "Let", "amount": self.number(scope, 2), "do": inner })
            }
            8 => {
                json!({ "kind": "Cycle", "moves": [{ "name": "Ebb", "do": then }, { "name": "Flow", "do": otherwise }] })
            }
            7 => {
                json!({ "kind": "KeywordGate", "keyword": self.pick(&KEYWORDS), "min": 1, "zone": "hand", "then": then })
            }
            _ => json!({
                "kind": "Choose", "from": self.cards(scope, 2), "min": self.below(2), "max": self.amount(scope, 99),
                "do": self.effect(with_it, depth), "then": self.effect(Scope { chosen: true, ..scope }, 0),
            }),
        }
    }

    fn on_cards(&mut self, scope: Scope) -> Value {
        let on = if scope.it && self.chance(50) { "it".to_owned() } else { self.cards(scope, 2) };
        let (to, card) = (self.pick(&PLACES), self.any_card_id());
        match self.below(12) {
            0 | 1 => json!({ "kind": "Hit", "on": on, "amount": self.amount(scope, 99) }),
            2 | 3 => json!({ "kind": "Move", "on": on, "to": to }),
            4 => json!({ "kind": "Copy", "on": on, "to": to }),
            5 => {
                json!({ "kind": "Create", "template": card, "to": to, "count": self.amount(scope, 99) })
            }
            6 => json!({ "kind": "Transform", "on": on, "into": card }),
            7 => json!({ "kind": self.pick(&["Upgrade", "Replay", "Play"]), "on": on }),
            8 | 9 => {
                json!({ "kind": "ChangeKeyword", "on": on, "keyword": self.pick(&KEYWORDS), "by": self.change(scope) })
            }
            10 if self.chance(30) => json!({ "kind": "ChangeMaxHp", "by": self.change(scope) }),
            10 => json!({ "kind": "Use", "effect": "Refrain" }),
            _ => {
                json!({ "kind": "Change", "counter": self.pick(&COUNTERS), "by": self.change(scope) })
            }
        }
    }

    fn of_the_first_release(&mut self, scope: Scope) -> Value {
        let (some, few, keyword) =
            (self.amount(scope, 99), self.amount(scope, 16), self.pick(&KEYWORDS));
        let aimed = self.amount(Scope { it: true, ..scope }, 99);
        let counted = json!({ "kind": "KeywordInHand", "keyword": keyword });
        match self.below(20) {
            0..=2 if scope.spent => json!({ "kind": "DealProgress", "base": aimed }),
            3 if scope.spent => {
                json!({ "kind": "DealProgressAll", "base": aimed, "bonus": { "tag": keyword, "amount": 1 } })
            }
            4 if scope.spent => {
                let kind = self.pick(&["ReturnWorldCards", "ReturnPlayerDiscardToTop"]);
                json!({ "kind": kind, "min": self.below(2), "max": few })
            }
            5 if scope.spent => {
                json!({ "kind": "ThawCards", "amount": some, "heatCost": self.below(2) })
            }
            0 => {
                json!({ "kind": "RecallPlayerDiscard", "count": few, "policy": self.pick(&["latest", "random", "lowestCost", "highestCost"]) })
            }
            1 => {
                json!({ "kind": self.pick(&["DestroySelf", "EndTurn", "AddThreatToWorldDeck"]) })
            }
            2 => json!({ "kind": "DamageScaled", "base": 0, "per": counted, "amount": 1 }),
            6 | 7 => json!({ "kind": "Draw", "player": few, "world": self.below(2) }),
            8 => json!({ "kind": "DiscardThenDraw", "player": few }),
            9 => json!({ "kind": "DestroyCardInHand", "min": self.below(2), "max": few }),
            10 => {
                json!({ "kind": "OfferBoon", "setId": "pool-stores", "setName": "Stores", "offeredCount": self.amount(scope, 3), "chooseCount": 1, "bToDiscard": self.chance(50) })
            }
            11 => json!({ "kind": "GainRandomCard", "setId": "pool-stores", "setName": "Stores" }),
            12 => json!({ "kind": "FreezeCards", "amount": 1, "duration": some }),
            13 | 14 => {
                let target = self.pick(&[
                    "self",
                    "hand",
                    "firstWorldCardInHand",
                    "randomWorldCardInHand",
                    "nextWorldCard",
                ]);
                json!({ "kind": "ApplyKeyword", "keyword": keyword, "value": some, "target": target })
            }
            15 => {
                json!({ "kind": "RemoveKeyword", "keyword": keyword, "target": "hand", "amount": some })
            }
            16 => {
                json!({ "kind": "AddWorldCardToDeck", "template": self.pick(&HAZARDS), "bTop": self.chance(50) })
            }
            17 => {
                json!({ "kind": self.pick(&["GainCard", "AddPlayerCardToTop"]), "template": self.pick(&PLAYER_CARDS) })
            }
            _ => {
                let kinds = [
                    "Heal",
                    "GainEnergy",
                    "GainLight",
                    "GainHeat",
                    "Brace",
                    "ForceDestroy",
                    "ExileTopWorldCards",
                ];
                json!({ "kind": self.pick(&kinds), "amount": some })
            }
        }
    }

    /// None, mostly.
    pub fn triggers(&mut self, own: bool) -> Vec<Value> {
        (0..self.pick(&[0, 0, 1, 1, 2])).map(|_| self.trigger(own)).collect()
    }

    fn trigger(&mut self, own: bool) -> Value {
        let when = self.pick(When::VARIANTS);
        let (it, amount) = when.binds();
        let scope =
            Scope { own, it, source: when.has_source(), amount, peeks: true, ..Scope::default() };
        let mut trigger = json!({ "when": when.word(), "do": self.effect(scope, 1) });
        trigger["own"] = json!(own && it && self.chance(40));
        if when == When::Changed {
            trigger["counter"] = json!(self.pick(&COUNTERS));
        }
        if self.chance(40) {
            trigger["if"] = json!(self.truth(scope, 1));
        }
        if self.chance(40) {
            trigger["limit"] = json!(1 + self.below(2));
        }
        trigger
    }

    pub fn modifiers(&mut self, own: bool) -> Vec<Value> {
        (0..self.pick(&[0, 0, 1])).map(|_| self.modifier(own)).collect()
    }

    fn modifier(&mut self, own: bool) -> Value {
        let changes = self.pick(&[
            "cost", "cost", "progress", "damage", "handSize", "gain", "hooks", "usable", "retain",
        ]);
        let it = matches!(changes, "cost" | "progress" | "hooks" | "usable" | "retain");
        let source = matches!(changes, "progress" | "damage" | "gain");
        let scope = Scope { own, it, source, amount: true, ..Scope::default() };
        let mut modifier = json!({ "changes": changes, "by": self.change(scope) });
        if changes == "gain" {
            modifier["counter"] = json!(self.pick(&COUNTERS));
        }
        if it {
            modifier["of"] = json!(self.cards(Scope { it: false, ..scope }, 2));
        }
        if self.chance(40) {
            modifier["if"] = json!(self.truth(scope, 1));
        }
        modifier
    }
}
