//! Random expressions of each type, in every form that the language has.

use doorwalker_engine::content::Quality;
use strum::VariantArray;

use super::{Author, COUNTERS, HAZARDS, KEYWORDS, PLAYER_CARDS};

/// What an expression may name where it stands.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub own: bool,
    pub it: bool,
    pub source: bool,
    pub amount: bool,
    pub chosen: bool,
    pub spent: bool,
    /// It may roll, which only an effect's own fields may.
    pub rolls: bool,
    /// It may read the order of a face-down pile.
    pub peeks: bool,
    pub closures: usize,
}

impl Scope {
    fn cards(self) -> Vec<&'static str> {
        let named = [("self", self.own), ("it", self.it), ("source", self.source)]
            .into_iter()
            .filter(|(_, bound)| *bound);
        named.map(|(name, _)| name).chain(["a", "b", "c"].into_iter().take(self.closures)).collect()
    }
}

impl Author {
    pub fn card(&mut self, scope: Scope) -> Option<&'static str> {
        let cards = scope.cards();
        (!cards.is_empty()).then(|| self.pick(&cards))
    }

    pub fn any_card_id(&mut self) -> &'static str {
        if self.chance(50) { self.pick(&HAZARDS) } else { self.pick(&PLAYER_CARDS) }
    }

    pub fn number(&mut self, scope: Scope, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match (self.below(if depth == 0 { 6 } else { 14 }), self.card(scope)) {
            (0, _) => self.pick(&["0", "1", "2", "3", "-1", "99", "2147483647"]).to_owned(),
            (1, _) => self.pick(&COUNTERS).to_owned(),
            (2, _) => {
                let bound =
                    [("amount", scope.amount), ("chosen", scope.chosen), ("spent", scope.spent)];
                let mut names: Vec<_> =
                    bound.iter().filter(|name| name.1).map(|name| name.0).collect();
                names.push(self.pick(&["max_hp", "turn", "act", "stage", "level"]));
                self.pick(&names).to_owned()
            }
            (3, _) => format!(
                "turn_{}",
                self.pick(&["played", "progress", "damage", "cleared", "discarded"])
            ),
            (4, Some(card)) => format!("{card}.{}", self.pick(&["cost", "progress", "position"])),
            (5, Some(card)) => format!("{card}.value({})", self.pick(&KEYWORDS)),
            (6 | 7, _) => format!("{}.count()", self.cards(scope, inner)),
            (8, _) if scope.closures < 2 => {
                let each = self.closure(scope, |author, scope| author.number(scope, inner));
                format!("{}.sum({each})", self.cards(scope, inner))
            }
            (9 | 10, _) => {
                let operator = self.pick(&["+", "+", "-", "*", "/", "%"]);
                format!("({} {operator} {})", self.number(scope, inner), self.number(scope, inner))
            }
            (11, _) => format!(
                "{}({}, {})",
                self.pick(&["min", "max"]),
                self.number(scope, inner),
                self.number(scope, inner)
            ),
            (12, _) => self.either(scope, inner, Self::number),
            (13, _) if scope.rolls => {
                format!("roll({}, {})", self.number(scope, 0), self.number(scope, 0))
            }
            _ => (1 + self.below(3)).to_string(),
        }
    }

    pub fn truth(&mut self, scope: Scope, depth: u8) -> String {
        let (scope, inner) = (Scope { rolls: false, ..scope }, depth.saturating_sub(1));
        match (self.below(if depth == 0 { 6 } else { 11 }), self.card(scope)) {
            (0, Some(card)) => format!("{card}.has({})", self.pick(&KEYWORDS)),
            (1, Some(card)) => format!("{card}.is({})", self.likeness(scope)),
            (2, Some(card)) => {
                format!("{card}.{}", self.pick(&["is_hazard", "frozen", "concealed"]))
            }
            (3, Some(card)) => format!("({card} != {})", self.pick(&scope.cards())),
            (4, Some(card)) => format!("{card}.{}", <&str>::from(self.pick(Quality::VARIANTS))),
            (6, _) => format!("{}.any()", self.cards(scope, inner)),
            (7, _) => format!("!{}", self.truth(scope, inner)),
            (8, _) => format!(
                "({} {} {})",
                self.truth(scope, inner),
                self.pick(&["&&", "||"]),
                self.truth(scope, inner)
            ),
            (9, _) => self.either(scope, inner, Self::truth),
            _ => {
                let relation = self.pick(&["<", "<=", "==", "!=", ">=", ">"]);
                format!("({} {relation} {})", self.number(scope, inner), self.number(scope, 0))
            }
        }
    }

    pub fn cards(&mut self, scope: Scope, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        let method = match (self.below(if depth == 0 { 3 } else { 15 }), self.card(scope)) {
            (0, Some(card)) => return card.to_owned(),
            (3, Some(card)) => return format!("{card}.neighbours()"),
            (4, _) => return self.either(scope, inner, Self::cards),
            (5 | 6, _) => self.pick(&["hazards()", "players()"]).to_owned(),
            (7, _) => format!("{}({})", self.pick(&["with", "without"]), self.pick(&KEYWORDS)),
            (8, _) => format!("named({})", self.likeness(scope)),
            (9, _) if scope.own => "others()".to_owned(),
            (10, _) if scope.closures < 2 => {
                format!(
                    "filter({})",
                    self.closure(scope, |author, scope| author.truth(scope, inner))
                )
            }
            (14, _) => format!("and({})", self.cards(scope, inner)),
            (11, _) if scope.rolls => format!("random({})", self.number(scope, 0)),
            (12 | 13, _) if scope.peeks => {
                format!("{}({})", self.pick(&["first", "last"]), self.number(scope, 0))
            }
            _ => {
                return self
                    .pick(&[
                        "hand", "hand", "hand", "draw", "discards", "played", "world", "kept",
                        "deck",
                    ])
                    .to_owned();
            }
        };
        format!("{}.{method}", self.cards(scope, inner))
    }

    fn likeness(&mut self, scope: Scope) -> &'static str {
        self.card(scope).filter(|_| self.chance(30)).unwrap_or_else(|| self.any_card_id())
    }

    fn either(
        &mut self,
        scope: Scope,
        depth: u8,
        side: fn(&mut Self, Scope, u8) -> String,
    ) -> String {
        let test = self.truth(scope, depth);
        format!(
            "(if {test} {{ {} }} else {{ {} }})",
            side(self, scope, depth),
            side(self, scope, depth)
        )
    }

    fn closure(&mut self, scope: Scope, body: impl FnOnce(&mut Self, Scope) -> String) -> String {
        let inside = Scope { closures: scope.closures + 1, rolls: false, ..scope };
        format!("|{}| {}", ["a", "b", "c"][scope.closures], body(self, inside))
    }
}
