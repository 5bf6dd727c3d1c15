//! The Walk: its own files in content/walk, and the `walk.json` by which a world joins it.

use super::*;
use crate::content::{FeatRef, HazardRef, PlayerCardRef, PoolRef, WorldRef};

shapes! { walk_shapes:
    /// A boss, as the hazard of each phase. When one is cleared, the next takes its place in the hand.
    pub type Phases = List<HazardRef, 1, 5>;

    record! {
        /// What holds for every Walk. The other files of content/walk are those of a world, which is the finale.
        Walk {
            /// The hazard that comes when a boss falls. Unless it is cleared, that world's `burden` goes to the finale.
            walker: HazardRef,
            /// The boss of the finale, which comes on its first turn. To clear its last phase wins the Walk.
            boss: Phases,
            /// The rules of every world of a Walk, at any level.
            rules: List<FractureLevel, 0, 8> = [],
            /// The levels, from 1. Each adds its rule to those below it.
            [Json] levels: List<FractureLevel, 0, 10> = [],
            /// Pools that stand for all that can be found in the world at hand, or in the one just left.
            offers: List<PoolRef> = [],
            /// Cards that join two worlds' mechanics.
            bridges: List<Bridge> = [],
        }

        /// A card that joins the offers once the deck, or a keepsake, is from either of two worlds.
        Bridge {
            /// The card.
            card: PlayerCardRef,
            /// The two worlds.
            worlds: List<WorldRef, 2, 2>,
        }

        /// Who makes a Walk.
        Traveller {
            /// What the player sees them called.
            name: Title<32>,
            /// Who they are, and how they play.
            story: Prose<400>,
            /// Their picture.
            portrait as "portraitKey": InsetRef,
            /// The keepsake that they set out with, which is their rule.
            keepsake: PlayerCardRef,
            /// The cards that they set out with.
            deck: List<DeckEntry, 1, 15>,
            /// Their own cards, which join the offers of every world.
            cards: List<PlayerCardRef, 0, 64>,
            /// The feat that opens them, unless they are open from the first.
            opened_by as "openedBy": Option<FeatRef>,
            /// What becomes of them once they have won.
            epilogue: Prose<800>,
            /// Their earlier ids, which saves may still hold.
            formerly: List<NewId> = [],
        }

        /// A choice between two worlds. The player's cards are then `deck`, their keepsakes are `kept`, and no trigger or
        /// modifier acts. What it leaves of those, and of HP, goes on to the next world.
        Encounter {
            /// Its title.
            name: Title<60>,
            /// When it comes.
            role: EncounterRole = "event",
            /// What the player finds.
            text: Prose<600>,
            /// Its picture.
            inset as "insetKey": Option<InsetRef>,
            /// An event or a rest is drawn only if this holds.
            test as "if": Option<Test>,
            /// The player takes one of those whose needs are met.
            options: List<EncounterOption, 1, 4>,
            /// Its earlier ids, which saves may still hold.
            formerly: List<NewId> = [],
        }

        /// One way to meet an encounter.
        EncounterOption {
            /// What the player does, in a few words.
            label: Prose<60>,
            /// What it costs and gives, in place of the generated words.
            detail: Option<Prose<200>>,
            /// What must hold to take it, besides what its effect needs.
            needs: Option<Test>,
            /// What happens.
            effect as "do": Effect,
            /// A line on what came of it.
            outcome: Option<Prose<300>>,
        }

        /// A world as a Walk passes through it. Nothing here has a part in a run of that world alone.
        Route {
            /// Its acts as the first world of a Walk, the second and the third.
            stages: List<Stage, 3, 3>,
            /// A Door to this world shows one of these, which then holds there. Saves know it by its name.
            twists: List<FractureLevel, 1, 8>,
            /// The pools that stand for `rewards` in a Walk, with the traveller's cards and any bridges.
            offers: List<PoolRef, 1>,
            /// Every card of this world that can be found and packed. Each has an `upgrade`.
            rewards: List<PlayerCardRef, 1, 64>,
            /// Its boss, which is the first hazard of act 3, and leaves the hand only by being cleared.
            boss: Phases,
            /// What may be carried through its Door.
            keepsakes: List<Keepsake, 1, 6>,
            /// The rule that the Walker carries to the finale, if he is let pass here.
            burden: FractureLevel,
            /// Cards by id. More may lie in `cards/*.json` beside this file.
            [Json] cards as "cardTemplates": Map<Card> = {},
            /// Pools by id.
            [Json] pools as "boonPools": Map<Pool> = {},
            /// Keywords by name.
            [Json] keywords: Map<Keyword> = {},
            /// Counters by id. A run has one only if something in it names that counter.
            [Json] counters: Map<Counter> = {},
            /// Named effects by id, for `Use`.
            [Json] effects: Map<Effect> = {},
        }

        /// A world at one place in a Walk.
        Stage {
            /// Its three acts, with neither the boss nor the Walker.
            acts: List<Act, 3, 3>,
            /// What each phase of the boss costs more than is printed.
            boss_cost as "bossCost": AmountOrZero = 0,
        }

        /// A hazard, tamed.
        Keepsake {
            /// A card with `"keepsake": true`.
            card: PlayerCardRef,
            /// It is offered if any of these was cleared in the world just left.
            tames: List<HazardRef, 1, 8>,
        }
    }

    choice! {
        /// When an encounter comes.
        EncounterRole {
            /// A Door shows it, and it comes once that world is left, after the keepsakes.
            Prize as "prize",
            /// One comes after packing, and none twice in a Walk.
            Event as "event",
            /// One comes last, before the next Doors.
            Rest as "rest",
        }
    }
}
