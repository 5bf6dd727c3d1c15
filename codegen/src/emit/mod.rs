//! Stage 5: the tables as Rust source, in terms of generated enums. Each world has a module and a file of its own, and
//! only files that differ are written, so that after an edit rustc finds the rest as it left it.

mod ids;
mod tests;
mod value;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use doorwalker_engine::content::{Kind, Tables};
use ids::Names;
use strum::VariantArray;

use crate::diagnostic::{Format, Report};

/// The file to `include!`. It includes the others.
const ENTRY_FILE: &str = "content.rs";

pub fn write_content(tables: &Tables, out_dir: &Path) -> io::Result<()> {
    let names = Names::of(tables);
    let mut modules: BTreeMap<String, String> = BTreeMap::new();
    let mut fields = String::new();
    for &kind in Kind::VARIANTS {
        let mut statics = String::new();
        for (index, entry) in tables.entries(kind).enumerate() {
            let world = entry.world.map(|world| tables.id(world).replace('-', "_"));
            let module = world.map_or("shared".to_owned(), |world| format!("world_{world}"));
            let (name, def): (_, &str) = (names.of_static(kind, index), kind.into());
            statics += &format!("&{module}::{name}, ");
            *modules.entry(module).or_default() += &format!(
                "\npub(super) static {name}: Entry<{def}> = Entry {{ id: {:?}, world: {}, def: {} }};\n",
                entry.id,
                value::inline(&entry.world, &names),
                value::field_a_line(&entry.def, &names),
            );
        }
        let (field, by_id) = (kind.field(), tables.by_id(kind));
        fields += &format!("    {field}: Table {{ entries: &[{statics}], by_id: &{by_id:?} }},\n");
    }
    let mut entry = "pub use doorwalker_engine::content::*;\n\ninclude!(\"ids.rs\");\n".to_owned();
    for (module, statics) in &modules {
        write_source(&out_dir.join(format!("{module}.rs")), statics)?;
        entry += &format!("mod {module} {{ use super::*; include!(\"{module}.rs\"); }}\n");
    }
    entry += &format!(
        "#[cfg(not(target_arch = \"wasm32\"))]\ninclude!(\"embedded.rs\");\n\n\
         /// All the content.\npub static TABLES: Tables = Tables {{\n{fields}    built_in: {},\n    fingerprint: {:#018x},\n}};\n",
        value::inline(&tables.built_in, &names),
        tables.fingerprint,
    );
    write_source(&out_dir.join("ids.rs"), &names.enums())?;
    write_source(&out_dir.join("embedded.rs"), &embedded(tables))?;
    write_source(&out_dir.join(ENTRY_FILE), &entry)
}

pub fn write_tests(scenarios: &[crate::Scenario], out_dir: &Path) -> io::Result<()> {
    write_source(&out_dir.join("scenarios.rs"), &tests::source(scenarios))
}

/// In place of the content, source that fails to compile with the diagnostics.
pub fn write_errors(report: &Report, out_dir: &Path) -> io::Result<()> {
    let diagnostics = report.render(Format::Human { colour: false });
    let text = format!("the content has {}\n\n{}", report.summary(), diagnostics.trim_end());
    write_source(&out_dir.join(ENTRY_FILE), &format!("compile_error!(\n    {text:?}\n);\n"))
}

/// The bytes are reached only through a function that is never inlined, which keeps them out of the crate's metadata.
fn embedded(tables: &Tables) -> String {
    let arms = tables.assets.entries.iter().enumerate().map(|(index, asset)| {
        let path = format!("/assets/{}", asset.def.path);
        format!(
            "        {index} => include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})),\n"
        )
    });
    format!(
        "/// The file of an asset. The web build fetches its `path` instead.\n#[inline(never)]\n\
         pub fn embedded(asset: AssetRef) -> &'static [u8] {{\n    match asset.index() {{\n{}        _ => &[],\n    }}\n}}\n",
        arms.collect::<String>()
    )
}

fn write_source(path: &Path, source: &str) -> io::Result<()> {
    let text = format!("// Generated from content/ and assets/ by doorwalker-codegen.\n\n{source}");
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        Ok(())
    } else {
        std::fs::write(path, text)
    }
}
