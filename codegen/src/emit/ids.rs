//! The id enums, and the statics that they index.
//!
//! rustc is slow on one array of many large values and on `derive(Debug)` for many variants. So each definition is a
//! static of its own, and `Debug` prints from the table of ids.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::ident;
use super::types::rust_type;
use crate::model::*;
use crate::resolve::names::{variant_name, words_joined};
use crate::resolve::{Content, Entry, Table};
use crate::shape::{Shape, Type};

pub struct IdSet<'a> {
    /// The name of the struct that defines a member.
    name: &'static str,
    pub describe: fn() -> Type,
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    id: &'a str,
    variant: String,
    /// The module that holds its static.
    pub module: String,
    value: Box<dyn Fn() -> TokenStream + Sync + 'a>,
}

impl<'a> IdSet<'a> {
    pub fn all(content: &'a Content) -> Vec<Self> {
        let hazards =
            content.cards.iter().filter_map(|(entry, card)| Some(member(entry, card.as_hazard()?)));
        let players =
            content.cards.iter().filter_map(|(entry, card)| Some(member(entry, card.as_player()?)));
        vec![
            Self { name: "Hazard", describe: Hazard::describe, members: hazards.collect() },
            Self { name: "PlayerCard", describe: PlayerCard::describe, members: players.collect() },
            Self { describe: || Pool::RUST_TYPE, ..Self::of("Pool", &content.pools) },
            Self::of("World", &content.worlds),
            Self::of("Keyword", &content.keywords),
            Self::of("Deck", &content.decks),
            Self::of("Asset", &content.assets),
            Self::of("Blessing", &content.blessings),
            Self::of("Feat", &content.feats),
        ]
    }

    fn of<T: Shape + Sync>(name: &'static str, table: &'a Table<T>) -> Self {
        Self {
            name,
            describe: T::describe,
            members: table.iter().map(|(entry, def)| member(entry, def)).collect(),
        }
    }

    fn screaming(&self, suffix: &str) -> String {
        format!("{}_{}", words_joined(self.name, '_'), words_joined(suffix, '_'))
            .to_ascii_uppercase()
    }

    fn static_name(&self, member: &Member) -> Ident {
        ident(&self.screaming(&member.variant))
    }

    pub fn static_item(&self, member: &Member) -> TokenStream {
        let (name, def, value) =
            (self.static_name(member), rust_type((self.describe)()), (member.value)());
        quote!(pub(super) static #name: #def = #value;)
    }

    /// The enum, its methods and its tables.
    pub fn items(&self) -> [TokenStream; 4] {
        let (name, def) = (ident(&format!("{}Id", self.name)), ident(self.name));
        let doc = format!(" Names one [`{def}`].");
        let [all, ids, defs, by_id] =
            ["All", "Ids", "Defs", "ById"].map(|table| ident(&self.screaming(table)));
        let count = Literal::usize_unsuffixed(self.members.len());
        let variants: Vec<_> = self.members.iter().map(|member| ident(&member.variant)).collect();
        let authored = self.members.iter().map(|member| member.id);
        let statics = self.members.iter().map(|member| {
            let (module, name) = (ident(&member.module), self.static_name(member));
            quote!(&#module::#name)
        });
        let mut sorted: Vec<usize> = (0..self.members.len()).collect();
        sorted.sort_by_key(|&index| self.members[index].id);
        let sorted = sorted.into_iter().map(Literal::usize_unsuffixed);
        // An enum with no variants cannot be cast.
        let index = if variants.is_empty() { quote!(match self {}) } else { quote!(self as usize) };
        let debug = format!("{name}({{:?}})");
        [
            quote! {
                #[doc = #doc]
                #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub enum #name { #(#variants),* }
            },
            quote! {
                impl #name {
                    pub const COUNT: usize = #count;
                    #[inline]
                    pub fn all() -> &'static [Self] { &#all }
                    #[doc = " Its place in [`Self::all`]. Saves hold [`Self::id`], since this changes with the content."]
                    #[inline]
                    pub const fn index(self) -> usize { #index }
                    #[doc = " The id as authored."]
                    pub fn id(self) -> &'static str { #ids[self.index()] }
                    pub fn from_id(id: &str) -> Option<Self> {
                        let found = #by_id.binary_search_by_key(&id, |&index| #ids[usize::from(index)]).ok()?;
                        Some(#all[usize::from(#by_id[found])])
                    }
                    #[inline]
                    pub fn def(self) -> &'static #def { #defs[self.index()] }
                }
            },
            quote! {
                impl core::fmt::Debug for #name {
                    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
                        write!(formatter, #debug, self.id())
                    }
                }
            },
            quote! {
                static #all: [#name; #count] = [#(#name::#variants),*];
                static #ids: [&str; #count] = [#(#authored),*];
                static #defs: [&#def; #count] = [#(#statics),*];
                static #by_id: [u16; #count] = [#(#sorted),*];
            },
        ]
    }
}

fn member<'a, T>(entry: &'a Entry<T>, def: &'a (impl Shape + Sync)) -> Member<'a> {
    let module = entry
        .home
        .as_ref()
        .map_or("shared".to_owned(), |world| format!("world_{}", world.replace('-', "_")));
    Member {
        id: &entry.id,
        variant: variant_name(&entry.id),
        module,
        value: Box::new(|| def.emit()),
    }
}
