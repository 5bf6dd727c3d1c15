//! `doorwalker play`.

mod json;
mod text;

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};

pub(super) use text::{tell_log, tell_outcome};

use super::PracticeArgs;
use crate::platform::storage::Disk;
use crate::profile::Profile;
use crate::rules::{Action, Session, View};
use crate::wording::{SUPPORT_NOTICE, SUPPORT_NOTICE_TITLE};

/// No command is anywhere near this long.
const LINE_LIMIT: u64 = 4096;

#[derive(clap::Args)]
#[command(mut_arg("world", |arg| arg.required(true).help("The world to play, locked or not")))]
pub struct Args {
    #[command(flatten)]
    practice: PracticeArgs,
    /// Write one JSON object a line, and read an index into its `actions` a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let session = Session::new(args.practice.setup()?.context("`play` needs --world")?);
    let (progress, damage) = Profile::peek(Disk::of_player());
    let due = progress.notice_due(session.view().world());
    // It may be why the notice is back.
    damage.iter().filter(|_| due).for_each(|message| eprintln!("note: {message}"));
    let notice = due.then(|| format!("{SUPPORT_NOTICE_TITLE}\n\n{}\n", SUPPORT_NOTICE.join("\n")));
    let (input, out) = (&mut io::stdin().lock(), &mut io::BufWriter::new(io::stdout().lock()));
    if args.json {
        notice.iter().for_each(|notice| eprintln!("{notice}"));
        return json::play(session, input, out);
    }
    if let Some(notice) = notice {
        if !text::accepts(&notice, input, out)? {
            return Ok(());
        }
        dismiss_notice();
    }
    text::play(session, input, out)
}

/// The one thing that text mode saves. It holds the profile no longer than that takes, so a window can open meanwhile.
fn dismiss_notice() {
    let mut profile = Profile::open(Disk::of_player());
    profile.progress_mut().notice_dismissed = true;
    profile.close().iter().for_each(|message| eprintln!("note: {message}"));
}

/// The next line, trimmed; none at the end of the input.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    let length =
        input.take(LINE_LIMIT).read_until(b'\n', &mut line).context("cannot read the input")?;
    ensure!((length as u64) < LINE_LIMIT, "an input line is longer than {LINE_LIMIT} bytes");
    Ok((length > 0).then(|| encoding_rs::UTF_8.decode(&line).0.trim().to_owned()))
}

fn numbered_action(view: View, line: &str) -> Result<Action, String> {
    let action = line.parse().ok().and_then(|index| view.actions().get(index));
    action.ok_or_else(|| {
        format!("{line:?} is not an action: give a number from 0 to {}", view.actions().len() - 1)
    })
}
