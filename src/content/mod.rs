//! Cards, worlds and assets, as the enums and static tables that `build.rs` generates from `content/` and `assets/`.

mod theme;

include!(concat!(env!("OUT_DIR"), "/content.rs"));
