//! Tells which variant a value is, where that is a bare word or an object with one key.

use jsonc_parser::ast::Value;

use super::{Node, Reader};
use crate::diagnostic::{Code, counted, listed, quoted, suggest};
use crate::shape::Variant;

impl Node<'_> {
    pub fn is_object(self) -> bool {
        matches!(self.value, Value::Object(_))
    }
}

impl Reader {
    /// The variant's word, and its value if it has one.
    pub fn keyed<'n>(
        &mut self,
        node: Node<'n>,
        variants: &'static [Variant],
    ) -> Option<(&'static str, Node<'n>)> {
        let words = || variants.iter().map(|variant| variant.json);
        let (word, span, property) = match node.value {
            Value::StringLit(word) => (&*word.value, node.span, None),
            Value::Object(_) => match self.properties(node)? {
                [only] => (only.name.as_str(), node.place_of(&only.name), Some(only)),
                keys => {
                    let keys = counted(keys.len(), "key", "keys");
                    let message = format!("{} has {keys}, but needs exactly 1", node.subject());
                    let help = format!("write one object for each {}", listed(words(), "or"));
                    self.report.add(Code::WrongCount, node.span, message).help(help);
                    return None;
                }
            },
            _ => return self.mismatch(node, "a word or an object", None),
        };
        let Some(variant) = variants.iter().find(|variant| variant.json == word) else {
            self.report
                .add(
                    Code::UnknownChoice,
                    span,
                    format!("{} cannot be {}", node.subject(), quoted(word)),
                )
                .help(format!("write {}", listed(words(), "or")))
                .suggest(suggest::closest(word, words()));
            return None;
        };
        match (variant.fields.is_empty(), property) {
            (true, None) => Some((variant.json, node)),
            (false, Some(value)) => Some((variant.json, node.property(value, variant.doc))),
            (true, Some(_)) => {
                self.mismatch(node, "a word", Some(format!("write \"{word}\" alone")))
            }
            (false, None) => {
                self.mismatch(node, "an object", Some(format!("write {{ \"{word}\": … }}")))
            }
        }
    }
}
