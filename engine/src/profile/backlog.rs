//! Writes that cannot overwrite what another copy of the game has saved, and that are kept until they succeed.

use std::io;

use super::Change;
use super::files::{PROFILE, RUN};

/// Whatever a copy saves, it changes one of these.
const WATCHED: [&str; 2] = [PROFILE, RUN];

/// Where the files lie.
pub trait Medium {
    fn get(&self, file: &str) -> io::Result<Option<String>>;
    fn put(&self, change: &Change) -> io::Result<()>;
}

/// Another copy has saved since this one last looked.
pub struct Overtaken {
    /// Whether this copy had changes that were not made, and now never will be.
    pub dropped_changes: bool,
}

type Sighting = Result<Option<String>, io::ErrorKind>;

pub struct Backlog<M> {
    medium: M,
    /// In order, with at most one for each file.
    unmade: Vec<Change>,
    /// The watched files as this copy last read or wrote them. Comparing their text needs no lock and no clock.
    seen: [Sighting; 2],
}

fn sight(medium: &impl Medium) -> [Sighting; 2] {
    WATCHED.map(|file| medium.get(file).map_err(|error| error.kind()))
}

fn note(seen: &mut [Sighting; 2], file: &str, text: Option<&String>) {
    if let Some(place) = WATCHED.iter().position(|&watched| watched == file) {
        seen[place] = Ok(text.cloned());
    }
}

impl<M: Medium> Backlog<M> {
    /// It must be made before the files are read, so that a save in between is noticed.
    pub fn new(medium: M) -> Self {
        Self { seen: sight(&medium), medium, unmade: Vec::new() }
    }

    pub fn add(&mut self, changes: Vec<Change>) {
        self.unmade.retain(|old| changes.iter().all(|new| new.file != old.file));
        self.unmade.extend(changes);
    }

    pub fn is_empty(&self) -> bool {
        self.unmade.is_empty()
    }

    /// Tries each change, keeps those that fail, and returns the first failure.
    pub fn make(&mut self) -> io::Result<()> {
        if !self.is_empty() && sight(&self.medium) != self.seen {
            return Err(io::Error::other("another copy of the game saved first"));
        }
        let mut failure = None;
        self.unmade.retain(|change| {
            // A removal counts on what came before it.
            if change.text.is_none() && failure.is_some() {
                return true;
            }
            let made = self.medium.put(change);
            made.map(|()| note(&mut self.seen, &change.file, change.text.as_ref()))
                .map_err(|error| _ = failure.get_or_insert(error))
                .is_err()
        });
        failure.map_or(Ok(()), Err)
    }

    /// This copy has moved a file away.
    pub fn note_gone(&mut self, file: &str) {
        note(&mut self.seen, file, None);
    }

    /// If another copy has saved, starts afresh from that. The caller must then read the files again.
    pub fn catch_up(&mut self) -> Option<Overtaken> {
        let now = sight(&self.medium);
        (now != self.seen).then(|| {
            self.seen = now;
            Overtaken { dropped_changes: !std::mem::take(&mut self.unmade).is_empty() }
        })
    }
}
