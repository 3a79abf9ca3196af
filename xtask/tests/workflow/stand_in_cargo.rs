//! Stands in for cargo, and for the days that it builds, in the tests that need no real build. So
//! those run under Wine too. It adds cargo's arguments to `cargo.log`. `real_cargo.rs` holds xtask
//! to the real ones.

use anyhow::{Result, bail};
use itertools::Itertools;
use jzon::{JsonValue, object};
use solution::{Answer, Puzzle, Sample, Solution};
use std::io::Write;
use std::path::Path;
use std::process::{self, ExitCode};
use std::{env, fs};
use toml_edit::DocumentMut;

/// Both parts give `$FAKE_ANSWER`, or `$FAKE_SAMPLE` on the sample. 2019/13 knows no answer to that.
struct Fake<const YEAR: u16, const DAY: u8>(String);

impl<const YEAR: u16, const DAY: u8> Solution for Fake<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = "A|B";
    const SAMPLE: Sample =
        Sample { input: "example", answers: if DAY == 13 { [None; 2] } else { [Some("8"); 2] } };

    fn parse(_: &str) -> Result<Self> {
        Ok(Self(env::var("FAKE_ANSWER").unwrap_or("32".into())))
    }

    fn parse_sample(_: &str) -> Result<Self> {
        Ok(Self(env::var("FAKE_SAMPLE").unwrap_or("8".into())))
    }

    fn part1(&self) -> Result<Answer> {
        match self.0.as_str() {
            "unsolved" => Ok(Answer::UNSOLVED),
            "fail" => bail!("on purpose"),
            "exit" => process::exit(0),
            "token" => Ok(env::var("AOC_SESSION").unwrap_or("hidden".into()).into()),
            answer => Ok(answer.into()),
        }
    }

    fn part2(&self) -> Result<Answer> {
        self.part1()
    }
}

fn main() -> ExitCode {
    match env::var("CARGO_PKG_NAME").as_deref() {
        Ok("day01") => harness::day_main::<Fake<2020, 1>>(),
        Ok("day03") => harness::day_main::<Fake<2021, 3>>(),
        Ok("day09") => harness::day_main::<Fake<2018, 9>>(),
        Ok("day09-2019") => harness::day_main::<Fake<2019, 9>>(),
        Ok("day13") => harness::day_main::<Fake<2019, 13>>(),
        _ => cargo(&env::args().skip(1).collect_vec()),
    }
}

fn cargo(arguments: &[String]) -> ExitCode {
    let home = env::home_dir().unwrap();
    let mut log =
        fs::File::options().append(true).create(true).open(home.join("cargo.log")).unwrap();
    let target = env::var("CARGO_TARGET_DIR").map(|it| format!(" in {it}")).unwrap_or_default();
    log.write_all(format!("{}{target}\n", arguments.join(" ")).as_bytes()).unwrap();
    let here = env::current_dir().unwrap();
    let root = here.ancestors().find(|it| it.join("crates").exists()).unwrap_or(&here);
    if arguments[0] == "metadata" {
        let mut packages = Vec::new();
        add_member(root, "runner", &mut packages);
        println!("{}", object! { workspace_root: root.to_str(), packages: packages });
        return ExitCode::SUCCESS;
    }

    let broken = env::var("FAKE_BROKEN").unwrap_or_default();
    let packages = arguments.iter().tuple_windows().filter(|&(flag, _)| flag == "--package");
    for (_, package) in packages.filter(|&(_, package)| *package != broken) {
        let main = root.join("crates").join(package).join("src").join("main.rs");
        let executable = env::current_exe().unwrap();
        println!(
            "{}",
            object! { target: { src_path: main.to_str() }, executable: executable.to_str() }
        );
    }
    env::var("FAKE_STATUS").map_or(0, |status| status.parse().unwrap()).into()
}

/// Adds a crate, and then those that it depends on by path.
fn add_member(root: &Path, name: &str, packages: &mut Vec<JsonValue>) {
    let path = root.join("crates").join(name).join("Cargo.toml");
    let manifest: DocumentMut = fs::read_to_string(&path).unwrap().parse().unwrap();
    let table = manifest.get("dependencies").and_then(|it| it.as_table());
    let by_path = table.into_iter().flatten().filter(|(_, it)| it.get("path").is_some());
    let dependencies = by_path.map(|(name, _)| object! { name: name }).collect_vec();
    let mut package =
        object! { name: name, manifest_path: path.to_str(), dependencies: dependencies.clone() };
    if let Some(metadata) = manifest["package"].get("metadata") {
        package["metadata"] = object! { aoc: { puzzle: metadata["aoc"]["puzzle"].as_str() } };
    }
    if !packages.contains(&package) {
        packages.push(package);
        dependencies.iter().for_each(|it| add_member(root, &it["name"].to_string(), packages));
    }
}
