//! Runs this day alone.

fn main() -> std::process::ExitCode {
    harness::day_main::<day13::CarePackage>()
}
