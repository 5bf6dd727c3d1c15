//! What a profile needs from the place that keeps it: a folder, or a browser's storage.

use std::io;

use super::Overtaken;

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

/// What a file is called once it has been set aside, unless that name is taken.
pub fn kept_name(file: &str) -> String {
    file.replace(".json", ".kept.json")
}

/// The first of `name.json`, `name-2.json` and so on that is not taken.
pub fn free_name(file: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2u64..).map(|number| file.replace(".json", &format!("-{number}.json")));
    let mut names = [file.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).expect("there is always another number")
}

pub trait Store {
    /// Where a player can find its files, if anywhere.
    fn folder(&self) -> Option<String>;

    /// Gets ready to write. It comes before any file is read.
    fn claim(&mut self) -> io::Result<()>;

    /// The name of each file in one of its folders, with the folder's before it.
    fn list(&self, folder: &str) -> Vec<String>;

    /// None if there is no such file. Bytes that are not text, or too many, are [`io::ErrorKind::InvalidData`].
    fn read(&self, file: &str) -> io::Result<Option<String>>;

    /// Makes changes in order, without holding up the caller. One that fails is tried again, and none is made over
    /// what another copy of the game has saved.
    fn write(&mut self, changes: Vec<Change>);

    /// Waits until every change so far has been tried.
    fn settle(&self);

    /// Why some changes are still unmade.
    fn failure(&self) -> Option<String>;

    /// As [`Backlog::catch_up`](super::Backlog::catch_up).
    fn catch_up(&mut self) -> Option<Overtaken>;

    /// The past runs that it is sure to have room for.
    fn chronicle_limit(&self) -> usize {
        usize::MAX
    }

    /// Moves a file out of the way, and returns its new name.
    fn set_aside(&mut self, file: &str) -> io::Result<String>;

    /// Hands the player a file with a name like this one, and returns where it went.
    fn export(&mut self, file: &str, text: &str) -> io::Result<String>;

    /// Looks for exported profiles, or asks the player for one.
    fn seek_imports(&mut self) {}

    /// Those found or chosen so far.
    fn imports(&self) -> Vec<String> {
        Vec::new()
    }

    fn read_import(&self, _name: &str) -> io::Result<String> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Seconds since 1970.
    fn now(&self) -> u64;
}

/// Keeps nothing: for a profile that lasts only while the game is open.
pub struct Nowhere;

impl Store for Nowhere {
    fn folder(&self) -> Option<String> {
        None
    }

    fn claim(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn write(&mut self, _: Vec<Change>) {}

    fn settle(&self) {}

    fn failure(&self) -> Option<String> {
        None
    }

    fn catch_up(&mut self) -> Option<Overtaken> {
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
