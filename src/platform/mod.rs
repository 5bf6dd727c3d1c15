//! All that touches the machine: the window and its GL, threads, clocks, files and sound.

#[cfg(not(target_arch = "wasm32"))]
mod display;
mod gl;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
#[cfg(not(target_arch = "wasm32"))]
mod loader;
mod render;
mod sound;
pub mod storage;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use display::{NoWindow, open};
#[cfg(not(target_arch = "wasm32"))]
pub use headless::Camera;
pub use render::{Batcher, Sheet, Textures};
