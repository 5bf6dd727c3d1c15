//! `cargo content test`.

use std::io::{self, Write};

use anyhow::Result;
use doorwalker_cli::ids;
use doorwalker_codegen::{Compilation, folder_of_world};
use doorwalker_engine::content::{Tables, WorldRef};

use crate::checking::for_people;

/// Runs the scenarios of one world or of all, and returns whether they passed.
pub fn run(compilation: &Compilation, tables: &Tables, world: Option<&str>) -> Result<bool> {
    let world = world.map(|id| ids::find::<WorldRef>(tables, "--world", id)).transpose()?;
    let world = world.map(|world| tables.id(world));
    let (out, format) = (&mut io::stdout().lock(), for_people(&io::stdout()));
    let (mut passed, mut failures) = (0, Vec::new());
    for scenario in &compilation.scenarios {
        if world.is_some_and(|world| world != scenario.world()) {
            continue;
        }
        let result = scenario.run();
        let verdict = if result.is_ok() { "ok" } else { "FAILED" };
        writeln!(out, "{}: {} ... {verdict}", scenario.world(), scenario.name())?;
        passed += usize::from(result.is_ok());
        failures.extend(result.err());
    }
    for failure in &failures {
        write!(out, "\n{}", compilation.report.render_one(failure, format))?;
    }
    if passed + failures.len() == 0 {
        let file = folder_of_world(world.unwrap_or("ID")) + "scenarios.json";
        writeln!(out, "There are no scenarios. Write them in {file}, as docs/language.md shows.")?;
    } else {
        writeln!(out, "\nScenarios: {passed} passed, {} failed.", failures.len())?;
    }
    Ok(failures.is_empty())
}
