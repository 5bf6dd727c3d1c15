//! Writes new text over an author's files: all of them, or none.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

/// Rewrites some `files` and then makes some `moves`; all paths are from `root`. `rewrite` is given the path and the text of
/// each file, with its own line ends. A file keeps its encoding and its permissions.
pub fn all_or_none<'a>(
    root: &Path,
    files: impl IntoIterator<Item = &'a String>,
    rewrite: impl Fn(&str, &str) -> Result<String>,
    moves: &[(String, String)],
) -> Result<()> {
    let stage = |file: &str| -> Result<_> {
        let path = root.join(file).canonicalize()?;
        let old = fs::read(&path)?;
        let new = encoded_like(&old, &rewrite(file, &UTF_8.decode(&old).0)?);
        // The way back is written first too, in case the disk is filling up.
        Ok((beside(&path, &new)?, beside(&path, &old)?, path))
    };
    let cannot = |file: &str| format!("cannot write {file}, so nothing was written");
    let staged =
        files.into_iter().map(|file| Ok((file, stage(file).with_context(|| cannot(file))?)));
    let staged = staged.collect::<Result<Vec<_>>>()?;

    let (mut replaced, mut moved) = (Vec::new(), Vec::new());
    let commit = || -> Result<()> {
        for (file, (new, old, path)) in staged {
            new.persist(&path).map_err(|failure| failure.error).with_context(|| cannot(file))?;
            replaced.push((path, old));
        }
        for (from, to) in moves {
            fs::rename(root.join(from), root.join(to))
                .with_context(|| format!("cannot move {from} to {to}, so nothing was written"))?;
            moved.push((from, to));
        }
        Ok(())
    };
    let Err(failure) = commit() else { return Ok(()) };
    let undo = || -> Result<()> {
        moved.iter().try_for_each(|(from, to)| fs::rename(root.join(to), root.join(from)))?;
        replaced.into_iter().try_for_each(|(path, old)| Ok(old.persist(path).map(drop)?))
    };
    undo().with_context(|| {
        format!(
            "some files were changed before a failure ({}), and cannot be put back",
            failure.root_cause()
        )
    })?;
    Err(failure)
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

#[test]
fn a_file_that_cannot_be_rewritten_stops_every_write() {
    let (folder, files) = (tempfile::tempdir().unwrap(), ["a", "b"].map(str::to_owned));
    files.iter().for_each(|file| fs::write(folder.path().join(file), file).unwrap());
    let rewrite = |_: &str, saved: &str| (saved == "a").then(String::new).context("it was edited");
    assert!(all_or_none(folder.path(), &files, rewrite, &[]).is_err());
    assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "a");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_move_that_fails_undoes_all_that_came_before() {
    let folder = tempfile::tempdir().unwrap();
    let (root, file) = (folder.path(), "a/file".to_owned());
    fs::create_dir(root.join("a")).unwrap();
    fs::write(root.join(&file), "old").unwrap();
    let moves = [("a", "b"), ("absent", "c")].map(|(from, to)| (from.to_owned(), to.to_owned()));
    let failure = all_or_none(root, [&file], |_, _| Ok("new".to_owned()), &moves).unwrap_err();
    assert_eq!(failure.to_string(), "cannot move absent to c, so nothing was written");
    assert_eq!(fs::read_to_string(root.join(&file)).unwrap(), "old");
    assert_eq!([root, &root.join("a")].map(|folder| fs::read_dir(folder).unwrap().count()), [1, 1]);
}
