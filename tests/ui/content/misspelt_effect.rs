include!(concat!(env!("OUT_DIR"), "/ui/misspelt_effect/content.rs"));

fn main() {}
