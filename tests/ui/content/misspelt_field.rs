include!(concat!(env!("OUT_DIR"), "/ui/misspelt_field/content.rs"));

fn main() {}
