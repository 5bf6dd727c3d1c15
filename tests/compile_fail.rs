//! Bad content does not compile, and neither does Rust that misuses a generated id. `TRYBUILD=overwrite` rewrites the
//! expected messages.

#[path = "../codegen/tests/support/mod.rs"]
mod support;

use std::path::Path;

use support::Project;

#[test]
fn mistakes_do_not_compile() {
    // Each file of ui/content includes what the compiler emits for the case of the same name in codegen/tests/cases.
    for entry in std::fs::read_dir("tests/ui/content").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(case) = name.strip_suffix(".rs") else { continue };
        let project = Project::new("ui");
        project.make_mistake(case);
        doorwalker_codegen::compile(
            &project.root,
            Some(&project.root.with_extension("pictures.json")),
        )
        .write_rust(&Path::new(env!("OUT_DIR")).join("ui").join(case))
        .unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
