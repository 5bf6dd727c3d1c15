//! `cargo content`, run in a copy of the compiler's fixture.
#![allow(dead_code, reason = "each test program uses a part of it")]

#[path = "../../../../codegen/tests/support/mod.rs"]
mod support;

use std::process::Command;

pub use support::Project;

pub fn command(project: &Project, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doorwalker-content"));
    command.args(arguments).current_dir(&project.root);
    command
}

/// The exit code, and standard output followed by standard error.
pub fn run(project: &Project, arguments: &[&str]) -> (i32, String) {
    let output = command(project, arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}
