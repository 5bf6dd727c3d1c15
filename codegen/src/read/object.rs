//! Matches the keys of an object with the fields of a record or of a union's variant.

use jsonc_parser::ast::{ObjectProp, Value};

use super::{Node, Reader, json};
use crate::diagnostic::{Code, listed, quoted, suggest};
use crate::shape::{Body, Definition, Field, Shape, Spanned, Type, Variant};

type Property<'n> = &'n ObjectProp<'n>;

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
    pub fn next<T: Shape>(&mut self, reader: &mut Reader) -> Spanned<T> {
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
        Some(self.bind(node, keys.collect(), fields, &|| node.subject()))
    }

    /// The index of the variant, and its fields.
    pub fn union<'n>(
        &mut self,
        node: Node<'n>,
        definition: &Definition,
    ) -> Option<(usize, Fields<'n>)> {
        let Body::Union { tag, variants, .. } = definition.body else {
            unreachable!("only unions have tags")
        };
        if !matches!(node.value, Value::Object(_)) {
            return self.mismatch(
                node,
                &format!("an object with a `{tag}`"),
                Some(object_hint(node, tag, variants)),
            );
        }
        let (tags, keys): (Vec<_>, Vec<_>) =
            self.properties(node)?.iter().partition(|property| property.name.as_str() == tag);
        let Some((first, repeats)) = tags.split_first() else {
            self.report_no_tag(node, &keys, tag, variants);
            return None;
        };
        repeats.iter().for_each(|repeat| self.report_repeat(node, first, repeat));
        let index = self.variant_index(node.property(first, definition.doc), &keys, definition)?;
        let variant = &variants[index];
        Some((
            index,
            self.bind(node, keys, variant.fields, &|| {
                format!("this `{}` {}", variant.json, noun(definition))
            }),
        ))
    }

    /// A misspelt tag is read as the likely one if the other keys bear that out.
    fn variant_index(
        &mut self,
        tag: Node,
        keys: &[Property],
        definition: &Definition,
    ) -> Option<usize> {
        let Body::Union { variants, retired, .. } = definition.body else {
            unreachable!("only unions have tags")
        };
        let word = self.string(tag)?;
        if let Some(index) = variants.iter().position(|variant| variant.json == word) {
            let strangers =
                keys.iter().filter(|key| position(variants[index].fields, key).is_none()).count();
            let Some(meant) = only_fit(variants, keys).filter(|_| strangers >= 2) else {
                return Some(index);
            };
            let message =
                format!("this `{word}` {} has the fields of `{}`", noun(definition), meant.json);
            self.report.add(Code::UnknownChoice, tag.span, message).suggest(Some(meant.json));
            return None;
        }
        let message = format!("unknown {} {} {}", noun(definition), tag.name, quoted(word));
        let diagnostic = self.report.add(Code::UnknownChoice, tag.span, message);
        if let Some((_, replacement)) = retired.iter().find(|(former, _)| *former == word) {
            diagnostic.help(*replacement);
            return None;
        }
        let words = || variants.iter().map(|variant| variant.json);
        let fitting =
            variants.iter().filter(|variant| fits(variant, keys)).map(|variant| variant.json);
        let meant =
            suggest::closest(word, words()).or_else(|| suggest::closest(word, fitting.clone()));
        let fitting: Vec<_> = fitting.collect();
        diagnostic.help(match fitting.as_slice() {
            [] => format!("write {}", listed(words(), "or")),
            _ => format!("with these fields it can be {}", listed(fitting, "or")),
        });
        diagnostic.suggest(meant);
        variants.iter().position(|variant| Some(variant.json) == meant && fits(variant, keys))
    }

    fn report_no_tag(&mut self, node: Node, keys: &[Property], tag: &str, variants: &[Variant]) {
        let names_variant = |key: &Property| {
            key.value
                .as_string_lit()
                .is_some_and(|word| variants.iter().any(|variant| variant.json == word.value))
        };
        if let Some(key) = keys
            .iter()
            .find(|key| names_variant(key) || suggest::closest(key.name.as_str(), [tag]).is_some())
        {
            let message =
                format!("unknown field {} in {}", quoted(key.name.as_str()), node.subject());
            self.report
                .add(Code::UnknownField, node.place_of(&key.name), message)
                .suggest(Some(tag));
            return;
        }
        let example = only_fit(variants, keys).unwrap_or(&variants[0]).json;
        let message = format!("{} has no `{tag}`", node.subject());
        self.report
            .add(Code::MissingField, node.span, message)
            .help(format!("add one, such as \"{tag}\": \"{example}\""));
    }

    fn bind<'n>(
        &mut self,
        node: Node<'n>,
        keys: Vec<Property<'n>>,
        fields: &'static [Field],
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
        self.report_unknown(node, unknown, fields, &mut bindings, owner);
        let missing = missing(fields, &bindings);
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
        owner: &dyn Fn() -> String,
    ) {
        let mut strangers = Vec::new();
        for key in keys {
            let message = format!("unknown field {} in {}", quoted(key.name.as_str()), owner());
            let free = || {
                fields.iter().zip(&*bindings).filter(|(field, binding)| {
                    field.is_written() && matches!(binding, Binding::Absent)
                })
            };
            let meant = suggest::closest(key.name.as_str(), free().map(|(field, _)| field.json));
            match fields.iter().position(|field| field.is_written() && Some(field.json) == meant) {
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
        let missing = missing(fields, bindings);
        let accounts_for_missing = missing.len() <= strangers.len();
        let known: Vec<_> =
            fields.iter().filter(|field| field.is_written()).map(|field| field.json).collect();
        let help = match missing.as_slice() {
            [_, ..] if accounts_for_missing => {
                format!("did you mean {}?", listed(missing.iter().map(|field| field.json), "or"))
            }
            _ if known.is_empty() => "remove it: this takes no fields".to_owned(),
            _ => format!("the fields here are {}", listed(known, "and")),
        };
        for (key, message) in strangers {
            self.report.add(Code::UnknownField, node.place_of(&key.name), message).help(&help);
        }
        for (field, binding) in fields.iter().zip(bindings) {
            if matches!(binding, Binding::Absent) && (accounts_for_missing || !field.is_required())
            {
                *binding = Binding::InDoubt;
            }
        }
    }

    fn report_repeat(&mut self, node: Node, first: Property, repeat: Property) {
        self.report
            .add(
                Code::Repeated,
                node.place_of(&repeat.name),
                format!("{} is given twice", quoted(repeat.name.as_str())),
            )
            .also(node.place_of(&first.name), "first given here");
    }
}

fn noun(definition: &Definition) -> String {
    crate::resolve::names::words_joined(definition.name, ' ')
}

fn position(fields: &[Field], key: Property) -> Option<usize> {
    fields.iter().position(|field| field.json == key.name.as_str() && field.is_written())
}

fn missing<'f>(fields: &'f [Field], bindings: &[Binding]) -> Vec<&'f Field> {
    let absent =
        fields.iter().zip(bindings).filter(|(_, binding)| matches!(binding, Binding::Absent));
    absent.map(|(field, _)| field).filter(|field| field.is_required()).collect()
}

fn fits(variant: &Variant, keys: &[Property]) -> bool {
    let is_given = |field: &Field| keys.iter().any(|key| key.name.as_str() == field.json);
    keys.iter().all(|key| position(variant.fields, key).is_some())
        && variant.fields.iter().all(|field| is_given(field) || !field.is_required())
}

fn only_fit<'v>(variants: &'v [Variant], keys: &[Property]) -> Option<&'v Variant> {
    let mut fitting = variants.iter().filter(|variant| fits(variant, keys));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Whether the value is of the JSON type that the shape is written as.
fn has_type(value: &Value, shape: Type) -> bool {
    match shape {
        Type::Optional(inner) | Type::Boxed(inner) => has_type(value, *inner),
        Type::Flag => matches!(value, Value::BooleanLit(_)),
        Type::Int { .. } => matches!(value, Value::NumberLit(_)),
        Type::List { .. } => matches!(value, Value::Array(_)),
        Type::Map(_)
        | Type::Named(Definition { body: Body::Record(_) | Body::Union { .. }, .. }) => {
            matches!(value, Value::Object(_))
        }
        Type::Text { .. } | Type::Reference(_) | Type::Named(_) => {
            matches!(value, Value::StringLit(_))
        }
    }
}

/// How to write a union's value that was written as something other than an object.
fn object_hint(node: Node, tag: &str, variants: &[Variant]) -> String {
    let named = |word: &str| variants.iter().find(|variant| variant.json == word);
    if node.value.as_array().is_some_and(|list| !list.elements.is_empty())
        && named("Sequence").is_some()
    {
        return "for several effects, write { \"kind\": \"Sequence\", \"steps\": [ … ] }"
            .to_owned();
    }
    let variant =
        node.value.as_string_lit().and_then(|word| named(&word.value)).unwrap_or(&variants[0]);
    format!(
        "write {{ \"{tag}\": \"{}\"{} }}",
        variant.json,
        if variant.fields.is_empty() { "" } else { ", …" }
    )
}
