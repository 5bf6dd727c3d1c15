//! A whole profile as one file, and how it joins another without taking anything from it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::format::{Saved, Unreadable, decode, encode};
use super::resume::SavedRun;
use super::{Profile, Progress, Recording, files};
use crate::content::Renames;

/// The bytes that an exported profile may have: about 50,000 runs.
pub const EXPORT_LIMIT: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Bundle {
    pub profile: Progress,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<SavedRun>,
    /// Oldest first.
    #[serde(default)]
    pub chronicle: Vec<Recording>,
}

impl Saved for Bundle {
    fn rename(&mut self, renames: &Renames) {
        self.profile.rename(renames);
        self.run.iter_mut().for_each(|run| run.rename(renames));
        self.chronicle.iter_mut().for_each(|run| run.rename(renames));
    }
}

/// What an import brought.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Imported {
    pub feats: usize,
    pub blessings: usize,
    pub past_runs: usize,
    pub run_in_progress: bool,
    /// Blessings whose fragments have been spent on others here.
    pub unpaid_blessings: usize,
    /// Past runs that there is no room for.
    pub surplus_runs: usize,
    /// Its run in progress is left out, since there is another here.
    pub rival_run: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum NotImported {
    #[error("it is not an exported profile, or is damaged ({0})")]
    Damaged(String),
    #[error(transparent)]
    Newer(Unreadable),
    #[error("progress is not being saved here, so it could not be kept")]
    NotSaving,
}

impl Profile {
    /// Its progress, its run in progress and every past run that can be read.
    pub fn exported(&mut self) -> String {
        let chronicle = self.past_runs();
        encode(&Bundle { profile: self.progress.clone(), run: self.run.clone(), chronicle })
    }

    /// Adds what an exported profile has and this one lacks. A `profile.json` will do too.
    pub fn import(&mut self, text: &str) -> Result<Imported, NotImported> {
        let renames = Renames::of(self.tables);
        let bare = |profile| Bundle { profile, run: None, chronicle: Vec::new() };
        let bundle = decode(text, &renames)
            .or_else(|error| decode(text, &renames).map(bare).map_err(|_| error));
        let bundle = bundle.map_err(|error| match error {
            Unreadable::Damaged(error) => NotImported::Damaged(files::brief(&error)),
            newer => NotImported::Newer(newer),
        })?;
        self.catch_up();
        if !self.is_saving() {
            return Err(NotImported::NotSaving);
        }
        let imported = self.absorb(bundle);
        self.trail = None;
        if self.save_now() { Ok(imported) } else { Err(NotImported::NotSaving) }
    }

    fn past_runs(&mut self) -> Vec<Recording> {
        let mut numbers: BTreeSet<_> = self.chronicle.keys().copied().collect();
        numbers.extend(files::past_run_numbers(&*self.files.store));
        numbers.retain(|&number| number <= self.progress.last_run);
        numbers.into_iter().filter_map(|number| self.past_run(number).cloned()).collect()
    }

    pub(super) fn absorb(&mut self, Bundle { profile, run, mut chronicle }: Bundle) -> Imported {
        let own = self.past_runs();
        let known: BTreeSet<_> = own.iter().map(Recording::identity).collect();
        chronicle.retain(|run| !known.contains(&run.identity()));
        let room = self.files.store.chronicle_limit().saturating_sub(own.len());
        let surplus_runs = chronicle.drain(..chronicle.len().saturating_sub(room)).count();
        let mut imported =
            Imported { past_runs: chronicle.len(), surplus_runs, ..Imported::default() };

        // A run that has been played on elsewhere is the same run, further along.
        self.run.take_if(|here| {
            let mut played_out = chronicle.iter().filter(|run| !run.summary.is_conceded());
            played_out.any(|run| run.ends(&here.recording))
        });
        let run = run.filter(|run| !own.iter().any(|past| past.ends(&run.recording)));
        match (run, &self.run) {
            (None, _) => {}
            (Some(run), Some(here)) if here.recording.continues(&run.recording) => {}
            (Some(run), Some(here)) if !run.recording.continues(&here.recording) => {
                imported.rival_run = true;
            }
            (run, _) => (self.run, imported.run_in_progress) = (run, true),
        }
        // Its number moves out of the way first, or a kill could leave it among the finished runs.
        let number = self.next_number().saturating_add(chronicle.len() as u32);
        self.run.iter_mut().for_each(|run| run.number = number);
        self.note_run_in_progress();
        self.unsaved.run = true;
        if self.run.is_some() {
            self.save();
        }

        for run in chronicle {
            self.progress.record_ending(&run.setup.world, run.setup.fracture, &run.summary);
            self.add_past_run(run);
        }
        let tables = self.tables;
        self.progress_mut().absorb(tables, profile, &mut imported);
        imported
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(
            out,
            "It adds {}, {} and {}.",
            counted(self.feats, "feat"),
            counted(self.blessings, "blessing"),
            counted(self.past_runs, "past run")
        )?;
        if self.run_in_progress {
            out.write_str(" Its run in progress is ready to continue.")?;
        }
        if self.rival_run {
            out.write_str(
                " Its run in progress is left out, since you have another. Finish yours, and import the file again.",
            )?;
        }
        if self.unpaid_blessings > 0 {
            let blessings = counted(self.unpaid_blessings, "blessing");
            write!(
                out,
                " It leaves out {blessings}, since those fragments are spent on others here."
            )?;
        }
        if self.surplus_runs > 0 {
            write!(out, " There is no room here for {}.", counted(self.surplus_runs, "older run"))?;
        }
        Ok(())
    }
}
