//! `cargo xtask dist`: an archive of the game for this machine's platform.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::notices;
use crate::workspace::{GAME, Metadata, host, release_binary};

pub fn run() -> Result<()> {
    let program = release_binary()?;
    let host = host()?;
    let metadata = Metadata::for_target(&host)?;
    let name = format!("{GAME}-{}-{host}", metadata.package(GAME)?.version);
    let notices = notices::gather(&metadata)?;

    let folder = metadata.target_directory.join("dist");
    let path = folder.join(format!("{name}.tar.gz"));
    let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    let now = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
    let mut add = |file: &str, mode: u32, bytes: &[u8]| {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode);
        header.set_mtime(now);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{name}/{file}"), bytes)
    };
    add(&format!("{GAME}{EXE_SUFFIX}"), 0o755, &fs::read(program)?)?;
    notices.iter().try_for_each(|(file, text)| add(file, 0o644, text.as_bytes()))?;
    archive.into_inner()?.finish()?;
    println!("{}", path.display());
    Ok(())
}
