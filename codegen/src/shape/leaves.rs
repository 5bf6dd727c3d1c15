//! Shapes that are one JSON scalar.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Body, Definition, Digest, KeywordRef, Shape, Spanned, Target, Type};
use crate::diagnostic::{Code, quoted};
use crate::fonts::Face;
use crate::read::{Node, Reader};

impl Shape for bool {
    fn describe() -> Type {
        Type::Flag
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.flag(node)
    }

    fn emit(&self) -> TokenStream {
        self.to_token_stream()
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(i64::from(*self));
    }
}

/// Emitted as the smallest Rust integer that holds the range.
#[derive(Clone, Copy)]
pub struct Int<const MIN: i64, const MAX: i64>(pub i64);

impl<const MIN: i64, const MAX: i64> Spanned<Int<MIN, MAX>> {
    pub fn number(&self) -> Option<i64> {
        self.get().map(|int| int.0)
    }
}

impl<const MIN: i64, const MAX: i64> Shape for Int<MIN, MAX> {
    fn describe() -> Type {
        Type::Int { min: MIN, max: MAX }
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.integer(node, MIN, MAX).map(Self)
    }

    fn emit(&self) -> TokenStream {
        Literal::i64_unsuffixed(self.0).to_token_stream()
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.0);
    }
}

macro_rules! texts {
    ($($(#[doc = $doc:literal])+ $name:ident in $face:expr;)+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub struct $name<const MAX: usize>(pub String);

        impl<const MAX: usize> Shape for $name<MAX> {
            fn describe() -> Type {
                Type::Text { max: MAX }
            }

            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                read_text(node, reader, MAX, $face).map(Self)
            }

            fn emit(&self) -> TokenStream {
                self.0.to_token_stream()
            }

            fn digest(&self, _: &mut Digest) {}
        }
    )+};
}

texts! {
    /// A name or a heading of at most `MAX` characters.
    Title in Some(Face::Title);
    /// Running text.
    Prose in Some(Face::Body);
    /// Text that no player sees.
    Plain in None;
}

fn read_text(node: Node, reader: &mut Reader, max: usize, face: Option<Face>) -> Option<String> {
    // A file's name must stay as it is on disk.
    let text =
        if face.is_some() { reader.composed(node)? } else { reader.string(node)?.to_owned() };
    let length = text.chars().count();
    if text.trim().is_empty() {
        reader.reject(Code::TextLength, node, format!("{} is empty", node.subject()));
        return None;
    }
    if length > max {
        let message =
            format!("{} has {length} characters, but takes at most {max}", node.subject());
        reader
            .report
            .add(Code::TextLength, node.span, message)
            .help(format!("shorten it by {}", length - max));
        return None;
    }
    if let Some(face) = face {
        reader.note_text(node.span, &text, face);
    }
    Some(text)
}

#[derive(Clone, Copy)]
pub struct Colour([u8; 3]);

impl Shape for Colour {
    fn describe() -> Type {
        Type::Named(&Definition {
            name: "Colour",
            doc: "Red, green and blue, written `\"#rrggbb\"`.",
            body: Body::Syntax {
                pattern: "^#[0-9a-fA-F]{6}$",
                item: || quote! { pub struct Colour(pub [u8; 3]); },
            },
        })
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let text = reader.string(node)?;
        let is_hex = |digits: &str, count| {
            digits.len() == count && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        let digits = text.strip_prefix('#').unwrap_or(text);
        if text.starts_with('#') && is_hex(digits, 6) {
            let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            return Some(Self(channels));
        }
        let doubled: String = digits.chars().take(4).flat_map(|digit| [digit; 2]).collect();
        let meant = [digits, &doubled]
            .into_iter()
            .find(|digits| is_hex(digits, 6))
            .map(|digits| format!("#{digits}"));
        reader
            .report
            .add(Code::BadColour, node.span, format!("{} is not a colour", quoted(text)))
            .suggest(meant.as_deref());
        None
    }

    fn emit(&self) -> TokenStream {
        let channels = self.0.map(Literal::u8_unsuffixed);
        quote!(Colour([#(#channels),*]))
    }

    fn digest(&self, _: &mut Digest) {}
}

#[derive(Clone)]
pub struct KeywordValue {
    pub keyword: KeywordRef,
    /// None for a bare keyword.
    pub written: Option<u8>,
}

impl KeywordValue {
    pub fn value(&self) -> u8 {
        self.written.unwrap_or(1)
    }
}

impl Shape for KeywordValue {
    fn describe() -> Type {
        Type::Named(&Definition {
            name: "KeywordValue",
            doc: "A keyword on a card, written `\"Name\"` or `\"Name:N\"`. A bare keyword has the value 1.",
            body: Body::Syntax {
                pattern: "^[^:]+(:[1-9][0-9]?)?$",
                item: || quote! { pub struct KeywordValue { pub keyword: KeywordId, pub value: u8 } },
            },
        })
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let text = &*reader.composed(node)?;
        let (name, digits) =
            text.split_once(':').map_or((text, None), |(name, digits)| (name, Some(digits)));
        let value = |digits: &str| {
            digits.parse().ok().filter(|value| (1..=99).contains(value) && !digits.starts_with('+'))
        };
        let written = digits.and_then(value);
        if name.is_empty() || (digits.is_some() && (written.is_none() || name.trim() != name)) {
            let meant = digits.and_then(|digits| value(digits.trim())).filter(|_| !name.is_empty());
            let meant = meant.map(|value: u8| format!("{}:{value}", name.trim()));
            let message = format!("malformed keyword {}", quoted(text));
            reader.report.add(Code::MalformedKeyword, node.span, message).suggest(meant.as_deref());
            return None;
        }
        reader.note_use(Target::Keyword, name, node.span);
        Some(Self { keyword: KeywordRef(name.to_owned()), written })
    }

    fn emit(&self) -> TokenStream {
        let (keyword, value) = (self.keyword.emit(), Literal::u8_unsuffixed(self.value()));
        quote!(KeywordValue { keyword: #keyword, value: #value })
    }

    fn digest(&self, digest: &mut Digest) {
        self.keyword.digest(digest);
        digest.number(self.value().into());
    }
}
