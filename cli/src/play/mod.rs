//! `doorwalker play`.

mod json;
mod text;
mod walk;

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};

pub(crate) use text::{tell_log, tell_outcome, title};

use crate::practice::PracticeArgs;
use doorwalker_engine::content::Tables;
use doorwalker_engine::profile::Profile;
use doorwalker_engine::rules::{Action, Session, View};
use doorwalker_engine::wording::{SUPPORT_NOTICE, SUPPORT_NOTICE_TITLE};
use doorwalker_game::platform::storage::Disk;

/// No command is anywhere near this long.
const LINE_LIMIT: u64 = 4096;

#[derive(clap::Args)]
#[command(mut_arg("world", |arg| arg.required_unless_present("walk").help("The world to play, locked or not")))]
pub struct Args {
    #[command(flatten)]
    practice: PracticeArgs,
    /// Write one JSON object a line, and read an index into its `actions` a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, tables: &'static Tables) -> Result<()> {
    let session = Session::new(args.practice.setup(tables)?.context("`play` needs --world")?);
    let (progress, damage) = Profile::peek(tables, Disk::of_player());
    let due = progress.notice_due(tables, session.view().world());
    // It may be why the notice is back.
    damage.iter().filter(|_| due).for_each(|message| _ = writeln!(io::stderr(), "note: {message}"));
    let notice = due.then(|| format!("{SUPPORT_NOTICE_TITLE}\n\n{}\n", SUPPORT_NOTICE.join("\n")));
    let (input, out) = (&mut io::stdin().lock(), &mut io::BufWriter::new(io::stdout().lock()));
    if args.json {
        notice.iter().for_each(|notice| _ = writeln!(io::stderr(), "{notice}"));
        return json::play(session, input, out);
    }
    if let Some(notice) = notice {
        if !text::accepts(&notice, input, out)? {
            return Ok(());
        }
        dismiss_notice(tables);
    }
    text::play(session, input, out)
}

/// The one thing that text mode saves. It holds the profile no longer than that takes, so a window can open meanwhile.
fn dismiss_notice(tables: &'static Tables) {
    let mut profile = Profile::open(tables, Disk::of_player());
    profile.progress_mut().notice_dismissed = true;
    profile.close().iter().for_each(|message| _ = writeln!(io::stderr(), "note: {message}"));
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
