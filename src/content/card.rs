//! What hazards and player cards have in common, and ways to walk their effects.

use super::{AssetId, Effect, Hazard, HazardId, KeywordValue, PlayerCardId, Rarity, WorldId};

/// A card template of either kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Template {
    Player(PlayerCardId),
    Hazard(HazardId),
}

/// Reads a field that both kinds of card have.
macro_rules! either {
    ($template:expr, $($field:tt)+) => {
        match $template {
            Template::Player(card) => card.$($field)+,
            Template::Hazard(card) => card.$($field)+,
        }
    };
}

impl Template {
    pub const COUNT: usize = PlayerCardId::COUNT + HazardId::COUNT;

    /// Player cards, then hazards, in the order of [`Template::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        let players = PlayerCardId::all().iter().map(|&card| Self::Player(card));
        players.chain(HazardId::all().iter().map(|&card| Self::Hazard(card)))
    }

    pub fn from_id(id: &str) -> Option<Self> {
        PlayerCardId::from_id(id)
            .map(Self::Player)
            .or_else(|| HazardId::from_id(id).map(Self::Hazard))
    }

    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Player(card) => card.index(),
            Self::Hazard(card) => PlayerCardId::COUNT + card.index(),
        }
    }

    pub fn is_hazard(self) -> bool {
        matches!(self, Self::Hazard(_))
    }

    pub fn id(self) -> &'static str {
        either!(self, id())
    }

    pub fn name(self) -> &'static str {
        either!(self, def().name)
    }

    pub fn rarity(self) -> Rarity {
        either!(self, def().rarity)
    }

    pub fn inset(self) -> Option<AssetId> {
        either!(self, def().inset)
    }

    /// The world that defines it; none for a shared card.
    pub fn world(self) -> Option<WorldId> {
        either!(self, def().world)
    }

    #[inline]
    pub fn keywords(self) -> &'static [KeywordValue] {
        either!(self, def().keywords)
    }

    /// Visits every effect on the card, at any depth.
    pub fn walk(self, visit: &mut impl FnMut(&'static Effect)) {
        match self {
            Self::Player(card) => card.def().effect.walk(visit),
            Self::Hazard(card) => {
                Hook::ALL.iter().for_each(|&hook| card.def().hook(hook).walk(visit))
            }
        }
    }
}

impl From<PlayerCardId> for Template {
    fn from(card: PlayerCardId) -> Self {
        Self::Player(card)
    }
}

impl From<HazardId> for Template {
    fn from(card: HazardId) -> Self {
        Self::Hazard(card)
    }
}

/// A moment at which a hazard acts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Hook {
    Draw,
    PartialClear,
    Cleared,
    Discarded,
    EndOfTurn,
}

impl Hook {
    pub const ALL: [Self; 5] =
        [Self::Draw, Self::PartialClear, Self::Cleared, Self::Discarded, Self::EndOfTurn];
}

impl Hazard {
    #[inline]
    pub fn hook(&self, hook: Hook) -> &Effect {
        match hook {
            Hook::Draw => &self.on_draw,
            Hook::PartialClear => &self.on_partial_clear,
            Hook::Cleared => &self.on_cleared,
            Hook::Discarded => &self.on_discarded,
            Hook::EndOfTurn => &self.on_end_of_turn,
        }
    }
}

impl Effect {
    #[inline]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Visits this effect and all that it contains, parents first.
    pub fn walk(&'static self, visit: &mut impl FnMut(&'static Effect)) {
        visit(self);
        match *self {
            Self::Sequence { steps: inner } | Self::Modal { branches: inner } => {
                inner.iter().for_each(|effect| effect.walk(visit));
            }
            Self::KeywordGate { then, .. } | Self::ResourceGate { then, .. } => then.walk(visit),
            _ => {}
        }
    }

    /// The cards that this effect itself can bring into a run of `world`, by name or from a pool.
    pub fn mints(&self, world: WorldId) -> Vec<Template> {
        match *self {
            Self::GainCard { template } | Self::AddPlayerCardToTop { template } => {
                vec![template.into()]
            }
            Self::AddWorldCardToDeck { template, .. } => vec![template.into()],
            Self::AddThreatToWorldDeck => vec![world.def().threat.into()],
            Self::OfferBoon { pool, .. } | Self::GainRandomCard { pool, .. } => {
                pool.def().cards.iter().map(|&card| card.into()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl WorldId {
    /// The cards that this world defines.
    pub fn templates(self) -> impl Iterator<Item = Template> {
        Template::all().filter(move |template| template.world() == Some(self))
    }
}
