//! The `rwx` program.

fn main() -> std::process::ExitCode {
    rwx::run_command_line()
}
