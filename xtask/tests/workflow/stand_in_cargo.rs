//! Stands in for cargo, and for the runner that it builds, in the tests that need no build. It
//! adds its arguments to `cargo.log`. `real_cargo.rs` holds xtask to the real ones.

use serde_json::json;
use std::io::Write;
use std::{env, fs, process};

fn main() {
    let arguments = env::args().skip(1).collect::<Vec<_>>().join(" ");
    let mut log = fs::File::options().append(true).create(true).open("cargo.log").unwrap();
    let target = env::var("CARGO_TARGET_DIR").map(|it| format!(" in {it}")).unwrap_or_default();
    log.write_all(format!("{arguments}{target}\n").as_bytes()).unwrap();

    match arguments.split(' ').next().unwrap_or_default() {
        "build" => {
            let (reason, runner) = ("compiler-artifact", env::current_exe().unwrap());
            let target = json!({"name": "runner"});
            return println!(
                "{}",
                json!({"reason": reason, "target": target, "executable": runner})
            );
        }
        "list" => println!(r#"{{"year":2016,"day":4,"title":"A"}}"#),
        _ if !arguments.ends_with("--json") => println!("ran {arguments}"),
        _ => {
            let answer = env::var("FAKE_ANSWER").unwrap_or("\"32\"".to_owned());
            println!(r#"{{"year":1,"day":1,"parts":[{{"answer":"printed by the day"}}]}}"#);
            println!(r#"an unended line{{"year":2018,"day":9,"parts":[{{"answer":{answer}}}]}}"#);
        }
    }
    process::exit(env::var("FAKE_STATUS").map_or(0, |status| status.parse().unwrap()));
}
