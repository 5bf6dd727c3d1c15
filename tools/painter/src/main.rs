use clap::Parser;

fn main() -> anyhow::Result<()> {
    doorwalker_painter::run(&doorwalker_painter::Args::parse())
}
