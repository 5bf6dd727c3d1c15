//! `doorwalker replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::play::{tell_log, tell_outcome, title};
use doorwalker_engine::content::{Renames, Tables};
use doorwalker_engine::profile::{self, FILE_LIMIT, Mismatch, Recording, Unreadable};
use doorwalker_engine::rules::Session;
use doorwalker_engine::wording;
use doorwalker_game::platform::storage::read_text;

#[derive(clap::Args)]
pub struct Args {
    /// An exported run, or any file in the save folder's `runs`
    file: PathBuf,
}

const CHANGED: &str = "the content has changed since this run was recorded";

pub fn run(args: &Args, tables: &'static Tables) -> Result<()> {
    let file = args.file.display();
    let text = read_text(&args.file, FILE_LIMIT).with_context(|| format!("cannot read {file}"))?;
    let recording: Recording =
        profile::decode(&text, &Renames::of(tables)).map_err(|error| match error {
            Unreadable::Newer(_) => anyhow!("cannot replay {file}: {error}"),
            Unreadable::Damaged(_) => anyhow!("{file} is not a recorded run: {error}"),
        })?;
    let cannot_replay = |mismatch: Mismatch| {
        anyhow!("cannot replay {file}: {} ({mismatch})", cause(tables, &recording))
    };
    // Nothing is shown of a run that would go astray.
    recording.play_back(tables, |_, _| {}).map_err(cannot_replay)?;
    if recording.knows_its_content() && recording.content_has_changed(tables) {
        writeln!(io::stderr(), "note: {CHANGED}, but it still ends the same way")?;
    }

    let out = &mut io::BufWriter::new(io::stdout().lock());
    introduce(&recording.beginning(tables)?, out)?;
    let (mut told, mut written) = (0, Ok(()));
    let session = recording.play_back(tables, |session, action| {
        if written.is_ok() {
            let label = wording::action_label(session.view(), action);
            written = tell_log(session, told, out).and_then(|()| writeln!(out, "> {label}"));
            told = session.log().len();
        }
    })?;
    written?;
    tell_log(&session, told, out)?;
    if !tell_outcome(&session, out)? {
        writeln!(
            out,
            "\nThe recording stops on turn {}, with the run unfinished.",
            session.view().turn()
        )?;
    }
    Ok(out.flush()?)
}

/// Why a recording goes astray.
fn cause(tables: &Tables, recording: &Recording) -> String {
    const ENGINE: &str = "the game's rules have changed since this run was recorded";
    const DAMAGED: &str = "the recording is damaged";
    match (recording.content_has_changed(tables), recording.is_intact()) {
        (true, Some(true)) => CHANGED.to_owned(),
        (true, Some(false)) => format!("{CHANGED}, and its file has been altered"),
        (true, None) => format!("{CHANGED}, or its file has been altered"),
        (false, Some(true)) => ENGINE.to_owned(),
        (false, Some(false)) => DAMAGED.to_owned(),
        (false, None) => format!("{ENGINE}, or {DAMAGED}"),
    }
}

fn introduce(session: &Session, out: &mut impl Write) -> io::Result<()> {
    let setup = session.setup();
    write!(out, "{}", title(setup))?;
    if setup.fracture > 0 {
        write!(
            out,
            ", {} {}",
            if setup.walk.is_some() { "level" } else { "Fracture" },
            setup.fracture
        )?;
    }
    setup
        .blessings
        .iter()
        .try_for_each(|blessing| write!(out, ", {}", session.tables()[*blessing].name))?;
    writeln!(out, "\n")
}
