//! The worlds' own `scenarios.json`, as one test each.

use std::path::Path;
use std::sync::LazyLock;

use doorwalker_codegen::{Compilation, Format, Report, Scenario, compile};

include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

/// The game holds no scenario and no source, so they are compiled again for a failure to point into.
static COMPILED: LazyLock<(Report, Vec<Scenario>)> = LazyLock::new(|| {
    let cache = Path::new(env!("OUT_DIR")).join("pictures.json");
    let Compilation { report, scenarios, .. } =
        compile(Path::new(env!("CARGO_MANIFEST_DIR")), Some(&cache));
    (report, scenarios)
});

#[allow(dead_code, reason = "content need not have scenarios")]
fn run_scenario(world: &str, name: &str) {
    let (report, scenarios) = &*COMPILED;
    let scenario = scenarios.iter().find(|one| (one.world(), one.name()) == (world, name));
    if let Err(failure) = scenario.expect("the content is as it was built").run() {
        panic!("\n{}", report.render_one(&failure, Format::Human { colour: false }));
    }
}
