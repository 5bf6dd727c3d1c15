//! What a profile needs from the place that keeps it: a folder, or a browser's storage.

use std::io;

/// No save or recording is anywhere near this many bytes.
pub const FILE_LIMIT: u64 = 4 << 20;

/// A file to replace in one step.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Change {
    pub file: String,
    /// None removes the file, once all the changes before it have been made.
    pub text: Option<String>,
    /// Whether the file's [`backup_of`] is to follow it.
    pub backed_up: bool,
}

pub fn backup_of(file: &str) -> String {
    file.replace(".json", ".backup.json")
}

/// The first of `name.json`, `name-2.json` and so on that is not taken.
pub fn free_name(file: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2u64..).map(|number| file.replace(".json", &format!("-{number}.json")));
    let mut names = [file.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).expect("there is always another number")
}

/// The changes that a store could not make yet: in order, with at most one for each file.
#[derive(Default)]
pub struct Backlog(Vec<Change>);

impl Backlog {
    /// Tries the old changes and then the new, keeps those that fail, and returns the first failure.
    pub fn make(
        &mut self,
        changes: Vec<Change>,
        mut put: impl FnMut(&Change) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.retain(|old| changes.iter().all(|new| new.file != old.file));
        self.0.extend(changes);
        let mut failure = None;
        self.0.retain(|change| {
            // A removal counts on what came before it.
            let held = change.text.is_none() && failure.is_some();
            held || put(change).map_err(|error| _ = failure.get_or_insert(error)).is_err()
        });
        failure.map_or(Ok(()), Err)
    }
}

/// Why a store cannot be written to at all.
#[derive(Debug)]
pub enum Unclaimed {
    InUse,
    Failed(io::Error),
}

pub trait Store {
    /// Where it is, for messages.
    fn place(&self) -> String;

    /// Makes this the only copy of the game that writes here.
    fn claim(&mut self) -> Result<(), Unclaimed>;

    /// None if there is no such file. Bytes that are not text, or too many, are [`io::ErrorKind::InvalidData`].
    fn read(&self, file: &str) -> io::Result<Option<String>>;

    /// Makes changes in order, without holding up the caller. One that fails is tried again with the next.
    fn write(&mut self, changes: Vec<Change>);

    /// Waits until every change so far has been tried.
    fn settle(&self);

    /// Why some changes are still unmade.
    fn failure(&self) -> Option<String>;

    /// Moves a file out of the way, and returns its new name.
    fn set_aside(&mut self, file: &str) -> io::Result<String>;

    /// Hands the player a file with a name like this one, and returns where it went.
    fn export(&mut self, file: &str, text: &str) -> io::Result<String>;

    /// Seconds since 1970.
    fn now(&self) -> u64;
}

/// Keeps nothing: for a profile that lasts only while the game is open.
pub struct Nowhere;

impl Store for Nowhere {
    fn place(&self) -> String {
        "memory".to_owned()
    }

    fn claim(&mut self) -> Result<(), Unclaimed> {
        Ok(())
    }

    fn read(&self, _: &str) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn write(&mut self, _: Vec<Change>) {}

    fn settle(&self) {}

    fn failure(&self) -> Option<String> {
        None
    }

    fn set_aside(&mut self, _: &str) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn export(&mut self, _: &str, _: &str) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn now(&self) -> u64 {
        0
    }
}
