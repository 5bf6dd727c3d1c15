//! What may be written at a cursor, by the same descriptions of shapes that the reader follows.

use std::collections::HashSet;
use std::ops::Range;

use doorwalker_engine::content::Meter;
use strum::VariantArray;

use super::cursor::{Container, Cursor, Quotes};
use super::{Analysis, Definition, IdKind, escaped};
use crate::expression::{built_in_names, members};
use crate::manual::shape_of_file;
use crate::model::Effect;
use crate::names::variant_name;
use crate::shape::{
    self, Body, Cards, Field, KeywordValue, Shape, Target, Test, Trait, Type, ValueType, Variant,
    Wording,
};

#[derive(Default)]
pub struct Completions {
    /// What a candidate's text replaces.
    pub range: Range<usize>,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

pub struct Candidate {
    pub sort: Sort,
    pub label: String,
    /// With whatever quotes are not there yet.
    pub text: String,
    /// A few words.
    pub detail: String,
    /// In Markdown.
    pub documentation: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Field,
    Choice,
    Id,
    /// A word of an expression.
    Name,
    /// What follows a dot there.
    Member,
}

impl Candidate {
    fn new(sort: Sort, label: &str, detail: impl Into<String>, documentation: String) -> Self {
        Self {
            sort,
            label: label.to_owned(),
            text: escaped(label),
            detail: detail.into(),
            documentation,
        }
    }

    fn variant(variant: &Variant, of: &str) -> Self {
        Self::new(Sort::Choice, variant.json, of, variant.documentation())
    }

    fn id(label: &str, definition: &Definition) -> Self {
        Self::new(Sort::Id, label, definition.description(), definition.documentation())
    }

    fn field(field: &Field) -> Self {
        let detail = match field.default {
            Some(default) => format!("by default {default}"),
            None if field.is_required() => "required".to_owned(),
            None => "optional".to_owned(),
        };
        Self::new(Sort::Field, field.json, detail, field.doc.to_owned())
    }

    /// As a whole string.
    fn quoted(self, quotes: Quotes) -> Self {
        let text = match quotes {
            Quotes::None => format!("\"{}\"", self.text),
            Quotes::Open => format!("{}\"", self.text),
            Quotes::Closed => self.text,
        };
        Self { text, ..self }
    }
}

impl Analysis {
    /// `text` is the file as it is now, which need not be as it was analysed, nor be JSON.
    pub fn complete(&self, file: &str, text: &str, offset: usize) -> Completions {
        let found = Cursor::find(text, offset).zip(shape_of_file(file));
        let completer =
            |(cursor, shape)| Completer { analysis: self, file, text, offset }.at(&cursor, shape);
        let mut completions = found.and_then(completer).unwrap_or_default();
        let mut met = HashSet::new();
        completions.candidates.retain(|candidate| met.insert(candidate.label.clone()));
        completions
    }
}

struct Completer<'a> {
    analysis: &'a Analysis,
    file: &'a str,
    text: &'a str,
    offset: usize,
}

impl Completer<'_> {
    fn at(&self, cursor: &Cursor, file: Type) -> Option<Completions> {
        let (last, outer) = cursor.path.split_last()?;
        let shape =
            outer.iter().try_fold(file, |shape, container| inside(form(shape), container))?;
        let shape = form(shape);
        let strings = match (last.key, &shape) {
            (None, _) if !last.is_list => return Some(self.keys(&shape, last, cursor)),
            (
                Some(key),
                Type::Named(shape::Definition {
                    name,
                    body: Body::Union { tag, variants, .. },
                    ..
                }),
            ) if key == *tag => {
                variants.iter().map(|variant| Candidate::variant(variant, name)).collect()
            }
            _ => return Some(self.value(inside(shape, last)?, cursor)),
        };
        Some(quoted(strings, cursor))
    }

    fn keys(&self, shape: &Type, object: &Container, cursor: &Cursor) -> Completions {
        let mut fields = fields(shape, object);
        fields.sort_by_key(|field| !field.is_required());
        let mut keys: Vec<_> = fields.into_iter().map(Candidate::field).collect();
        if let Type::Named(definition @ shape::Definition { body: Body::Union { tag, .. }, .. }) =
            shape
        {
            if chosen(definition, object).is_none() && !has(object, "extends") {
                keys.retain(|key| key.label == "extends");
            }
            keys.insert(0, Candidate::new(Sort::Field, tag, "required", definition.doc.to_owned()));
        }
        keys.retain(|key| !has(object, &key.label));
        let mut keys = quoted(keys, cursor);
        let has_colon = self.text[cursor.range.end..].trim_start_matches(' ').starts_with(':');
        if cursor.quotes != Quotes::Closed && !has_colon {
            keys.candidates.iter_mut().for_each(|key| key.text += ": ");
        }
        keys
    }

    fn value(&self, shape: Type, cursor: &Cursor) -> Completions {
        let bare = |candidates| Completions { range: cursor.range.clone(), candidates };
        let is_string = cursor.quotes != Quotes::None;
        let strings = match shape {
            Type::Optional(inner) => return self.value(*inner, cursor),
            Type::Either(shapes) => {
                let [plain, _] = *shapes;
                return self.value(plain, cursor);
            }
            Type::Flag if !is_string => return bare(truths().collect()),
            Type::Formula { .. } if is_string => return self.expression(cursor),
            Type::Reference(target) => self.ids(target),
            Type::Named(definition) => match definition.body {
                Body::Choice(variants) | Body::Keyed(variants) => {
                    let words = variants.iter().filter(|variant| variant.fields.is_empty());
                    words.map(|variant| Candidate::variant(variant, definition.name)).collect()
                }
                Body::Union { tag, variants, .. } if !is_string => {
                    let object = |variant: &Variant| Candidate {
                        text: format!("{{ \"{tag}\": \"{}\" }}", variant.json),
                        ..Candidate::variant(variant, definition.name)
                    };
                    return bare(variants.iter().map(object).collect());
                }
                _ if is::<KeywordValue>(definition) => {
                    let name =
                        self.text[cursor.range.clone()].split(':').next().unwrap_or_default();
                    let range = cursor.range.start..cursor.range.start + name.len();
                    let is_in_name = self.offset <= range.end;
                    let keywords = if is_in_name { self.ids(Target::Keyword) } else { Vec::new() };
                    return Completions { range, ..quoted(keywords, cursor) };
                }
                _ if is_string && self.is_in_expression(definition, cursor) => {
                    return self.expression(cursor);
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        quoted(strings, cursor)
    }

    fn is_in_expression(&self, definition: &shape::Definition, cursor: &Cursor) -> bool {
        let before = self.text[cursor.range.start..self.offset].replace("{{", "");
        let is_in_braces = before.matches('{').count() > before.matches('}').count();
        is::<Test>(definition)
            || is::<Cards>(definition)
            || (is::<Wording>(definition) && is_in_braces)
    }

    /// What a reference in this file may name, its own world's first.
    fn visible(&self, target: Target) -> Vec<&Definition> {
        let Analysis { definitions, remembered, homes, .. } = self.analysis;
        let class = match target {
            Target::PlayerCard | Target::Hazard | Target::AnyHazard => Some(target.noun()),
            Target::Asset(role) => Some(role.word()),
            _ => None,
        };
        let fits = |one: &&Definition| {
            one.kind == IdKind::named_by(target)
                && class.zip(one.class.as_ref()).is_none_or(|(wanted, class)| wanted == class)
                && (target.crosses_worlds()
                    || one.home.is_none()
                    || homes.get(self.file).is_some_and(|home| home == crate::source::WALK)
                    || one.home.as_ref() == homes.get(self.file))
        };
        let mut visible: Vec<_> = definitions.iter().chain(remembered).filter(fits).collect();
        visible.sort_by_key(|one| one.home.as_ref() != homes.get(self.file));
        visible
    }

    fn ids(&self, target: Target) -> Vec<Candidate> {
        let mut ids: Vec<_> =
            self.visible(target).into_iter().map(|one| Candidate::id(&one.id, one)).collect();
        if target == Target::Gauge {
            let meter =
                |meter: &Meter| Candidate::new(Sort::Id, meter.word(), "counter", String::new());
            ids.extend(Meter::VARIANTS.iter().map(meter));
        } else if target == Target::Mechanic {
            let kinds = Effect::DEFINITION.variants().iter();
            ids.extend(kinds.map(|kind| Candidate::variant(kind, Effect::DEFINITION.name)));
        }
        ids
    }

    fn expression(&self, cursor: &Cursor) -> Completions {
        let (before, word) = split_word(&self.text[cursor.range.start..self.offset]);
        let rest = self.text[self.offset..cursor.range.end].trim_start_matches(is_in_word);
        let range = self.offset - word.len()..cursor.range.end - rest.len();
        let before = before.trim_end();
        let called = before.strip_suffix('(').map(|call| split_word(call).1);
        let member = members().find(|member| Some(member.name) == called);
        let rust_names = |target| {
            let visible = self.visible(target).into_iter();
            visible.map(|one| Candidate::id(&variant_name(&one.id), one)).collect()
        };
        let candidates = match (before.strip_suffix('.'), member.and_then(|member| member.takes)) {
            (Some(receiver), _) => members_of(split_word(receiver).1),
            (_, Some("Keyword")) => rust_names(Target::Keyword),
            (_, Some("Card")) => rust_names(Target::Card),
            _ => self.names(before),
        };
        Completions { range, candidates }
    }

    /// Those that can begin a value, after the text `before`.
    fn names(&self, before: &str) -> Vec<Candidate> {
        let name =
            |label: &str, detail: &str| Candidate::new(Sort::Name, label, detail, String::new());
        let parameters = before.split('(').filter_map(|argument| {
            let (parameter, _) = argument.trim_start().strip_prefix('|')?.split_once('|')?;
            Some(name(parameter.trim(), ValueType::Card.noun()))
        });
        let is_scenario = self.file.ends_with("/scenarios.json");
        let built_in = built_in_names()
            .filter(|(.., binding)| is_scenario || *binding != Some(Trait::Outcome))
            .map(|(word, meaning, _)| name(word, meaning.value_type().noun()));
        let counters =
            self.visible(Target::Gauge).into_iter().map(|one| Candidate::id(&one.id, one));
        let functions =
            [name("min", "min(a, b)"), name("max", "max(a, b)"), name("roll", "roll(least, most)")];
        parameters.chain(counters).chain(built_in).chain(functions).chain(truths()).collect()
    }
}

/// What can follow a dot. `receiver` is the word before it: empty after a bracket, which can only have closed on cards.
fn members_of(receiver: &str) -> Vec<Candidate> {
    let found = match built_in_names().find(|(name, ..)| *name == receiver) {
        Some((_, meaning, _)) => meaning.value_type(),
        None if receiver.is_empty() => ValueType::Cards,
        None => ValueType::Card,
    };
    let candidate = |member: crate::expression::Signature| Candidate {
        text: member.name.to_owned() + if member.takes == Some("") { "()" } else { "" },
        ..Candidate::new(Sort::Member, member.name, member.usage, String::new())
    };
    members().filter(|member| member.read_of == found).map(candidate).collect()
}

fn truths() -> impl Iterator<Item = Candidate> {
    let truth = |word| Candidate::new(Sort::Name, word, ValueType::Truth.noun(), String::new());
    ["true", "false"].into_iter().map(truth)
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// What comes before the word that a text ends in, and that word.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_in_word).len())
}

fn quoted(strings: Vec<Candidate>, cursor: &Cursor) -> Completions {
    let candidates = strings.into_iter().map(|string| string.quoted(cursor.quotes)).collect();
    Completions { range: cursor.range.clone(), candidates }
}

fn is<T: Shape>(definition: &shape::Definition) -> bool {
    matches!(T::describe(), Type::Named(other) if other.name == definition.name)
}

fn has(object: &Container, key: &str) -> bool {
    object.entries.iter().any(|entry| entry.0 == key)
}

/// The form of a shape that is written as a container.
fn form(shape: Type) -> Type {
    match shape {
        Type::Optional(inner) => form(*inner),
        Type::Either(shapes) => {
            let [_, whole] = *shapes;
            form(whole)
        }
        shape => shape,
    }
}

/// The variant that an object's tag names.
fn chosen(definition: &shape::Definition, object: &Container) -> Option<&'static Variant> {
    let Body::Union { tag, variants, .. } = definition.body else { return None };
    let (_, word) = object.entries.iter().find(|entry| entry.0 == tag)?;
    variants.iter().find(|variant| Some(variant.json) == *word)
}

/// Until it has a tag, an object may have the fields of any variant.
fn fields(shape: &Type, object: &Container) -> Vec<&'static Field> {
    let mut fields = match shape {
        Type::Changes(fields) => fields.iter().collect(),
        Type::Named(definition) => chosen(definition, object)
            .map_or_else(|| definition.fields(), |variant| variant.fields.iter().collect()),
        _ => Vec::new(),
    };
    fields.retain(|field| field.is_written);
    fields
}

/// The shape of the part of a container that holds the cursor.
fn inside(shape: Type, container: &Container) -> Option<Type> {
    match shape {
        Type::List { item, .. } if container.is_list => Some(*item),
        Type::Map(value) if !container.is_list => Some(*value),
        _ => {
            let mut fields = fields(&shape, container).into_iter();
            fields.find(|field| Some(field.json) == container.key).map(|field| (field.describe)())
        }
    }
}
