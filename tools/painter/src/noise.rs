//! Seeded chance: the same source always paints the same picture.

use crate::point::{Point, lerp, point, ramp};
use std::sync::LazyLock;

/// FNV-1a, whose values, unlike those of the standard hasher, never change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[derive(Clone, Copy)]
pub struct Dice(pub u64);

impl Dice {
    /// Uniform in 0..1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.roll())
    }
}

const TILE: usize = 512;
const CELL: f32 = 8.0;

/// A tiling square of noise in about -1..1, computed once so that a sample costs four reads.
pub struct Texture(Vec<f32>);

/// Gentle hills, one to a unit.
pub static SMOOTH: LazyLock<Texture> = LazyLock::new(|| Texture::of_octaves(&[(8, 1.0)]));
/// Ragged clouds, one to four units.
pub static CLOUDS: LazyLock<Texture> = LazyLock::new(|| {
    Texture::of_octaves(&[(32, 0.7), (16, 0.42), (8, 0.27), (4, 0.17), (2, 0.11)])
});

impl Texture {
    fn of_octaves(octaves: &[(usize, f32)]) -> Self {
        let mut values = vec![0.0; TILE * TILE];
        for &(cell, weight) in octaves {
            let cells = TILE / cell;
            let mut dice = Dice(cell as u64);
            let knots: Vec<f32> =
                (0..cells * cells).map(|_| dice.between(-weight, weight)).collect();
            let eased = |at: usize| ramp(0.0, cell as f32, (at % cell) as f32);
            for (index, value) in values.iter_mut().enumerate() {
                // Each octave is shifted, so that their lattices do not line up.
                let (x, y) = (index % TILE + cell * 3 / 7, index / TILE + cell / 3);
                let knot =
                    |dx, dy| knots[(y / cell + dy) % cells * cells + (x / cell + dx) % cells];
                let row = |dy| lerp(knot(0, dy), knot(1, dy), eased(x));
                *value += lerp(row(0), row(1), eased(y));
            }
        }
        Self(values)
    }

    #[inline]
    pub fn at(&self, x: f32, y: f32) -> f32 {
        let fixed = |value: f32| (value * CELL * 256.0) as i32;
        let (x, y) = (fixed(x), fixed(y));
        let wrap = |value: i32| value as usize % TILE;
        let texel = |dx, dy| self.0[wrap((y >> 8) + dy) * TILE + wrap((x >> 8) + dx)];
        let row = |dy| lerp(texel(0, dy), texel(1, dy), (x & 255) as f32 / 256.0);
        lerp(row(0), row(1), (y & 255) as f32 / 256.0)
    }

    /// Noise with features `size` pixels wide, askew to the pixel grid.
    #[inline]
    pub fn blots(&self, at: Point, size: f32) -> f32 {
        self.streaks(at, point(0.87, 0.5), size, size)
    }

    /// Noise drawn out along `direction`.
    #[inline]
    pub fn streaks(&self, at: Point, direction: Point, length: f32, width: f32) -> f32 {
        self.at(at.dot(direction) / length, at.dot(direction.across()) / width)
    }
}
