//! `new`, in a small workspace that has the real libraries.

use crate::{User, check};
use pretty_assertions::assert_eq;
use std::process::Command;

const MANIFEST: &str = "crates/runner/Cargo.toml";
const REGISTRY: &str = "crates/runner/src/registry.rs";

fn workspace() -> User {
    let (user, real) = (User::new(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let read = |name: &str| std::fs::read_to_string(format!("{real}/{name}")).unwrap();
    let manifest = read("Cargo.toml")
        .replace(", \"xtask\"]", "]")
        .replace("path = \"", &format!("path = \"{real}/"));
    user.write("Cargo.toml", manifest.split("[profile").next().unwrap());
    ["Cargo.lock", "rustfmt.toml"].into_iter().for_each(|name| user.write(name, read(name)));
    user.write(MANIFEST, "[package]\nname = \"runner\"\nedition = \"2024\"\n[dependencies]\nsolution.workspace = true\n");
    user.write(
        REGISTRY,
        read(REGISTRY)
            .split_inclusive('\n')
            .filter(|line| !line.contains("::of::"))
            .collect::<String>(),
    );
    let main = "mod registry;
        mod day {
            pub struct Day(pub solution::Puzzle);
            impl Day { pub const fn of<S: solution::Solution>() -> Self { Self(S::PUZZLE) } }
        }
        fn main() { registry::DAYS.iter().for_each(|day| println!(\"{}\", day.0)) }";
    user.write("crates/runner/src/main.rs", main);
    user
}

#[test]
fn new_days_pass_the_checks_as_they_stand() {
    let user = workspace();
    user.check("new 2019/9", 0, "crates/day09-2019/src/lib.rs");
    user.check("new 2020/1", 0, "cargo xtask fetch 2020/1");
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).current_dir(&user.home).env("CARGO_NET_OFFLINE", "true");
        check(
            cargo
                .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"))
                .env("CARGO_TERM_COLOR", "never"),
            0,
            "",
        )
    };
    cargo("fmt --check -p day09-2019 -p day01");
    cargo("clippy --all-targets -- --deny warnings");
    assert_eq!(cargo("test --lib").matches("1 passed").count(), 2);
    assert_eq!(cargo("run -p runner"), "2019/9\n2020/1\n");
}

#[test]
fn a_refusal_writes_nothing() {
    let user = workspace();
    user.write("crates/day02/src/lib.rs", "mine");
    let state = || {
        (
            user.read(MANIFEST),
            user.read("crates/day02/src/lib.rs"),
            user.path("crates").read_dir().unwrap().count(),
        )
    };
    let before = state();
    user.check("new 2018/9", 1, "already registered");
    user.check("new 2020/2", 1, "in the way");
    user.check("new 2025/13", 1, "no puzzle");
    user.check("new 3", 2, "year");
    user.write(REGISTRY, "");
    user.check("new 2020/3", 1, "put back the line");
    assert_eq!(state(), before);
}

#[test]
fn an_interrupted_command_finishes_when_run_again() {
    let user = workspace();
    let unregistered = user.read(REGISTRY).unwrap();
    user.check("new 2020/1", 0, "");
    let finished = [MANIFEST, REGISTRY].map(|name| user.read(name));
    user.write(REGISTRY, unregistered);
    user.check("new 2020/1", 0, "");
    assert_eq!([MANIFEST, REGISTRY].map(|name| user.read(name)), finished);
}
