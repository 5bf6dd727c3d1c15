//! Every id: where it is defined, and where it is used.

use doorwalker_engine::content::Kind;
use serde::{Deserialize, Serialize};

use super::Place;
use crate::model::{Card, Effect};
use crate::resolve::{Content, ELSEWHERE, Entry, Table};
use crate::shape::{Prose, Spanned, Target, Title};
use crate::source::{Sources, Span};

/// A set of ids. Two things may have one id if they are of different kinds.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Debug,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum IdKind {
    Card,
    Keyword,
    Counter,
    Pool,
    Effect,
    Asset,
    Deck,
    World,
    Feat,
    Traveller,
    Encounter,
    Blessing,
}

impl IdKind {
    pub(super) fn named_by(target: Target) -> Self {
        match target {
            Target::PlayerCard | Target::Hazard | Target::AnyHazard | Target::Card => Self::Card,
            Target::Gauge => Self::Counter,
            Target::Effect => Self::Effect,
            Target::Pool => Self::Pool,
            Target::Keyword | Target::Mechanic => Self::Keyword,
            Target::Deck => Self::Deck,
            Target::World => Self::World,
            Target::Feat => Self::Feat,
            Target::Traveller => Self::Traveller,
            Target::Asset(_) => Self::Asset,
        }
    }

    pub(super) fn of_table(kind: Kind) -> Self {
        match kind {
            Kind::Hazard | Kind::PlayerCard => Self::Card,
            Kind::Pool => Self::Pool,
            Kind::World => Self::World,
            Kind::Keyword => Self::Keyword,
            Kind::Counter => Self::Counter,
            Kind::Deck => Self::Deck,
            Kind::Asset => Self::Asset,
            Kind::Blessing => Self::Blessing,
            Kind::Feat => Self::Feat,
            Kind::Traveller => Self::Traveller,
            Kind::Encounter => Self::Encounter,
        }
    }

    /// Whether saves name it, so that it has `formerly`.
    pub(super) fn is_saved(self) -> bool {
        match self {
            Self::Card | Self::Keyword | Self::Counter | Self::Deck | Self::World => true,
            Self::Feat | Self::Blessing | Self::Traveller | Self::Encounter => true,
            Self::Pool | Self::Effect | Self::Asset => false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Definition {
    pub kind: IdKind,
    pub id: String,
    /// Its id, without the quotes. Where no id is written, as for a deck, it is empty.
    pub place: Place,
    /// What it is or does, in plain text. A card's is left for the caller, who words its rules.
    pub about: Option<String>,
    /// Whether `about` is from before the content had errors.
    pub(super) is_outdated: bool,
    /// What a diagnostic would mark. It means something only to the compilation that it came from.
    #[serde(skip)]
    pub(super) span: Span,
    /// Where it ends in its file.
    pub(super) end: usize,
    pub(super) home: Option<String>,
    /// The noun for a card's kind, or an asset's role.
    pub(super) class: Option<String>,
    pub(super) form_of: Option<String>,
}

impl Definition {
    /// Such as "hazard of harbour".
    pub fn description(&self) -> String {
        let noun = self.class.clone().unwrap_or_else(|| self.kind.to_string());
        match self.home.as_ref().filter(|_| self.kind != IdKind::World) {
            Some(world) => format!("{noun} of {world}"),
            None => noun,
        }
    }

    /// In Markdown.
    pub(super) fn documentation(&self) -> String {
        let about = self.about.as_ref().map(|about| format!("\n\n```text\n{about}\n```"));
        let age =
            if self.is_outdated { "\n\nAs it was before the content had errors." } else { "" };
        format!("`{}`: {}{}{age}", self.id, self.description(), about.unwrap_or_default())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Use {
    pub kind: IdKind,
    pub id: String,
    /// Without the quotes, or a keyword's value.
    pub place: Place,
    pub(super) is_rust_name: bool,
}

pub(super) fn definitions(content: &Content, sources: &Sources) -> Vec<Definition> {
    let Content {
        cards,
        pools,
        keywords,
        counters,
        effects,
        decks,
        assets,
        worlds,
        blessings,
        feats,
        travellers,
        encounters,
        fractures: _,
        scenarios: _,
        notes: _,
    } = content;
    let mut index = Index { sources, definitions: Vec::new() };
    index.add(IdKind::Card, cards, |entry, card, definition| {
        definition.class = Some(match card {
            Card::Player(_) => Target::PlayerCard.noun().to_owned(),
            Card::Hazard(_) => Target::Hazard.noun().to_owned(),
        });
        let plain = entry.id.strip_suffix('+').unwrap_or(&entry.id);
        let originals = plain
            .strip_suffix(ELSEWHERE)
            .into_iter()
            .chain([plain])
            .filter_map(|id| cards.find(id));
        if let Some(original) =
            { originals }.find(|other| other.def.extent == entry.def.extent && other.id != entry.id)
        {
            definition.form_of = Some(original.id.clone());
            definition.place.range.end = definition.place.range.start;
        }
        None
    });
    index
        .add(IdKind::Keyword, keywords, |_, keyword, _| Some(keyword.explanation.get()?.0.clone()));
    index.add(IdKind::Counter, counters, |_, one, _| titled(&one.name, &one.explanation));
    index.add(IdKind::Pool, pools, |_, pool, _| {
        Some(pool.cards.entries().iter().filter_map(Spanned::id).collect::<Vec<_>>().join(", "))
    });
    index.add(IdKind::Effect, effects, |entry, _, _| Some(sources.text(entry.def.extent).into()));
    index.add(IdKind::Asset, assets, |_, asset, definition| {
        definition.class = Some(asset.role.get()?.word().to_owned());
        Some(asset.file.get()?.0.clone())
    });
    index.add(IdKind::Deck, decks, |_, deck, _| titled(&deck.name, &deck.description));
    index.add(IdKind::World, worlds, |_, world, _| {
        world.meta.get().and_then(|meta| titled(&meta.name, &meta.tagline))
    });
    index.add(IdKind::Feat, feats, |_, feat, _| titled(&feat.name, &feat.description));
    index.add(IdKind::Traveller, travellers, |_, one, _| titled(&one.name, &one.story));
    index.add(IdKind::Encounter, encounters, |_, one, _| titled(&one.name, &one.text));
    index.add(IdKind::Blessing, blessings, |_, one, _| titled(&one.name, &one.description));
    index.definitions
}

fn titled<const T: usize, const P: usize>(
    title: &Spanned<Title<T>>,
    prose: &Spanned<Prose<P>>,
) -> Option<String> {
    Some(format!("{}\n{}", title.get()?.0, prose.get()?.0))
}

struct Index<'a> {
    sources: &'a Sources,
    definitions: Vec<Definition>,
}

impl Index<'_> {
    /// `describe` gives what a readable definition is about, and may fill in more of it.
    fn add<T>(
        &mut self,
        kind: IdKind,
        table: &Table<T>,
        describe: impl Fn(&Entry<T>, &T, &mut Definition) -> Option<String>,
    ) {
        for entry in &table.entries {
            let id = inside_quotes(entry.span, self.sources);
            let mut definition = Definition {
                kind,
                id: entry.id.clone(),
                place: Place::of(
                    id.unwrap_or(Span { end: entry.span.start, ..entry.span }),
                    self.sources,
                ),
                about: None,
                span: entry.span,
                is_outdated: false,
                end: entry.def.extent.end as usize,
                home: entry.home.as_deref().map(str::to_owned),
                class: None,
                form_of: None,
            };
            definition.about =
                entry.def.get().and_then(|def| describe(entry, def, &mut definition));
            self.definitions.push(definition);
        }
    }
}

/// Nothing unless the span is a whole string.
pub(super) fn inside_quotes(span: Span, sources: &Sources) -> Option<Span> {
    sources.text(span).strip_prefix('"')?.strip_suffix('"')?;
    Some(Span { start: span.start + 1, end: span.end - 1, ..span })
}

/// The `Name` of `Name:N`.
pub(super) fn before_value(span: Span, sources: &Sources) -> Span {
    sources
        .text(span)
        .find(':')
        .map_or(span, |colon| Span { end: span.start + colon as u32, ..span })
}

/// In fields and in expressions, in the order of the files, each after the span that a diagnostic would mark.
pub(crate) fn uses(content: &Content, sources: &Sources) -> Vec<(Span, Use)> {
    let in_expressions = content.notes.uses_in_expressions.get().into_iter().flatten();
    let is_effect_kind = |id: &str| Effect::DEFINITION.variants().iter().any(|one| one.json == id);
    let all = content.notes.uses.iter().chain(in_expressions);
    let mut uses: Vec<_> = all
        .filter(|used| !(used.target == Target::Mechanic && is_effect_kind(&used.id)))
        .map(|used| {
            let (kind, string) = (IdKind::named_by(used.target), inside_quotes(used.span, sources));
            let span = match string {
                Some(text) if kind == IdKind::Keyword && !used.id.contains(':') => {
                    before_value(text, sources)
                }
                _ => string.unwrap_or(used.span),
            };
            let is_rust_name = string.is_none() && kind != IdKind::Counter;
            let place = Place::of(span, sources);
            (used.span, Use { kind, id: used.id.clone(), place, is_rust_name })
        })
        .collect();
    uses.sort_by_key(|(span, _)| *span);
    uses.dedup_by_key(|(span, _)| *span);
    uses
}
