//! Stands in for cargo, and for the programs that it runs, in the tests that need no build. It adds
//! its arguments to `cargo.log`. `real_cargo.rs` holds xtask to the real ones.

use std::io::Write;
use std::process::{self, Command};
use std::{env, fs};

fn main() {
    let arguments = env::args().skip(1).collect::<Vec<_>>().join(" ");
    if arguments.starts_with("metadata") {
        let status = Command::new(env!("CARGO")).args(arguments.split(' ')).status().unwrap();
        process::exit(status.code().unwrap());
    }
    let mut log = fs::File::options().append(true).create(true).open("cargo.log").unwrap();
    let target = env::var("CARGO_TARGET_DIR").map(|it| format!(" in {it}")).unwrap_or_default();
    log.write_all(format!("{arguments}{target}\n").as_bytes()).unwrap();

    let package = arguments.split(' ').nth(2).unwrap_or_default();
    if env::var("FAKE_BROKEN").is_ok_and(|it| it.split(' ').any(|broken| broken == package)) {
        process::exit(101);
    }
    match arguments.split_once(" -- ").map(|(_, passed)| passed) {
        _ if arguments.starts_with("build") => return,
        Some(passed) if passed.contains("--sample --known") => {
            let Ok(part) = env::var("FAKE_SAMPLE") else { return };
            println!(r#"{{"parts":[{part}]}}"#);
            process::exit((part.contains("wrong") || part.contains("error")).into());
        }
        Some(passed) if passed.starts_with("--json") => {
            let answer = env::var("FAKE_ANSWER").unwrap_or("\"32\"".to_owned());
            println!(r#"{{"parts":[{{"answer":{answer}}}]}}"#);
        }
        Some(passed) => println!("{package} ran {passed}"),
        None => {}
    }
    process::exit(env::var("FAKE_STATUS").map_or(0, |status| status.parse().unwrap()));
}
