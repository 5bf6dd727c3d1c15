//! The generated manual is that of today's shapes and keywords.

use crate::support::tests_folder;

#[test]
fn the_schemas_and_the_reference_are_fresh() {
    let root = tests_folder().join("../..");
    let cache = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("shipped-pictures.json");
    for (path, text) in doorwalker_codegen::compile(&root, Some(&cache)).manual() {
        assert!(
            std::fs::read_to_string(root.join(&path)).is_ok_and(|saved| saved == text),
            "{path} is stale: run `cargo content docs`"
        );
    }
}
