//! Cards, keywords, pools and decks.

use quote::quote;

use super::{Amount, AmountOrZero, Effect};
use crate::shape::macros::*;

record! {
    /// A card that the player plays.
    PlayerCard {
        /// The title on the card.
        name: Title<80>,
        /// How often a pool rolls it.
        rarity: Rarity = "common",
        /// Its picture.
        inset as "insetKey": Option<InsetRef>,
        /// The world that defines it; none for a shared card.
        [Rust] world: Option<WorldRef>,
        /// What playing it does.
        effect: Effect,
        /// The energy that playing it costs.
        energy_cost as "energyCost": AmountOrZero = 0,
        /// Whether it leaves the run once played.
        exhaust: bool = false,
        /// Whether snatches and `DestroyCardInHand` can take it.
        can_destroy as "canDestroy": bool = true,
        /// Keywords that never fade and cannot be removed.
        keywords: List<KeywordValue> = [],
        /// Its earlier ids, which saves may still hold.
        formerly: Formerly = [],
    }

    /// A world card: it shares the hand with the player's cards until it is cleared or discarded.
    Hazard {
        /// The title on the card.
        name: Title<80>,
        /// The frame that it is shown in.
        rarity: Rarity = "common",
        /// Its picture.
        inset as "insetKey": Option<InsetRef>,
        /// The world that defines it; none for a shared card.
        [Rust] world: Option<WorldRef>,
        /// The progress that clears it within one turn.
        cost: Amount,
        /// Keywords that never fade and cannot be removed.
        keywords: List<KeywordValue>,
        /// Whether the player may discard it.
        discardable: bool,
        /// Whether `ExileTopWorldCards` can remove it.
        can_exile as "canExile": bool = true,
        /// Fires when it is drawn.
        on_draw as "onDraw": Effect,
        /// Fires on each hit that does not clear it.
        on_partial_clear as "onPartialClear": Effect,
        /// Fires once it is cleared and has left the hand.
        on_cleared as "onCleared": Effect,
        /// Fires once the player has discarded it.
        on_discarded as "onDiscarded": Effect,
        /// Fires if it is in hand when the turn ends.
        on_end_of_turn as "onEndOfTurn": Effect,
        /// Its earlier ids, which saves may still hold.
        formerly: Formerly = [],
    }

    /// A tag on cards, which may change what hazards cost. Its id is its name.
    Keyword {
        /// What its tooltip says.
        explanation: Prose<240>,
        /// Its icon.
        icon as "iconKey": Option<IconRef>,
        /// Whether it is written and shown with a number.
        takes_value as "takesValue": bool = false,
        /// Whether it stays when applied. Otherwise it falls by 1 each turn.
        persistent: bool = false,
        /// Whether applying it again adds up. Otherwise the larger value is kept.
        stacks: bool = false,
        /// How it changes the cost of hazards in hand.
        modifier: Option<CostModifier>,
        /// What the modifier is multiplied by.
        cost_per as "costPer": Int<-9, 9> = 1,
        /// Its earlier ids, which saves may still hold.
        formerly: Formerly = [],
    }

    /// The cards that a run starts with. Its id is the name of its file.
    Deck {
        /// What the player sees it called.
        name: Title<60>,
        /// How it plays.
        description: Prose<240>,
        /// Its cards, which must be shared ones.
        cards: List<DeckEntry, 1>,
        /// Its earlier ids, which saves may still hold.
        formerly: Formerly = [],
    }

    /// Copies of a player card.
    DeckEntry {
        /// The card.
        template as "templateId": PlayerCardRef,
        /// The number of copies.
        count: Amount,
    }

    /// The keywords of all worlds.
    KeywordsFile {
        /// Keywords by name.
        keywords: Map<Keyword>,
    }

    /// The cards and pools that every world may use.
    SharedFile {
        /// Cards by id.
        cards as "cardTemplates": Map<Card>,
        /// Pools by id.
        pools as "boonPools": Map<Pool> = {},
    }
}

choice! {
    /// A pool first rolls a rarity by weight, then a card of it.
    Rarity {
        /// Weight 80.
        Common as "common",
        /// Weight 40.
        Uncommon as "uncommon",
        /// Weight 20.
        Rare as "rare",
        /// Weight 10.
        Legendary as "legendary",
        /// Weight 160.
        Signature as "signature",
    }

    /// What a keyword adds to the cost of each hazard in hand.
    CostModifier {
        /// The hazard's own value of the keyword.
        ClearCostPerSelfKeyword,
        /// The number of cards in hand that carry it.
        ClearCostPerKeywordCount,
        /// Its values on all other cards in hand, summed.
        ClearCostPerOtherKeyword,
    }
}

/// Each kind is emitted as its own struct, under its own type of id.
#[derive(Clone)]
pub enum Card {
    Player(Box<PlayerCard>),
    Hazard(Box<Hazard>),
}

/// Reads a field that both kinds of card have.
macro_rules! either {
    ($card:expr, $inner:ident => $read:expr) => {
        match $card {
            Card::Player($inner) => $read,
            Card::Hazard($inner) => $read,
        }
    };
}

impl Card {
    const DEFINITION: &Definition = &Definition {
        name: "Card",
        doc: "A card template. Its id is its key in `cardTemplates`, and is unique among all cards of all worlds.",
        body: Body::Union {
            tag: "kind",
            retired: &[("hazard", "a hazard has \"kind\": \"world\"")],
            variants: &[
                Variant {
                    rust: "Player",
                    json: "player",
                    doc: PlayerCard::DOC,
                    place: Place::Anywhere,
                    fields: PlayerCard::FIELDS,
                },
                Variant {
                    rust: "Hazard",
                    json: "world",
                    doc: Hazard::DOC,
                    place: Place::Anywhere,
                    fields: Hazard::FIELDS,
                },
            ],
        },
    };

    pub fn as_player(&self) -> Option<&PlayerCard> {
        if let Self::Player(card) = self { Some(card) } else { None }
    }

    pub fn as_hazard(&self) -> Option<&Hazard> {
        if let Self::Hazard(card) = self { Some(card) } else { None }
    }

    pub fn name(&self) -> &Spanned<Title<80>> {
        either!(self, card => &card.name)
    }

    pub fn inset(&self) -> &Spanned<Option<InsetRef>> {
        either!(self, card => &card.inset)
    }

    pub fn keywords(&self) -> &Spanned<List<KeywordValue>> {
        either!(self, card => &card.keywords)
    }

    pub fn formerly(&self) -> &Spanned<Formerly> {
        either!(self, card => &card.formerly)
    }

    pub fn set_world(&mut self, world: Option<WorldRef>) {
        either!(self, card => card.world.value = Some(world));
    }
}

impl Shape for Card {
    fn describe() -> Type {
        Type::Named(Self::DEFINITION)
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        Some(match reader.union(node, Self::DEFINITION)? {
            (0, fields) => Self::Player(Box::new(PlayerCard::from_fields(fields, reader))),
            (_, fields) => Self::Hazard(Box::new(Hazard::from_fields(fields, reader))),
        })
    }

    fn emit(&self) -> TokenStream {
        either!(self, card => card.emit())
    }

    fn digest(&self, digest: &mut Digest) {
        either!(self, card => card.digest(digest));
    }
}

/// Written as a bare list.
#[derive(Clone)]
pub struct Pool {
    pub cards: Spanned<PoolCards>,
}

type PoolCards = List<PlayerCardRef, 1, 64>;

impl Pool {
    pub const RUST_TYPE: Type = Type::Named(&Definition {
        name: "Pool",
        doc: "The player cards that an offer draws from.",
        body: Body::Record(fields! {
            /// All different.
            cards: PoolCards,
        }),
    });
}

impl Shape for Pool {
    fn describe() -> Type {
        PoolCards::describe()
    }

    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        Some(Self { cards: reader.read(node) })
    }

    fn emit(&self) -> TokenStream {
        let cards = self.cards.emit();
        quote!(Pool { cards: #cards })
    }

    fn digest(&self, digest: &mut Digest) {
        self.cards.digest(digest);
    }
}
