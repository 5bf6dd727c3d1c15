//! Opens saves whatever state they are in, and never writes over one that it could not read.

use crate::content::{Renames, Tables};
use std::io;

use serde_json::error::Category;

use super::Message;
use super::format::{self, Saved, Unreadable};
use super::store::{Change, Store, backup_of};

pub const PROFILE: &str = "profile.json";
pub const RUN: &str = "run.json";

pub fn past_run(number: u32) -> String {
    format!("runs/{number:06}.json")
}

/// In order.
pub fn past_run_numbers(store: &dyn Store) -> Vec<u32> {
    let number = |file: &String| file.strip_prefix("runs/")?.strip_suffix(".json")?.parse().ok();
    let mut numbers: Vec<_> = store.list("runs").iter().filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

/// How a file was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loaded {
    Whole,
    /// From its backup, so it must be written again.
    Restored,
    Absent,
}

pub struct Files {
    renames: Renames,
    pub store: Box<dyn Store>,
    pub messages: Vec<Message>,
    claimed: bool,
    /// It is claimed, and holds no file that must be left alone.
    writable: bool,
    /// Whether the player has been told of the failure that is going on.
    told_of_failure: bool,
}

pub enum Found<T> {
    Good(T),
    Missing,
    Damaged(String),
    /// It may be perfectly good, so it must not be touched.
    OffLimits(Message),
}

impl<T> Found<T> {
    pub fn good(self) -> Option<T> {
        if let Self::Good(value) = self { Some(value) } else { None }
    }
}

/// The error's own words may quote any amount of the file.
pub fn brief(error: &serde_json::Error) -> String {
    match error.classify() {
        Category::Eof => "it stops short".to_owned(),
        Category::Data => format!("a value is wrong or missing at line {}", error.line()),
        Category::Syntax | Category::Io => format!("it is not JSON at line {}", error.line()),
    }
}

impl Files {
    pub fn find<T: Saved>(&self, file: &str) -> Found<T> {
        match self
            .store
            .read(file)
            .map(|text| text.map(|text| format::decode(&text, &self.renames)))
        {
            Ok(None) => Found::Missing,
            Ok(Some(Ok(value))) => Found::Good(value),
            Ok(Some(Err(Unreadable::Newer(_)))) => {
                Found::OffLimits(Message::Newer { file: file.to_owned() })
            }
            Ok(Some(Err(Unreadable::Damaged(error)))) => Found::Damaged(brief(&error)),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Found::Damaged(error.to_string())
            }
            Err(error) => Found::OffLimits(Message::CannotRead {
                file: file.to_owned(),
                reason: error.to_string(),
            }),
        }
    }

    pub fn claim(tables: &Tables, mut store: Box<dyn Store>) -> Self {
        let refusal =
            store.claim().err().map(|error| Message::CannotClaim { reason: error.to_string() });
        let claimed = refusal.is_none();
        Self {
            claimed,
            writable: claimed,
            messages: Vec::from_iter(refusal),
            ..Self::unclaimed(tables, store)
        }
    }

    /// Only to read.
    pub fn unclaimed(tables: &Tables, store: Box<dyn Store>) -> Self {
        Self {
            renames: Renames::of(tables),
            store,
            claimed: false,
            writable: false,
            messages: Vec::new(),
            told_of_failure: false,
        }
    }

    /// Before the files are loaded: one that stood in the way may have gone.
    pub fn start_over(&mut self) {
        self.writable = self.claimed;
    }

    /// A file or else its backup.
    pub fn load<T: Saved>(&mut self, file: &str) -> (Option<T>, Loaded) {
        let found = match self.find(file) {
            Found::Good(value) => return (Some(value), Loaded::Whole),
            // A finished run's file is removed a moment before its backup is.
            Found::Missing if file == RUN => return (None, Loaded::Absent),
            found => found,
        };
        let backup = match self.find(&backup_of(file)) {
            Found::OffLimits(message) if !matches!(found, Found::OffLimits(_)) => {
                self.stop_writing(message);
                None
            }
            Found::Damaged(reason) if !matches!(found, Found::OffLimits(_)) => {
                let kept_as = self.set_aside(&backup_of(file));
                if matches!(found, Found::Missing) {
                    self.messages.push(Message::Damaged {
                        file: backup_of(file),
                        reason,
                        kept_as,
                        restored: false,
                    });
                }
                None
            }
            backup => backup.good(),
        };
        let restored = backup.is_some();
        match found {
            Found::OffLimits(message) => self.stop_writing(message),
            Found::Damaged(reason) => {
                let kept_as = self.set_aside(file);
                self.messages.push(Message::Damaged {
                    file: file.to_owned(),
                    reason,
                    kept_as,
                    restored,
                });
            }
            _ => self.messages.extend(restored.then(|| Message::Missing { file: file.to_owned() })),
        }
        (backup, if restored { Loaded::Restored } else { Loaded::Absent })
    }

    pub fn set_aside(&mut self, file: &str) -> Option<String> {
        let moved = self.writable.then(|| self.store.set_aside(file))?;
        moved
            .map_err(|error| self.stop_writing(Message::CannotClaim { reason: error.to_string() }))
            .ok()
    }

    fn stop_writing(&mut self, why: Message) {
        // One reason is enough.
        if std::mem::take(&mut self.writable) {
            self.messages.push(why);
        }
    }

    pub fn write(&mut self, changes: Vec<Change>) {
        if self.writable && !changes.is_empty() {
            self.store.write(changes);
        }
    }

    pub fn is_writable(&self) -> bool {
        self.writable
    }

    pub fn is_saving(&self) -> bool {
        self.writable && self.store.failure().is_none()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        let failure = self.store.failure();
        if !std::mem::replace(&mut self.told_of_failure, failure.is_some()) {
            self.messages.extend(failure.map(|reason| Message::CannotWrite { reason }));
        }
        std::mem::take(&mut self.messages)
    }
}
