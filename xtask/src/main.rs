//! Maintenance tasks, run as `cargo xtask TASK`.

mod bench;
mod paint;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Paint the SVG sources that have changed to WebP
    Paint(paint::Args),
    /// Measure speed against the targets
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Paint(args) => paint::run(&args),
        Task::Bench(args) => bench::run(&args),
    }
}
