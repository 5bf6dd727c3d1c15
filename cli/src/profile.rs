//! `doorwalker profile`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use doorwalker_engine::content::Tables;
use tempfile::NamedTempFile;

use doorwalker_engine::profile::{EXPORT_LIMIT, Message, Profile};
use doorwalker_game::platform::storage::{Disk, read_text};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write your feats, blessings, records, Chronicle and run in progress to a file
    Export {
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Add what an exported file holds to your progress, taking nothing away
    Import { file: PathBuf },
}

pub fn run(command: &Command, tables: &'static Tables) -> Result<()> {
    let mut profile = Profile::open(tables, Disk::of_player());
    let messages = profile.take_messages();
    note(&messages)?;
    let done = match command {
        Command::Export { file, force } => {
            let is_unread =
                |message| matches!(message, &Message::Newer { .. } | &Message::CannotRead { .. });
            ensure!(!messages.iter().any(is_unread), "the export would lack part of your progress");
            export(&profile.exported(), file, *force)
        }
        Command::Import { file } => import(&mut profile, file),
    };
    note(&profile.close())?;
    Ok(writeln!(io::stdout(), "{}", done?)?)
}

fn note(messages: &[Message]) -> io::Result<()> {
    messages.iter().try_for_each(|message| writeln!(io::stderr(), "note: {message}"))
}

fn export(text: &str, path: &Path, force: bool) -> Result<String> {
    let name = path.display();
    // An earlier export is replaced only by a whole one.
    let write = || {
        let mut file = NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))
            // Its words would name the temporary file.
            .map_err(|error| io::Error::from(error.kind()))?;
        file.write_all(text.as_bytes())?;
        let placed = if force { file.persist(path) } else { file.persist_noclobber(path) };
        placed.map(drop).map_err(|failed| failed.error)
    };
    match write() {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{name} exists; give another name, or --force to replace it")
        }
        written => written.with_context(|| format!("cannot write {name}"))?,
    }
    Ok(format!("Exported to {name}."))
}

fn import(profile: &mut Profile, path: &Path) -> Result<String> {
    let name = path.display();
    let text = read_text(path, EXPORT_LIMIT).with_context(|| format!("cannot read {name}"))?;
    let imported = profile.import(&text).with_context(|| format!("cannot import {name}"))?;
    Ok(format!("Imported {name}. {imported}"))
}
