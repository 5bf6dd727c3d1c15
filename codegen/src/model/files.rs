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

    /// The cards and pools that every world may use.
    SharedFile {
        /// Cards by id.
        cards as "cardTemplates": Map<Card>,
        /// Pools by id.
        pools as "boonPools": Map<Pool> = {},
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

    /// The hazards that a world starts with.
    Composition {
        /// A world has three acts. Each is shuffled into the world pile when the pile runs out.
        acts: List<Act, 3, 3>,
    }
}
