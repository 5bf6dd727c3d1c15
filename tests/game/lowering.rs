//! The tables in the binary are the tables that the author's tools play.

use std::path::Path;

use doorwalker::content::*;
use strum::VariantArray;

#[test]
fn the_emitted_tables_equal_those_lowered_in_memory() {
    let cache = Path::new(env!("OUT_DIR")).join("pictures.json");
    let compiled = doorwalker_codegen::compile(Path::new(env!("CARGO_MANIFEST_DIR")), Some(&cache));
    let lowered = compiled.tables.unwrap();
    // One by one first, so that a difference is named.
    for &kind in Kind::VARIANTS {
        for (emitted, lowered) in TABLES.entries(kind).zip(lowered.entries(kind)) {
            assert_eq!((emitted.id, emitted.world), (lowered.id, lowered.world));
            assert_eq!(find_all::<Effect>(&emitted.def), find_all::<Effect>(&lowered.def));
        }
    }
    assert_eq!(&TABLES, lowered);
}
