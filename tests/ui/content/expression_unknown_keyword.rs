include!(concat!(env!("OUT_DIR"), "/ui/expression_unknown_keyword/content.rs"));

fn main() {}
