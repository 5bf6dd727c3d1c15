//! The wording of each effect, at three lengths.

use super::text::plural;
use super::{Span, Term, Text, meter_term};
use crate::content::{
    Bonus, Comparison, Counter, Effect, Emblem, KeywordRef, KeywordTarget, KeywordZone,
    RecallPolicy, Tables, Template, WorldRef,
};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Detail {
    /// Whole sentences, for an enlarged card and for text mode.
    Full,
    /// Short plain words with icons, for a face.
    Short,
    /// Icons and numbers, for a crowded face.
    Terse,
}

/// How to word an effect, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub tables: &'static Tables,
    pub detail: Detail,
    /// Lets it name the threat.
    pub world: Option<WorldRef>,
    /// In a hook or a passive, where transfers are forced (E11).
    pub forced: bool,
}

/// An effect as sentences or, if terse, as symbols. Empty if it does nothing.
pub fn effect(effect: &Effect, voice: Voice) -> Text {
    match (*effect, voice.detail) {
        (_, Detail::Terse) => voice.clause(effect),
        (Effect::Sequence { steps }, _) => {
            Text::join(steps.iter().map(|step| self::effect(step, voice)), " ")
        }
        _ => voice.clause(effect).sentence(),
    }
}

/// "2", "up to 3", "1 to 4", and a noun.
pub(super) fn range(min: u8, max: u8, noun: &str) -> String {
    match min {
        _ if min == max => plural(max, noun),
        0 => format!("up to {}", plural(max, noun)),
        _ => format!("{min} to {}", plural(max, noun)),
    }
}

fn terse_range(min: u8, max: u8) -> String {
    if min == max { max.to_string() } else { format!("{min}–{max}") }
}

impl Voice {
    fn card(self, card: impl Into<Template>) -> Text {
        Text::card(self.tables, card)
    }

    fn keyword(self, keyword: KeywordRef) -> Text {
        Text::keyword(self.tables, keyword)
    }

    /// A keyword's icon or, if it has none, its name.
    fn symbol(self, keyword: KeywordRef) -> Text {
        let icon = |icon| {
            Span::Icon { icon: Emblem::Authored(icon), word: self.tables.id(keyword) }.into()
        };
        self.tables[keyword].icon.map_or(text![" ", self.keyword(keyword)], icon)
    }

    fn pick(self, [full, short, terse]: [Text; 3]) -> Text {
        match self.detail {
            Detail::Full => full,
            Detail::Short => short,
            Detail::Terse => terse,
        }
    }

    /// An effect inside another's sentence.
    fn inner(self, effect: &Effect) -> Text {
        if effect.is_none() {
            self.pick([text!["do nothing"], text!["nothing"], text!["–"]])
        } else {
            self.clause(effect)
        }
    }

    fn clause(self, effect: &Effect) -> Text {
        self.pick(match *effect {
            Effect::None => return Text::default(),
            Effect::Sequence { steps } => {
                let separator = if self.detail == Detail::Terse { ", " } else { ", then " };
                return Text::join(steps.iter().map(|step| self.clause(step)), separator);
            }
            Effect::Modal { branches } => {
                let joined = |separator| {
                    Text::join(branches.iter().map(|branch| self.inner(branch)), separator)
                };
                [
                    text!["choose one: ", joined("; or ")],
                    text!["choose: ", joined("; or ")],
                    joined(" or "),
                ]
            }
            Effect::DealProgress { base: 0, bonus: Some(Bonus { tag, amount }) } => [
                text![
                    "deal ",
                    amount,
                    " ",
                    Term::PROGRESS,
                    " to a hazard with ",
                    self.keyword(tag)
                ],
                text!["deal ", amount, " ", Term::PROGRESS.symbol(), " to ", self.keyword(tag)],
                text![amount, Term::PROGRESS.symbol(), " ", self.keyword(tag)],
            ],
            Effect::DealProgress { base, bonus } => {
                self.progress(base, [" to a hazard", "", ""], self.bonus(bonus))
            }
            Effect::DealProgressScaled { base, per, amount } => {
                self.progress(base, [" to a hazard", "", ""], self.per(per, amount))
            }
            Effect::DealProgressAll { base, bonus } => self.progress(
                base,
                [" to every hazard in your hand", " to all", " all"],
                self.bonus(bonus),
            ),
            Effect::Damage { amount } => lose_hp(amount, Text::default()),
            Effect::DamageScaled { base: 0, per, amount } => lose_hp(amount, self.each(per)),
            Effect::DamageScaled { base, per, amount } => lose_hp(base, self.per(per, amount)),
            Effect::Heal { amount } => gain("heal ", amount, Term::HP),
            Effect::GainEnergy { amount } => gain("gain ", amount, Term::ENERGY),
            Effect::GainLight { amount } => gain("gain ", amount, Term::LIGHT),
            Effect::GainHeat { amount } => gain("gain ", amount, Term::HEAT),
            Effect::Brace { amount } => gain("gain ", amount, Term::BRACE),
            Effect::Draw { player, world } => {
                let drawn = [(player, "player card", Term::CARD), (world, "hazard", Term::HAZARD)];
                let list = |separator, word: &dyn Fn(u8, &str, Term) -> Text| {
                    let some = drawn.iter().filter(|(count, ..)| *count > 0);
                    Text::join(some.map(|&(count, noun, term)| word(count, noun, term)), separator)
                };
                [
                    text!["draw ", list(" and ", &|count, noun, _| plural(count, noun).into())],
                    text![
                        "draw ",
                        list(" and ", &|count, _, term| plural(count, term.word).into())
                    ],
                    text![
                        Term::DRAW.symbol(),
                        list(" ", &|count, _, term| text![count, term.symbol()])
                    ],
                ]
            }
            Effect::DiscardThenDraw { player } => {
                let [full, short] = if self.forced {
                    ["a random player card", "1 at random"]
                } else {
                    ["another player card", "1"]
                };
                [
                    text!["discard ", full, ", then draw ", player],
                    text!["discard ", short, ", draw ", player],
                    text![Term::DISCARD.symbol(), "1 ", Term::DRAW.symbol(), player],
                ]
            }
            Effect::ReturnWorldCards { min, max } => [
                text![
                    Term::RETURN,
                    " ",
                    range(min, max, "hazard"),
                    " to the world pile, and shuffle it"
                ],
                text!["return ", range(min, max, "hazard")],
                text![Term::RETURN.symbol(), terse_range(min, max), Term::HAZARD.symbol()],
            ],
            Effect::DestroyCardInHand { min, max } => [
                text![
                    Term::DESTROY,
                    " ",
                    range(min, max, "player card"),
                    " of your choice in your hand"
                ],
                text!["destroy ", range(min, max, "card")],
                text![Term::DESTROY.symbol(), terse_range(min, max), Term::CARD.symbol()],
            ],
            Effect::DestroySelf => {
                [text!["this hazard leaves the run"], text!["it leaves"], text!["leaves"]]
            }
            Effect::ForceDestroy { amount } => [
                text![
                    Term::SNATCH,
                    " ",
                    plural(amount, "random player card"),
                    " from your next hand"
                ],
                text![Term::SNATCH, " ", amount],
                text![Term::SNATCH.symbol(), amount],
            ],
            Effect::ExileTopWorldCards { amount } => {
                let hazards =
                    if amount == 1 { "hazard".to_owned() } else { plural(amount, "hazard") };
                [
                    text![Term::EXILE, " the top ", hazards.clone(), " of the world pile"],
                    text![Term::EXILE, " the next ", hazards],
                    text![Term::EXILE.symbol(), amount],
                ]
            }
            Effect::GainCard { template } => [
                text![Term::GAIN, " ", self.card(template), " on your discard pile"],
                text!["gain ", self.card(template)],
                text![Term::GAIN.symbol(), Term::CARD.symbol()],
            ],
            Effect::AddPlayerCardToTop { template } => {
                pin(self.card(template), " on top of your draw pile", Term::CARD)
            }
            Effect::AddWorldCardToDeck { template, on_top: true } => {
                pin(self.card(template), " on top of the world pile", Term::HAZARD)
            }
            Effect::AddWorldCardToDeck { template, on_top: false } => [
                text!["shuffle ", self.card(template), " into the world pile"],
                text!["shuffle in ", self.card(template)],
                text!["+", Term::HAZARD.symbol()],
            ],
            Effect::AddThreatToWorldDeck => {
                let threat = self.world.map_or(text!["the world's threat"], |world| {
                    self.card(self.tables[world].threat)
                });
                pin(threat, " on top of the world pile", Term::HAZARD)
            }
            Effect::OfferBoon { set_name, offered_count, choose_count, to_discard, .. } => {
                let destination =
                    if to_discard { " onto your discard pile" } else { " into your hand" };
                [
                    text![
                        "take ",
                        choose_count,
                        " of ",
                        plural(offered_count, "card"),
                        " from ",
                        set_name,
                        destination
                    ],
                    text!["take ", choose_count, " of ", plural(offered_count, "reward")],
                    text![Term::GAIN.symbol(), choose_count, " of ", offered_count],
                ]
            }
            Effect::GainRandomCard { set_name, .. } => [
                text![Term::GAIN, " a random card from ", set_name, " on your discard pile"],
                text!["gain a random reward"],
                text![Term::GAIN.symbol(), "?"],
            ],
            Effect::FreezeCards { amount, duration } => [
                text![
                    Term::FROZEN.emblem(),
                    "freeze ",
                    plural(amount, "random player card"),
                    " in your hand for ",
                    plural(duration, "turn")
                ],
                text![Term::FROZEN.emblem(), "freeze ", amount, " for ", plural(duration, "turn")],
                text![Term::FROZEN.symbol(), amount],
            ],
            Effect::ThawCards { amount, heat_cost } => {
                let each = if amount == 1 { "" } else { " each" };
                let price = |heat: Text| {
                    (heat_cost > 0).then(|| text![" for ", heat_cost, " ", heat, each])
                };
                [
                    text![
                        "thaw ",
                        Term::FROZEN.emblem(),
                        range(1, amount, "frozen card"),
                        price(Term::HEAT.into())
                    ],
                    text!["thaw ", range(1, amount, "card"), price(Term::HEAT.symbol())],
                    text!["thaw ", terse_range(1, amount)],
                ]
            }
            Effect::ReturnPlayerDiscardToTop { min, max } => [
                text![
                    Term::PIN,
                    " ",
                    range(min, max, "card"),
                    " of your choice from your discard pile on top of your draw pile"
                ],
                text![Term::PIN, " ", range(min, max, "discard")],
                text![Term::PIN.symbol(), terse_range(min, max), Term::DISCARD.symbol()],
            ],
            Effect::RecallPlayerDiscard { count, policy } => {
                let which = match policy {
                    RecallPolicy::Latest => "latest",
                    RecallPolicy::Random => "random",
                    RecallPolicy::LowestCost => "cheapest",
                    RecallPolicy::HighestCost => "costliest",
                };
                let cards = match (count, policy) {
                    (_, RecallPolicy::Random) => plural(count, "random discard"),
                    (1, _) => format!("your {which} discard"),
                    _ => format!("your {count} {which} discards"),
                };
                [
                    text![Term::PIN, " ", cards.clone(), " on top of your draw pile"],
                    text![Term::PIN, " ", cards],
                    text![Term::PIN.symbol(), count, Term::DISCARD.symbol()],
                ]
            }
            Effect::ApplyKeyword { keyword, value, target } => {
                let [full, short, terse] = match target {
                    KeywordTarget::Itself => ["this hazard", "it", "+"],
                    KeywordTarget::Hand => ["every card in your hand", "every card", "all +"],
                    KeywordTarget::FirstWorldCardInHand => {
                        ["the first hazard in your hand", "first hazard", "first +"]
                    }
                    KeywordTarget::RandomWorldCardInHand => {
                        ["a random hazard in your hand", "a random hazard", "one +"]
                    }
                    KeywordTarget::NextWorldCard => {
                        ["the next hazard drawn", "next hazard", "next +"]
                    }
                };
                let gains = |who| text![who, " gains ", self.keyword(keyword), " ", value];
                [gains(full), gains(short), text![terse, value, self.symbol(keyword)]]
            }
            Effect::RemoveKeyword { keyword, amount } => [
                text![
                    "remove applied ",
                    self.keyword(keyword),
                    " from the first ",
                    if amount == 1 { "card".to_owned() } else { plural(amount, "card") },
                    " in your hand with any (printed ",
                    self.keyword(keyword),
                    " stays)"
                ],
                text!["strip applied ", self.keyword(keyword), " from ", plural(amount, "card")],
                text!["−", self.symbol(keyword), "×", amount],
            ],
            Effect::KeywordGate { keyword, min, zone, then } => {
                let [full, short] = match zone {
                    KeywordZone::Hand => ["if the cards in your hand have a total of ", " in hand"],
                    KeywordZone::Itself => ["if this card has ", " on it"],
                };
                // A sum of values must not read like a count of cards.
                let total = (zone == KeywordZone::Hand && self.tables[keyword].takes_value)
                    .then_some("total ");
                [
                    text![full, min, " or more ", self.keyword(keyword), ", ", self.inner(then)],
                    text![
                        "with ",
                        min,
                        "+ ",
                        total,
                        self.keyword(keyword),
                        short,
                        ", ",
                        self.inner(then)
                    ],
                    text![min, "+", self.symbol(keyword), ": ", self.inner(then)],
                ]
            }
            Effect::ResourceGate { resource, op, value, then } => {
                let term = meter_term(resource.into());
                let [words, from] = match op {
                    Comparison::Lte if value == 0 => ["", ""],
                    Comparison::Lte => [" or less", "0–"],
                    Comparison::Gte => [" or more", ""],
                };
                let plus = (op == Comparison::Gte).then_some("+");
                [
                    text!["if your ", term, " is ", value, words, ", ", self.inner(then)],
                    text!["at ", value, " ", term.symbol(), words, ", ", self.inner(then)],
                    text![from, value, plus, term.symbol(), ": ", self.inner(then)],
                ]
            }
            Effect::SurviveWorld => {
                [text!["you ", Term::WIN, " the run"], text!["you ", Term::WIN], text![Term::WIN]]
            }
        })
    }

    fn progress(self, base: u8, [full, short, terse]: [&'static str; 3], extra: Text) -> [Text; 3] {
        [
            text!["deal ", base, " ", Term::PROGRESS, full, extra.clone()],
            text!["deal ", base, " ", Term::PROGRESS.symbol(), short, extra.clone()],
            text![base, Term::PROGRESS.symbol(), terse, extra],
        ]
    }

    fn bonus(self, bonus: Option<Bonus>) -> Text {
        let Some(Bonus { tag, amount }) = bonus else { return Text::default() };
        self.pick([
            text![", and ", amount, " more if it has ", self.keyword(tag)],
            text![", +", amount, " if ", self.keyword(tag)],
            text![" +", amount, self.symbol(tag)],
        ])
    }

    fn per(self, counter: Counter, amount: u8) -> Text {
        self.pick([text![", and ", amount, " more"], text![", +", amount], text![" +", amount]])
            .then(self.each(counter))
    }

    fn each(self, counter: Counter) -> Text {
        self.pick(match counter {
            Counter::KeywordInHand { keyword } => [
                text![" for each card in your hand with ", self.keyword(keyword)],
                text![" per ", self.keyword(keyword), " card in hand"],
                text!["/", self.symbol(keyword)],
            ],
            Counter::FrozenPlayerCards => [
                text![" for each ", Term::FROZEN, " card in your hand"],
                text![" per frozen card"],
                text!["/", Term::FROZEN.symbol()],
            ],
        })
    }
}

fn lose_hp(amount: u8, extra: Text) -> [Text; 3] {
    let lose = text!["lose ", amount, " ", Term::HP, extra.clone()];
    [lose.clone(), lose, text!["−", amount, Term::HP.symbol(), extra]]
}

fn gain(verb: &'static str, amount: u8, term: Term) -> [Text; 3] {
    [
        text![verb, amount, " ", term],
        text![verb, amount, " ", term],
        text!["+", amount, term.symbol()],
    ]
}

fn pin(card: Text, pile: &'static str, kind: Term) -> [Text; 3] {
    [
        text![Term::PIN, " ", card.clone(), pile],
        text![Term::PIN, " ", card],
        text![Term::PIN.symbol(), kind.symbol()],
    ]
}
