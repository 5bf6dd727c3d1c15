include!(concat!(env!("OUT_DIR"), "/ui/unknown_keyword/content.rs"));

fn main() {}
