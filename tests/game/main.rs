//! The worlds as they play, and the binary as it is called.

mod advice;
mod answers;
mod command_line;
mod properties;
mod scene;
mod simulator;
mod transit;
mod words;
mod worlds;
