include!(concat!(env!("OUT_DIR"), "/ui/unknown_pool/content.rs"));

fn main() {}
