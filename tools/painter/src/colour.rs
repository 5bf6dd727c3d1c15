//! Colours as three channels in 0..1.

use crate::point::lerp;
use std::ops::{Add, Mul};

#[derive(Clone, Copy)]
pub struct Rgb(pub [f32; 3]);

pub const INK: Rgb = Rgb([0.055, 0.04, 0.045]);
pub const PAPER: Rgb = Rgb([0.93, 0.86, 0.72]);

impl Rgb {
    pub fn from_bytes(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue].map(f32::from)) * (1.0 / 255.0)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let ([r, g, b], [x, y, z]) = (self.0, other.0);
        Self([combine(r, x), combine(g, y), combine(b, z)])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        self.zip(other, |from, to| lerp(from, to, share))
    }

    pub fn tinted(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    pub fn screened(self, light: Self) -> Self {
        self.zip(light, |a, b| a + b - a * b)
    }

    /// More pigment (or less, when negative): darker and richer, as a wash is where it pools.
    pub fn pooled(self, density: f32) -> Self {
        self.zip(self, |value, _| value * (1.0 - (1.08 - value) * density))
    }

    pub fn brightness(self) -> f32 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }
}

impl Add for Rgb {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        self.tinted(Self([factor; 3]))
    }
}
