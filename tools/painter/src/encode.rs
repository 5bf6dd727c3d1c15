//! Pixels to WebP.

use crate::brush::layer::Layer;
use crate::role::{Role, byte_budget};
use anyhow::{Result, anyhow};

const BEST_QUALITY: f32 = 80.0;
const WORST_QUALITY: f32 = 20.0;

/// At the best quality that fits the role's budget. Icons are lossless.
pub fn webp(picture: &Layer, role: Role) -> Result<Vec<u8>> {
    let straight = picture.pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let mut pixels: Vec<u8> =
        straight.flat_map(|own| [own.red(), own.green(), own.blue(), own.alpha()]).collect();
    let mut config = webp::WebPConfig::new().map_err(|()| anyhow!("libwebp did not start"))?;
    (config.quality, config.method) = (BEST_QUALITY, 3);
    if role == Role::Icon {
        // White under the clear pixels too, or filtering would give the icon a dark fringe.
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel[..3].fill(255));
        (config.lossless, config.exact) = (1, 1);
    } else if role == Role::Overlay {
        config.alpha_quality = 72;
    }
    let encoder = webp::Encoder::from_rgba(&pixels, picture.area.width(), picture.area.height());
    loop {
        let bytes = encoder
            .encode_advanced(&config)
            .map_err(|error| anyhow!("cannot encode WebP: {error:?}"))?;
        let excess = bytes.len() as f32 / byte_budget(role) as f32;
        if excess <= 1.0 || config.quality <= WORST_QUALITY {
            return Ok(bytes.to_vec());
        }
        config.quality = (config.quality / excess.powf(0.8) - 2.0).max(WORST_QUALITY);
    }
}
