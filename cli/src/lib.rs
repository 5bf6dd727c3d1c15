//! The commands of Doorwalker. The game runs them on the content that it ships with, and `cargo content` on any.

pub mod cards;
pub mod ids;
mod loadout;
pub mod play;
mod practice;
mod profile;
mod replay;
pub mod sim;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
pub use doorwalker_game::platform::{Content, Files};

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

pub fn main(content: Content) -> ExitCode {
    let matches = ids::listed(Cli::command(), content.tables).get_matches();
    Cli::from_arg_matches(&matches)
        .map_err(Into::into)
        .and_then(|cli| run(cli, content))
        .map_or_else(fail, |()| ExitCode::SUCCESS)
}

/// Tells of an error, and gives the code to exit with.
pub fn fail(error: anyhow::Error) -> ExitCode {
    match error.downcast::<clap::Error>() {
        Ok(misuse) => misuse.exit(),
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

fn run(cli: Cli, content: Content) -> Result<()> {
    match cli.command {
        None => Ok(doorwalker_game::platform::open(content, cli.practice.setup(content.tables)?)?),
        Some(Command::Play(args)) => play::run(&args, content.tables),
        Some(Command::Sim(args)) => sim::run(&args, content),
        Some(Command::Cards(args)) => cards::run(&args, content),
        Some(Command::Replay(args)) => replay::run(&args, content.tables),
        Some(Command::Profile(command)) => profile::run(&command, content.tables),
    }
}
