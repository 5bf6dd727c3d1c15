//! Shapes as data, for the reader, the schemas and the reference.

use super::Target;

pub enum Type {
    Flag,
    Int {
        min: i64,
        max: i64,
    },
    /// A number in this range, or an expression.
    Formula {
        min: i64,
        max: i64,
    },
    /// An object with any of these fields, and none required.
    Changes(&'static [Field]),
    Text {
        max: usize,
    },
    /// The id of something defined elsewhere.
    Reference(Target),
    List {
        item: Box<Type>,
        min: usize,
        max: usize,
    },
    /// An object whose keys are new ids.
    Map(Box<Type>),
    Optional(Box<Type>),
    Either(Box<[Type; 2]>),
    Named(&'static Definition),
}

pub struct Definition {
    pub name: &'static str,
    pub doc: &'static str,
    pub body: Body,
}

pub enum Body {
    Record(&'static [Field]),
    /// One of some words.
    Choice(&'static [Variant]),
    /// An object whose `tag` field says which variant it is. `retired` pairs former tags with what to write instead.
    Union {
        tag: &'static str,
        variants: &'static [Variant],
        retired: &'static [(&'static str, &'static str)],
    },
    /// A bare word or, for a variant that has a field, an object with that one field.
    Keyed(&'static [Variant]),
    /// A string with a syntax of its own, which `pattern` matches.
    Syntax {
        pattern: &'static str,
    },
}

pub struct Variant {
    pub json: &'static str,
    pub doc: &'static str,
    pub place: Place,
    pub fields: &'static [Field],
}

impl Variant {
    /// Its doc comment, and where it works.
    pub fn documentation(&self) -> String {
        self.place.rule().map_or(self.doc.to_owned(), |rule| format!("{} Works {rule}.", self.doc))
    }
}

/// Where an effect can act.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    PlayerCard,
    /// A hook, a trigger or a passive.
    Hook,
    /// A hook or a trigger that fires while its hazard is in hand.
    HeldHazard,
}

impl Place {
    pub fn rule(self) -> Option<&'static str> {
        match self {
            Self::Anywhere => None,
            Self::PlayerCard => Some("only on a player card"),
            Self::Hook => Some("only in a hook, a trigger or a passive"),
            Self::HeldHazard => Some(
                "only in `onDraw`, `onPartialClear`, `onEndOfTurn` and triggers, while the hazard is in hand",
            ),
        }
    }
}

pub struct Field {
    pub json: &'static str,
    pub doc: &'static str,
    /// As JSON.
    pub default: Option<&'static str>,
    /// False for a field that the compiler works out.
    pub is_written: bool,
    pub describe: fn() -> Type,
}

impl Field {
    pub fn is_required(&self) -> bool {
        self.is_written && self.default.is_none() && !matches!((self.describe)(), Type::Optional(_))
    }
}

impl Definition {
    pub fn fields(&self) -> Vec<&'static Field> {
        match self.body {
            Body::Record(fields) => fields.iter().collect(),
            _ => self.variants().iter().flat_map(|variant| variant.fields).collect(),
        }
    }

    pub fn variants(&self) -> &'static [Variant] {
        match self.body {
            Body::Choice(variants) | Body::Keyed(variants) | Body::Union { variants, .. } => {
                variants
            }
            Body::Record(_) | Body::Syntax { .. } => &[],
        }
    }
}

/// Every definition that `roots` lead to through written fields, in the order met.
pub fn definitions(roots: impl IntoIterator<Item = Type>) -> Vec<&'static Definition> {
    fn visit(shape: Type, found: &mut Vec<&'static Definition>) {
        match shape {
            Type::List { item: inner, .. } | Type::Map(inner) | Type::Optional(inner) => {
                visit(*inner, found)
            }
            Type::Either(shapes) => shapes.into_iter().for_each(|shape| visit(shape, found)),
            Type::Named(definition) if found.iter().all(|known| known.name != definition.name) => {
                found.push(definition);
                for field in definition.fields().into_iter().filter(|field| field.is_written) {
                    visit((field.describe)(), found);
                }
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    roots.into_iter().for_each(|root| visit(root, &mut found));
    found
}
