//! Follows the saves in a project. It polls the listing, which behaves alike on every system and with every editor's
//! way of saving.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::Listing;

const INTERVAL: Duration = Duration::from_millis(25);
/// Files count as saved once they have been still for this long, so that half a save is not reported.
const STILLNESS: Duration = Duration::from_millis(5);

pub struct Watcher {
    root: PathBuf,
    seen: Listing,
}

impl Watcher {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), seen: Listing::of(root) }
    }

    /// Waits a moment, and returns the files added, edited or deleted since the last call, from the root.
    pub fn poll(&mut self) -> Vec<String> {
        sleep(INTERVAL);
        let mut now = Listing::of(&self.root);
        if now == self.seen {
            return Vec::new();
        }
        loop {
            sleep(STILLNESS);
            if std::mem::replace(&mut now, Listing::of(&self.root)) == now {
                break;
            }
        }
        let before = std::mem::replace(&mut self.seen, now);
        let paths: BTreeSet<_> = before.under("").chain(self.seen.under("")).collect();
        let changed = paths.into_iter().filter(|path| before.stamp(path) != self.seen.stamp(path));
        changed.map(str::to_owned).collect()
    }

    /// Whether no file has changed since the last poll.
    pub fn is_current(&self) -> bool {
        Listing::of(&self.root) == self.seen
    }
}
