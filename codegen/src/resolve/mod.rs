//! Stage 2: gathers the definitions of all files into tables, and checks every use of an id against them.

mod built_ins;
mod derived;
pub mod expressions;
pub mod named_effects;
mod references;
mod table;

pub use built_ins::built_in_ids;
pub use table::{Entry, MOST_IDS, Table};

use crate::diagnostic::{Code, Report, quoted};
use crate::model::*;
use crate::names;
use crate::project::Files;
use crate::read::{Notes, Reader};
use crate::shape::{Ids, List, NewId, Spanned};
use crate::source::{Home, Span};

/// All content. Tables are in the order of the generated enums: shared things first, then world by world.
pub struct Content {
    pub cards: Table<Card>,
    pub pools: Table<Pool>,
    pub keywords: Table<Keyword>,
    pub counters: Table<Counter>,
    pub effects: Table<Effect>,
    pub decks: Table<Deck>,
    pub assets: Table<Asset>,
    pub worlds: Table<World>,
    pub blessings: Table<Blessing>,
    pub feats: Table<Feat>,
    /// The levels of content/fractures.json.
    pub fractures: Spanned<FractureLevels>,
    /// Each after the id of its world.
    pub scenarios: Vec<(String, ScenariosFile)>,
    pub notes: Notes,
}

impl Content {
    /// What a `Use` stands for, if that is sound.
    pub fn used_by(&self, effect: &Effect, ids: &Ids) -> Option<&Spanned<Effect>> {
        let Effect::Use { effect: used } = effect else { return None };
        ids.named_effect(used.id()?).and(self.effects.find(used.id()?)).map(|entry| &entry.def)
    }

    /// Each world whose meta.json could be read.
    pub fn metas(&self) -> impl Iterator<Item = (&Entry<World>, &Meta)> {
        self.worlds.iter().filter_map(|(entry, world)| Some((entry, world.meta.get()?)))
    }

    /// The definitions that a diagnostic can be said to lie in, in file order.
    pub fn extents(&self) -> Vec<(Span, String)> {
        let cards = self.cards.extents().chain(self.pools.extents()).chain(self.keywords.extents());
        let mut extents: Vec<_> = cards
            .chain(self.assets.extents())
            .chain(self.counters.extents())
            .chain(self.effects.extents())
            .chain(self.blessings.extents())
            .chain(self.feats.extents())
            .chain(self.scenario_extents())
            .collect();
        extents.sort();
        extents
    }
}

pub fn resolve(files: Files, reader: &mut Reader) -> Content {
    let report = &mut reader.report;
    let mut content = Content {
        cards: Table::new("card"),
        pools: Table::new("pool"),
        keywords: Table::new("keyword"),
        counters: Table::new("counter"),
        effects: Table::new("named effect"),
        decks: Table::new("deck"),
        assets: Table::new("asset"),
        worlds: Table::new("world"),
        blessings: Table::new("blessing"),
        feats: Table::new("feat"),
        fractures: files
            .fractures
            .value
            .map_or(Spanned::new(None, files.fractures.span), |file| file.levels),
        scenarios: Vec::new(),
        notes: Notes::default(),
    };
    content.keywords.define_all(
        files.keywords.value.and_then(|file| file.keywords.value),
        &None,
        report,
    );
    for file in
        [files.shared.value].into_iter().chain(files.more_shared.into_iter().map(|file| file.value))
    {
        content.define_cards(file, &None, report);
    }
    content.assets.define_all(
        files.shared_manifest.value.and_then(|file| file.assets.value),
        &None,
        report,
    );
    for (id, deck) in files.decks {
        content.decks.define(file_id(id, deck.span, report), deck, &None, report);
    }
    let blessings = files.unlocks.value.and_then(|file| file.blessings.value);
    define_listed(&mut content.blessings, blessings, |blessing| &blessing.id, &None, report);
    define_listed(
        &mut content.feats,
        files.feats.value.and_then(|file| file.feats.value),
        |feat| &feat.id,
        &None,
        report,
    );

    let mut worlds = files.worlds;
    if worlds.is_empty() {
        report
            .add_for_file(Code::MissingFile, "content/worlds", "there is no world to play")
            .help("run `cargo content new-world ID`");
    }
    worlds.sort_by_key(|world| world.meta.get().and_then(|meta| meta.order.number()));
    for world in worlds {
        let home = Some(world.id.as_str().into());
        content.assets.define_all(
            world.manifest.value.and_then(|file| file.assets.value),
            &home,
            report,
        );
        content.scenarios.extend(world.scenarios.map(|file| (world.id.clone(), file)));
        content.define_world(world.id, world.cards, world.meta, world.theme, report);
        world
            .more_cards
            .into_iter()
            .for_each(|file| content.define_cards(file.value, &home, report));
    }
    derived::extend(&mut content.cards, reader);
    derived::upgrade(&mut content.cards, reader);
    content.notes = std::mem::take(&mut reader.notes);
    content.notes.uses.sort_by_key(|used| used.span);
    // A deferred `extends` is read twice.
    content.notes.uses.dedup_by_key(|used| used.span);
    let report = &mut reader.report;
    content.counters.check_former_ids(|counter| &counter.formerly, report);
    content.cards.check_former_ids(Card::formerly, report);
    content.keywords.check_former_ids(|keyword| &keyword.formerly, report);
    content.decks.check_former_ids(|deck| &deck.formerly, report);
    content.worlds.check_former_ids(|world| &world.formerly, report);
    content.blessings.check_former_ids(|blessing| &blessing.formerly, report);
    content.feats.check_former_ids(|feat| &feat.formerly, report);
    let homes = built_ins::Homes {
        cards: files.shared.span,
        keywords: files.keywords.span,
        assets: files.shared_manifest.span,
    };
    let faulty = built_ins::check(&content, &homes, report);
    references::check_uses(&content, &faulty, report);
    content
}

impl Content {
    fn define_cards(&mut self, file: Option<CardsFile>, home: &Home, report: &mut Report) {
        let maps = file.map(|file| {
            (
                file.cards.value,
                file.pools.value,
                file.keywords.value,
                file.counters.value,
                file.effects.value,
            )
        });
        let (cards, pools, keywords, counters, effects) = maps.unwrap_or_default();
        self.cards.define_all(cards, home, report);
        self.pools.define_all(pools, home, report);
        self.keywords.define_all(keywords, home, report);
        self.counters.define_all(counters, home, report);
        self.effects.define_all(effects, home, report);
    }

    fn define_world(
        &mut self,
        id: String,
        mut def: Spanned<World>,
        mut meta: Spanned<Meta>,
        theme: Spanned<Theme>,
        report: &mut Report,
    ) {
        let home = Some(id.as_str().into());
        let feats = meta.value.as_mut().and_then(|meta| meta.feats.value.take());
        define_listed(&mut self.feats, feats, |feat| &feat.id, &home, report);
        if let Some(meta) = &mut meta.value {
            meta.fractures = match meta.own_fractures.get() {
                Some(None) => self.fractures.clone(),
                _ => Spanned {
                    value: meta.own_fractures.given().cloned(),
                    ..Spanned::new(None, meta.own_fractures.span)
                },
            };
        }
        let cards = def.value.as_mut().map(|world| CardsFile {
            cards: world.cards.take(),
            pools: world.pools.take(),
            keywords: world.keywords.take(),
            counters: world.counters.take(),
            effects: world.effects.take(),
        });
        self.define_cards(cards, &home, report);
        let mut span = def.span;
        if let Some(world) = &mut def.value {
            span = world.id.span;
            if let Some(NewId(claimed)) = world.id.get().filter(|claimed| claimed.0 != id) {
                let message =
                    format!("`worldId` is {}, but the folder is {}", quoted(claimed), quoted(&id));
                report
                    .add(Code::WorldIdMismatch, span, message)
                    .help(format!("write {}, or rename the folder", quoted(&id)));
                self.worlds.add_gap(&None);
            }
            if let Some(composition) = world.composition.value.take() {
                world.acts = composition.acts;
            }
            (world.meta, world.theme) = (meta, theme);
        }
        self.worlds.define(file_id(id, span, report), def, &home, report);
    }
}

/// An id that is the name of a file or folder.
fn file_id(id: String, span: Span, report: &mut Report) -> Spanned<NewId> {
    if !names::is_file_id(&id) {
        let message = format!(
            "{} is an id, so it may have only lower-case letters, digits and hyphens",
            quoted(&id)
        );
        let plain = names::words_joined(names::variant_name(&id).trim_matches('_'), '-');
        report
            .add(Code::BadId, span, message)
            .help(format!("rename the file or folder, such as to `{plain}`"));
        return Spanned::new(None, span);
    }
    Spanned::new(Some(NewId(id)), span)
}

/// Defines the entries of a list, each of which holds its own id.
fn define_listed<T>(
    table: &mut Table<T>,
    list: Option<List<T>>,
    id_of: fn(&T) -> &Spanned<NewId>,
    home: &Home,
    report: &mut Report,
) {
    for def in list.into_iter().flat_map(|list| list.0) {
        let id = def.get().map_or(Spanned::new(None, def.span), |value| id_of(value).clone());
        table.define(id, def, home, report);
    }
}
