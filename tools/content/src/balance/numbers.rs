//! The numbers that authors write, and the text of their files with some of them changed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use doorwalker_codegen::{Compilation, compile_with, folder_of_world, written_in};
use doorwalker_engine::content::{Tables, Template, WorldRef};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use crate::checking::cache;

/// Numbers that are 0 where they are not written.
const OF_A_PLAYER_CARD: [&str; 1] = ["energyCost"];
/// The player gains both.
pub const OF_A_WORLD: [&str; 2] = ["startLight", "startHeat"];

#[derive(Clone)]
pub struct Number {
    /// From the field of the card or world down.
    pub path: Vec<String>,
    pub value: i32,
    /// The card that it counts, in an act.
    pub counts: Option<String>,
    /// The expression that it is in, as written.
    pub expression: Option<String>,
    field: Arc<Field>,
    /// Within the field's text.
    digits: Range<usize>,
}

/// A whole field of a card or a world, which is how fields are inherited.
struct Field {
    name: String,
    text: String,
    /// Its owner, and each card through which it is inherited.
    lineage: Vec<String>,
    file: String,
    /// What it takes up in the file. Empty if the owner does not write it: then this is where it could.
    place: Range<usize>,
}

impl Number {
    /// The id of its card or world.
    pub fn owner(&self) -> &str {
        &self.field.lineage[0]
    }

    /// As `--set` takes it.
    pub fn name(&self) -> String {
        format!("{}.{}", self.owner(), self.path.join("."))
    }

    /// The id of the card or world in which it is written, which its owner may inherit from.
    pub fn writer(&self) -> &str {
        &self.field.lineage[self.field.lineage.len() - 1]
    }

    /// What its name does not tell, in brackets after a space.
    pub fn gloss(&self) -> String {
        let copies = self.counts.as_ref().map(|card| format!(" (copies of {card})"));
        copies.or(self.expression.as_ref().map(|text| format!(" (in {text})"))).unwrap_or_default()
    }

    /// Whether its owner writes it, and does not inherit it or leave it out.
    pub fn is_written(&self) -> bool {
        !self.field.place.is_empty()
    }
}

/// The files in which numbers have been looked for, as they were then.
pub struct Draft<'a> {
    pub root: &'a Path,
    /// With their own line ends.
    pub texts: BTreeMap<String, String>,
    /// By file, where each expression starts, as the compiler counts: a line end is one byte.
    expressions: BTreeMap<String, BTreeSet<usize>>,
}

impl<'a> Draft<'a> {
    pub fn new(root: &'a Path, compilation: &Compilation) -> Self {
        let mut expressions = BTreeMap::<_, BTreeSet<_>>::new();
        for place in compilation.expressions() {
            expressions.entry(place.file).or_default().insert(place.range.start);
        }
        Self { root, texts: BTreeMap::new(), expressions }
    }

    fn source<'s>(&'s self, file: &'s str, text: &'s str) -> Source<'s> {
        Source { file, text, expressions: self.expressions.get(file) }
    }

    fn text(&mut self, file: &str) -> Result<String> {
        if !self.texts.contains_key(file) {
            let bytes = std::fs::read(self.root.join(file))
                .with_context(|| format!("cannot read {file}"))?;
            self.texts.insert(file.to_owned(), encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        }
        Ok(self.texts[file].clone())
    }

    /// A card's numbers, the inherited ones too. Those of its other forms belong to their ids, such as `ID+`.
    pub fn of_card(
        &mut self,
        compilation: &Compilation,
        tables: &Tables,
        card: Template,
    ) -> Result<Vec<Number>> {
        let mut fields = Fields::default();
        let mut next = Some(card.id(tables).to_owned());
        while let Some(id) = next.take().filter(|id| !fields.lineage.contains(id)) {
            let file = compilation.whereabouts(&id).context("a card has no definition")?.0.file;
            let text = self.text(&file)?;
            let whole = parse(&text, &file)?;
            let (object, parent) = written(&whole, &id).with_context(|| changed(&file))?;
            fields.add(&id, &self.source(&file, &text), object, &["upgrade", "elsewhere"]);
            next = parent.map(str::to_owned);
        }
        Ok(fields.numbers(if card.is_hazard() { &[] } else { &OF_A_PLAYER_CARD }))
    }

    /// The numbers of a world's `cards.json` that are in none of its cards.
    pub fn of_world(&mut self, tables: &Tables, world: WorldRef) -> Result<Vec<Number>> {
        let file = folder_of_world(tables.id(world)) + "cards.json";
        let (text, mut fields) = (self.text(&file)?, Fields::default());
        fields.add(
            tables.id(world),
            &self.source(&file, &text),
            &parse(&text, &file)?,
            &["cardTemplates"],
        );
        Ok(fields.numbers(&OF_A_WORLD))
    }

    /// The new text of each file that the changes touch. A number that is inherited changes for its owner and the
    /// owner's heirs alone, as it would if the author wrote the field out.
    pub fn with(&self, changes: &[(&Number, i32)]) -> BTreeMap<String, String> {
        let mut changes = changes.to_vec();
        // So that a card's change overrides its parent's.
        changes.sort_by_key(|(number, _)| number.field.lineage.len());
        let mut files = BTreeMap::<&str, BTreeMap<_, _>>::new();
        for (Number { field, .. }, _) in &changes {
            let within = changes.iter().filter(|(other, _)| {
                other.field.name == field.name && field.lineage.iter().any(|id| id == other.owner())
            });
            let digits = within.map(|(number, value)| {
                (number.digits.start, (number.digits.clone(), value.to_string()))
            });
            let mut text = spliced(&field.text, digits.collect::<BTreeMap<_, _>>().into_values());
            if field.place.is_empty() {
                text = format!("\"{}\": {text},", field.name);
            }
            let edits = files.entry(&field.file).or_default();
            edits.insert((field.place.start, &field.name), (field.place.clone(), text));
        }
        let edited = files.into_iter();
        edited
            .map(|(file, edits)| (file.into(), spliced(&self.texts[file], edits.into_values())))
            .collect()
    }

    pub fn compile(&self, changes: &[(&Number, i32)]) -> Compilation {
        // The files that are not changed are not read again either, in case their author is at work on them.
        let mut texts = self.texts.clone();
        texts.extend(self.with(changes));
        compile_with(self.root, cache().as_deref(), &texts)
    }
}

pub fn changed(file: &str) -> String {
    format!("{file} has changed since it was read; try again")
}

fn parse<'t>(text: &'t str, file: &str) -> Result<Object<'t>> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    match parsed.ok().and_then(|parsed| parsed.value) {
        Some(Value::Object(object)) => Ok(object),
        _ => anyhow::bail!(changed(file)),
    }
}

/// The edits are in order, and apart.
fn spliced(text: &str, edits: impl DoubleEndedIterator<Item = (Range<usize>, String)>) -> String {
    let mut text = text.to_owned();
    edits.rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

/// A file whose numbers are being gathered.
struct Source<'a> {
    file: &'a str,
    text: &'a str,
    expressions: Option<&'a BTreeSet<usize>>,
}

impl Source<'_> {
    fn has_expression_at(&self, start: usize) -> bool {
        self.expressions
            .is_some_and(|all| all.contains(&(start - self.text[..start].matches("\r\n").count())))
    }
}

/// Where the whole numbers lie in an expression, as it is written in JSON.
fn literals(written: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(rest) = written.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        let word = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let length = match rest {
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => word.count().max(1),
        };
        if rest.iter().take(length).all(u8::is_ascii_digit) {
            found.push(at..at + length);
        }
        at += length;
    }
    found
}

/// Gathers the fields of one owner: its own first, and then those of each ancestor.
#[derive(Default)]
struct Fields {
    lineage: Vec<String>,
    /// The owner's file, and the start of the inside of its object.
    opening: (String, usize),
    names: BTreeSet<String>,
    numbers: Vec<Number>,
}

impl Fields {
    fn add(&mut self, id: &str, source: &Source, object: &Object, skipped: &[&str]) {
        let Source { file, text, .. } = *source;
        let is_owner = self.lineage.is_empty();
        if is_owner {
            self.opening = (file.to_owned(), object.start() + 1);
        }
        self.lineage.push(id.to_owned());
        for property in &object.properties {
            let (name, place) =
                (property.name.as_str(), property.value.start()..property.value.end());
            if !skipped.contains(&name) && self.names.insert(name.to_owned()) {
                let field =
                    self.field(name, &text[place.clone()], is_owner.then_some(place.clone()));
                let origin = (source, place.start);
                self.gather(&field, origin, &property.value, vec![name.to_owned()], None);
            }
        }
    }

    fn field(&self, name: &str, text: &str, place: Option<Range<usize>>) -> Arc<Field> {
        let (file, opening) = self.opening.clone();
        let (lineage, place) = (self.lineage.clone(), place.unwrap_or(opening..opening));
        Arc::new(Field { name: name.to_owned(), text: text.to_owned(), lineage, file, place })
    }

    /// `origin` is the file that `value` was parsed from, and where the field starts in it.
    fn gather(
        &mut self,
        field: &Arc<Field>,
        origin @ (source, start): (&Source, usize),
        value: &Value,
        mut path: Vec<String>,
        counts: Option<&str>,
    ) {
        let mut digits = value.start() - start..value.end() - start;
        let deeper = |step: String| [path.as_slice(), &[step]].concat();
        match value {
            Value::Object(object) => {
                let counts = object.get_string("templateId").map(|card| card.value.as_ref());
                for property in &object.properties {
                    let path = deeper(property.name.as_str().to_owned());
                    self.gather(field, origin, &property.value, path, counts);
                }
                return;
            }
            Value::Array(array) => {
                for (index, element) in array.elements.iter().enumerate() {
                    self.gather(field, origin, element, deeper(index.to_string()), None);
                }
                return;
            }
            // "Concealed:2" is `keywords.Concealed`.
            Value::StringLit(keyword) if field.name == "keywords" && path.len() == 2 => {
                let Some((name, number)) = keyword.value.rsplit_once(':') else { return };
                path[1] = name.to_owned();
                digits = digits.end - 1 - number.len()..digits.end - 1;
            }
            // The numbers of an expression count from 0, like the items of a list.
            Value::StringLit(_) if source.has_expression_at(value.start()) => {
                let written = &field.text[digits.clone()];
                for (index, at) in literals(written).into_iter().enumerate() {
                    let Ok(value) = written[at.clone()].parse() else { continue };
                    self.numbers.push(Number {
                        path: deeper(index.to_string()),
                        value,
                        counts: None,
                        expression: Some(written.to_owned()),
                        field: field.clone(),
                        digits: digits.start + at.start..digits.start + at.end,
                    });
                }
                return;
            }
            Value::NumberLit(_) => {}
            Value::StringLit(_) | Value::BooleanLit(_) | Value::NullKeyword(_) => return,
        }
        if let Some(value) =
            field.text.get(digits.clone()).and_then(|text| text.parse::<f64>().ok())
        {
            let (field, counts) = (field.clone(), counts.map(str::to_owned));
            self.numbers.push(Number {
                path,
                value: value as i32,
                counts,
                expression: None,
                field,
                digits,
            });
        }
    }

    fn numbers(mut self, zeroes: &[&str]) -> Vec<Number> {
        for &name in zeroes.iter().filter(|&&name| !self.names.contains(name)) {
            let (field, path) = (self.field(name, "0", None), vec![name.to_owned()]);
            self.numbers.push(Number {
                path,
                value: 0,
                counts: None,
                expression: None,
                field,
                digits: 0..1,
            });
        }
        self.numbers
    }
}

#[test]
fn digits_in_a_name_or_an_escape_are_no_number() {
    let written = r#""12+deck2 -\n3\u0020* hand.named(R2D2).count().min(40)""#;
    assert_eq!(
        literals(written).into_iter().map(|at| &written[at]).collect::<Vec<_>>(),
        ["12", "3", "40"]
    );
}

/// A card's own fields, and the id of the card that has the rest.
fn written<'a>(file: &'a Object<'a>, id: &'a str) -> Option<(&'a Object<'a>, Option<&'a str>)> {
    if let Some(own) = file.get_object("cardTemplates")?.get_object(id) {
        return Some((own, own.get_string("extends").map(|parent| parent.value.as_ref())));
    }
    let (base, field) = written_in(id)?;
    Some((written(file, base)?.0.get_object(field)?, Some(base)))
}
