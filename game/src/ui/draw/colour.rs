use super::lerp;
use doorwalker_engine::content::Colour;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);

    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    /// With its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2, 3].map(|channel| {
            (lerp(self.0[channel].into(), other.0[channel].into(), share) + 0.5) as u8
        }))
    }

    fn luminance(self) -> f32 {
        let linear = |channel: u8| match f32::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(self.0[0]) + 0.7152 * linear(self.0[1]) + 0.0722 * linear(self.0[2])
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// Lightened until it can be read on a dark `ground`, since a world's palette may hold any colour.
    pub fn legible_on(self, ground: Self) -> Self {
        let mut lighter = (0..10).map(|tenths| self.mix(Self::WHITE, tenths as f32 / 10.0));
        lighter.find(|colour| colour.contrast(ground) >= 4.5).unwrap_or(Self::WHITE)
    }
}

impl From<Colour> for Rgba {
    fn from(colour: Colour) -> Self {
        Self::hex(colour.rgb)
    }
}
