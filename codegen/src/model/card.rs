//! Cards and pools, which are not written as the tables hold them.

use super::*;

/// Each kind is lowered into a table of its own.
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
                    json: "player",
                    doc: PlayerCard::DOC,
                    place: Place::Anywhere,
                    fields: PlayerCard::FIELDS,
                },
                Variant {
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

    pub fn text(&self) -> &Spanned<Option<Wording>> {
        either!(self, card => &card.text)
    }

    pub fn drop_text(&mut self) {
        either!(self, card => card.text.value = Some(None));
    }

    pub fn allow(&self) -> &Spanned<Map<Plain<240>>> {
        either!(self, card => &card.allow)
    }

    pub fn rules(&self) -> (&Spanned<Triggers>, &Spanned<Modifiers>) {
        either!(self, card => (&card.triggers, &card.modifiers))
    }

    pub fn formerly(&self) -> &Spanned<List<NewId>> {
        either!(self, card => &card.formerly)
    }
}

impl Shape for Card {
    fn describe() -> Type {
        Type::Named(Self::DEFINITION)
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        either!(self, card => card.each_part(visit));
    }
}

impl Read for Card {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        if reader.defer_extension(node) {
            return None;
        }
        Some(match reader.union(node, Self::DEFINITION)? {
            (0, fields) => Self::Player(Box::new(PlayerCard::from_fields(fields, reader))),
            (_, fields) => Self::Hazard(Box::new(Hazard::from_fields(fields, reader))),
        })
    }
}

/// The fields of a better form, which are read once the card itself is whole.
#[derive(Clone)]
pub struct Upgrade {
    pub object: crate::source::Span,
}

impl Shape for Upgrade {
    fn describe() -> Type {
        Type::Changes(PlayerCard::FIELDS)
    }
}

impl Read for Upgrade {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        reader.defer(node).map(|object| Self { object })
    }
}

/// Written as a bare list.
#[derive(Clone)]
pub struct Pool {
    pub cards: Spanned<PoolCards>,
}

impl Shape for Pool {
    fn describe() -> Type {
        PoolCards::describe()
    }
}

impl Read for Pool {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        Some(Self { cards: reader.read(node) })
    }
}

impl Lower for Pool {
    type Lowered = doorwalker_engine::content::Pool;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        Some(Self::Lowered { cards: self.cards.lower(ids)? })
    }
}
