//! The command line.

mod cards;
mod ids;
mod play;
mod practice;
mod profile;
mod replay;
mod sim;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use practice::PracticeArgs;

/// A roguelite deckbuilder. With no command, opens the game.
#[derive(Parser)]
#[command(name = "doorwalker", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    practice: PracticeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Play a practice run as text, or as JSON for a program
    Play(play::Args),
    /// Let bots play many runs, and report on balance
    Sim(sim::Args),
    /// List cards with their rules, or draw their faces
    Cards(cards::Args),
    /// Play back a run that the game exported or `sim --record` wrote
    Replay(replay::Args),
    /// Move all your progress to or from one file
    #[command(subcommand)]
    Profile(profile::Command),
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that they want.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => Ok(crate::platform::open(cli.practice.setup()?)?),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Cards(args)) => cards::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Profile(command)) => profile::run(&command),
    }
}
