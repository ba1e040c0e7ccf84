//! The `rookpath` command.

fn main() -> std::process::ExitCode {
    rookpath_cli::run(std::env::args_os()).into()
}
