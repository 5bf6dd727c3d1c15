include!(concat!(env!("OUT_DIR"), "/ui/misspelt_hook/content.rs"));

fn main() {}
