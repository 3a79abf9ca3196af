//! Stands in for cargo, and for the days that it builds, in the tests that need no real build. So
//! those run under Wine too. `real_cargo.rs` tests xtask with the real ones.

mod cargo;
mod cases;
mod day;
mod judged;

use day::FakeDay;
use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    // xtask sets this for a day's program, and unsets it for cargo.
    let package = env::var("CARGO_PKG_NAME");
    if package.is_ok() && env::var_os("FAKE_LOG_RUNS").is_some() {
        cargo::log(&["run".to_owned()]);
    }
    if let (Ok(package), Ok(case)) = (&package, env::var("FAKE_CASE")) {
        return judged::main(case.parse().unwrap(), package);
    }
    match package.as_deref() {
        Ok("day01") => harness::day_main::<FakeDay<2020, 1>>(),
        Ok("day09") => harness::day_main::<FakeDay<2018, 9>>(),
        Ok("day09-2019") => harness::day_main::<FakeDay<2019, 9>>(),
        Ok("day13") => harness::day_main::<FakeDay<2019, 13>>(),
        Ok("day25") => harness::day_main::<FakeDay<2019, 25>>(),
        _ => cargo::main(),
    }
}
