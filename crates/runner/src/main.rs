//! The `runner` command, which links every day.

mod registry;

fn main() -> std::process::ExitCode {
    harness::main(registry::DAYS)
}
