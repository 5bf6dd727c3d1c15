//! Sound cues and a world's music. With no sound device the game is silent.

pub mod cues;
#[cfg(not(target_arch = "wasm32"))]
mod device;

#[cfg(not(target_arch = "wasm32"))]
pub use device::Speaker;

/// Music lies this far under the cues.
pub const MUSIC_LEVEL: f32 = 0.5;
