//! Triggers and modifiers: what a card, a keyword, a counter, a world, a Fracture level or a blessing does by being there.

use super::*;

shapes! { rule_shapes:
    pub type Triggers = List<Trigger, 0, 8>;
    pub type Modifiers = List<Modifier, 0, 8>;

    record! {
        /// An effect that an event sets off. One copy's trigger does not fire while it is itself resolving.
        Trigger {
            /// The event.
            when: When,
            /// For `changed`, the counter that it watches.
            counter: Option<GaugeRef>,
            /// Whether it waits only for its own card's event: being played, drawn, hit, cleared, discarded or gone. It then
            /// fires wherever that has left the card.
            own: bool = false,
            /// It fires only if this holds.
            test as "if": Option<Test>,
            /// How often it may fire in a turn, for each copy.
            limit: Option<Amount>,
            /// What happens.
            effect as "do": Effect,
        }

        /// A live change to a number. Modifiers read unmodified values and add up, so `"by": "amount"` doubles.
        Modifier {
            /// The number.
            changes: Modified,
            /// For `gain`, the counter.
            counter: Option<GaugeRef>,
            /// What is added to it. `amount` is the number before any modifier.
            by: Change,
            /// The cards whose number it changes, each as `it`. `cost`, `usable` and `retain` require it; `progress` and `hooks` take every hazard.
            of: Option<Cards>,
            /// It applies only while this holds.
            test as "if": Option<Test>,
        }
    }

    choice! {
        /// An event that triggers can wait for.
        When {
            /// After the hazards drawn for the turn have acted.
            TurnStart as "turnStart",
            /// The player has ended the turn, and the hazards' `onEndOfTurn` are yet to fire.
            BeforeTurnEnd as "beforeTurnEnd",
            /// After the hazards' `onEndOfTurn`, while the hand is still held.
            TurnEnd as "turnEnd",
            /// An act has begun, the first included.
            ActBegan as "actBegan",
            /// The discards were shuffled into the draw pile.
            Shuffled as "shuffled",
            /// After a played card's effect. `it` is the card, and `amount` the energy paid.
            CardPlayed as "cardPlayed",
            /// After a card of either kind is drawn, and its `onDraw`. `it` is the card.
            CardDrawn as "cardDrawn",
            /// An effect made a card of either kind, wherever it went. `it` is the card.
            CardCreated as "cardCreated",
            /// Progress was aimed at a hazard, even if modifiers stopped it. `it` is the hazard, and `amount` the progress before them.
            HazardAttacked as "hazardAttacked",
            /// After each hit, clearing or not, and its hook. `it` is the hazard, and `amount` the progress.
            HazardHit as "hazardHit",
            /// After `onCleared`. `it` is the hazard, and `amount` the excess progress.
            HazardCleared as "hazardCleared",
            /// After `onDiscarded`. `it` is the hazard.
            HazardDiscarded as "hazardDiscarded",
            /// An effect put a player card from the hand on the discards. `it` is the card.
            CardDiscarded as "cardDiscarded",
            /// A player card left the run. `it` is the card.
            CardGone as "cardGone",
            /// An effect dealt damage, even if modifiers stopped it. `amount` is the damage before them.
            Attacked as "attacked",
            /// HP has fallen to 0. The run is lost unless it is above 0 again once these triggers have fired.
            Dying as "dying",
            /// `counter` moved, for any reason. `amount` is the change, with its sign.
            Changed as "changed",
        }

        /// A number that modifiers can change. None falls below 0.
        Modified {
            /// The energy to play a player card, or the progress to clear a hazard, which stays 1 or more.
            Cost as "cost",
            /// Each hit of 1 or more.
            Progress as "progress",
            /// Each loss of HP.
            Damage as "damage",
            /// The cards that a turn's refill draws up to.
            HandSize as "handSize",
            /// Each rise of `counter` that an effect brings.
            Gain as "gain",
            /// How often each hook of a hazard fires, which is once. At 0 the hazard is silent.
            Hooks as "hooks",
            /// 1 for every card. At 0 a player card cannot be played, and a hazard cannot be aimed at.
            Usable as "usable",
            /// 1 for a card with `retain`, and otherwise 0. At 1 or more it stays in hand at the end of the turn.
            Retain as "retain",
        }
    }
}

impl When {
    /// Whether its event has a card, as `it`, and a number, as `amount`.
    pub fn binds(self) -> (bool, bool) {
        match self {
            Self::TurnStart
            | Self::BeforeTurnEnd
            | Self::TurnEnd
            | Self::ActBegan
            | Self::Shuffled
            | Self::Dying => (false, false),
            Self::CardPlayed | Self::HazardAttacked | Self::HazardHit | Self::HazardCleared => {
                (true, true)
            }
            Self::CardDrawn
            | Self::CardCreated
            | Self::HazardDiscarded
            | Self::CardDiscarded
            | Self::CardGone => (true, false),
            Self::Attacked | Self::Changed => (false, true),
        }
    }

    /// Whether its event knows the card that caused it, as `source`.
    pub fn has_source(self) -> bool {
        matches!(
            self,
            Self::HazardAttacked
                | Self::HazardHit
                | Self::HazardCleared
                | Self::Attacked
                | Self::Changed
        )
    }
}

impl Modified {
    /// Whether it is a number of some effect, whose card is then `source`.
    pub fn has_source(self) -> bool {
        matches!(self, Self::Progress | Self::Damage | Self::Gain)
    }

    /// Whether it is a number of some card, which is then `it`.
    pub fn is_of_a_card(self) -> bool {
        matches!(self, Self::Cost | Self::Progress | Self::Hooks | Self::Usable | Self::Retain)
    }
}
