//! Fields that hold an expression: the string is kept, with where each of its bytes is written.

use std::sync::Arc;

use doorwalker_fonts::Face;
use jsonc_parser::ast::Value;

use super::{Node, Read, Reader};
use crate::diagnostic::Code;
use crate::shape::{Cards, Expression, Formula, Source, Spanned, Test, ValueType, Wording};

/// In characters.
const LONGEST_WORDING: usize = 400;

impl Reader {
    fn expression(&mut self, node: Node, wanted: Option<ValueType>) -> Option<Source> {
        let Value::StringLit(string) = node.value else {
            let fix = match node.value {
                Value::BooleanLit(flag) => format!("write \"{}\", in quotes", flag.value),
                _ => {
                    "an expression is written in quotes, such as \"hp <= 3\" or \"hand.hazards()\""
                        .to_owned()
                }
            };
            return self.mismatch(node, "a string", wanted.map(|_| fix));
        };
        let offsets = if node.is_default {
            Vec::new()
        } else {
            let written = &self.report.sources.of(node.span).text
                [node.span.start as usize + 1..node.span.end as usize];
            offsets(&string.value, written, node.span.start + 1)
        };
        let expression =
            Arc::new(Expression::new(string.value.to_string(), wanted, node.span, offsets));
        self.notes.expressions.push(Arc::clone(&expression));
        Some(Spanned::new(Some(expression), node.span))
    }
}

/// For each byte of a string and for its end, the place in the file. Escapes make the two drift apart.
fn offsets(text: &str, written: &str, start: u32) -> Vec<u32> {
    let (mut offsets, mut at) = (Vec::with_capacity(text.len() + 1), 0);
    for character in text.chars() {
        offsets.extend(std::iter::repeat_n(start + at as u32, character.len_utf8()));
        at += match written.as_bytes().get(at..) {
            Some([b'\\', b'u', ..]) => 6 * character.len_utf16(),
            Some([b'\\', ..]) => 2,
            _ => character.len_utf8(),
        };
    }
    offsets.push(start + at as u32);
    offsets
}

impl Read for Test {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.expression(node, Some(ValueType::Truth)).map(Self)
    }
}

impl Read for Cards {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.expression(node, Some(ValueType::Cards)).map(Self)
    }
}

impl Read for Wording {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        super::values::read_text(node, reader, LONGEST_WORDING, Some(Face::Body))?;
        reader.expression(node, None).map(Self)
    }
}

impl<const MIN: i64, const MAX: i64> Read for Formula<MIN, MAX> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let Value::StringLit(string) = node.value else {
            return reader.integer(node, MIN, MAX).map(Self::Fixed);
        };
        // A number in quotes is held to the same range as one without.
        if string.value.trim().parse().is_ok_and(|number: i64| !(MIN..=MAX).contains(&number)) {
            let message = format!(
                "{} is `{}`, but must be from {MIN} to {MAX}",
                node.subject(),
                string.value.trim()
            );
            reader.reject(Code::OutOfRange, node, message);
            return None;
        }
        reader.expression(node, Some(ValueType::Number)).map(Self::Computed)
    }
}
