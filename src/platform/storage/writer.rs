//! The threads that write saves, so that no frame waits for a disk.
//!
//! A file is replaced by renaming, which a killed process cannot leave half done. Its backup follows, and is flushed
//! to the disk first, so one of the two also outlasts a power cut. Flushing is slow, so it has a thread of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::profile::{Backlog, Change, backup_of};

const TEMPORARY: &str = ".saving-";

/// How long a save waits for the one before it. That keeps the files within one action of the game, unless the disk
/// has all but stopped, in which case play goes on without it.
const PATIENCE: Duration = Duration::from_secs(2);

/// A backup's name, and its text or None to remove it.
type Backup = (String, Option<String>);

pub struct Writer {
    thread: Option<(Sender<Vec<Change>>, JoinHandle<()>)>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    status: Mutex<Status>,
    saved: Condvar,
}

#[derive(Default)]
struct Status {
    /// Saves sent and not yet attempted.
    waiting: usize,
    failure: Option<String>,
}

impl Shared {
    fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer {
    /// The folder must be locked, since this clears away what a killed writer left.
    pub fn start(folder: &Path) -> io::Result<Self> {
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(TEMPORARY) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let (sender, receiver) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let (backups, to_back_up) = mpsc::channel();
        let queue = Queue {
            folder: folder.to_owned(),
            shared: shared.clone(),
            unmade: Backlog::default(),
            backups,
        };
        let folder = folder.to_owned();
        let flusher = thread::Builder::new()
            .name("backups".to_owned())
            .spawn(move || back_up(&folder, &to_back_up))?;
        let thread = thread::Builder::new().name("saves".to_owned()).spawn(move || {
            queue.serve(&receiver);
            let _ = flusher.join();
        })?;
        Ok(Self { thread: Some((sender, thread)), shared })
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

struct Queue {
    folder: PathBuf,
    shared: Arc<Shared>,
    unmade: Backlog,
    backups: Sender<Backup>,
}

impl Queue {
    fn serve(mut self, saves: &Receiver<Vec<Change>>) {
        for changes in saves {
            let failure = self.make(changes);
            let mut status = self.shared.status();
            *status = Status { waiting: status.waiting - 1, failure };
            self.shared.saved.notify_all();
        }
        self.make(Vec::new());
    }

    /// Returns why a change could not be made.
    fn make(&mut self, changes: Vec<Change>) -> Option<String> {
        let made = self.unmade.make(changes, |change| {
            put(&self.folder, &change.file, change.text.as_deref(), false)?;
            if change.backed_up {
                let _ = self.backups.send((backup_of(&change.file), change.text.clone()));
            }
            Ok(())
        });
        made.err().map(|error| error.kind().to_string())
    }
}

/// Writes the latest of each. One that fails leaves the one before it, and is tried again with the next.
fn back_up(folder: &Path, backups: &Receiver<Backup>) {
    let mut due = BTreeMap::new();
    for first in backups {
        due.extend([first].into_iter().chain(backups.try_iter()));
        due.retain(|file, text| put(folder, file, text.as_deref(), true).is_err());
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
