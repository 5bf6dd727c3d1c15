//! The id enums, and the Rust name of each definition.

use doorwalker_engine::content::{Kind, Tables};
use strum::VariantArray;

use crate::names::{variant_name, words_joined};

/// The variants of each [`Kind`]'s enum, in the order of its table.
pub struct Names(Vec<Vec<String>>);

impl Names {
    pub fn of(tables: &Tables) -> Self {
        let variants = |&kind| tables.entries(kind).map(|entry| variant_name(entry.id)).collect();
        Self(Kind::VARIANTS.iter().map(variants).collect())
    }

    pub fn variant(&self, kind: Kind, index: usize) -> &str {
        &self.0[kind as usize][index]
    }

    pub fn of_static(&self, kind: Kind, index: usize) -> String {
        let [kind, variant] =
            [kind.into(), self.variant(kind, index)].map(|name| words_joined(name, '_'));
        format!("{kind}_{variant}").to_ascii_uppercase()
    }

    pub fn enums(&self) -> String {
        Kind::VARIANTS.iter().map(|&kind| id_enum(kind, &self.0[kind as usize])).collect()
    }
}

/// rustc is slow on `derive(Debug)` for many variants, so `Debug` prints the id from the table.
fn id_enum(kind: Kind, variants: &[String]) -> String {
    let def: &str = kind.into();
    // An enum with no variants cannot be cast.
    let reference = if variants.is_empty() {
        "match self {}".to_owned()
    } else {
        format!("{def}Ref::at(self as u16)")
    };
    let variants: String = variants.iter().map(|variant| format!("    {variant},\n")).collect();
    let mut source = format!(
        r#"/// Names one [`{def}`] of [`TABLES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum {def}Id {{
{variants}}}

impl {def}Id {{
    pub const fn to_ref(self) -> {def}Ref {{ {reference} }}
    /// The id as authored.
    pub fn id(self) -> &'static str {{ TABLES.id(self.to_ref()) }}
    pub fn def(self) -> &'static {def} {{ TABLES.def(self.to_ref()) }}
}}

impl core::fmt::Debug for {def}Id {{
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {{ write!(formatter, "{def}Id({{:?}})", self.id()) }}
}}

impl From<{def}Id> for {def}Ref {{
    fn from(id: {def}Id) -> Self {{ id.to_ref() }}
}}

"#
    );
    if matches!(kind, Kind::Hazard | Kind::PlayerCard) {
        source += &format!(
            "impl From<{def}Id> for Template {{\n    fn from(id: {def}Id) -> Self {{ id.to_ref().into() }}\n}}\n\n"
        );
    }
    source
}
