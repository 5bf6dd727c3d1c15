//! What the engine and the game need by name must be there, so that content which passes can be lowered.

use doorwalker_engine::content::{self as engine, Icon, Kind, Ref};
use strum::VariantArray;

use super::{Content, Table};
use crate::diagnostic::{Code, Report};
use crate::model::{AssetRole, Card};
use crate::source::Span;

struct BuiltIn {
    kind: Kind,
    id: &'static str,
    role: Option<AssetRole>,
}

macro_rules! built_ins {
    ($($field:ident: $type:ident = $id:literal $(as $role:ident)?,)+) => {
        fn all() -> impl Iterator<Item = BuiltIn> {
            let named = [$(BuiltIn { kind: engine::$type::KIND, id: $id, role: None$(.or(Some(AssetRole::$role)))? }),+];
            let icon = |icon: &Icon| BuiltIn { kind: Kind::Asset, id: icon.into(), role: Some(AssetRole::Icon) };
            named.into_iter().chain(Icon::VARIANTS.iter().map(icon))
        }
    };
}

doorwalker_engine::each_built_in!(built_ins);

pub fn built_in_ids() -> impl Iterator<Item = (Kind, &'static str)> {
    all().map(|built_in| (built_in.kind, built_in.id))
}

/// The shared files, where a missing one is reported.
pub struct Homes {
    pub cards: Span,
    pub keywords: Span,
    pub assets: Span,
}

/// Returns the ids that it reported, each of which is one mistake however often it is used.
pub fn check(content: &Content, homes: &Homes, report: &mut Report) -> Vec<(Kind, &'static str)> {
    let mut faulty = Vec::new();
    for BuiltIn { kind, id, role } in all() {
        let card = |is_hazard| {
            fault(&content.cards, id, homes.cards, |card: &Card| {
                card.as_hazard().is_some() == is_hazard
            })
        };
        let (span, message) = match (kind, role) {
            (Kind::Hazard, _) => (card(true), format!("the rules need the shared hazard `{id}`")),
            (Kind::PlayerCard, _) => {
                (card(false), format!("the rules need the shared player card `{id}`"))
            }
            (Kind::Keyword, _) => (
                fault(&content.keywords, id, homes.keywords, |_| true),
                format!("the rules need the keyword `{id}`"),
            ),
            (Kind::Asset, Some(role)) => (
                fault(&content.assets, id, homes.assets, |asset| {
                    asset.role.get().is_none_or(|&has| has == role)
                }),
                format!("the game needs the shared asset `{id}`, with the role `{}`", role.word()),
            ),
            // The starter deck is a file, which is reported if it is missing.
            _ => continue,
        };
        if let Some(span) = span {
            report.add(Code::MissingBuiltIn, span, message);
            faulty.push((kind, id));
        }
    }
    faulty
}

/// Where to report a definition that is missing or does not fit.
fn fault<T>(table: &Table<T>, id: &str, file: Span, fits: impl Fn(&T) -> bool) -> Option<Span> {
    match table.find(id).filter(|entry| entry.home.is_none()) {
        Some(entry) => entry.def.get().filter(|def| !fits(def)).map(|_| entry.span),
        None => (!table.gaps().contains(&None)).then_some(file),
    }
}
