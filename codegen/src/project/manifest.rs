//! One manifest by itself, for the painter, which works before the pictures exist and whatever state the content is in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::theme_folder;
use crate::diagnostic::Format;
pub use crate::model::AssetRole;
use crate::model::Manifest;
use crate::read::{LARGEST_FILE, Reader, decode};

pub const CARD_SIZE: (u32, u32) = (459, 600);
pub const INSET_SIZE: (u32, u32) = (600, 600);

/// An entry of a manifest. Its file need not exist.
pub struct ListedAsset {
    pub key: String,
    /// From the manifest's folder, as it is written there.
    pub file: String,
    pub role: AssetRole,
}

#[derive(Debug, thiserror::Error)]
pub enum ManifestError {
    #[error("cannot read {0}")]
    Unreadable(String, #[source] io::Error),
    #[error("{0} is larger than {mebibytes} MiB", mebibytes = LARGEST_FILE >> 20)]
    TooLarge(String),
    #[error("{0} has bytes that are not UTF-8 text")]
    NotText(String),
    /// With the diagnostics, as `cargo content check` shows them.
    #[error("{0} has mistakes:\n\n{1}")]
    Mistaken(String, String),
}

/// The assets of `root/assets/themes/THEME/manifest.json`, in the order written.
pub fn read_manifest(root: &Path, theme: &str) -> Result<Vec<ListedAsset>, ManifestError> {
    let path = theme_folder(Some(theme)) + "manifest.json";
    let mut bytes = Vec::new();
    File::open(root.join(&path))
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| ManifestError::Unreadable(path.clone(), error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ManifestError::TooLarge(path));
    }
    let text = decode(&bytes).map_err(|_| ManifestError::NotText(path.clone()))?;
    let mut reader = Reader::default();
    let file = reader.report.sources.add(&path, None, text.clone());
    let manifest = reader.read_text::<Manifest>(&text, file);
    manifest.get().and_then(list).filter(|_| !reader.report.has_errors()).ok_or_else(|| {
        let diagnostics = reader.report.render(Format::Human { colour: false });
        ManifestError::Mistaken(path, diagnostics.trim_end().to_owned())
    })
}

/// Nothing if the manifest has a hole.
fn list(manifest: &Manifest) -> Option<Vec<ListedAsset>> {
    let entries = manifest.assets.get()?.0.iter().map(|(key, asset)| {
        let (key, asset) = (key.get()?.0.clone(), asset.get()?);
        Some(ListedAsset { key, file: asset.file.get()?.0.clone(), role: *asset.role.get()? })
    });
    entries.collect()
}
