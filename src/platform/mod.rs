//! All that touches the machine: the window and its GL, threads, clocks, files and sound.

#[cfg(not(target_arch = "wasm32"))]
pub mod storage;
