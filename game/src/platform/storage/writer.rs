//! The threads that write saves, so that no frame waits for a disk.
//!
//! A file is replaced by renaming, which a killed process cannot leave half done. Its backup follows, and is flushed
//! to the disk first, so one of the two also outlasts a power cut. Flushing is slow, so it has a thread of its own.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use doorwalker_engine::profile::{Backlog, Change, Medium, Overtaken, backup_of};

const TEMPORARY: &str = ".saving-";

/// How long a save waits for the one before it. That keeps the files within one action of the game, unless the disk
/// has all but stopped, in which case play goes on without it.
const PATIENCE: Duration = Duration::from_secs(2);

/// A virus scanner, an indexer or another copy of the game may hold a file for a moment.
const TRIES: u32 = 8;
const PAUSE: Duration = Duration::from_millis(40);
/// A save that has failed is tried this often, with or without another.
const RETRY: Duration = Duration::from_millis(500);

/// A backup's name, and its text or None to remove it.
type Backup = (String, Option<String>);

pub struct Writer {
    thread: Option<(Sender<Vec<Change>>, JoinHandle<()>)>,
    shared: Arc<Shared>,
}

struct Shared {
    folder: PathBuf,
    status: Mutex<Status>,
    saved: Condvar,
    /// None once the thread has ended, which ends that of the backups.
    backlog: Mutex<Option<Backlog<Folder>>>,
}

#[derive(Default)]
struct Status {
    /// Saves sent and not yet attempted.
    waiting: usize,
    failure: Option<String>,
}

struct Folder {
    path: PathBuf,
    backups: Sender<Backup>,
}

impl Medium for Folder {
    fn get(&self, file: &str) -> io::Result<Option<String>> {
        super::read_save(&self.path, file)
    }

    fn put(&self, change: &Change) -> io::Result<()> {
        put(&self.path, &change.file, change.text.as_deref(), false)?;
        if change.backed_up {
            let _ = self.backups.send((backup_of(&change.file), change.text.clone()));
        }
        Ok(())
    }
}

impl Shared {
    fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn backlog(&self) -> MutexGuard<'_, Option<Backlog<Folder>>> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, saves: &Receiver<Vec<Change>>) {
        loop {
            let is_failing = self.status().failure.is_some();
            let next = saves.recv_timeout(if is_failing { RETRY } else { Duration::MAX });
            let is_last = next == Err(RecvTimeoutError::Disconnected);
            self.save(next.ok());
            if is_last {
                *self.backlog() = None;
                return;
            }
        }
    }

    /// Makes the new changes, if any, and all that are still unmade.
    fn save(&self, changes: Option<Vec<Change>>) {
        let mut backlog = self.backlog();
        let Some(backlog) = backlog.as_mut() else { return };
        let (taken, is_failing) = (usize::from(changes.is_some()), self.status().failure.is_some());
        backlog.add(changes.unwrap_or_default());
        let is_due = !backlog.is_empty();
        let mut make = || if is_due { locked(&self.folder, || backlog.make()) } else { Ok(()) };
        let made = if is_failing { make() } else { patiently(make) };
        // The system's own words would name a temporary file.
        let failure = made.err().map(|error| match error.kind() {
            io::ErrorKind::Other => error.to_string(),
            kind => kind.to_string(),
        });
        let mut status = self.status();
        *status = Status { waiting: status.waiting - taken, failure };
        self.saved.notify_all();
    }
}

/// Does some work that no other copy may overlap. With no locks in the file system, it is done all the same.
fn locked(folder: &Path, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let lock = open_lock(folder)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Err(io::Error::other("another copy of the game is holding the save folder"));
    }
    let done = work();
    // Closing it is not enough while a process that is being started holds a copy.
    let _ = lock.unlock();
    done
}

fn open_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    File::options().create(true).write(true).truncate(false).open(folder.join("lock"))
}

pub fn patiently(mut work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 1..TRIES {
        if work().is_ok() {
            return Ok(());
        }
        thread::sleep(PAUSE);
    }
    work()
}

impl Writer {
    /// Also clears away what a killed writer left.
    pub fn start(folder: &Path) -> io::Result<Self> {
        open_lock(folder)?;
        let _ = locked(folder, || {
            let mut left = super::entries(folder).filter(|(name, _)| name.starts_with(TEMPORARY));
            left.try_for_each(|(_, path)| fs::remove_file(path))
        });
        let (sender, receiver) = mpsc::channel();
        let (backups, to_back_up) = mpsc::channel();
        let shared = Arc::new(Shared {
            folder: folder.to_owned(),
            status: Mutex::default(),
            saved: Condvar::new(),
            backlog: Mutex::new(Some(Backlog::new(Folder { path: folder.to_owned(), backups }))),
        });
        let (folder, served) = (folder.to_owned(), shared.clone());
        let flusher = thread::Builder::new()
            .name("backups".to_owned())
            .spawn(move || back_up(&folder, &to_back_up))?;
        let thread = thread::Builder::new().name("saves".to_owned()).spawn(move || {
            served.serve(&receiver);
            let _ = flusher.join();
        })?;
        Ok(Self { thread: Some((sender, thread)), shared })
    }

    /// While a save is under way there is nothing to learn: this copy is the one in use, and the save checks for itself.
    pub fn catch_up(&self) -> Option<Overtaken> {
        if self.shared.status().waiting > 0 {
            return None;
        }
        let overtaken = self.shared.backlog().as_mut()?.catch_up()?;
        self.shared.status().failure = None;
        Some(overtaken)
    }

    pub fn note_gone(&self, file: &str) {
        self.shared.backlog().iter_mut().for_each(|backlog| backlog.note_gone(file));
    }

    pub fn write(&self, changes: Vec<Change>) {
        let waited =
            self.shared
                .saved
                .wait_timeout_while(self.shared.status(), PATIENCE, |status| status.waiting == 1);
        waited.unwrap_or_else(PoisonError::into_inner).0.waiting += 1;
        if self.thread.as_ref().is_none_or(|(sender, _)| sender.send(changes).is_err()) {
            self.shared.status().failure = Some("the thread that saves has stopped".to_owned());
        }
    }

    pub fn settle(&self) {
        drop(
            self.shared
                .saved
                .wait_timeout_while(self.shared.status(), PATIENCE, |status| status.waiting > 0),
        );
    }

    pub fn failure(&self) -> Option<String> {
        self.shared.status().failure.clone()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// Writes the latest of each. One that fails leaves the one before it, and is tried again with the next.
fn back_up(folder: &Path, backups: &Receiver<Backup>) {
    let mut due = BTreeMap::new();
    for first in backups {
        due.extend([first].into_iter().chain(backups.try_iter()));
        due.retain(|file, text| patiently(|| put(folder, file, text.as_deref(), true)).is_err());
    }
}

fn put(folder: &Path, file: &str, text: Option<&str>, flush: bool) -> io::Result<()> {
    let path = folder.join(file);
    match text.map_or_else(|| fs::remove_file(&path), |text| replace(folder, &path, text, flush)) {
        Err(error) if text.is_none() && error.kind() == io::ErrorKind::NotFound => Ok(()),
        done => done,
    }
}

/// Writes a file in or under `folder`, in one step.
pub fn replace(folder: &Path, path: &Path, text: &str, flush: bool) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    let mut file = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    if flush {
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
