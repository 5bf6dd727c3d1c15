//! `cargo xtask web`: the game as a static site.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use image::imageops::FilterType;
use serde_json::json;

use crate::notices;
use crate::workspace::{GAME, Metadata, build_game, folder_of, output_of, workspace};

const TARGET: &str = "wasm32-unknown-unknown";
const PICTURES: [&str; 4] = ["webp", "png", "jpg", "jpeg"];
const MUSIC: [&str; 4] = ["ogg", "mp3", "flac", "wav"];

/// A picture over three times as wide as this gets a preview, so that a list of worlds fetches no backdrop.
const PREVIEW_WIDTH: u32 = 288;
const PREVIEW_QUALITY: f32 = 80.0;

#[derive(clap::Args)]
pub struct Args {
    /// Build with the `bin/cargo` and `bin/rustc` in this folder
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let program = build(args.toolchain.as_deref())?;
    let metadata = Metadata::for_target(TARGET)?;
    let site = metadata.target_directory.join("site");
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    write(&site.join(format!("{GAME}.wasm.gzip")), gzipped(&fs::read(program)?)?)?;
    write(
        &site.join("gl.js"),
        fs::read(folder_of(metadata.package("miniquad")?).join("js/gl.js"))?,
    )?;
    for entry in fs::read_dir(workspace().join("web"))? {
        let entry = entry?;
        if entry.path().is_file() {
            write(&site.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    for (file, text) in notices::gather(&metadata)? {
        // A plain server names no encoding, so the text must.
        write(&site.join(file), format!("\u{feff}{text}"))?;
    }
    let mut previews = Vec::new();
    add_assets("themes", &site, &mut previews)?;
    previews.sort();
    let previews = json!({ "width": PREVIEW_WIDTH, "paths": previews });
    write(&site.join("previews.js"), format!("const PREVIEWS = {previews};\n"))?;
    println!("{}", site.display());
    Ok(())
}

/// Zopfli makes the program 5% smaller than zlib does, and more passes add little.
fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let iteration_count = NonZeroU64::new(2).expect("it is not 0");
    let options =
        zopfli::Options { iteration_count, maximum_block_splits: 100, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

fn build(toolchain: Option<&Path>) -> Result<PathBuf> {
    let toolchain = toolchain.map(std::path::absolute).transpose()?;
    let tool = |name: &str| match &toolchain {
        Some(folder) => folder.join("bin").join(format!("{name}{EXE_SUFFIX}")),
        None => std::env::var_os(name.to_uppercase()).map_or(name.into(), PathBuf::from),
    };
    let question = ["--print", "target-libdir", "--target", TARGET];
    let library = output_of(Command::new(tool("rustc")).args(question))?;
    ensure!(
        Path::new(library.trim()).is_dir(),
        "this Rust cannot build for the browser.\n\
         Run `rustup target add {TARGET}`, or name a Rust that has that target with --toolchain."
    );
    let mut cargo = Command::new(tool("cargo"));
    cargo.current_dir(workspace()).env("RUSTC", tool("rustc"));
    build_game(cargo.args(["build", "--profile", "web", "--target", TARGET]))
}

/// Copies the pictures and music under a folder of `assets/`, and lists those that get a preview.
fn add_assets(folder: &str, site: &Path, previews: &mut Vec<String>) -> Result<()> {
    for entry in fs::read_dir(workspace().join("assets").join(folder))? {
        let entry = entry?;
        let (source, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let path = format!("{folder}/{name}");
        let extension = source.extension().unwrap_or_default();
        let is_in =
            |kinds: [&str; 4]| kinds.iter().any(|kind| extension.eq_ignore_ascii_case(kind));
        if name.starts_with('.') {
            continue;
        } else if source.is_dir() {
            add_assets(&path, site, previews)?;
        } else if is_in(PICTURES) || is_in(MUSIC) {
            write(&site.join("assets").join(&path), fs::read(&source)?)?;
            if is_in(PICTURES)
                && let Some(bytes) = preview(&source).with_context(|| format!("in {path}"))?
            {
                write(&site.join(format!("previews/{path}.webp")), bytes)?;
                previews.push(path);
            }
        }
    }
    Ok(())
}

fn preview(source: &Path) -> Result<Option<Vec<u8>>> {
    let picture = doorwalker_pixels::upright(&fs::read(source)?)?;
    if picture.width() <= 3 * PREVIEW_WIDTH {
        return Ok(None);
    }
    let small = picture.resize(PREVIEW_WIDTH, u32::MAX, FilterType::CatmullRom);
    let small = small.into_rgba8();
    let encoder = webp::Encoder::from_rgba(&small, small.width(), small.height());
    Ok(Some(encoder.encode(PREVIEW_QUALITY).to_vec()))
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().expect("the site is a folder");
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
