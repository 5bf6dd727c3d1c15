include!(concat!(env!("OUT_DIR"), "/ui/unknown_asset_key/content.rs"));

fn main() {}
