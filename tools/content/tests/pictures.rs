//! `cargo content add-picture`, and pictures as cameras save them.

mod tool;

use std::fs;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage};
use tool::{Project, run};

const CARDS: &str = "content/worlds/harbour/cards.json";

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
        let (code, said) = run(&project, &["add-picture", "photo.jpg", "--card", "Fog Bank"]);
        assert_eq!(code, 0, "{said}");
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
        assert_eq!(run(&project, &["check", "--deny-warnings"]).0, 0);
    }
}

#[test]
fn a_photo_that_is_cut_short_is_refused_here_and_by_check() {
    let project = Project::new("cut-picture");
    let (whole, path) = (photo(600, 600), "assets/themes/harbour/insets/photo.jpg");
    project.edit("in assets/themes/harbour/manifest.json\n- insets/plain.png\n+ insets/photo.jpg");
    fs::write(project.root.join(path), &whole).unwrap();
    assert_eq!(run(&project, &["check"]).0, 0);
    fs::write(project.root.join(path), &whole[..whole.len() / 2]).unwrap();
    for arguments in [&["check"][..], &["add-picture", path, "--card", "Rope"]] {
        let (code, said) = run(&project, arguments);
        assert!(code == 1 && said.contains("the file ends before the picture does"), "{said}");
    }
    assert!(!project.root.join("assets/themes/harbour/insets/rope.webp").exists());
}

#[test]
fn a_replaced_picture_that_nothing_else_uses_is_set_aside_with_its_source() {
    let project = Project::new("replaced-picture");
    let in_root = |path: &str| project.root.join(path);
    let add = |side: u32| {
        fs::write(in_root("photo.jpg"), photo(side, side)).unwrap();
        let (code, said) = run(&project, &["add-picture", "photo.jpg", "--card", "Rope"]);
        assert_eq!((code, run(&project, &["check", "--deny-warnings"]).0), (0, 0), "{said}");
        said
    };
    assert!(!add(40).contains("no longer listed"), "other cards show the first picture");
    let first = fs::read(in_root("assets/themes/harbour/insets/rope.webp")).unwrap();
    fs::write(in_root("assets/themes/harbour/insets/rope.svg"), "<svg/>").unwrap();
    assert!(add(50).contains("to assets/replaced/harbour/rope.svg"));
    add(60);
    assert!(add(70).contains("to assets/replaced/harbour/2-rope.webp"));
    assert_eq!(fs::read(in_root("assets/replaced/harbour/rope.webp")).unwrap(), first);

    // A picture that has gone is replaced too, and a file that another key lists stays.
    fs::remove_file(in_root("assets/themes/harbour/insets/rope-2.webp")).unwrap();
    add(80);
    project.edit(
        "in assets/themes/harbour/manifest.json\n- insets/rope.webp\n+ insets/plain.png\n\
         delete assets/themes/harbour/insets/rope.webp",
    );
    assert!(!add(90).contains("moved"));
}
