//! One manifest by itself, for the painter, which works before the pictures exist and whatever state the content is in.

use std::fs::File;
use std::path::Path;

use super::{read_file, text_of, theme_folder};
use crate::diagnostic::Format;
pub use crate::model::AssetRole;
use crate::model::Manifest;
use crate::read::Reader;

pub const CARD_SIZE: (u32, u32) = (459, 600);
pub const INSET_SIZE: (u32, u32) = (600, 600);

/// An entry of a manifest. Its file need not exist.
pub struct ListedAsset {
    pub key: String,
    /// From the manifest's folder, as it is written there.
    pub file: String,
    pub role: AssetRole,
}

/// Its path, and the diagnostics as `cargo content check` shows them.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {0}:\n\n{1}")]
pub struct ManifestError(String, String);

/// The assets of `root/assets/themes/THEME/manifest.json`, in the order written.
pub fn read_manifest(root: &Path, theme: &str) -> Result<Vec<ListedAsset>, ManifestError> {
    let path = theme_folder(Some(theme)) + "manifest.json";
    let mut reader = Reader::default();
    let text = text_of(File::open(root.join(&path)), 0, &path, &mut reader.report);
    let manifest = read_file::<Manifest>(text, &path, &None, &mut reader);
    manifest.get().and_then(list).filter(|_| !reader.report.has_errors()).ok_or_else(|| {
        let diagnostics = reader.report.render(Format::Human { colour: false });
        ManifestError(path, diagnostics.trim_end().to_owned())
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
