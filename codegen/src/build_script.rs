//! The compiler as Cargo runs it.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::{Format, Listing, compile};

/// Cargo repeats warnings on every build, so only this many are shown.
const WARNINGS_SHOWN: usize = 10;

/// Compiles the content of the package that is being built into `OUT_DIR`.
pub fn build_script() -> ExitCode {
    let [root, out_dir] = ["CARGO_MANIFEST_DIR", "OUT_DIR"]
        .map(|name| PathBuf::from(std::env::var_os(name).expect("Cargo sets it")));
    let compilation = compile(&root, Some(&out_dir.join("pictures.json")));
    if let Err(error) = compilation.write_rust(&out_dir) {
        eprintln!("error: cannot write to {}: {error}", out_dir.display());
        return ExitCode::FAILURE;
    }
    let (report, format) = (&compilation.report, Format::Human { colour: false });
    // Cargo shows all that a failed script printed, and always runs it again, so it gets no instructions.
    if report.has_errors() {
        let example = report.diagnostics[0].code.id();
        eprintln!(
            "{}The content has {}. `cargo content explain {example}` says more.",
            report.render(format),
            report.summary()
        );
        return ExitCode::FAILURE;
    }
    for folder in Listing::FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
    }
    for warning in report.diagnostics.iter().take(WARNINGS_SHOWN) {
        report
            .render_one(warning, format)
            .lines()
            .for_each(|line| println!("cargo::warning={line}"));
    }
    if let Some(more @ 1..) = report.diagnostics.len().checked_sub(WARNINGS_SHOWN) {
        println!("cargo::warning=and {more} more, which `cargo content check` shows");
    }
    ExitCode::SUCCESS
}
