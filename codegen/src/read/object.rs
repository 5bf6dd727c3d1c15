//! Matches the keys of an object with the fields of a record or a variant.

use jsonc_parser::ast::{ObjectProp, Value};

use super::{Node, Read, Reader, json};
use crate::diagnostic::{Code, listed, quoted, suggest};
use crate::shape::{Body, Definition, Field, Spanned, Type};

pub(super) type Property<'n> = &'n ObjectProp<'n>;

#[derive(Clone, Copy)]
enum Binding<'n> {
    Absent,
    Written(Property<'n>),
    /// An unknown key may have been meant for this field, so its default cannot be trusted.
    InDoubt,
}

/// The fields of one object, to be read in the order of their definition.
pub struct Fields<'n> {
    object: Node<'n>,
    bindings: std::iter::Zip<std::slice::Iter<'static, Field>, std::vec::IntoIter<Binding<'n>>>,
}

impl Fields<'_> {
    /// As [`Fields::next`], for a field that keeps its value unless it is written.
    pub fn replace<T: Read>(&mut self, value: &mut Spanned<T>, reader: &mut Reader) {
        match self.bindings.clone().next() {
            Some((_, Binding::Absent)) => _ = self.bindings.next(),
            _ => *value = self.next(reader),
        }
    }

    pub fn next<T: Read>(&mut self, reader: &mut Reader) -> Spanned<T> {
        let (field, binding) = self.bindings.next().expect("each field is read once");
        match (binding, field.default) {
            (Binding::Written(property), _) => {
                reader.read(self.object.property(property, field.doc))
            }
            (Binding::Absent, Some(default)) => {
                let value = json::parse_default(default);
                reader.read(Node {
                    value: &value,
                    extent: self.object.span,
                    depth: 0,
                    is_default: true,
                    ..self.object
                })
            }
            (Binding::Absent, None) => Spanned::new(T::absent(), self.object.span),
            (Binding::InDoubt, _) => Spanned::new(None, self.object.span),
        }
    }
}

impl Reader {
    pub fn record<'n>(&mut self, node: Node<'n>, fields: &'static [Field]) -> Option<Fields<'n>> {
        let properties = self.properties(node)?;
        let keys = properties
            .iter()
            .filter(|property| node.depth > 0 || property.name.as_str() != "$schema");
        Some(self.bind(node, keys.collect(), fields, true, &|| node.subject()))
    }

    /// An object that is not `is_whole` lacks no field.
    pub(super) fn bind<'n>(
        &mut self,
        node: Node<'n>,
        keys: Vec<Property<'n>>,
        fields: &'static [Field],
        is_whole: bool,
        owner: &dyn Fn() -> String,
    ) -> Fields<'n> {
        let mut bindings = vec![Binding::Absent; fields.len()];
        let mut unknown = Vec::new();
        for key in keys {
            match position(fields, key).map(|index| &mut bindings[index]) {
                Some(Binding::Written(first)) => self.report_repeat(node, first, key),
                Some(binding) => *binding = Binding::Written(key),
                None => unknown.push(key),
            }
        }
        self.report_unknown(node, unknown, fields, &mut bindings, is_whole, owner);
        let missing = missing(fields, &bindings, is_whole);
        if let Some(first) = missing.first() {
            let names = listed(missing.iter().map(|field| field.json), "or");
            self.report
                .add(Code::MissingField, node.span, format!("{} has no {names}", owner()))
                .help(match (first.describe)() {
                    Type::Named(Definition { name: "Effect", .. }) => {
                        format!(
                            "if it should do nothing, add \"{}\": {{ \"kind\": \"None\" }}",
                            first.json
                        )
                    }
                    _ => format!("add `{}`: {}", first.json, first.doc),
                });
        }
        Fields { object: node, bindings: fields.iter().zip(bindings) }
    }

    /// A misspelt key stands in for the field that it resembles, which is then not reported missing as well.
    fn report_unknown<'n>(
        &mut self,
        node: Node,
        keys: Vec<Property<'n>>,
        fields: &[Field],
        bindings: &mut [Binding<'n>],
        is_whole: bool,
        owner: &dyn Fn() -> String,
    ) {
        let mut strangers = Vec::new();
        for key in keys {
            let message = format!("unknown field {} in {}", quoted(key.name.as_str()), owner());
            let free = || {
                fields.iter().zip(&*bindings).filter(|(field, binding)| {
                    field.is_written && matches!(binding, Binding::Absent)
                })
            };
            let meant = suggest::closest(key.name.as_str(), free().map(|(field, _)| field.json));
            match fields.iter().position(|field| field.is_written && Some(field.json) == meant) {
                Some(index) => {
                    bindings[index] = if has_type(&key.value, (fields[index].describe)()) {
                        Binding::Written(key)
                    } else {
                        Binding::InDoubt
                    };
                    self.report
                        .add(Code::UnknownField, node.place_of(&key.name), message)
                        .suggest(meant);
                }
                None => strangers.push((key, message)),
            }
        }
        if strangers.is_empty() {
            return;
        }
        let missing = missing(fields, bindings, is_whole);
        let accounts_for_missing = missing.len() <= strangers.len();
        let known: Vec<_> =
            fields.iter().filter(|field| field.is_written).map(|field| field.json).collect();
        let meant: Vec<_> =
            missing.iter().filter(|_| accounts_for_missing).map(|field| field.json).collect();
        let help = match known.as_slice() {
            [] => "remove it: this takes no fields".to_owned(),
            _ => format!("the fields here are {}", listed(known, "and")),
        };
        for (key, message) in strangers {
            self.report
                .add(Code::UnknownField, node.place_of(&key.name), message)
                .help(&help)
                .suggest_any(&meant);
        }
        for (field, binding) in fields.iter().zip(bindings) {
            if matches!(binding, Binding::Absent) && (accounts_for_missing || !field.is_required())
            {
                *binding = Binding::InDoubt;
            }
        }
    }

    pub(super) fn report_repeat(&mut self, node: Node, first: Property, repeat: Property) {
        self.report
            .add(
                Code::Repeated,
                node.place_of(&repeat.name),
                format!("{} is given twice", quoted(repeat.name.as_str())),
            )
            .also(node.place_of(&first.name), "first given here");
    }
}

pub(super) fn position(fields: &[Field], key: Property) -> Option<usize> {
    fields.iter().position(|field| field.json == key.name.as_str() && field.is_written)
}

fn missing<'f>(fields: &'f [Field], bindings: &[Binding], is_whole: bool) -> Vec<&'f Field> {
    let absent =
        fields.iter().zip(bindings).filter(|(_, binding)| matches!(binding, Binding::Absent));
    absent.map(|(field, _)| field).filter(|field| is_whole && field.is_required()).collect()
}

/// Whether the value is of the JSON type that the shape is written as.
fn has_type(value: &Value, shape: Type) -> bool {
    match shape {
        Type::Optional(inner) => has_type(value, *inner),
        Type::Either(shapes) => shapes.into_iter().any(|shape| has_type(value, shape)),
        Type::Flag => matches!(value, Value::BooleanLit(_)),
        Type::Int { .. } => matches!(value, Value::NumberLit(_)),
        Type::Formula { .. } => matches!(value, Value::NumberLit(_) | Value::StringLit(_)),
        Type::List { .. } => matches!(value, Value::Array(_)),
        Type::Map(_)
        | Type::Changes(_)
        | Type::Named(Definition { body: Body::Record(_) | Body::Union { .. }, .. }) => {
            matches!(value, Value::Object(_))
        }
        Type::Text { .. } | Type::Reference(_) | Type::Named(_) => {
            matches!(value, Value::StringLit(_))
        }
    }
}
