//! Uses of ids.

use doorwalker_engine::content::{self as engine, AssetRole, Gauge, Kind, Meter, Template};

use super::{Ids, Lower, Shape, Spanned, Type};

/// What a reference must name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    PlayerCard,
    Hazard,
    /// A hazard of any world.
    AnyHazard,
    /// A card of either kind.
    Card,
    /// A counter of the game's own, or a declared one.
    Gauge,
    /// A named effect.
    Effect,
    Pool,
    Keyword,
    Deck,
    World,
    Feat,
    Traveller,
    Asset(AssetRole),
    /// An effect kind or a keyword.
    Mechanic,
}

impl Target {
    /// Whether its ids are looked up among those of a kind. Cards of both kinds share one set of ids.
    pub fn may_name(self, kind: Kind) -> bool {
        match self {
            Self::PlayerCard | Self::Hazard | Self::AnyHazard | Self::Card => {
                matches!(kind, Kind::PlayerCard | Kind::Hazard)
            }
            Self::Gauge => kind == Kind::Counter,
            Self::Effect => false,
            Self::Pool => kind == Kind::Pool,
            Self::Keyword | Self::Mechanic => kind == Kind::Keyword,
            Self::Deck => kind == Kind::Deck,
            Self::World => kind == Kind::World,
            Self::Feat => kind == Kind::Feat,
            Self::Traveller => kind == Kind::Traveller,
            Self::Asset(_) => kind == Kind::Asset,
        }
    }

    /// Whether it may name what belongs to another world.
    pub fn crosses_worlds(self) -> bool {
        matches!(self, Self::AnyHazard | Self::World | Self::Traveller)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::PlayerCard => "player card",
            Self::Hazard | Self::AnyHazard => "hazard",
            Self::Card => "card",
            Self::Gauge => "counter",
            Self::Effect => "named effect",
            Self::Pool => "pool",
            Self::Keyword => "keyword",
            Self::Deck => "deck",
            Self::World => "world",
            Self::Feat => "feat",
            Self::Traveller => "traveller",
            Self::Asset(_) => "asset key",
            Self::Mechanic => "effect kind or keyword",
        }
    }
}

/// A use of an id.
pub trait Reference: Shape {
    const TARGET: Target;

    fn new(id: String) -> Self;
    fn id(&self) -> &str;
}

impl<T: Reference> Spanned<T> {
    pub fn id(&self) -> Option<&str> {
        self.get().map(T::id)
    }
}

macro_rules! references {
    ($($name:ident => $target:expr $(, lowered to $lowered:ident)?;)+) => {$(
        #[derive(Clone)]
        pub struct $name(pub String);

        impl Reference for $name {
            const TARGET: Target = $target;

            fn new(id: String) -> Self {
                Self(id)
            }

            fn id(&self) -> &str {
                &self.0
            }
        }

        impl Shape for $name {
            fn describe() -> Type {
                Type::Reference($target)
            }
        }

        $(impl Lower for $name {
            type Lowered = engine::$lowered;

            fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
                ids.find(&self.0)
            }
        })?
    )+};
}

references! {
    PlayerCardRef => Target::PlayerCard, lowered to PlayerCardRef;
    HazardRef => Target::Hazard, lowered to HazardRef;
    AnyHazardRef => Target::AnyHazard, lowered to HazardRef;
    PoolRef => Target::Pool, lowered to PoolRef;
    KeywordRef => Target::Keyword, lowered to KeywordRef;
    DeckRef => Target::Deck, lowered to DeckRef;
    WorldRef => Target::World, lowered to WorldRef;
    FeatRef => Target::Feat, lowered to FeatRef;
    TravellerRef => Target::Traveller, lowered to TravellerRef;
    CardRef => Target::Card;
    GaugeRef => Target::Gauge;
    EffectRef => Target::Effect;
    MechanicRef => Target::Mechanic;
    InsetRef => Target::Asset(AssetRole::Inset), lowered to AssetRef;
    IconRef => Target::Asset(AssetRole::Icon), lowered to AssetRef;
    BackdropRef => Target::Asset(AssetRole::Backdrop), lowered to AssetRef;
    OverlayRef => Target::Asset(AssetRole::Overlay), lowered to AssetRef;
    CardfrontRef => Target::Asset(AssetRole::Cardfront), lowered to AssetRef;
    MusicRef => Target::Asset(AssetRole::Music), lowered to AssetRef;
}

impl Lower for CardRef {
    type Lowered = Template;

    fn lower(&self, ids: &Ids) -> Option<Template> {
        ids.template(&self.0)
    }
}

impl Lower for GaugeRef {
    type Lowered = Gauge;

    fn lower(&self, ids: &Ids) -> Option<Gauge> {
        self.0
            .parse::<Meter>()
            .ok()
            .map(Gauge::Meter)
            .or_else(|| ids.find(&self.0).map(Gauge::Counter))
    }
}
