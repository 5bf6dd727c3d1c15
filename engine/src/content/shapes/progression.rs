//! What lasts between runs: Fracture levels, blessings and feats.

use super::*;
use crate::content::{
    DeckRef, HazardRef, KeywordRef, PlayerCardRef, PoolRef, TravellerRef, WorldRef,
};

shapes! { progression_shapes:
    pub type FractureLevels = List<FractureLevel, 5, 5>;
    type Threshold = Int<0, 1_000_000, u32>;

    record! {
        /// A named rule: a Fracture level, or a level, a twist or a burden of the Walk.
        FractureLevel {
            /// What the player sees it called.
            name: Title<60>,
            /// Its rule in the author's own words, shown in place of the generated ones.
            description: Option<Prose<240>>,
            /// The rule that it adds, unless its triggers and modifiers say it all.
            modifier: FractureModifier = {"type": "none"},
            /// What it sets off throughout a run.
            triggers: Triggers = [],
            /// What it changes throughout a run.
            modifiers: Modifiers = [],
        }

        /// A Destiny Blessing, bought once.
        Blessing {
            /// The id that saves hold.
            [Json] id: NewId,
            /// What the player sees it called.
            name: Title<60>,
            /// What it does.
            description: Prose<240>,
            /// Its price in Memory Fragments.
            cost: Int<0, 9999, u16>,
            /// The weights of the active blessings total at most 5. A `worldUnlock` weighs 0.
            destiny_weight as "destinyWeight": Int<0, 5>,
            /// Worlds that must each be won before it can be bought: `walk` for a Walk. Whoever has it already keeps it.
            after: List<WorldRef, 0, 4> = [],
            /// What it gives, unless its triggers and modifiers say it all.
            effect: BlessingEffect = {"type": "none"},
            /// What it sets off throughout a run.
            triggers: Triggers = [],
            /// What it changes throughout a run.
            modifiers: Modifiers = [],
            /// Checks to waive for it: the reason for each, by its code, such as `W103`.
            [Json] allow: Map<Plain<240>> = {},
            /// Its earlier ids, which saves may still hold.
            formerly: List<NewId> = [],
        }

        /// A deed that pays Memory Fragments once. Feats are checked after each win or loss.
        Feat {
            /// The id that saves hold.
            [Json] id: NewId,
            /// What the player sees it called.
            name: Title<60>,
            /// What it asks for.
            description: Prose<240>,
            /// All of these must hold.
            conditions: List<Condition, 1, 16>,
            /// The Memory Fragments that it pays.
            fragments: Int<0, 9999, u16>,
            /// Checks to waive for it: the reason for each, by its code, such as `W103`.
            [Json] allow: Map<Plain<240>> = {},
            /// Its earlier ids, which saves may still hold.
            formerly: List<NewId> = [],
        }
    }

    union! {
        /// The rule that a Fracture level adds.
        FractureModifier by "type" {
            /// Changes a counter at the start of the run.
            StartingStat as "startingStat" {
                /// The counter.
                stat: Stat,
                /// The change.
                amount: Int<-99, 99, i8>,
            },
            /// Gives hazards a keyword.
            HazardKeyword as "hazardKeyword" {
                /// The keyword given.
                keyword: KeywordValue,
                /// Selects only hazards that have this keyword authored.
                with_keyword as "withKeyword": Option<KeywordRef>,
                /// Selects only these hazards, if any are listed.
                templates: List<HazardRef> = [],
            },
            /// Makes hazards cost more.
            HazardCost as "hazardCost" {
                /// The cost added.
                amount: Amount,
                /// Selects only hazards that have this keyword authored.
                with_keyword as "withKeyword": Option<KeywordRef>,
                /// Selects only these hazards, if any are listed.
                templates: List<HazardRef> = [],
            },
            /// Adds hazards to an act.
            ExtraActCards as "extraActCards" {
                /// The act.
                act: Int<1, 3>,
                /// The hazard, never `The Walker`. If absent, the world's threat.
                template as "templateId": Option<HazardRef>,
                /// The number of copies.
                count: Amount,
            },
            /// Adds cards to the starter deck.
            ExtraDeckCards as "extraDeckCards" {
                /// The card.
                template as "templateId": PlayerCardRef,
                /// The number of copies.
                count: Amount,
            },
            /// Fires at the end of each turn, after the world's own passive.
            Passive as "passive" {
                /// What happens.
                effect: Effect,
            },
            /// Nothing but the level's triggers and modifiers.
            None as "none",
        }

        /// What a blessing changes.
        BlessingEffect by "type" {
            /// Opens a world, which is locked until this is bought, except to a player who has a run there.
            WorldUnlock as "worldUnlock" {
                /// The world.
                world as "worldId": WorldRef,
            },
            /// Changes a counter at the start of the run.
            StartingStat as "startingStat" {
                /// The counter.
                stat: Stat,
                /// The change.
                amount: Int<-99, 99, i8>,
            },
            /// Makes the hand larger with each act after the first.
            HandSizeBonus as "handSizeBonus" {
                /// The cards added for each such act.
                amount: Int<1, 5>,
            },
            /// Raises a counter to a floor as each turn starts.
            MinResourcePerTurn as "minResourcePerTurn" {
                /// The counter, never `hp`.
                resource: Stat,
                /// The floor.
                floor: Amount,
            },
            /// Adds to every keyword bonus that applies.
            KeywordDamageBonus as "keywordDamageBonus" {
                /// The progress added.
                amount: Amount,
            },
            /// Adds to the weights of uncommon, rare and legendary cards.
            RarityBonus as "rarityBonus" {
                /// The weight added.
                amount: Amount,
            },
            /// Offers cards as each later act begins. The player takes one.
            ActReward as "actReward" {
                /// A shared pool.
                pool as "setId": PoolRef,
                /// The cards shown.
                offered_count as "offeredCount": Offered,
            },
            /// Replaces the starter deck. At most one is active.
            StarterDeckOverride as "starterDeckOverride" {
                /// The deck.
                deck as "deckId": DeckRef,
            },
            /// Nothing but the blessing's triggers and modifiers.
            None as "none",
        }

        /// One thing that a feat asks for.
        Condition by "type" {
            /// How this run ended.
            Outcome as "outcome" {
                /// The outcome.
                value: RunOutcome,
            },
            /// Who made this Walk.
            Traveller as "traveller" {
                /// The traveller.
                traveller as "travellerId": TravellerRef,
            },
            /// Where this run was played: `walk` for a Walk.
            World as "world" {
                /// The world.
                world as "worldId": WorldRef,
            },
            /// A statistic of this run.
            Run as "run" {
                /// The statistic.
                stat: RunStat,
                /// The test.
                op: Comparison,
                /// What it is compared with.
                value: Threshold,
            },
            /// A statistic of all runs.
            Profile as "profile" {
                /// The statistic.
                stat: ProfileStat,
                /// Counts only the runs in this world.
                world as "worldId": Option<WorldRef>,
                /// The test.
                op: Comparison,
                /// What it is compared with.
                value: Threshold,
            },
            /// A statistic of one hazard, over all runs.
            Card as "card" {
                /// The statistic.
                stat: CardStat,
                /// The hazard, of any world.
                template: AnyHazardRef,
                /// The test.
                op: Comparison,
                /// What it is compared with.
                value: Threshold,
            },
        }
    }

    choice! {
        /// A counter of the player's.
        Stat { Hp as "hp", Energy as "energy", Light as "light", Heat as "heat", Brace as "brace", }

        /// How a run ended.
        RunOutcome { Won as "won", Lost as "lost", }

        /// A statistic of one run.
        RunStat {
            Turns as "turns",
            CardsPlayed as "cardsPlayed",
            DamageTaken as "damageTaken",
            HazardsCleared as "hazardsCleared",
            HazardsDiscarded as "hazardsDiscarded",
            FinalHp as "finalHp",
            Act as "act",
            /// Or the level of a Walk.
            FractureLevel as "fractureLevel",
            /// How far a Walk came: 4 is the finale. It is 0 for any other run, as are the next three.
            Stage as "stage",
            WalkersCleared as "walkersCleared",
            /// The traveller's own included.
            Keepsakes as "keepsakes",
            Score as "score",
        }

        /// A statistic of all runs.
        ProfileStat { Runs as "runs", Wins as "wins", WorldsWon as "worldsWon", }

        /// A statistic of one hazard.
        CardStat { Met as "met", Cleared as "cleared", DiedTo as "diedTo", }
    }
}
