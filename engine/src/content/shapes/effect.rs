//! Effects: what cards and hooks do.

use super::*;
use crate::content::{KeywordRef, PoolRef, Relation};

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
                base: PointsOrZero,
                /// More progress against a keyword.
                bonus: Option<Bonus>,
            },
            /// Deals `base` + `amount` × a counter in progress to a chosen hazard. Needs an unconcealed hazard.
            [Json => scaled_progress] DealProgressScaled in PlayerCard {
                /// The progress dealt when the counter is 0.
                base: PointsOrZero,
                /// What is counted.
                per: Counted,
                /// The progress added for each one counted.
                amount: Points,
            },
            /// Deals progress to each hazard in hand, in order, concealed ones too. Needs a hazard.
            DealProgressAll in PlayerCard {
                /// The progress dealt to each.
                base: PointsOrZero,
                /// More progress against a keyword.
                bonus: Option<Bonus>,
            },
            /// The player loses HP. Brace does not help.
            [Json => damage] Damage {
                /// The HP lost.
                amount: Points,
            },
            /// The player loses `base` + `amount` × a counter in HP.
            [Json => scaled_damage] DamageScaled {
                /// The HP lost when the counter is 0.
                base: PointsOrZero,
                /// What is counted.
                per: Counted,
                /// The HP lost for each one counted.
                amount: Points,
            },
            /// Restores HP, up to its starting value.
            [Json => heal] Heal {
                /// The HP restored.
                amount: Points,
            },
            /// Adds energy, which is kept until it is spent.
            [Json => gain_energy] GainEnergy {
                /// The energy gained.
                amount: Points,
            },
            /// Adds light, which reveals concealed hazards and falls by 1 each turn.
            [Json => gain_light] GainLight {
                /// The light gained.
                amount: Points,
            },
            /// Adds heat, which pays for thawing.
            [Json => gain_heat] GainHeat {
                /// The heat gained.
                amount: Points,
            },
            /// Adds brace. Each point cancels one snatch, and is kept until then.
            [Json => brace] Brace {
                /// The brace gained.
                amount: Points,
            },
            /// Draws player cards, then hazards. The hazards then fire `onDraw`.
            Draw {
                /// The player cards drawn.
                player: HandfulOrZero = 0,
                /// The hazards drawn.
                world: HandfulOrZero = 0,
            },
            /// Discards one chosen player card, then draws. Needs another player card. In a hook the card is random, and
            /// the draw happens even with none to discard.
            DiscardThenDraw {
                /// The player cards drawn.
                player: HandfulOrZero,
            },
            /// Shuffles chosen hazards from the hand into the world pile. Needs `min` hazards.
            ReturnWorldCards in PlayerCard {
                /// The fewest hazards to choose.
                min: HandfulOrZero,
                /// The most hazards to choose.
                max: Handful,
            },
            /// Destroys chosen player cards in hand that have `canDestroy`. Needs `min` of them.
            DestroyCardInHand {
                /// The fewest cards to choose.
                min: HandfulOrZero,
                /// The most cards to choose.
                max: Handful,
            },
            /// Removes this hazard from the hand, firing no hook.
            DestroySelf in HeldHazard,
            /// Adds snatches. After the next refill, each one that brace does not cancel destroys a random player card in
            /// hand.
            [Json => snatch] ForceDestroy {
                /// The snatches added.
                amount: Points,
            },
            /// Removes the topmost hazards that have `canExile` from the world pile, never from later acts.
            ExileTopWorldCards {
                /// The hazards removed.
                amount: Points,
            },
            /// Puts a new player card on the discard pile.
            [Json => gain_card] GainCard {
                /// The card gained.
                template: PlayerCardRef,
            },
            /// Puts a new player card on top of the draw pile.
            [Json => pin_card] AddPlayerCardToTop {
                /// The card added.
                template: PlayerCardRef,
            },
            /// Adds a new hazard to the world pile.
            [Json => add_hazard] AddWorldCardToDeck {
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
                offered_count as "offeredCount": Formula<1, 6>,
                /// The cards taken.
                choose_count as "chooseCount": Formula<1, 6>,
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
                amount: Points,
                /// The turn starts until they thaw.
                duration: Points,
            },
            /// Thaws chosen frozen cards, at least one. Needs a frozen card and the heat for one.
            ThawCards in PlayerCard {
                /// The most cards thawed.
                amount: Points,
                /// The heat that each costs.
                heat_cost as "heatCost": PointsOrZero,
            },
            /// Moves chosen cards from the discard pile to the top of the draw pile. Needs `min` discards.
            ReturnPlayerDiscardToTop in PlayerCard {
                /// The fewest cards to choose.
                min: HandfulOrZero,
                /// The most cards to choose.
                max: Handful,
            },
            /// Moves cards from the discard pile to the top of the draw pile, with no choice for the player.
            RecallPlayerDiscard in Hook {
                /// The cards moved.
                count: Handful = 1,
                /// Which cards. Ties go to the newest.
                policy: RecallPolicy = "latest",
            },
            /// Applies a keyword. A card that has it applied already keeps the larger value, or the sum if it `stacks`.
            ApplyKeyword {
                /// The keyword.
                keyword: KeywordRef,
                /// Its strength, and unless it is `persistent` its lifetime in turns.
                value: Points,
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
                amount: Points,
            },
            /// Resolves `then` if a keyword's values add up to `min` or more.
            [Json => keyword_gate] KeywordGate {
                /// The keyword.
                keyword: KeywordRef,
                /// The sum that opens the gate.
                min: Points,
                /// The cards that are summed.
                zone: KeywordZone,
                /// What happens if the gate opens.
                then: Nested<Effect>,
            },
            /// Resolves `then` if a counter passes a test.
            [Json => resource_gate] ResourceGate {
                /// The counter.
                resource: Resource,
                /// The test.
                op: Comparison,
                /// What the counter is compared with.
                value: PointsOrZero,
                /// What happens if the gate opens.
                then: Nested<Effect>,
            },
            /// Wins the run at once.
            SurviveWorld,
            /// Raises or lowers the most HP, between 1 and 99. It heals nothing, and HP above it is cut down.
            ChangeMaxHp {
                /// The change.
                by: Change,
            },
            /// No more cards can be played or discarded this turn.
            EndTurn,
            /// Resolves `then` if a test holds, and otherwise `else`. It needs nothing.
            If {
                /// It may not roll.
                test: Test,
                /// What happens if it holds.
                then: Nested<Effect>,
                /// What happens if it does not.
                otherwise as "else": Option<Nested<Effect>>,
            },
            /// Rolls for `then`, and otherwise resolves `else`.
            Chance {
                /// The chance, in hundredths.
                percent: Formula<1, 100>,
                /// What happens if the roll succeeds.
                then: Nested<Effect>,
                /// What happens if it fails.
                otherwise as "else": Option<Nested<Effect>>,
            },
            /// Resolves an effect several times.
            Repeat {
                /// How often. It is worked out once.
                times: Points,
                /// What happens each time.
                effect as "do": Nested<Effect>,
            },
            /// Resolves one of its moves: the first on turn 1, the second on turn 2, and so round and round.
            Cycle {
                /// The moves, in order.
                moves: List<CycleMove, 2, 6>,
            },
            /// Works out a number once, for an effect to use as `amount`. It needs nothing.
            Let {
                /// The number.
                amount: Formula<-999, 999>,
                /// What happens.
                effect as "do": Nested<Effect>,
            },
            /// Resolves an effect for each of some cards, as `it`.
            Each {
                /// The cards, in order. They are worked out once.
                of: Cards,
                /// What happens for each.
                effect as "do": Nested<Effect>,
            },
            /// The player picks cards, never a concealed one. Then `do` resolves for each, as `it`, and `then` once.
            /// Needs `min` of them.
            Choose {
                /// The cards to pick among. A whole pile is shown sorted.
                from: Cards,
                /// The fewest cards to pick.
                min: PointsOrZero = 1,
                /// The most cards to pick.
                max: Points = 1,
                /// What happens for each card picked.
                effect as "do": Nested<Effect>,
                /// What happens afterwards. `chosen` is the number picked.
                then: Option<Nested<Effect>>,
            },
            /// Resolves a named effect, as if it were written here.
            [Json => named] Use {
                /// Its id in `effects`.
                effect: EffectRef,
            },
            /// Deals progress to hazards in hand, concealed ones too. It needs nothing, and works anywhere.
            Hit {
                /// The cards, in order.
                on: Cards = "it",
                /// The progress dealt to each. It is worked out once.
                amount: Points,
            },
            /// Moves cards, firing no hook. A card that cannot go there stays where it is.
            Move {
                /// The cards, in order.
                on: Cards = "it",
                /// Where they go.
                to: Destination,
            },
            /// Makes new cards, firing no hook.
            Create {
                /// The card, of either kind.
                template: CardRef,
                /// Where they go.
                to: Destination,
                /// The number of copies.
                count: Points = 1,
            },
            /// Makes a copy of each card, with its applied keywords, firing no hook.
            Copy {
                /// The cards, in order.
                on: Cards = "it",
                /// Where the copies go.
                to: Destination,
            },
            /// Turns cards into another, where they lie. They keep applied keywords and lose progress, and no hook fires.
            /// A hazard without `canExile` can be transformed only by itself.
            Transform {
                /// The cards, in order.
                on: Cards = "it",
                /// What they become.
                into: CardRef,
            },
            /// Transforms each card that has an `upgrade` into it.
            Upgrade {
                /// The cards, in order.
                on: Cards = "it",
            },
            /// Resolves each player card's effect again, free, with that card as `self`. It is not a play.
            Replay {
                /// The cards, in order.
                on: Cards = "it",
            },
            /// Plays player cards from wherever they lie, free. Each counts as a play, and then exhausts or stays as usual.
            Play {
                /// The cards, in order. One that is frozen, forbidden or already played this turn is passed over.
                on: Cards = "it",
            },
            /// Raises or lowers an applied keyword, between 0 and 99, whether or not it `stacks`.
            ChangeKeyword {
                /// The cards, in order.
                on: Cards = "it",
                /// The keyword.
                keyword: KeywordRef,
                /// The change. It is worked out once.
                by: Change,
            },
            /// Raises or lowers a counter. Lowering `hp` is damage.
            Change {
                /// `hp`, `energy`, `light`, `heat`, `brace`, `snatches`, or the id of one in `counters`.
                counter: GaugeRef,
                /// The change.
                by: Change,
            },
        }
    }

    record! {
        /// Extra progress against hazards that carry a keyword.
        Bonus {
            /// The keyword.
            tag: KeywordRef,
            /// The progress added.
            amount: Points,
        }

        /// One move of a `Cycle`.
        CycleMove {
            /// What the player sees it called.
            name: Title<24>,
            /// What happens.
            effect as "do": Effect,
        }
    }

    choice! {
        /// Where an effect puts a card.
        Destination {
            /// Last in the hand, if it has room. This is not a draw.
            Hand as "hand",
            /// Face up on the draw pile. Only for a player card, as are the next three.
            DrawTop as "drawTop",
            DrawShuffled as "drawShuffled",
            DrawBottom as "drawBottom",
            Discards as "discards",
            /// Face up on the world pile. Only for a hazard, as are the next two.
            WorldTop as "worldTop",
            WorldShuffled as "worldShuffled",
            WorldBottom as "worldBottom",
            /// The kept row, which holds 12 player cards.
            Kept as "kept",
            /// Out of the run. It takes `canDestroy` or `canExile`.
            Gone as "gone",
        }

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

impl CycleMove {
    /// The move of a turn, counted from 1.
    pub fn due(moves: &[Self], turn: u32) -> &Self {
        &moves[turn.saturating_sub(1) as usize % moves.len()]
    }
}

impl From<Comparison> for Relation {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Comparison::Lte => Self::AtMost,
            Comparison::Gte => Self::AtLeast,
        }
    }
}

impl Comparison {
    pub fn holds<T: Ord>(self, actual: T, bound: T) -> bool {
        Relation::from(self).holds(actual, bound)
    }
}
