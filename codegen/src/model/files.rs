//! The shapes that only authors write. The compiler takes them apart, and the tables hold what was in them.

use super::*;

json_record! {
    /// The pictures and music of one folder of assets/themes.
    Manifest {
        /// Assets by key. Keys are unique among all manifests.
        assets: Map<Asset>,
    }

    /// The keywords of all worlds.
    KeywordsFile {
        /// Keywords by name.
        keywords: Map<Keyword>,
    }

    /// What every world may use, in content/shared/cards.json, or more of anyone's, in a file of `cards/`.
    CardsFile {
        /// Cards by id.
        cards as "cardTemplates": Map<Card> = {},
        /// Pools by id.
        pools as "boonPools": Map<Pool> = {},
        /// Keywords by name.
        keywords: Map<Keyword> = {},
        /// Counters by id.
        counters: Map<Counter> = {},
        /// Named effects by id, for `Use`.
        effects: Map<Effect> = {},
    }

    /// The Fracture levels of the worlds that have none of their own.
    FracturesFile {
        /// Levels 1 to 5. Each adds its modifier to those below it.
        levels: FractureLevels,
    }

    /// What Memory Fragments can buy.
    UnlocksFile {
        /// The blessings, in the order shown.
        blessings: List<Blessing>,
    }

    /// The feats that belong to no world.
    FeatsFile {
        /// The feats, in the order shown.
        feats: List<Feat>,
    }

    /// Those who can make a Walk.
    TravellersFile {
        /// Travellers by id, in the order shown. The first is open from the start.
        travellers: Map<Traveller>,
    }

    /// What comes between the worlds of a Walk.
    EncountersFile {
        /// Events, prizes and rests, by id.
        encounters: Map<Encounter>,
    }

    /// A world's tests, which `cargo content test` runs. The file is optional, and no part of the game.
    ScenariosFile {
        /// The scenarios.
        scenarios: List<Scenario>,
    }

    /// The hazards that a world starts with.
    Composition {
        /// A world has three acts. Each is shuffled into the world pile when the pile runs out.
        acts: List<Act, 3, 3>,
    }
}

json_union! {
    /// What a scaled effect counts.
    Counted by "kind" {
        /// The cards in hand that carry a keyword.
        KeywordInHand {
            /// The keyword.
            keyword: KeywordRef,
        },
        /// The frozen cards in hand.
        FrozenPlayerCards,
    }
}
