//! An author's tests. They lie beside the tables and not in them, so no game holds one.

use super::*;
use crate::content::{Form, Gauge, HazardRef, Part, PlayerCardRef};

/// A record that may be written as its first field alone.
pub type OrId<T> = T;
pub type GivenCounters = &'static [GivenCounter];
pub type Expectation = Test;

shapes! { scenario_shapes:
    record! {
        /// A test of some cards: a table, some moves, and what must come of them.
        Scenario {
            /// What it shows. No other scenario of its world has this name.
            name: Plain<120>,
            /// The table. It is the middle of turn 1, and no hook has fired.
            given: Given = {},
            /// What is done and expected, in order.
            steps: List<Step, 1, 1000>,
        }

        /// Cards and numbers laid on a table, with no hook or trigger fired.
        Given {
            /// The hand, from the left.
            hand: List<OrId<GivenCard>, 0, 16> = [],
            /// The draw pile, from the top. It is drawn in this order.
            draw: List<OrId<GivenCard>, 0, 64> = [],
            /// The discard pile, from the top.
            discards: List<OrId<GivenCard>, 0, 64> = [],
            /// The world pile, from the top. It is drawn in this order, and then the next act begins.
            world: List<OrId<GivenCard>, 0, 64> = [],
            /// The kept row, from the left.
            kept: List<OrId<GivenCard>, 0, 12> = [],
            /// Values of `hp`, `energy`, `light`, `heat`, `brace`, `snatches` and declared counters. The others start
            /// as in a run, and energy at 0.
            counters: GivenCounters = {},
            /// The act under way, if not the first. Later acts are still to come.
            act: Option<Int<1, 3>>,
            /// The Fracture level, or the level of a Walk.
            level: Int<0, 10> = 0,
            /// Makes it this world of a Walk, with its boss, and with no keepsake but those `kept`. Its Door is a win.
            stage: Option<Int<1, 3>>,
            /// With `stage`: which of the world's twists holds, counting from 1.
            twist: Option<Int<1, 8>>,
            /// What every roll follows from.
            seed: Int<0, 4294967295, u32> = 0,
        }

        /// A card on a given table.
        GivenCard {
            /// Its id.
            card: CardRef,
            /// The progress that a hazard in hand has taken.
            progress: AmountOrZero = 0,
            /// The keywords applied to it, besides its own.
            keywords: List<KeywordValue> = [],
            /// The turn starts until a player card in hand thaws.
            frozen: AmountOrZero = 0,
        }
    }

    keyed! {
        /// One move or test of a scenario. A card's id means its first copy that fits. A question that has one answer
        /// answers itself, and takes no step.
        Step {
            /// Plays a card.
            Play as "play" (card: PlayerCardRef),
            /// Discards a hazard.
            Discard as "discard" (card: HazardRef),
            /// Answers a question with a card: a target, a pick or a reward.
            Choose as "choose" (card: CardRef),
            /// Answers a `Modal`, counting its branches from 1.
            Branch as "branch" (number: Int<1, 6>),
            /// Stops picking cards.
            Done as "done",
            /// Ends the turn.
            EndTurn as "endTurn",
            /// A truth that must hold. It may read what is hidden, and also knows `won` and `lost`.
            Expect as "expect" (truth: Expectation),
            /// A move that the rules must not allow.
            Refused as "refused" (step: Nested<Step>),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct GivenCounter {
    pub counter: Gauge,
    pub value: i16,
}

impl Part for GivenCounter {
    fn form(&self) -> Form<'_> {
        let fields = vec![("counter", &self.counter as _), ("value", &self.value as _)];
        Form::Named("GivenCounter", fields)
    }
}

impl Given {
    /// Each list of cards, and where they go.
    pub fn places(&self) -> [(Destination, &'static [GivenCard]); 5] {
        [
            (Destination::Kept, self.kept),
            (Destination::Hand, self.hand),
            (Destination::DrawTop, self.draw),
            (Destination::Discards, self.discards),
            (Destination::WorldTop, self.world),
        ]
    }
}
