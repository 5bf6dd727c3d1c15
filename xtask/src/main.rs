//! Maintenance tasks, run as `cargo xtask TASK`.

mod paint;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Paint the SVG sources that have changed to WebP
    Paint(paint::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Paint(args) => paint::run(&args),
    }
}
