//! Writes new text over an author's files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

use super::numbers::{Draft, changed};

/// Each file keeps its encoding and its permissions, and must still be as the draft read it.
pub fn all_or_none(draft: &Draft, texts: &BTreeMap<String, String>) -> Result<()> {
    let cannot = |file: &str| format!("cannot write {file}, so nothing was written");
    let mut staged = Vec::new();
    for (file, text) in texts {
        let path = draft.root.join(file).canonicalize().with_context(|| cannot(file))?;
        let old = fs::read(&path).with_context(|| cannot(file))?;
        ensure!(UTF_8.decode(&old).0 == draft.texts[file], changed(file));
        let [new, old] = [&encoded_like(&old, text), &old].map(|bytes| beside(&path, bytes));
        staged.push((
            file,
            path,
            new.with_context(|| cannot(file))?,
            old.with_context(|| cannot(file))?,
        ));
    }
    let mut replaced: Vec<(_, NamedTempFile)> = Vec::new();
    for (file, path, new, old) in staged {
        if let Err(failure) = new.persist(&path) {
            for (path, old) in replaced {
                old.persist(&path)
                    .with_context(|| format!("cannot write {file}, nor undo the other changes"))?;
            }
            return Err(failure.error).context(cannot(file));
        }
        replaced.push((path, old));
    }
    Ok(())
}

/// A file that is ready to take the place of `path`.
fn beside(path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let permissions = fs::metadata(path)?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    let mut file = NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_been_edited_meanwhile_stops_every_write() {
        let folder = tempfile::tempdir().unwrap();
        let texts = |text: &str| ["a", "b"].map(|file| (file.to_owned(), text.to_owned())).into();
        let draft = Draft { root: folder.path(), texts: texts("1") };
        let on_disk =
            || ["a", "b"].map(|file| fs::read_to_string(folder.path().join(file)).unwrap());
        fs::write(folder.path().join("a"), "\u{feff}1").unwrap();
        fs::write(folder.path().join("b"), "edited").unwrap();
        assert!(all_or_none(&draft, &texts("2")).is_err());
        assert_eq!(on_disk(), ["\u{feff}1", "edited"]);
        fs::write(folder.path().join("b"), "1").unwrap();
        all_or_none(&draft, &texts("2")).unwrap();
        assert_eq!(on_disk(), ["\u{feff}2", "2"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
