//! `cargo content add-picture`, and pictures as cameras save them.

#[path = "../../../codegen/tests/support/mod.rs"]
#[expect(dead_code)]
mod support;

use std::fs;
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage};
use support::Project;

const CARDS: &str = "content/worlds/harbour/cards.json";

/// Whether it succeeded, and all that it printed.
fn run(project: &Project, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doorwalker-content"));
    let output = command.args(arguments).current_dir(&project.root).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Red on its left as stored, with a note to turn it clockwise, which puts the red on top.
fn photo(width: u32, height: u32) -> Vec<u8> {
    let picture = RgbImage::from_fn(width, height, |x, y| {
        Rgb([if x < width / 2 { 250 } else { 0 }, (x ^ y) as u8 % 64, 0])
    });
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(
            b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec(),
        )
        .unwrap();
    encoder.encode_image(&picture).unwrap();
    jpeg
}

#[test]
fn a_photo_is_turned_upright_fitted_and_listed_and_nothing_else_changes() {
    let project = Project::new("add-picture");
    let before =
        format!("\u{feff}// Mine.\n{}", fs::read_to_string(project.root.join(CARDS)).unwrap())
            .replace('\n', "\r\n");
    fs::write(project.root.join(CARDS), &before).unwrap();
    fs::write(project.root.join("photo.jpg"), photo(400, 300)).unwrap();
    for stem in ["fog-bank", "fog-bank-2"] {
        let (success, said) = run(&project, &["add-picture", "photo.jpg", "--card", "Fog Bank"]);
        assert!(success, "{said}");
        let inset =
            image::open(project.root.join(format!("assets/themes/harbour/insets/{stem}.webp")))
                .unwrap()
                .into_rgb8();
        assert_eq!(inset.dimensions(), (600, 600));
        assert!(inset[(550, 50)][0] > 200 && inset[(50, 550)][0] < 50);
        let named = |key: &str| format!(r#""name": "Fog Bank", "insetKey": "{key}""#);
        let expected =
            before.replace(&named("harbour-inset"), &named(&format!("harbour-inset-{stem}")));
        assert_eq!(fs::read_to_string(project.root.join(CARDS)).unwrap(), expected);
        assert!(run(&project, &["check"]).0);
    }
}

#[test]
fn a_photo_that_is_cut_short_is_refused_here_and_by_check() {
    let project = Project::new("cut-picture");
    let (whole, path) = (photo(600, 600), "assets/themes/harbour/insets/photo.jpg");
    project.edit("in assets/themes/harbour/manifest.json\n- insets/plain.png\n+ insets/photo.jpg");
    fs::write(project.root.join(path), &whole).unwrap();
    assert!(run(&project, &["check"]).0);
    fs::write(project.root.join(path), &whole[..whole.len() / 2]).unwrap();
    for arguments in [&["check"][..], &["add-picture", path, "--card", "Rope"]] {
        let (success, said) = run(&project, arguments);
        assert!(!success && said.contains("the file ends before the picture does"), "{said}");
    }
    assert!(!project.root.join("assets/themes/harbour/insets/rope.webp").exists());
}
