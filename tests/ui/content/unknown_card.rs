include!(concat!(env!("OUT_DIR"), "/ui/unknown_card/content.rs"));

fn main() {}
