#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    doorwalker::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    doorwalker::platform::open();
}
