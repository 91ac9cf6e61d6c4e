fn main() -> std::process::ExitCode {
    nextboard::run()
}
