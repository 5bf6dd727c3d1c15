//! Sound cues and a world's music. With no sound device the game is silent.

mod cues;
#[cfg(not(target_arch = "wasm32"))]
mod device;

#[cfg(not(target_arch = "wasm32"))]
pub use device::Speaker;
