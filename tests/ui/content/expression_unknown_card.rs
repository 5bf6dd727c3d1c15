include!(concat!(env!("OUT_DIR"), "/ui/expression_unknown_card/content.rs"));

fn main() {}
