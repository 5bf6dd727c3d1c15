//! Ids: those that a file defines, and those that it uses.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::{Digest, List, Shape, Spanned, Type};
use crate::emit::literal;
use crate::model::AssetRole;
use crate::read::{Node, Reader};
use crate::resolve::names::variant_name;

/// The id that a definition gives itself.
#[derive(Clone)]
pub struct NewId(pub String);

impl NewId {
    pub const LONGEST: usize = 80;
}

impl Shape for NewId {
    fn describe() -> Type {
        Type::Text { max: Self::LONGEST }
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.composed(node).map(Self)
    }

    fn emit(&self) -> TokenStream {
        self.0.to_token_stream()
    }

    fn digest(&self, _: &mut Digest) {}
}

/// The ids that a definition had before. They bear on no rule, so they leave no mark in a digest.
#[derive(Clone)]
pub struct Formerly(pub List<NewId>);

impl Shape for Formerly {
    fn describe() -> Type {
        List::<NewId>::describe()
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        List::read(node, reader).map(Self)
    }

    fn emit(&self) -> TokenStream {
        self.0.emit()
    }

    fn digest(&self, _: &mut Digest) {}
}

/// What a reference must name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    PlayerCard,
    Hazard,
    /// A hazard of any world.
    AnyHazard,
    Pool,
    Keyword,
    Deck,
    World,
    Asset(AssetRole),
    /// An effect kind or a keyword.
    Mechanic,
}

impl Target {
    pub fn noun(self) -> &'static str {
        match self {
            Self::PlayerCard => "player card",
            Self::Hazard | Self::AnyHazard => "hazard",
            Self::Pool => "pool",
            Self::Keyword => "keyword",
            Self::Deck => "deck",
            Self::World => "world",
            Self::Asset(_) => "asset key",
            Self::Mechanic => "effect kind or keyword",
        }
    }

    /// The generated enum.
    pub fn id_type(self) -> &'static str {
        match self {
            Self::PlayerCard => "PlayerCardId",
            Self::Hazard | Self::AnyHazard => "HazardId",
            Self::Pool => "PoolId",
            Self::Keyword => "KeywordId",
            Self::Deck => "DeckId",
            Self::World => "WorldId",
            Self::Asset(_) => "AssetId",
            Self::Mechanic => unreachable!("mechanics are named only in JSON-only fields"),
        }
    }

    fn digest(self, id: &str, digest: &mut Digest) {
        match self {
            Self::PlayerCard | Self::Hazard | Self::AnyHazard | Self::Pool => {
                digest.card_or_pool(id)
            }
            Self::Keyword | Self::Deck | Self::World => digest.word(id),
            Self::Asset(_) | Self::Mechanic => {}
        }
    }
}

/// A use of an id.
pub trait Reference {
    fn id(&self) -> &str;
}

impl<T: Reference> Spanned<T> {
    pub fn id(&self) -> Option<&str> {
        self.get().map(T::id)
    }
}

macro_rules! references {
    ($($name:ident => $target:expr,)+) => {$(
        #[derive(Clone)]
        pub struct $name(pub String);

        impl Reference for $name {
            fn id(&self) -> &str {
                &self.0
            }
        }

        impl Shape for $name {
            fn describe() -> Type {
                Type::Reference($target)
            }

            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                let id = reader.composed(node)?;
                reader.note_use($target, &id, node.span);
                Some(Self(id))
            }

            fn emit(&self) -> TokenStream {
                literal(&[$target.id_type(), &variant_name(&self.0)], &[], &[])
            }

            fn digest(&self, digest: &mut Digest) {
                $target.digest(&self.0, digest);
            }
        }
    )+};
}

references! {
    PlayerCardRef => Target::PlayerCard,
    HazardRef => Target::Hazard,
    AnyHazardRef => Target::AnyHazard,
    PoolRef => Target::Pool,
    KeywordRef => Target::Keyword,
    DeckRef => Target::Deck,
    WorldRef => Target::World,
    MechanicRef => Target::Mechanic,
    InsetRef => Target::Asset(AssetRole::Inset),
    IconRef => Target::Asset(AssetRole::Icon),
    BackdropRef => Target::Asset(AssetRole::Backdrop),
    OverlayRef => Target::Asset(AssetRole::Overlay),
    CardfrontRef => Target::Asset(AssetRole::Cardfront),
    MusicRef => Target::Asset(AssetRole::Music),
}
