//! What the checks need to know about one file.

use std::io::{Cursor, Read};
use std::path::Path;

use image::{ImageReader, RgbaImage};
use serde::{Deserialize, Serialize};

use super::{MUSIC_ENDINGS, has_ending};
use crate::read::LARGEST_FILE;

/// In pixels.
pub const LONGEST_SIDE: u32 = 4096;
/// A pixel is near-black when its luma, of 255, is below this.
const NEAR_BLACK: u32 = 40;

#[derive(Clone, Serialize, Deserialize)]
pub enum Media {
    Picture(Picture),
    Music,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Fault {
    TooLarge(String),
    Unreadable(String),
    Damaged(String),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Picture {
    pub size: (u32, u32),
    /// Whether any pixel is less than opaque.
    pub has_alpha: bool,
    /// The share of pixels that are fully transparent, in whole percent.
    pub transparent: u32,
    /// The share of pixels that are visible and near-black, in whole percent.
    pub near_black: u32,
    /// The largest alpha of the four corner pixels.
    pub corner_alpha: u8,
    /// The smallest alpha further than a tenth of the width from the edge.
    pub inner_alpha: u8,
}

pub fn measure(root: &Path, path: &str, bytes: u64) -> Result<Media, Fault> {
    if bytes > LARGEST_FILE {
        return Err(Fault::TooLarge(format!("is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    let unreadable = |error: std::io::Error| Fault::Unreadable(error.to_string());
    if has_ending(path, &MUSIC_ENDINGS) {
        let mut head = Vec::new();
        std::fs::File::open(root.join(path))
            .and_then(|file| file.take(12).read_to_end(&mut head))
            .map_err(unreadable)?;
        return match head.as_slice() {
            [b'O', b'g', b'g', b'S', ..]
            | [b'f', b'L', b'a', b'C', ..]
            | [b'I', b'D', b'3', ..]
            | [0xff, 0xe0..=0xff, ..] => Ok(Media::Music),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E'] => Ok(Media::Music),
            _ => Err(Fault::Damaged("it is not Ogg, MP3, FLAC or WAV".to_owned())),
        };
    }
    let bytes = std::fs::read(root.join(path)).map_err(unreadable)?;
    let format = image::guess_format(&bytes).ok().filter(|format| format.reading_enabled());
    let format = format.ok_or_else(|| Fault::Damaged("it is not WebP, PNG or JPEG".to_owned()))?;
    let open = || ImageReader::with_format(Cursor::new(&bytes), format);
    let damaged = |error: image::ImageError| Fault::Damaged(error.to_string().trim().to_owned());
    let (width, height) = open().into_dimensions().map_err(damaged)?;
    if width.max(height) > LONGEST_SIDE {
        return Err(Fault::TooLarge(format!(
            "is {width}×{height}, and a side may be at most {LONGEST_SIDE} pixels"
        )));
    }
    Ok(Media::Picture(survey(&open().decode().map_err(damaged)?.into_rgba8())))
}

/// The figures that the art contracts limit.
pub fn survey(image: &RgbaImage) -> Picture {
    let (width, height) = image.dimensions();
    let margin = width / 10;
    let (mut transparent, mut near_black, mut least_alpha, mut corner_alpha, mut inner_alpha) =
        (0, 0, 255, 0, 255);
    for (x, y, pixel) in image.enumerate_pixels() {
        let [red, green, blue, alpha] = pixel.0;
        transparent += u32::from(alpha == 0);
        let luma = (54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) >> 8;
        near_black += u32::from(alpha > 0 && luma < NEAR_BLACK);
        least_alpha = least_alpha.min(alpha);
        let (across, down) = (x.min(width - 1 - x), y.min(height - 1 - y));
        if across.min(down) >= margin {
            inner_alpha = inner_alpha.min(alpha);
        } else if across.max(down) == 0 {
            corner_alpha = corner_alpha.max(alpha);
        }
    }
    let percent = |count: u32| count * 100 / (width * height).max(1);
    let (transparent, near_black) = (percent(transparent), percent(near_black));
    Picture {
        size: (width, height),
        has_alpha: least_alpha < 255,
        transparent,
        near_black,
        corner_alpha,
        inner_alpha,
    }
}
