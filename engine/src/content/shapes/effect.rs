//! Effects: what cards and hooks do.

use super::*;
use crate::content::{HazardRef, KeywordRef, PlayerCardRef, PoolRef};

shapes! { effect_shapes:
    union! {
        /// What a card or a hook does. Effects resolve depth first, and pause wherever the player must choose. A card can
        /// be played only if what its effect needs is there.
        Effect by "kind" retiring RETIRED_EFFECTS {
            /// Does nothing.
            None,
            /// Resolves its steps in order. Needs what each step needs.
            Sequence {
                /// The effects, in order. For nothing at all, write `{ "kind": "None" }` in place of the sequence.
                steps: List<Effect, 1, 32>,
            },
            /// The player picks one of the branches whose needs are met. Needs one.
            Modal {
                /// The effects to choose from. With only one, write that effect in place of the choice.
                branches: List<Effect, 2, 6>,
            },
            /// Deals progress to a chosen hazard. Needs an unconcealed hazard.
            DealProgress in PlayerCard {
                /// The progress dealt. At 0, only a hazard with the bonus's keyword can be chosen.
                base: AmountOrZero,
                /// More progress against a keyword.
                bonus: Option<Bonus>,
            },
            /// Deals `base` + `amount` × a counter in progress to a chosen hazard. Needs an unconcealed hazard.
            DealProgressScaled in PlayerCard {
                /// The progress dealt when the counter is 0.
                base: AmountOrZero,
                /// What is counted.
                per: Counter,
                /// The progress added for each one counted.
                amount: Amount,
            },
            /// Deals progress to each hazard in hand, in order, concealed ones too. Needs a hazard.
            DealProgressAll in PlayerCard {
                /// The progress dealt to each.
                base: AmountOrZero,
                /// More progress against a keyword.
                bonus: Option<Bonus>,
            },
            /// The player loses HP. Brace does not help.
            Damage {
                /// The HP lost.
                amount: Amount,
            },
            /// The player loses `base` + `amount` × a counter in HP.
            DamageScaled {
                /// The HP lost when the counter is 0.
                base: AmountOrZero,
                /// What is counted.
                per: Counter,
                /// The HP lost for each one counted.
                amount: Amount,
            },
            /// Restores HP, up to its starting value.
            Heal {
                /// The HP restored.
                amount: Amount,
            },
            /// Adds energy, which is kept until it is spent.
            GainEnergy {
                /// The energy gained.
                amount: Amount,
            },
            /// Adds light, which reveals concealed hazards and falls by 1 each turn.
            GainLight {
                /// The light gained.
                amount: Amount,
            },
            /// Adds heat, which pays for thawing.
            GainHeat {
                /// The heat gained.
                amount: Amount,
            },
            /// Adds brace. Each point cancels one snatch, and is kept until then.
            Brace {
                /// The brace gained.
                amount: Amount,
            },
            /// Draws player cards, then hazards. The hazards then fire `onDraw`.
            Draw {
                /// The player cards drawn.
                player: CardsOrZero = 0,
                /// The hazards drawn.
                world: CardsOrZero = 0,
            },
            /// Discards one chosen player card, then draws. Needs another player card. In a hook the card is random, and
            /// the draw happens even with none to discard.
            DiscardThenDraw {
                /// The player cards drawn.
                player: CardsOrZero,
            },
            /// Shuffles chosen hazards from the hand into the world pile. Needs `min` hazards.
            ReturnWorldCards in PlayerCard {
                /// The fewest hazards to choose.
                min: CardsOrZero,
                /// The most hazards to choose.
                max: Cards,
            },
            /// Destroys chosen player cards in hand that have `canDestroy`. Needs `min` of them.
            DestroyCardInHand {
                /// The fewest cards to choose.
                min: CardsOrZero,
                /// The most cards to choose.
                max: Cards,
            },
            /// Removes this hazard from the hand, firing no hook.
            DestroySelf in HeldHazard,
            /// Adds snatches. After the next refill, each one that brace does not cancel destroys a random player card in
            /// hand.
            ForceDestroy {
                /// The snatches added.
                amount: Amount,
            },
            /// Removes the topmost hazards that have `canExile` from the world pile, never from later acts.
            ExileTopWorldCards {
                /// The hazards removed.
                amount: Amount,
            },
            /// Puts a new player card on the discard pile.
            GainCard {
                /// The card gained.
                template: PlayerCardRef,
            },
            /// Puts a new player card on top of the draw pile.
            AddPlayerCardToTop {
                /// The card added.
                template: PlayerCardRef,
            },
            /// Adds a new hazard to the world pile.
            AddWorldCardToDeck {
                /// The hazard added.
                template: HazardRef,
                /// Whether it stays on top. Otherwise the pile is shuffled.
                on_top as "bTop": bool = false,
            },
            /// Puts a new copy of the world's `threat` on top of the world pile.
            AddThreatToWorldDeck,
            /// Offers different cards of a pool, rolled by rarity. The player must take some.
            OfferBoon {
                /// The pool.
                pool as "setId": PoolRef,
                /// What the player sees the pool called.
                set_name as "setName": Title<60>,
                /// The cards shown.
                offered_count as "offeredCount": Offered,
                /// The cards taken.
                choose_count as "chooseCount": Offered,
                /// Whether they go to the discard pile. Otherwise they go to the hand, if it has room.
                to_discard as "bToDiscard": bool = false,
            },
            /// Rolls one card of a pool by rarity and puts it on the discard pile.
            GainRandomCard {
                /// The pool.
                pool as "setId": PoolRef,
                /// What the player sees the pool called.
                set_name as "setName": Title<60>,
            },
            /// Freezes random unfrozen player cards in hand. A frozen card cannot be played, and stays in hand.
            FreezeCards {
                /// The most cards frozen.
                amount: Amount,
                /// The turn starts until they thaw.
                duration: Amount,
            },
            /// Thaws chosen frozen cards, at least one. Needs a frozen card and the heat for one.
            ThawCards in PlayerCard {
                /// The most cards thawed.
                amount: Amount,
                /// The heat that each costs.
                heat_cost as "heatCost": AmountOrZero,
            },
            /// Moves chosen cards from the discard pile to the top of the draw pile. Needs `min` discards.
            ReturnPlayerDiscardToTop in PlayerCard {
                /// The fewest cards to choose.
                min: CardsOrZero,
                /// The most cards to choose.
                max: Cards,
            },
            /// Moves cards from the discard pile to the top of the draw pile, with no choice for the player.
            RecallPlayerDiscard in Hook {
                /// The cards moved.
                count: Cards = 1,
                /// Which cards. Ties go to the newest.
                policy: RecallPolicy = "latest",
            },
            /// Applies a keyword. A card that has it applied already keeps the larger value, or the sum if it `stacks`.
            ApplyKeyword {
                /// The keyword.
                keyword: KeywordRef,
                /// Its strength, and unless it is `persistent` its lifetime in turns.
                value: Amount,
                /// Which cards get it.
                target: KeywordTarget,
            },
            /// Wholly removes an applied keyword from cards in hand, in hand order. Authored keywords stay.
            RemoveKeyword {
                /// The keyword.
                keyword: KeywordRef,
                /// Always `hand`.
                [Json] target: RemovalZone,
                /// The most cards that lose it.
                amount: Amount,
            },
            /// Resolves `then` if a keyword's values add up to `min` or more.
            KeywordGate {
                /// The keyword.
                keyword: KeywordRef,
                /// The sum that opens the gate.
                min: Amount,
                /// The cards that are summed.
                zone: KeywordZone,
                /// What happens if the gate opens.
                then: Nested<Effect>,
            },
            /// Resolves `then` if a counter passes a test.
            ResourceGate {
                /// The counter.
                resource: Resource,
                /// The test.
                op: Comparison,
                /// What the counter is compared with.
                value: AmountOrZero,
                /// What happens if the gate opens.
                then: Nested<Effect>,
            },
            /// Wins the run at once.
            SurviveWorld,
        }

        /// What a scaled effect counts.
        Counter by "kind" {
            /// The cards in hand that carry a keyword.
            KeywordInHand {
                /// The keyword.
                keyword: KeywordRef,
            },
            /// The frozen cards in hand.
            FrozenPlayerCards,
        }
    }

    record! {
        /// Extra progress against hazards that carry a keyword.
        Bonus {
            /// The keyword.
            tag: KeywordRef,
            /// The progress added.
            amount: Amount,
        }
    }

    choice! {
        /// Which discards a recall takes.
        RecallPolicy { Latest as "latest", Random as "random", LowestCost as "lowestCost", HighestCost as "highestCost", }

        /// The cards that a keyword is applied to.
        KeywordTarget {
            /// This hazard, while it is in hand.
            Itself as "self",
            /// Every card in hand.
            Hand as "hand",
            FirstWorldCardInHand as "firstWorldCardInHand",
            RandomWorldCardInHand as "randomWorldCardInHand",
            /// The next hazard drawn.
            NextWorldCard as "nextWorldCard",
        }

        /// The cards that a gate sums a keyword over.
        KeywordZone {
            /// Every card in hand.
            Hand as "hand",
            /// This hazard, while it is in hand.
            Itself as "self",
        }

        /// Where a keyword is removed.
        RemovalZone { Hand as "hand", }

        /// A counter that a gate can test.
        Resource { Hp as "HP", Light, Heat, Brace, }

        /// A test of a number against a value.
        Comparison {
            /// At most the value.
            Lte as "lte",
            /// At least the value.
            Gte as "gte",
        }
    }
}

impl Effect {
    #[inline]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }
}

impl Comparison {
    pub fn holds<T: Ord>(self, actual: T, bound: T) -> bool {
        match self {
            Self::Lte => actual <= bound,
            Self::Gte => actual >= bound,
        }
    }
}
