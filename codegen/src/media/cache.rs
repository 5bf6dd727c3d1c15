//! Decoding is nearly all the cost of a check, so each file is measured once for each time that it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use doorwalker_pixels::Fault;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::measure::{Media, measure};
use crate::project::{Listing, Stamp};

type Measured = Result<Media, Fault>;

#[derive(Default, Serialize, Deserialize)]
struct Cache {
    /// The project, and the program that measured it: another build may measure differently.
    owner: (Option<PathBuf>, Option<Stamp>),
    files: BTreeMap<String, (Stamp, Measured)>,
}

/// A cache that cannot be read or written only costs time.
pub fn measure_all<'p>(
    root: &Path,
    listing: &Listing,
    paths: BTreeSet<&'p str>,
    file: Option<&Path>,
) -> BTreeMap<&'p str, Measured> {
    let program = std::env::current_exe().and_then(std::fs::metadata).ok();
    let owner = (root.canonicalize().ok(), program.as_ref().map(Stamp::of));
    let saved =
        file.and_then(|file| serde_json::from_slice::<Cache>(&std::fs::read(file).ok()?).ok());
    let mut files = saved.filter(|saved| saved.owner == owner).unwrap_or_default().files;
    files.retain(|path, (stamp, measured)| {
        listing.stamp(path) == Some(*stamp) && !matches!(measured, Err(Fault::Unreadable(_)))
    });

    let stale: Vec<_> = paths
        .iter()
        .filter(|path| !files.contains_key(**path))
        .filter_map(|path| Some((*path, listing.stamp(path)?)))
        .collect();
    files.par_extend(stale.par_iter().map(|(path, stamp)| {
        (path.to_string(), (*stamp, measure(root, &listing.on_disk(path), stamp.bytes)))
    }));
    let cache = Cache { owner, files };
    if let Some(file) = file.filter(|_| !stale.is_empty()) {
        _ = serde_json::to_vec(&cache).map(|bytes| std::fs::write(file, bytes));
    }
    paths.into_iter().map(|path| (path, cache.files[path].1.clone())).collect()
}
