#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    doorwalker_cli::main(doorwalker::CONTENT)
}

#[cfg(target_arch = "wasm32")]
fn main() {
    doorwalker_game::platform::open(doorwalker::CONTENT);
}
