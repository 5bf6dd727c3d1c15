//! Several copies of the game on one profile. The one in use saves, after taking up what the others wrote.

use std::mem::take;

use super::files::{Loaded, RUN};
use super::resume::SavedRun;
use super::transfer::Bundle;
use super::{Change, Message, Profile, Progress, encode, free_name, kept_name};

/// What differs, once another copy's saves have been taken up.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct News {
    /// The run in progress. A session of it must be resumed anew.
    pub run: bool,
    /// Records, feats or blessings.
    pub progress: bool,
}

impl Profile {
    /// To be called before the player acts. It costs two small reads unless another copy has saved.
    pub fn catch_up(&mut self) -> Option<News> {
        let overtaken = self.files.store.catch_up()?;
        let unsaved = take(&mut self.unsaved);
        let had_more = overtaken.dropped_changes || unsaved.progress || unsaved.run;
        let was_writable = self.files.is_writable();
        let (progress, run) = (take(&mut self.progress), self.run.take());
        let chronicle = take(&mut self.chronicle).into_values().flatten().collect();

        let loaded = self.load();
        if had_more || !was_writable || !self.files.is_writable() || loaded != Loaded::Whole {
            let own = Bundle { profile: progress.clone(), run: run.clone(), chronicle };
            if self.absorb(own).rival_run {
                self.keep_aside(run.as_ref());
            }
            self.progress.preferences.extend(progress.preferences.clone());
        }
        self.save();

        let same_run = match (&run, &self.run) {
            (Some(old), Some(new)) => old.recording.has_same_moves(&new.recording),
            (old, new) => old.is_none() && new.is_none(),
        };
        self.trail.take_if(|_| !same_run);
        let progress = Progress { preferences: self.progress.preferences.clone(), ..progress };
        Some(News { run: !same_run, progress: progress != self.progress })
    }

    /// For moves that were never saved, in a run that the other copy has taken another way.
    fn keep_aside(&mut self, run: Option<&SavedRun>) {
        let is_taken = |name: &str| !matches!(self.files.store.read(name), Ok(None));
        if self.files.is_writable() {
            let file = free_name(&kept_name(RUN), is_taken);
            self.files.messages.push(Message::Diverged { kept_as: file.clone() });
            self.files.write(vec![Change { file, text: run.map(encode), backed_up: false }]);
        }
    }
}
