//! What the engine tells of a run as it resolves, and why each thing happened.

use super::{Action, Actions, CardId, Die, Facts, Meter, Outcome};
use crate::content::{
    BlessingRef, CounterRef, Cue, Destination, EncounterRef, Hook, KeywordRef, Modified, Number,
    PlayerCardRef, Tables, Template, When, WorldRef, Zone,
};

/// Hears events. `()` hears nothing, and costs nothing.
pub trait Sink {
    const LISTENS: bool = true;
    /// Whether it is also told of rolls and reads.
    const WATCHES: bool = false;
    /// Whether a new turn gets its cards. Only an imagined run goes without, to be judged before luck has its say.
    const DEALS: bool = true;
    /// False if the run is no Walk and has no use for triggers, modifiers or neighbours. The engine is then compiled
    /// without the work that they need.
    const HAS_RULES: bool = true;

    fn hear(&mut self, cause: Cause, event: Event);

    /// A player who needs no time to think answers a question at once, which spares the engine a stop.
    fn answer(&mut self, _answers: Actions) -> Option<Action> {
        None
    }

    /// A die of several sides was rolled. Returns the side that counts.
    fn roll(&mut self, rolled: usize, _die: impl FnOnce() -> Die) -> usize {
        rolled
    }

    /// What follows depends on these facts about cards. `hidden` if the player may not know them.
    fn read(&mut self, _facts: Facts, _hidden: bool) {}
}

impl Sink for () {
    const LISTENS: bool = false;

    fn hear(&mut self, _: Cause, _: Event) {}
}

/// The player's record: it keeps nothing that is hidden.
impl Sink for Vec<Entry> {
    fn hear(&mut self, cause: Cause, event: Event) {
        let mut entry = Entry { cause, event };
        entry.cards_mut().for_each(|card| *card = card.masked());
        self.push(entry);
    }
}

impl<A: Sink, B: Sink> Sink for (&mut A, &mut B) {
    fn hear(&mut self, cause: Cause, event: Event) {
        self.0.hear(cause, event);
        self.1.hear(cause, event);
    }
}

/// A card as it appears in an event.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Seen {
    pub id: CardId,
    /// None where the player may not know it. Only a sink that counts statistics hears a concealed hazard's.
    pub template: Option<Template>,
    pub hazard: bool,
    pub concealed: bool,
    /// A roll or hidden order picked this card.
    pub by_chance: bool,
}

impl Seen {
    /// As the player sees it.
    #[inline]
    pub(super) fn masked(self) -> Self {
        Self { template: self.template.filter(|_| !self.concealed), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cause {
    /// The turn's own steps.
    Rules,
    Player,
    /// A played card.
    Card(Seen),
    Hook(Seen, Hook),
    /// A trigger or a modifier of a card, or of a keyword on it.
    Passive(Seen, Option<KeywordRef>),
    /// The world's passive effect, trigger or modifier.
    World,
    /// The same, of one of `View::fractures`, from 1.
    Fracture(u8),
    Blessing(BlessingRef),
    Counter(CounterRef),
}

impl Cause {
    #[inline]
    pub fn card(mut self) -> Option<Seen> {
        self.card_mut().copied()
    }

    #[inline]
    pub(super) fn card_id(self) -> Option<CardId> {
        self.card().map(|card| card.id)
    }

    #[inline]
    pub(super) fn card_mut(&mut self) -> Option<&mut Seen> {
        match self {
            Self::Card(card) | Self::Hook(card, _) | Self::Passive(card, _) => Some(card),
            Self::Rules
            | Self::Player
            | Self::World
            | Self::Fracture(_)
            | Self::Blessing(_)
            | Self::Counter(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Event {
    TurnBegan {
        turn: u32,
    },
    TurnEnded,
    ActBegan {
        act: u8,
    },
    Moved {
        card: Seen,
        how: Move,
    },
    /// The discard pile was shuffled into the draw pile (D1).
    Reshuffled,
    /// A card was not made, for lack of room in a zone or else in the run (S3).
    NoRoom {
        template: Template,
        zone: Option<Zone>,
    },
    MeterChanged {
        meter: Meter,
        from: u8,
        to: u8,
    },
    MaxHpChanged {
        to: u8,
    },
    CounterChanged {
        counter: CounterRef,
        from: i16,
        to: i16,
    },
    /// Brace cancelled this many snatches.
    Braced {
        snatches: u8,
    },
    /// A hazard took `amount`, and now has `progress`.
    Hit {
        card: Seen,
        amount: u8,
        progress: u8,
        /// The expression that its base came from, if one did.
        formula: Option<&'static Number>,
        /// The part of it that was for a keyword.
        bonus: Option<(KeywordRef, u8)>,
    },
    /// A modifier adds to the number in the event that follows; the cause names it.
    Modified {
        number: Modified,
        by: i16,
    },
    /// A hook that does something is about to; the cause names it.
    HookFired,
    /// The same, for a trigger.
    Triggered {
        when: When,
    },
    /// A card's effect is about to resolve again.
    Replayed {
        card: Seen,
    },
    /// A card became another. What it `was` is none if that was concealed.
    Transformed {
        card: Seen,
        was: Option<Template>,
    },
    /// The roll of a `Chance`.
    Rolled {
        percent: u8,
        success: bool,
    },
    /// The action has resolved as many effects as one may, and the rest are dropped (A4).
    LimitReached,
    /// An effect has left no more moves in this turn.
    TurnStopped,
    Frozen {
        card: Seen,
        turns: u8,
    },
    Thawed {
        card: Seen,
    },
    /// A concealed hazard came into sight.
    Revealed {
        card: Seen,
    },
    /// The applied value of a keyword changed.
    KeywordChanged {
        card: Seen,
        keyword: KeywordRef,
        from: u8,
        to: u8,
    },
    NextHazardMarked {
        keyword: KeywordRef,
        value: u8,
    },
    Offered {
        template: PlayerCardRef,
    },
    /// The player chose an offered card; its move follows.
    Taken {
        template: PlayerCardRef,
    },
    /// A world of a Walk has been won.
    DoorOpened,
    /// The table has been cleared, and holds only the deck and the keepsakes. No earlier card id means anything.
    WorldLeft,
    /// The player took an option of an encounter.
    Chose {
        encounter: EncounterRef,
        option: u8,
    },
    /// The table has been laid anew. No earlier card id means anything.
    WorldEntered {
        world: WorldRef,
    },
    Ended {
        outcome: Outcome,
    },
}

impl Event {
    pub fn card(mut self) -> Option<Seen> {
        self.card_mut().copied()
    }

    fn card_mut(&mut self) -> Option<&mut Seen> {
        match self {
            Self::Moved { card, .. }
            | Self::Hit { card, .. }
            | Self::Frozen { card, .. }
            | Self::Thawed { card }
            | Self::Revealed { card }
            | Self::Replayed { card }
            | Self::Transformed { card, .. }
            | Self::KeywordChanged { card, .. } => Some(card),
            Self::TurnBegan { .. }
            | Self::TurnEnded
            | Self::ActBegan { .. }
            | Self::Reshuffled
            | Self::NoRoom { .. }
            | Self::MeterChanged { .. }
            | Self::CounterChanged { .. }
            | Self::Braced { .. }
            | Self::Modified { .. }
            | Self::HookFired
            | Self::Triggered { .. }
            | Self::Rolled { .. }
            | Self::LimitReached
            | Self::TurnStopped
            | Self::MaxHpChanged { .. }
            | Self::NextHazardMarked { .. }
            | Self::Offered { .. }
            | Self::Taken { .. }
            | Self::DoorOpened
            | Self::WorldLeft
            | Self::Chose { .. }
            | Self::WorldEntered { .. }
            | Self::Ended { .. } => None,
        }
    }
}

/// A way for a card to change zone.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    Drawn,
    Played,
    /// A played card with `exhaust` left the run.
    Exhausted,
    /// At the end of the turn, a played card went to the discard pile.
    Spent,
    /// At the end of the turn, a card in hand went to the discard pile.
    PutAway,
    Cleared,
    /// A hazard thrown away, or a player card put on the discard pile by an effect.
    Discarded,
    Destroyed,
    Snatched,
    /// A hazard removed itself.
    Vanished,
    Exiled,
    /// From the hand, shuffled into the world pile.
    Returned,
    /// From the discard pile to the top of the draw pile.
    Recalled,
    /// A new card on the discard pile.
    Gained,
    /// A new card in the hand.
    Received,
    /// A new card on top of its pile.
    Pinned,
    /// A new card shuffled into its pile.
    ShuffledIn,
    /// Any other move. A new card comes from no zone.
    Sent {
        from: Option<Zone>,
        to: Destination,
    },
}

impl Move {
    /// Where a card comes from and goes to; none is outside the run.
    pub fn route(self, hazard: bool) -> (Option<Zone>, Option<Zone>) {
        let own_pile = Some(if hazard { Zone::WorldPile } else { Zone::DrawPile });
        let (hand, discards) = (Some(Zone::Hand), Some(Zone::DiscardPile));
        match self {
            Self::Drawn => (own_pile, hand),
            Self::Played => (hand, Some(Zone::Played)),
            Self::Exhausted => (Some(Zone::Played), None),
            Self::Spent => (Some(Zone::Played), discards),
            Self::PutAway | Self::Discarded => (hand, discards.filter(|_| !hazard)),
            Self::Cleared | Self::Destroyed | Self::Snatched | Self::Vanished => (hand, None),
            Self::Exiled => (own_pile, None),
            Self::Returned => (hand, own_pile),
            Self::Recalled => (discards, own_pile),
            Self::Gained => (None, discards),
            Self::Received => (None, hand),
            Self::Pinned | Self::ShuffledIn => (None, own_pile),
            Self::Sent { from, to } => (from, to.zone()),
        }
    }
}

/// One line of the log.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Entry {
    pub cause: Cause,
    pub event: Event,
}

impl Entry {
    /// The sound that the content names for it. A concealed hazard makes none, since that would tell what it is.
    pub fn cue(self, tables: &Tables) -> Option<Cue> {
        let card = match (self.event, self.cause) {
            (Event::HookFired, Cause::Hook(card, hook)) => {
                let Template::Hazard(hazard) = card.masked().template? else { return None };
                return *tables[hazard].hook_cues?.of(hook);
            }
            (Event::Moved { card, how: Move::Played } | Event::Replayed { card }, _) => card,
            (Event::Moved { card, how }, _)
                if card.hazard && how.route(true).1 == Some(Zone::Hand) =>
            {
                card
            }
            (Event::Revealed { card } | Event::Transformed { card, .. }, _) if card.hazard => card,
            _ => return None,
        };
        card.masked().template?.cue(tables)
    }

    pub(super) fn cards_mut(&mut self) -> impl Iterator<Item = &mut Seen> {
        self.cause.card_mut().into_iter().chain(self.event.card_mut())
    }
}
