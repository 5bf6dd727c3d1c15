//! Decodes and measures pictures.
//!
//! The decoders are generic, so they are compiled with the crate that calls them. This one is small enough to optimise
//! in every profile, where optimising the whole compiler would add a minute to a first build.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use serde::{Deserialize, Serialize};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

/// In pixels.
pub const LONGEST_SIDE: u32 = 4096;
/// A pixel is near-black when its luma, of 255, is below this.
const NEAR_BLACK: u32 = 40;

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

/// A picture as a viewer shows it. A camera saves it as its sensor lay, with a note of how to turn it.
pub fn upright(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub fn measure(bytes: &[u8]) -> Result<Picture, Fault> {
    Ok(survey(&decode_whole(bytes, LONGEST_SIDE)?.into_rgba8()))
}

/// As [`upright`], for a file that may be anything.
pub fn decode_whole(bytes: &[u8], longest_side: u32) -> Result<DynamicImage, Fault> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let format = format.ok_or_else(|| Fault::Damaged("it is not WebP, PNG or JPEG".to_owned()))?;
    let damaged = |error: image::ImageError| Fault::Damaged(error.to_string().trim().to_owned());
    let (width, height) =
        ImageReader::with_format(Cursor::new(bytes), format).into_dimensions().map_err(damaged)?;
    if width.max(height) > longest_side {
        return Err(Fault::TooLarge(format!(
            "is {width}×{height}, and a side may be at most {longest_side} pixels"
        )));
    }
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(Fault::Damaged("the file ends before the picture does".to_owned()));
    }
    upright(bytes).map_err(damaged)
}

/// `image` fills in the rest of such a JPEG with grey, and has no strict mode of its own.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let strict = DecoderOptions::default().set_strict_mode(true);
    let decoded = JpegDecoder::new_with_options(Cursor::new(jpeg), strict).decode();
    decoded.is_err_and(|error| error.is_recoverable_eof())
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
