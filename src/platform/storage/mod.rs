//! Saves in a folder on disk.

mod writer;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use etcetera::BaseStrategy;

use crate::profile::{Change, FILE_LIMIT, Store, Unclaimed, free_name};
use writer::Writer;

/// Text mode holds the lock for a moment to save one flag, which is worth waiting for.
const LOCK_TRIES: u32 = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

pub struct Disk {
    /// None on an account with no home.
    folder: Option<PathBuf>,

    writer: Option<Writer>,
    lock: Option<File>,
}

impl Disk {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), writer: None, lock: None }
    }

    /// `DOORWALKER_DATA_DIR`, or else the platform's data folder.
    pub fn of_player() -> Self {
        let chosen = env::var_os("DOORWALKER_DATA_DIR")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let usual = || {
            Some(
                etcetera::base_strategy::choose_native_strategy()
                    .ok()?
                    .data_dir()
                    .join("doorwalker"),
            )
        };
        let folder =
            chosen.or_else(usual).map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        Self { folder, writer: None, lock: None }
    }

    fn folder(&self) -> io::Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder; set DOORWALKER_DATA_DIR"))
    }

    fn open_lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.folder()?)?;
        File::options().create(true).write(true).truncate(false).open(self.folder()?.join("lock"))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.writer = None;
        // Closing it is not enough while a process that is being started holds a copy.
        let _ = self.lock.as_ref().map(File::unlock);
    }
}

/// A file of at most [`FILE_LIMIT`] bytes, in UTF-8 or as its byte order mark says.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    let invalid = |why: String| Err(io::Error::new(io::ErrorKind::InvalidData, why));
    if File::open(path)?.take(FILE_LIMIT + 1).read_to_end(&mut bytes)? as u64 > FILE_LIMIT {
        return invalid(format!("it is larger than {} MB", FILE_LIMIT >> 20));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => invalid(format!("it is not {} text", encoding.name())),
    }
}

fn free_name_in(folder: &Path, file: &str) -> String {
    free_name(file, |name| folder.join(name).symlink_metadata().is_ok())
}

impl Store for Disk {
    fn place(&self) -> String {
        self.folder().map_or_else(|_| "no folder".to_owned(), |folder| folder.display().to_string())
    }

    fn claim(&mut self) -> Result<(), Unclaimed> {
        let lock = self.open_lock().map_err(Unclaimed::Failed)?;
        // On a file system that has no locks, saving without one is the lesser risk.
        let taken = || {
            matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
                .then(|| thread::sleep(LOCK_PAUSE))
        };
        if (0..LOCK_TRIES).all(|_| taken().is_some()) {
            return Err(Unclaimed::InUse);
        }
        self.writer = Some(self.folder().and_then(Writer::start).map_err(Unclaimed::Failed)?);
        self.lock = Some(lock);
        Ok(())
    }

    fn read(&self, file: &str) -> io::Result<Option<String>> {
        match read_text(&self.folder()?.join(file)) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    fn write(&mut self, changes: Vec<Change>) {
        if let Some(writer) = &self.writer {
            writer.write(changes);
        }
    }

    fn settle(&self) {
        self.writer.iter().for_each(Writer::settle);
    }

    fn failure(&self) -> Option<String> {
        self.writer.as_ref()?.failure()
    }

    fn set_aside(&mut self, file: &str) -> io::Result<String> {
        let folder = self.folder()?;
        let name = free_name_in(folder, &file.replace(".json", ".kept.json"));
        fs::rename(folder.join(file), folder.join(&name)).map(|()| name)
    }

    fn export(&mut self, file: &str, text: &str) -> io::Result<String> {
        let exports = self.folder()?.join("exports");
        let path = exports.join(free_name_in(&exports, file));
        writer::replace(self.folder()?, &path, text, false).map(|()| path.display().to_string())
    }

    fn now(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
    }
}
