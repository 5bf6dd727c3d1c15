//! The types of fields. Their limits bind authors, and the compiler has a reader of the same name for each.

use crate::content::{
    AssetRef, Form, Gauge, HazardRef, KeywordRef, Part, Phrase, Quantity, Selection, Template,
    Truth,
};

pub type Int<const MIN: i64, const MAX: i64, T = u8> = T;
pub type List<T, const MIN: usize = 0, const MAX: usize = { usize::MAX }> = &'static [T];
/// A shape inside one of its own kind.
pub type Nested<T> = &'static T;
/// How a field holds its value. The compiler keeps a place in the JSON beside it.
pub type Held<T> = T;

/// A number, or an expression for one.
pub type Formula<const MIN: i64, const MAX: i64> = Quantity;
pub type Test = &'static Truth;
pub type Cards = &'static Selection;
pub type Wording = &'static [Phrase];

/// A name or a heading.
pub type Title<const MAX: usize> = &'static str;
/// Running text.
pub type Prose<const MAX: usize> = &'static str;
/// Text that no player sees.
pub type Plain<const MAX: usize> = &'static str;
pub type NewId = &'static str;

/// A hazard of any world.
pub type AnyHazardRef = HazardRef;
pub type CardRef = Template;
pub type GaugeRef = Gauge;
pub type InsetRef = AssetRef;
pub type IconRef = AssetRef;
pub type BackdropRef = AssetRef;
pub type OverlayRef = AssetRef;
pub type CardfrontRef = AssetRef;
pub type MusicRef = AssetRef;

shapes! { number_shapes:
    /// Counters stop at 99, so no larger number means anything.
    pub type Amount = Int<1, 99>;
    pub type AmountOrZero = Int<0, 99>;
    /// The most cards that the table can offer at once.
    pub type Offered = Int<1, 6>;
    /// The same ranges, for a field that may also hold an expression.
    pub type Points = Formula<1, 99>;
    pub type PointsOrZero = Formula<0, 99>;
    pub type Change = Formula<-99, 99>;
    /// A hand holds at most 16 cards.
    pub type Handful = Formula<1, 16>;
    pub type HandfulOrZero = Formula<0, 16>;
}

/// As `0xrrggbb`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Colour {
    pub rgb: u32,
}

impl Part for Colour {
    fn form(&self) -> Form<'_> {
        Form::Named("Colour", vec![("rgb", &self.rgb)])
    }
}

/// A keyword on a card. A bare keyword has the value 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct KeywordValue {
    pub keyword: KeywordRef,
    pub value: u8,
}

impl Part for KeywordValue {
    fn form(&self) -> Form<'_> {
        Form::Named("KeywordValue", vec![("keyword", &self.keyword), ("value", &self.value)])
    }
}
