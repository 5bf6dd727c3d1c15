//! Plain pictures that meet the contract of each role, for a world that is not painted yet.

use image::codecs::webp::WebPEncoder;
use image::{Rgba, RgbaImage};

use super::{CARD_SIZE, INSET_SIZE};
use crate::digest;
use crate::model::AssetRole;

const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// A lossless WebP, whose colour and figure follow from `key` so that cards can be told apart.
pub fn stand_in(role: AssetRole, key: &str) -> Vec<u8> {
    let [.., red, green, blue, figure] = digest::hash(key.as_bytes()).to_be_bytes();
    let shade = |level: f32, alpha: u8| {
        let [red, green, blue] =
            [red, green, blue].map(|channel| (f32::from(128 + channel / 2) * level) as u8);
        Rgba([red, green, blue, alpha])
    };
    let (width, height) = match role {
        AssetRole::Backdrop | AssetRole::Overlay | AssetRole::Title => (1536, 1024),
        AssetRole::Cardfront | AssetRole::Cardback => CARD_SIZE,
        AssetRole::Inset | AssetRole::Layer => INSET_SIZE,
        AssetRole::Icon | AssetRole::WindowIcon | AssetRole::Music => (128, 128),
    };
    let picture = RgbaImage::from_fn(width, height, |column, row| {
        // From -1 to 1.
        let (x, y) = (
            (2 * column + 1) as f32 / width as f32 - 1.0,
            (2 * row + 1) as f32 / height as f32 - 1.0,
        );
        let radius = x.hypot(y);
        match role {
            AssetRole::Backdrop | AssetRole::Title => shade(0.3 - 0.15 * y.abs(), 255),
            // The clear ellipse covers 47% of the picture.
            AssetRole::Overlay if radius < 0.77 => CLEAR,
            AssetRole::Overlay => shade(0.7, 4 + ((radius - 0.77) * 30.0) as u8 * 8),
            AssetRole::Cardfront | AssetRole::Cardback
                if (x.abs() - 0.9).max(0.0).hypot((y.abs() - 0.92).max(0.0) * 1.25) > 0.1 =>
            {
                CLEAR
            }
            // The dark panel covers 65% of the card.
            AssetRole::Cardfront | AssetRole::Cardback
                if x.abs() < 0.92 && (-0.94..0.47).contains(&y) =>
            {
                shade(0.08, 255)
            }
            AssetRole::Cardfront | AssetRole::Cardback => shade(0.33, 255),
            _ if radius < 0.6 + 0.15 * (y.atan2(x) * f32::from(3 + figure % 6)).cos() => {
                shade(0.9, 255)
            }
            AssetRole::Inset => shade(0.2, 255),
            _ => CLEAR,
        }
    });
    let mut bytes = Vec::new();
    picture
        .write_with_encoder(WebPEncoder::new_lossless(&mut bytes))
        .expect("a small RGBA picture encodes");
    bytes
}
