//! Stage 4: checked content as one value of the engine's table types. The game's Rust is written from this value, and
//! the tools and tests hand it to the engine as it is.

use doorwalker_engine::content::{self as engine, BuiltIns, Icon, Kind, Tables};
use strum::VariantArray;

use crate::diagnostic::Report;
use crate::model::{Hazard, PlayerCard};
use crate::resolve::{Content, Entry, expressions, named_effects};
use crate::shape::{Ids, Lower, leak, leak_list, leak_text};

impl Content {
    fn hazards(&self) -> impl Iterator<Item = (&Entry<crate::model::Card>, &Hazard)> {
        self.cards.iter().filter_map(|(entry, card)| Some((entry, card.as_hazard()?)))
    }

    fn player_cards(&self) -> impl Iterator<Item = (&Entry<crate::model::Card>, &PlayerCard)> {
        self.cards.iter().filter_map(|(entry, card)| Some((entry, card.as_player()?)))
    }
}

/// The definitions of each of the engine's tables.
macro_rules! definitions {
    ($content:ident.hazards) => {
        $content.hazards()
    };
    ($content:ident.player_cards) => {
        $content.player_cards()
    };
    ($content:ident.$table:ident) => {
        $content.$table.iter()
    };
}

/// Settles what each id and each expression is lowered to, after which any sound part of the content can be lowered.
pub fn ids<'a>(content: &'a Content, report: &mut Report) -> Ids<'a> {
    let mut ids = number(content);
    expressions::check(content, &ids, report);
    named_effects::lower(content, &mut ids, report);
    ids
}

macro_rules! lowering {
    ($($table:ident: $def:ident by $name:ident,)+) => {
        fn number(content: &Content) -> Ids<'_> {
            let mut ids = Ids::default();
            $(ids.number(Kind::$def, definitions!(content.$table).map(|(entry, _)| &*entry.id));)+
            ids
        }

        /// With no fingerprint yet. Nothing if the content has a hole.
        pub fn tables(content: &Content, ids: &Ids) -> Option<&'static Tables> {
            let tables = Tables {
                $($table: table(definitions!(content.$table), ids)?,)+
                built_in: built_ins(ids)?,
                fingerprint: 0,
            };
            Some(Box::leak(Box::new(tables)))
        }
    };
}

doorwalker_engine::each_kind!(lowering);

fn table<'a, T: 'a, D: Lower + 'a>(
    definitions: impl Iterator<Item = (&'a Entry<T>, &'a D)>,
    ids: &Ids,
) -> Option<engine::Table<D::Lowered>> {
    let lower = |(entry, def): (&Entry<T>, &D)| {
        let world = entry.home.as_deref().and_then(|world| ids.find(world));
        let entry = engine::Entry { id: leak_text(&entry.id), world, def: def.lower(ids)? };
        Some(leak(entry))
    };
    let entries: Vec<_> = definitions.map(lower).collect::<Option<_>>()?;
    let mut by_id: Vec<u16> = (0..entries.len().try_into().ok()?).collect();
    by_id.sort_by_key(|&index| entries[usize::from(index)].id);
    Some(engine::Table { entries: entries.leak(), by_id: leak_list(by_id) })
}

macro_rules! built_ins {
    ($($field:ident: $type:ident = $id:literal $(as $role:ident)?,)+) => {
        fn built_ins(ids: &Ids) -> Option<BuiltIns> {
            let icons: Vec<_> = Icon::VARIANTS.iter().map(|icon| ids.find(icon.into())).collect::<Option<_>>()?;
            Some(BuiltIns { $($field: ids.find($id)?,)+ icons: icons.leak() })
        }
    };
}

doorwalker_engine::each_built_in!(built_ins);
