//! Runs this day alone.

fn main() -> std::process::ExitCode {
    harness::day_main::<day09::MarbleMania>()
}
