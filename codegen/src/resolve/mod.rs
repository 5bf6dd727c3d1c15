//! Stage 2: gathers the definitions of all files into tables, and checks every use of an id against them.

mod built_ins;
mod derived;
pub mod expressions;
pub mod named_effects;
mod references;
mod table;

pub use built_ins::built_in_ids;
pub use derived::{ELSEWHERE, written_in};
pub use table::{Entry, MOST_IDS, Table};

use crate::diagnostic::{Code, Report, quoted};
use crate::model::*;
use crate::names;
use crate::project::{Files, WalkFiles, WorldFiles};
use crate::read::{Notes, Reader};
use crate::shape::{Ids, List, NewId, Spanned};
use crate::source::{Home, Span, WALK};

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
    pub travellers: Table<Traveller>,
    pub encounters: Table<Encounter>,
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

    /// Each world whose walk.json could be read.
    pub fn routes(&self) -> impl Iterator<Item = (&Entry<World>, &Route)> {
        self.worlds.iter().filter_map(|(entry, world)| Some((entry, world.route.given()?)))
    }

    /// The finale and the rules of the Walk, if there is one and they could be read.
    pub fn walk(&self) -> Option<(&Entry<World>, &Walk)> {
        self.worlds.iter().find_map(|(entry, world)| Some((entry, world.walk.given()?)))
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
            .chain(self.travellers.extents())
            .chain(self.encounters.extents())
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
        travellers: Table::new("traveller"),
        encounters: Table::new("encounter"),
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
        content.define_cards(file, &None, false, report);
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
    worlds.into_iter().for_each(|world| content.define_world(world, None, report));
    if let Some(WalkFiles { finale, rules, travellers, encounters }) = files.walk {
        let home = Some(WALK.into());
        content.define_world(finale, Some(rules), report);
        content.travellers.define_all(
            travellers.value.and_then(|file| file.travellers.value),
            &home,
            report,
        );
        content.encounters.define_all(
            encounters.value.and_then(|file| file.encounters.value),
            &home,
            report,
        );
    }
    derived::extend(&mut content.cards, reader);
    derived::elsewhere(&mut content.cards, reader);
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
    content.travellers.check_former_ids(|traveller| &traveller.formerly, report);
    content.encounters.check_former_ids(|encounter| &encounter.formerly, report);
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
    /// `always` if its counters are in every run of its world.
    fn define_cards(
        &mut self,
        file: Option<CardsFile>,
        home: &Home,
        always: bool,
        report: &mut Report,
    ) {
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
        let earlier = self.counters.entries.len();
        self.counters.define_all(counters, home, report);
        let counters = self.counters.entries[earlier..].iter_mut();
        counters
            .flat_map(|entry| &mut entry.def.value)
            .for_each(|one| one.always.value = Some(always));
        self.effects.define_all(effects, home, report);
    }

    /// `walk` makes it the finale.
    fn define_world(
        &mut self,
        files: WorldFiles,
        walk: Option<Spanned<Walk>>,
        report: &mut Report,
    ) {
        let WorldFiles {
            id,
            cards: mut def,
            more_cards,
            mut meta,
            theme,
            scenarios,
            mut route,
            manifest,
        } = files;
        let home = Some(id.as_str().into());
        self.assets.define_all(manifest.value.and_then(|file| file.assets.value), &home, report);
        self.scenarios.extend(scenarios.map(|file| (id.clone(), file)));
        let feats = meta.value.as_mut().and_then(|meta| meta.feats.value.take());
        define_listed(&mut self.feats, feats, |feat| &feat.id, &home, report);
        if let Some(meta) = &mut meta.value {
            meta.fractures = match (&walk, meta.own_fractures.get()) {
                (Some(walk), _) => {
                    any_number(walk.get().and_then(|walk| walk.levels.get()), walk.span)
                }
                (None, Some(None)) => any_number(self.fractures.get(), self.fractures.span),
                (None, _) => any_number(meta.own_fractures.given(), meta.own_fractures.span),
            };
        }
        macro_rules! cards_of {
            ($file:expr) => {
                $file.value.as_mut().map(|file| CardsFile {
                    cards: file.cards.take(),
                    pools: file.pools.take(),
                    keywords: file.keywords.take(),
                    counters: file.counters.take(),
                    effects: file.effects.take(),
                })
            };
        }
        for file in
            [cards_of!(def)].into_iter().chain(more_cards.into_iter().map(|file| file.value))
        {
            self.define_cards(file, &home, walk.is_none(), report);
        }
        if let Some(route) = &mut route {
            self.define_cards(cards_of!(route), &home, false, report);
        }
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
            (world.route, world.walk) = (optional(route, span), optional(walk, span));
        }
        self.worlds.define(file_id(id, span, report), def, &home, report);
    }
}

fn any_number<T: Clone, const MIN: usize, const MAX: usize>(
    list: Option<&List<T, MIN, MAX>>,
    span: Span,
) -> Spanned<List<T>> {
    Spanned::new(list.map(|list| List(list.0.clone())), span)
}

/// A file that need not be there, as a field. One that is broken is a hole.
fn optional<T>(file: Option<Spanned<T>>, span: Span) -> Spanned<Option<T>> {
    file.map_or(Spanned::new(Some(None), span), |file| {
        Spanned::new(file.value.map(Some), file.span)
    })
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
