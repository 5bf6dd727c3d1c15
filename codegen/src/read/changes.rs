//! Objects that give only what differs from another record, and so are read after it.

use super::{Fields, Node, Reader, json};
use crate::diagnostic::{Code, quoted};
use crate::shape::{CardRef, Field, Spanned};
use crate::source::Span;

/// A card with `extends`, which is a hole until its parent is known.
pub struct Extension {
    /// Where its id is written.
    pub key: Span,
    pub parent: Spanned<CardRef>,
    pub object: Span,
}

impl Reader {
    /// Where an object lies, to be read later.
    pub fn defer(&mut self, node: Node) -> Option<Span> {
        self.properties(node).map(|_| node.place_of(node.value))
    }

    /// Returns whether the value is an object with `extends`.
    pub fn defer_extension(&mut self, node: Node) -> bool {
        let Some(property) = node.value.as_object().and_then(|object| object.get("extends")) else {
            return false;
        };
        let parent =
            self.read(node.property(property, "The id of the card to start as a copy of."));
        self.notes.extensions.push(Extension {
            key: node.span,
            parent,
            object: node.place_of(node.value),
        });
        true
    }

    /// Reads a deferred object as changes to a record of some `kind`, and returns the fields that it has.
    pub fn changes(
        &mut self,
        object: Span,
        (kind, fields): (&str, &'static [Field]),
        refused: &[&str],
        lay_over: impl FnOnce(Fields, &mut Self),
    ) -> Option<Vec<&'static str>> {
        let text = self.report.sources.of(object).text[object.start as usize..object.end as usize]
            .to_owned();
        let value = json::parse_again(&text)?;
        let node = Node::deferred(&value, object);
        let mut keys = Vec::new();
        for key in self.properties(node)? {
            match key.name.as_str() {
                "kind" if key.value.as_string_lit().is_some_and(|word| word.value == kind) => {}
                "kind" => {
                    let message = format!("it starts as a copy of a card whose `kind` is `{kind}`");
                    self.report
                        .add(Code::WrongKind, node.place_of(&key.value), message)
                        .help("remove `kind`, or extend another card");
                    return None;
                }
                name if refused.contains(&name) => {
                    self.report.add(
                        Code::UnknownField,
                        node.place_of(&key.name),
                        format!("this form of the card has no {} of its own", quoted(name)),
                    );
                }
                _ => keys.push(key),
            }
        }
        let is_written = |field: &&str| keys.iter().any(|key| key.name.as_str() == *field);
        let written = fields.iter().map(|field| field.json).filter(is_written).collect();
        let fields = self.bind(node, keys, fields, false, &|| format!("this `{kind}` card"));
        lay_over(fields, self);
        Some(written)
    }
}
