//! Words with icons, cards and keywords in them.

use std::borrow::Cow;
use std::fmt;

use crate::content::{CounterRef, Emblem, KeywordRef, Tables, Template};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Span {
    Words(Cow<'static, str>),
    /// Where there are no pictures, `word` stands for it. That is empty if the words beside it say the same.
    Icon {
        icon: Emblem,
        word: &'static str,
    },
    /// A card's name.
    Card {
        name: &'static str,
        is_hazard: bool,
    },
    /// A keyword's name, or a counter's.
    Keyword(&'static str),
    /// What a computed number comes to at the moment.
    Live(i32),
}

/// Its `Display` is plain text.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Text(pub Vec<Span>);

/// Joins anything that converts to [`Text`].
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::wording::Text::default()$(.then($part))*
    };
}

impl Text {
    pub fn card(tables: &Tables, card: impl Into<Template>) -> Self {
        let card = card.into();
        Span::Card { name: card.name(tables), is_hazard: card.is_hazard() }.into()
    }

    pub fn keyword(tables: &Tables, keyword: KeywordRef) -> Self {
        Span::Keyword(tables.id(keyword)).into()
    }

    /// A declared counter's name, after its icon.
    pub fn counter(tables: &Tables, counter: CounterRef) -> Self {
        let icon = tables[counter].icon.map(|icon| Span::Icon { icon: icon.into(), word: "" });
        text![icon, Span::Keyword(tables[counter].name)]
    }

    pub(super) fn bracketed_if(self, brackets: bool) -> Self {
        if brackets { text!["(", self, ")"] } else { self }
    }

    /// After "a" or "an".
    pub(super) fn with_article(self) -> Self {
        let words = self.to_string();
        let article =
            if words.starts_with(|first| "aeiouAEIOU".contains(first)) { "an" } else { "a" };
        // "Another" is one word.
        text![article, (!words.starts_with("other ")).then_some(" "), self]
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, part| all.then(separator).then(part)).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// With a capital, if it begins with our own words.
    pub fn capitalised(mut self) -> Self {
        let mut spans = self.0.iter_mut().skip_while(|span| **span == Span::Words("(".into()));
        if let Some(Span::Words(words)) =
            spans.find(|span| !matches!(span, Span::Icon { word: "", .. }))
            && let Some(first) = words.to_mut().get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    pub fn sentence(self) -> Self {
        if self.is_empty() { self } else { self.capitalised().then(".") }
    }
}

/// "1 card", "2 cards".
pub(super) fn plural(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| {
            formatter.write_str(match span {
                Span::Live(value) => return formatter.write_str(&super::numbers::signed(*value)),
                Span::Words(words) => words,
                Span::Icon { word, .. } => word,
                Span::Card { name, .. } | Span::Keyword(name) => name,
            })
        })
    }
}

macro_rules! text_from {
    ($($kind:ty => $span:expr),* $(,)?) => {
        $(impl From<$kind> for Text {
            fn from(value: $kind) -> Self {
                Self(vec![$span(value)])
            }
        })*
    };
}

text_from! {
    &'static str => |words| Span::Words(Cow::Borrowed(words)),
    String => |words| Span::Words(Cow::Owned(words)),
    u8 => |number: u8| Span::Words(number.to_string().into()),
    Span => |span| span,
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(part: Option<T>) -> Self {
        part.map(Into::into).unwrap_or_default()
    }
}
