include!(concat!(env!("OUT_DIR"), "/ui/expression_of_wrong_type/content.rs"));

fn main() {}
