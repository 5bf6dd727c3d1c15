fn main() -> std::process::ExitCode {
    doorwalker::cli::main()
}
