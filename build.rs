fn main() -> std::process::ExitCode {
    doorwalker_codegen::build_script()
}
