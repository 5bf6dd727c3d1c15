//! What follows a dot: the fields and methods of a card and of cards.

use doorwalker_engine::content::{
    End, KeywordRef, Likeness, Number, Quality, Selection, Subject, Truth,
};
use doorwalker_engine::rules::DEEPEST_BINDING;
use strum::{IntoEnumIterator, VariantArray};
use syn::{Expr, Pat};

use super::{Checker, names};
use crate::diagnostic::{Code, listed, quoted, suggest};
use crate::shape::{Meaning, Trait, ValueType, leak, not};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Member {
    Hazards,
    Players,
    With,
    Without,
    Named,
    Others,
    And,
    Filter,
    First,
    Last,
    Random,
    Count,
    Sum,
    Any,
    Cost,
    Progress,
    Position,
    Value,
    Has,
    Is,
    IsHazard,
    Frozen,
    Concealed,
    Neighbours,
    #[strum(disabled)]
    Quality(Quality),
}

/// What other languages call them.
const SYNONYMS: [(&str, &str); 14] = [
    ("chain", "and"),
    ("union", "and"),
    ("len", "count"),
    ("length", "count"),
    ("size", "count"),
    ("top", "first"),
    ("take", "first"),
    ("bottom", "last"),
    ("where", "filter"),
    ("contains", "named"),
    ("is_empty", "any"),
    ("adjacent", "neighbours"),
    ("energy_cost", "cost"),
    ("cards", "players"),
];

impl Member {
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::iter().chain(Quality::VARIANTS.iter().copied().map(Self::Quality))
    }

    fn name(self) -> &'static str {
        if let Self::Quality(quality) = self { quality.into() } else { self.into() }
    }

    /// What it is read of, and what it takes in brackets: none for a field.
    fn signature(self) -> (ValueType, Option<&'static str>) {
        use ValueType::{Card, Cards};
        match self {
            Self::Hazards | Self::Players | Self::Others | Self::Count | Self::Any => {
                (Cards, Some(""))
            }
            Self::With | Self::Without => (Cards, Some("Keyword")),
            Self::And => (Cards, Some("cards")),
            Self::Named => (Cards, Some("Card")),
            Self::Filter => (Cards, Some("|c| truth")),
            Self::Sum => (Cards, Some("|c| number")),
            Self::First | Self::Last | Self::Random => (Cards, Some("n")),
            Self::Cost
            | Self::Progress
            | Self::Position
            | Self::IsHazard
            | Self::Frozen
            | Self::Concealed
            | Self::Quality(_) => (Card, None),
            Self::Value | Self::Has => (Card, Some("Keyword")),
            Self::Is => (Card, Some("Card")),
            Self::Neighbours => (Card, Some("")),
        }
    }

    /// As it is written, such as `.with(Keyword)`.
    fn usage(self) -> String {
        let brackets = self.signature().1.map(|takes| format!("({takes})"));
        format!(".{}{}", self.name(), brackets.unwrap_or_default())
    }
}

/// A field or a method, as an editor offers it.
pub struct Signature {
    pub name: &'static str,
    pub read_of: ValueType,
    /// What goes in its brackets; none for a field.
    pub takes: Option<&'static str>,
    pub usage: String,
}

pub fn members() -> impl Iterator<Item = Signature> {
    Member::all().map(|member| {
        let (read_of, takes) = member.signature();
        Signature { name: member.name(), read_of, takes, usage: member.usage() }
    })
}

impl Checker<'_> {
    /// `arguments` is none where there are no brackets.
    pub(super) fn member(
        &mut self,
        base: &Expr,
        name: &syn::Ident,
        arguments: Option<&[&Expr]>,
    ) -> Option<Meaning> {
        let receiver = self.infer(base, Some(ValueType::Cards))?;
        let member = self.find_member(name, receiver.value_type())?;
        let (read_of, takes) = member.signature();
        let receiver = self.convert(base, receiver, read_of)?;
        if arguments.map(<[_]>::len) != takes.map(|takes| usize::from(!takes.is_empty())) {
            let message = match takes {
                None => format!("`{name}` takes no brackets"),
                Some("") if arguments.is_none() => format!("`{name}` needs brackets"),
                Some("") => format!("`{name}` takes nothing in its brackets"),
                Some(_) => format!("`{name}` takes one thing in brackets"),
            };
            self.error(Code::ExpressionType, self.span(name), message)
                .help(format!("write `{}`", member.usage()));
            return None;
        }
        let argument = arguments.and_then(<[_]>::first).copied();
        let each = Subject::Bound(self.bound.len() as u8);
        let cards = receiver.cards().map(leak);
        let binds = matches!(
            member,
            Member::Hazards
                | Member::Players
                | Member::With
                | Member::Without
                | Member::Named
                | Member::Filter
                | Member::Sum
        );
        if binds && self.bound.len() >= DEEPEST_BINDING {
            let message = format!("cards are gone through more than {DEEPEST_BINDING} deep");
            self.error(Code::PastLimit, self.span(name), message)
                .help("an `Each` effect can take the outermost's place");
            return None;
        }
        if member == Member::Random {
            self.note_roll(name)?;
        }
        let filter = |keep| Some(Meaning::Cards(Selection::Filter(cards?, leak(keep))));
        let end = match member {
            Member::Hazards => return filter(Truth::IsHazard(each)),
            Member::Players => return filter(not(Truth::IsHazard(each))),
            Member::With => return filter(Truth::Has(each, self.keyword(argument?)?)),
            Member::Without => return filter(not(Truth::Has(each, self.keyword(argument?)?))),
            Member::Named => {
                return filter(Truth::Is(
                    each,
                    self.binding(String::new(), |this| this.likeness(argument?))?,
                ));
            }
            Member::Filter => return filter(self.closure(argument?, member, Self::truth)?),
            Member::Others => {
                self.note(Trait::Itself, name);
                return Some(Meaning::Cards(Selection::Others(cards?)));
            }
            Member::And => {
                let more = self.expect(argument?, ValueType::Cards)?.cards()?;
                return Some(Meaning::Cards(Selection::Join(cards?, leak(more))));
            }
            Member::Position => return Some(Meaning::Number(Number::Position(receiver.card()?))),
            Member::First => End::First,
            Member::Last => End::Last,
            Member::Random => End::Random,
            Member::Count => return Some(Meaning::Number(Number::Count(cards?))),
            Member::Sum => {
                return Some(Meaning::Number(Number::Sum(
                    cards?,
                    leak(self.closure(argument?, member, Self::number)?),
                )));
            }
            Member::Any => return Some(Meaning::Truth(Truth::Any(cards?))),
            Member::Cost => return Some(Meaning::Number(Number::Cost(receiver.card()?))),
            Member::Progress => return Some(Meaning::Number(Number::Progress(receiver.card()?))),
            Member::Value => {
                return Some(Meaning::Number(Number::Value(
                    receiver.card()?,
                    self.keyword(argument?)?,
                )));
            }
            Member::Has => {
                return Some(Meaning::Truth(Truth::Has(
                    receiver.card()?,
                    self.keyword(argument?)?,
                )));
            }
            Member::Is => {
                return Some(Meaning::Truth(Truth::Is(
                    receiver.card()?,
                    self.likeness(argument?)?,
                )));
            }
            Member::IsHazard => return Some(Meaning::Truth(Truth::IsHazard(receiver.card()?))),
            Member::Frozen => return Some(Meaning::Truth(Truth::Frozen(receiver.card()?))),
            Member::Concealed => return Some(Meaning::Truth(Truth::Concealed(receiver.card()?))),
            Member::Quality(quality) => {
                return Some(Meaning::Truth(Truth::Quality(receiver.card()?, quality)));
            }
            Member::Neighbours => {
                return Some(Meaning::Cards(Selection::Neighbours(receiver.card()?)));
            }
        };
        if end != End::Random && cards?.is_face_down() {
            self.note(Trait::HiddenOrder, name);
        }
        Some(Meaning::Cards(Selection::Take(cards?, end, leak(self.number(argument?)?))))
    }

    pub(super) fn note_roll(&mut self, name: &impl syn::spanned::Spanned) -> Option<()> {
        if !self.bound.is_empty() {
            self.error(Code::HiddenInPlainSight, self.span(name), "a closure cannot roll")
                .help("an `Each` effect can roll for each card");
            return None;
        }
        self.note(Trait::Roll, name);
        Some(())
    }

    fn find_member(&mut self, ident: &syn::Ident, receiver: ValueType) -> Option<Member> {
        let name = ident.to_string();
        let found = Member::all().find(|member| name == member.name());
        if found.is_some() {
            return found;
        }
        let fitting =
            |of| Member::all().filter(move |member| member.signature().0 == of).map(Member::name);
        let synonym = SYNONYMS.iter().find(|(other, _)| *other == name).map(|&(_, ours)| ours);
        let help = match receiver {
            ValueType::Number | ValueType::Truth => format!(
                "{} has no fields; `min(a, b)` and `max(a, b)` are functions",
                receiver.noun()
            ),
            _ if self.names.nouns_of(&name).contains(&"keyword") => {
                format!("write `.value({name})` or `.has({name})`")
            }
            _ => format!("there are {}", listed(fitting(receiver), "and")),
        };
        let meant = synonym
            .or_else(|| suggest::closest(&name, fitting(receiver)))
            .or_else(|| suggest::closest(&name, Member::all().map(Member::name)));
        let message = format!("no field or method {} on {}", quoted(&name), receiver.noun());
        self.error(Code::UnknownName, self.span(ident), message).help(help).suggest(meant);
        None
    }

    fn keyword(&mut self, tree: &Expr) -> Option<KeywordRef> {
        let Some(name) = lone_name(tree) else {
            self.error(Code::ExpressionType, self.span(tree), "expected the name of a keyword")
                .help("write one, such as `Slow`");
            return None;
        };
        let span = self.span(tree);
        self.refuse_noun(&name, span, "keyword", "a card goes in `.named(…)` or `.is(…)`")?;
        self.names.keyword(&name, span)
    }

    fn likeness(&mut self, tree: &Expr) -> Option<Likeness> {
        let is_value = |name: &String| {
            self.bound.contains(name) || names::built_in().any(|(known, ..)| known == name)
        };
        let span = self.span(tree);
        match lone_name(tree).filter(|name| !is_value(name)) {
            Some(name) => {
                self.refuse_noun(&name, span, "card", "a keyword goes in `.with(…)` or `.has(…)`")?;
                self.names.card(&name, span).map(Likeness::Template)
            }
            None => self.card(tree).map(Likeness::Card),
        }
    }

    /// Reports a keyword where a card is `wanted`, or the reverse.
    fn refuse_noun(&mut self, name: &str, span: Span, wanted: &str, help: &str) -> Option<()> {
        let nouns = self.names.nouns_of(name);
        let Some(found) = nouns.first().filter(|_| !nouns.contains(&wanted)) else {
            return Some(());
        };
        let message = format!("expected the name of a {wanted}, found the name of a {found}");
        self.error(Code::ExpressionType, span, message).help(help);
        None
    }

    fn closure<T>(
        &mut self,
        tree: &Expr,
        member: Member,
        body: fn(&mut Self, &Expr) -> Option<T>,
    ) -> Option<T> {
        let help = format!("write `{}`", member.usage());
        let Expr::Closure(closure) = tree else {
            self.error(
                Code::ExpressionType,
                self.span(tree),
                "expected a closure, which names the card",
            )
            .help(help);
            return None;
        };
        let name = match closure.inputs.iter().collect::<Vec<_>>()[..] {
            [Pat::Ident(name)] if name.ident != "self" => name.ident.to_string(),
            [Pat::Wild(_)] => String::new(),
            _ => return self.refuse(tree, "a closure names one card", &help),
        };
        self.binding(name, |this| body(this, &closure.body))
    }

    fn binding<T>(&mut self, name: String, check: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(name);
        let checked = check(self);
        self.bound.pop();
        checked
    }
}

fn lone_name(tree: &Expr) -> Option<String> {
    let Expr::Path(path) = tree else { return None };
    path.path.get_ident().map(ToString::to_string)
}
