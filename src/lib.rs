//! The content of Doorwalker, compiled. `docs/architecture.md` tells how the crates fit together.

/// Cards, worlds and assets, as the enums and static tables that `build.rs` generates from `content/` and `assets/`.
pub mod content {
    include!(concat!(env!("OUT_DIR"), "/content.rs"));
}

use doorwalker_game::platform::{Content, Files};

/// What the game ships with.
pub static CONTENT: Content = Content {
    tables: &content::TABLES,
    #[cfg(not(target_arch = "wasm32"))]
    files: Files::Embedded(content::embedded),
    #[cfg(target_arch = "wasm32")]
    files: Files::Fetched,
};
