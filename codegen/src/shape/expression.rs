//! Fields that hold an expression. It is read as a string, and checked once every id is known.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use doorwalker_engine::content::{self as engine, Number, Phrase, Quantity, Subject, Truth};

use super::{Body, Definition, Ids, Lower, Shape, Spanned, Type, Written, leak, quantity};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    Number,
    Truth,
    Card,
    Cards,
}

impl ValueType {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Truth => "a truth",
            Self::Card => "a card",
            Self::Cards => "cards",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Number(Number),
    Truth(Truth),
    Card(Subject),
    Cards(engine::Selection),
    /// Words with numbers in them, which no expression can be a part of.
    Prose(&'static [Phrase]),
}

macro_rules! accessors {
    ($($name:ident: $variant:ident -> $type:ty,)+) => {$(
        pub fn $name(self) -> Option<$type> {
            if let Self::$variant(inner) = self { Some(inner) } else { None }
        }
    )+};
}

impl Meaning {
    accessors! {
        number: Number -> Number,
        truth: Truth -> Truth,
        card: Card -> Subject,
        cards: Cards -> engine::Selection,
        prose: Prose -> &'static [Phrase],
    }

    pub fn value_type(self) -> ValueType {
        match self {
            Self::Number(_) | Self::Prose(_) => ValueType::Number,
            Self::Truth(_) => ValueType::Truth,
            Self::Card(_) => ValueType::Card,
            Self::Cards(_) => ValueType::Cards,
        }
    }
}

/// Something about an expression that is allowed only in some places (X1, X5).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trait {
    Itself,
    It,
    Source,
    Spent,
    Amount,
    Chosen,
    /// It asks whether the run is won or lost.
    Outcome,
    Roll,
    HiddenOrder,
}

pub struct Checked {
    pub meaning: Meaning,
    pub traits: Vec<(Trait, Span)>,
    pub parts: Vec<(String, Meaning)>,
}

pub struct Expression {
    pub text: String,
    /// None for words with expressions in braces.
    pub wanted: Option<ValueType>,
    /// The string, with its quotes.
    pub span: Span,
    /// Where each byte of `text`, and its end, lies in the file. Empty for a default, which is not written.
    offsets: Vec<u32>,
    checked: OnceLock<Checked>,
    /// Whether checking it should list its [`Expression::parts`].
    pub wants_parts: AtomicBool,
}

impl Expression {
    pub fn new(text: String, wanted: Option<ValueType>, span: Span, offsets: Vec<u32>) -> Self {
        Self { text, wanted, span, offsets, checked: OnceLock::new(), wants_parts: false.into() }
    }

    /// Where some bytes of the text are written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        match (self.offsets.get(range.start), self.offsets.get(range.end)) {
            (Some(&start), Some(&end)) if start < end => Span { start, end, ..self.span },
            _ => self.span,
        }
    }

    /// False for a default.
    pub fn is_written(&self) -> bool {
        !self.offsets.is_empty()
    }

    pub fn settle(&self, checked: Checked) {
        _ = self.checked.set(checked);
    }

    /// Nothing if it has a mistake.
    pub fn meaning(&self) -> Option<Meaning> {
        self.checked.get().map(|checked| checked.meaning)
    }

    pub fn traits(&self) -> &[(Trait, Span)] {
        self.checked.get().map_or(&[], |checked| &checked.traits)
    }

    /// What it reads outside closures, as written, if that was wanted.
    pub fn parts(&self) -> &[(String, Meaning)] {
        self.checked.get().map_or(&[], |checked| &checked.parts)
    }
}

/// An expression as a part of a shape. Copies of a card share it, so that it is checked once.
pub type Source = Spanned<Arc<Expression>>;

impl Shape for Arc<Expression> {
    fn describe() -> Type {
        Type::Text { max: 240 }
    }
}

macro_rules! expressions {
    ($($(#[doc = $doc:literal])+ $name:ident: $meaning:ident as $lowered:ty = $lower:expr;)+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub struct $name(pub Source);

        impl Shape for $name {
            fn describe() -> Type {
                const DOC: &str = concat!($($doc),+).trim_ascii();
                Type::Named(&Definition { name: stringify!($name), doc: DOC, body: Body::Syntax { pattern: "\\S" } })
            }

            fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
                visit(&self.0);
            }
        }

        impl Lower for $name {
            type Lowered = $lowered;

            fn lower(&self, _: &Ids) -> Option<$lowered> {
                self.0.get()?.meaning()?.$meaning().map($lower)
            }
        }
    )+};
}

expressions! {
    /// An expression for a truth, such as `"hp <= 3 && hand.hazards().any()"`.
    Test: truth as &'static Truth = leak;
    /// An expression for a card or cards, such as `"self"` or `"hand.hazards().first(1)"`.
    Cards: cards as &'static engine::Selection = leak;
    /// Words, in which `{expression}` shows a number as it is now, and `{{` and `}}` are braces.
    Wording: prose as &'static [Phrase] = |phrases| phrases;
}

/// A number in a range, or an expression for one.
#[derive(Clone)]
pub enum Formula<const MIN: i64, const MAX: i64> {
    Fixed(i64),
    Computed(Source),
}

impl<const MIN: i64, const MAX: i64> Spanned<Formula<MIN, MAX>> {
    /// Its value, if that is the same whatever happens.
    pub fn number(&self) -> Option<i64> {
        match self.get()? {
            Formula::Fixed(value) => Some(*value),
            Formula::Computed(source) => match source.get()?.meaning()?.number()? {
                Number::Literal(value) => Some(value.into()),
                _ => None,
            },
        }
    }
}

impl<const MIN: i64, const MAX: i64> Shape for Formula<MIN, MAX> {
    fn describe() -> Type {
        Type::Formula { min: MIN, max: MAX }
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        if let Self::Computed(source) = self {
            visit(source);
        }
    }
}

impl<const MIN: i64, const MAX: i64> Lower for Formula<MIN, MAX> {
    type Lowered = Quantity;

    fn lower(&self, _: &Ids) -> Option<Quantity> {
        let number = match self {
            Self::Fixed(value) => Number::Literal(*value as i32),
            Self::Computed(source) => source.get()?.meaning()?.number()?,
        };
        Some(quantity(number, MIN.min(0) as i16, MAX as i16))
    }
}
