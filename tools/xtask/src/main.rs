//! Maintenance tasks, run as `cargo xtask TASK`.

mod bench;
mod dist;
mod music;
mod notices;
mod paint;
mod web;
mod workspace;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Paint the SVG sources that have changed to WebP
    #[command(disable_help_flag = true)]
    Paint(paint::Args),
    /// Render the scores that have changed to Ogg
    Music(music::Args),
    /// Measure speed against the targets
    Bench(bench::Args),
    /// Build the game as a static site, in target/site
    Web(web::Args),
    /// Pack the game and its licences, in target/dist
    Dist,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Paint(args) => paint::run(&args),
        Task::Music(args) => music::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Web(args) => web::run(&args),
        Task::Dist => dist::run(),
    }
}
