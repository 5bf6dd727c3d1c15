include!(concat!(env!("OUT_DIR"), "/ui/player_card_in_act/content.rs"));

fn main() {}
