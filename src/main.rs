//! The `paintfuzz` command.

fn main() -> std::process::ExitCode {
    paintfuzz::main()
}
