//! `cargo xtask music`: renders each theme's `music.abc` to the `music.ogg` beside it.

mod measure;
mod render;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::workspace::workspace;

/// Raise this when the renderer's output changes: every track is then stale.
const RENDERER_VERSION: u32 = 1;
const SCORE: &str = "music.abc";
const TRACK: &str = "music.ogg";
const LOCK: &str = "music.lock";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of assets/themes; all of them by default
    world: Option<String>,
    /// Render nothing, and fail if a track is stale or missing
    #[arg(long)]
    check: bool,
    /// The General MIDI SoundFont to play with
    #[arg(long, value_name = "FILE", default_value = "/usr/share/sounds/sf2/FluidR3_GM.sf2")]
    soundfont: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let themes = workspace().join("assets/themes");
    let mut folders = Vec::new();
    if let Some(world) = &args.world {
        ensure!(
            themes.join(world).join(SCORE).is_file(),
            "there is no assets/themes/{world}/{SCORE}"
        );
        folders.push(themes.join(world));
    } else {
        for entry in fs::read_dir(&themes)? {
            folders.extend(Some(entry?.path()).filter(|folder| folder.join(SCORE).is_file()));
        }
    }
    folders.sort();
    let mut are_sound = true;
    for folder in folders.iter().filter(|folder| !is_fresh(folder)) {
        let world = folder.file_name().unwrap_or_default().display();
        if args.check {
            eprintln!("{world}: {TRACK} is stale: run `cargo xtask music {world}`");
            are_sound = false;
            continue;
        }
        match refresh(folder, &args.soundfont) {
            Ok(figures) => println!("{world}: {figures}"),
            Err(error) => {
                eprintln!("{world}: {error:#}");
                are_sound = false;
            }
        }
    }
    ensure!(are_sound, "not every track matches its score");
    Ok(())
}

/// A track that is refused leaves the old one as it was.
fn refresh(folder: &Path, soundfont: &Path) -> Result<measure::Figures> {
    let (ogg, figures) = render::render(&folder.join(SCORE), soundfont)?;
    let faults = figures.faults();
    ensure!(faults.is_empty(), "{figures}: {}", faults.join("; "));
    fs::write(folder.join(TRACK), ogg).with_context(|| format!("cannot write {TRACK}"))?;
    fs::write(folder.join(LOCK), stamp(folder)?).with_context(|| format!("cannot write {LOCK}"))?;
    Ok(figures)
}

fn is_fresh(folder: &Path) -> bool {
    let lock = fs::read_to_string(folder.join(LOCK)).unwrap_or_default();
    stamp(folder).is_ok_and(|stamp| stamp.trim() == lock.trim())
}

/// Of what the track was rendered from, and of what came out.
fn stamp(folder: &Path) -> Result<String> {
    let mut score = fs::read(folder.join(SCORE))?;
    score.retain(|&byte| byte != b'\r');
    let [score, track] = [score, fs::read(folder.join(TRACK))?].map(|bytes| {
        let mut crc = flate2::Crc::new();
        crc.update(&bytes);
        crc.sum()
    });
    Ok(format!("{RENDERER_VERSION}-{score:08x}-{track:08x}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_the_score_or_the_track_is_noticed_but_not_one_of_line_endings() {
        let folder = tempfile::tempdir().unwrap();
        let is_fresh_with = |file: &str, text: &str| {
            fs::write(folder.path().join(file), text).unwrap();
            is_fresh(folder.path())
        };
        assert!(!is_fresh_with(SCORE, "K:C\nCDE\n") && !is_fresh_with(TRACK, "one"));
        assert!(is_fresh_with(LOCK, &stamp(folder.path()).unwrap()));
        assert!(!is_fresh_with(SCORE, "K:C\nCDF\n") && is_fresh_with(SCORE, "K:C\r\nCDE\r\n"));
        assert!(!is_fresh_with(TRACK, "two"));
    }
}
