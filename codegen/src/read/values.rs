//! How each kind of value is written.

use doorwalker_fonts::Face;

use super::{Node, Read, Reader};
use crate::diagnostic::{Code, counted, quoted};
use crate::shape::*;

impl Read for bool {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.flag(node)
    }
}

impl<const MIN: i64, const MAX: i64, T: 'static> Read for Int<MIN, MAX, T> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.integer(node, MIN, MAX).map(Self::new)
    }
}

macro_rules! texts {
    ($($name:ident in $face:expr),+) => {$(
        impl<const MAX: usize> Read for $name<MAX> {
            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                read_text(node, reader, MAX, $face).map(Self)
            }
        }
    )+};
}

texts!(Title in Some(Face::Title), Prose in Some(Face::Body), Plain in None);

pub(super) fn read_text(
    node: Node,
    reader: &mut Reader,
    max: usize,
    face: Option<Face>,
) -> Option<String> {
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

impl Read for NewId {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.composed(node).map(Self)
    }
}

impl<T: Reference> Read for T {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let id = reader.composed(node)?;
        reader.note_use(T::TARGET, &id, node.span);
        Some(T::new(id))
    }
}

impl Read for Colour {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let text = reader.string(node)?;
        let is_hex = |digits: &str, count| {
            digits.len() == count && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        let digits = text.strip_prefix('#').unwrap_or(text);
        if text.starts_with('#') && is_hex(digits, 6) {
            return Some(Self { rgb: u32::from_str_radix(digits, 16).ok()? });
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
}

impl Read for KeywordValue {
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
}

impl<T: Read, const MIN: usize, const MAX: usize> Read for List<T, MIN, MAX> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let items = reader.items(node)?;
        check_count(node, items.len(), MIN, MAX, reader);
        Some(Self(items.into_iter().map(|item| reader.read(item)).collect()))
    }
}

fn check_count(node: Node, count: usize, min: usize, max: usize, reader: &mut Reader) {
    let wanted = match count {
        _ if (min..=max).contains(&count) => return,
        _ if min == max => format!("needs exactly {min}"),
        _ if count < min => format!("needs at least {min}"),
        _ => format!("takes at most {max}"),
    };
    let message =
        format!("{} has {}, but {wanted}", node.subject(), counted(count, "entry", "entries"));
    reader.reject(Code::WrongCount, node, message);
}

impl<T: Read> Read for Map<T> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let entries = reader.entries(node)?.into_iter();
        Some(Self(entries.map(|(id, value)| (id, reader.read(value))).collect()))
    }
}

impl<T: Read> Read for Option<T> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        if node.is_null() { Some(None) } else { T::read(node, reader).map(Some) }
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Read> Read for Nested<T> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        Some(Box::new(reader.read(node)))
    }
}
