include!(concat!(env!("OUT_DIR"), "/ui/missing_hook/content.rs"));

fn main() {}
