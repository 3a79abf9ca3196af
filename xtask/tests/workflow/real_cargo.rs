//! The whole workflow with the real cargo, on a copy of the runner that has none of its days.

use crate::server::{Server, judgement};
use crate::{MANIFEST, REAL, User, check, root_manifest};
use pretty_assertions::assert_eq;
use std::process::Command;
use std::{env, fs};
use toml_edit::DocumentMut;

/// Part 1 prints without ending its line, and returns the input. Part 2 overflows or aborts.
const PARTS: [&str; 2] = [
    r#"print!("debugging"); Ok(self.lines.join("\n").into())"#,
    r#"if self.lines == ["abort"] { std::process::abort() } Ok((self.lines.len() - 7).into())"#,
];
const PICTURE: &str = "####.#...\n#....#...\n###..#...\n#....#...\n#....#...\n####.####\n";

fn workspace(replies: &[&str]) -> User {
    let user = User::without_workspace(replies);
    let read = |name: &str| fs::read_to_string(format!("{REAL}/{name}")).unwrap();
    for name in ["Cargo.lock", "rustfmt.toml", ".cargo/config.toml", "crates/runner/src/main.rs"] {
        user.write(name, read(name));
    }
    user.write("Cargo.toml", root_manifest());

    let mut runner: DocumentMut = read(MANIFEST).parse().unwrap();
    runner.remove("features");
    let dependencies = runner["dependencies"].as_table_mut().unwrap();
    dependencies.retain(|name, _| name == "harness");
    user.write(MANIFEST, runner.to_string());
    user.write_registry("");
    user
}

/// Gives a command this machine's toolchain, but none of its puzzle settings.
fn with_toolchain(mut command: Command) -> Command {
    let is_inherited = |name: &str| !name.starts_with("AOC_") && !name.starts_with("CARGO_PROFILE");
    command.envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_inherited)));
    command.env("CARGO", env!("CARGO")).env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
    command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never").env("NO_COLOR", "1");
    command
}

fn cargo(user: &User, arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split(' ')).current_dir(&user.home).env_clear();
    with_toolchain(cargo)
}

fn xtask(user: &User, arguments: &str) -> Command {
    with_toolchain(user.xtask(arguments))
}

/// Gives a day's first unsolved part this body.
fn write_next_part(user: &User, package: &str, body: &str) {
    let file = format!("crates/{package}/src/lib.rs");
    user.write(&file, user.read(&file).unwrap().replacen("Ok(Answer::UNSOLVED)", body, 1));
}

/// Part 2 of 2020/1 is the count of its lines, less 7.
fn make_part_2_give_2(user: &User) {
    user.write("inputs/2020/day01.txt", "1\n".repeat(9));
}

/// One test, since its steps share a build that takes a while.
#[test]
fn days_are_added_checked_run_and_submitted() {
    let user = &workspace(&[&judgement("That's the right answer!")]);
    user.write("inputs/2019/day02.txt", "99");
    user.write("inputs/2020/day01.txt", PICTURE);
    // `new` gets a site that never replies, so it fetches nothing, and leaves the verdict unused.
    let silent = Server::start(&[], None);
    let new = |puzzle, status, words| {
        let mut command = xtask(user, &format!("new {puzzle}"));
        check(command.env("AOC_BASE_URL", &silent.address), status, words)
    };
    new("2021/2", 0, "day02");
    new("2019/2", 0, "day02-2019");
    new("2020/1", 0, "day01");
    scaffolds_pass_the_checks_as_they_stand(user);

    for part in PARTS {
        write_next_part(user, "day01", part);
    }
    a_part_that_fails_its_sample_is_not_sent(user);
    a_picture_is_sent_as_its_letters(user);
    a_crash_in_part_2_hides_nothing(user);
    a_day_refuses_another_puzzle_than_its_own(user);
    a_day_has_what_its_build_script_made(user);
    a_program_is_found_where_its_manifest_puts_it(user);
    a_day_that_needs_a_newer_rust_stops_no_other(user);
    a_broken_day_stops_no_other(user);
    the_runner_builds_once_the_broken_days_are_removed(user);
}

fn scaffolds_pass_the_checks_as_they_stand(user: &User) {
    let days = "-p day01 -p day02 -p day02-2019";
    check(&mut cargo(user, &format!("fmt --check {days}")), 0, "");
    check(&mut cargo(user, &format!("clippy --locked --all-targets {days} -- -D warnings")), 0, "");
    let tested = check(&mut cargo(user, &format!("test --lib {days}")), 0, "none is checked");
    assert_eq!(tested.matches("1 passed").count(), 3);

    let built = check(&mut cargo(user, "build -p runner --message-format json"), 0, "");
    let mut artifacts = built.lines().map(|line| jzon::parse(line).unwrap());
    let day = artifacts.find(|artifact| artifact["target"]["name"] == "day01").unwrap();
    assert_eq!(day["profile"]["opt_level"], "3");

    let all = check(&mut cargo(user, "run -p runner -- all"), 0, "2021/2 has no sample");
    assert_eq!(all.matches("unsolved").count(), 6);
    check(&mut cargo(user, "run -p runner -- 2"), 2, "2021/2 or 2019/2");
    check(cargo(user, "run -p runner -- 2").env("AOC_YEAR", "2019"), 0, "2019 day 2");
}

fn a_part_that_fails_its_sample_is_not_sent(user: &User) {
    let source = user.read("crates/day01/src/lib.rs").unwrap();
    user.write("crates/day01/src/lib.rs", source.replace("[None, None]", "[Some(\"uno\"), None]"));
    user.write("crates/day01/sample.txt", "one");
    check(
        &mut xtask(user, "submit"),
        1,
        "`EL`, which is not sent, since its sample gives `one` instead of `uno`",
    );
    user.write("crates/day01/sample.txt", "uno");
}

fn a_picture_is_sent_as_its_letters(user: &User) {
    check(&mut xtask(user, "submit 2019/2 1"), 1, "unsolved");
    user.write("inputs/2020/day01.txt", PICTURE.replace("###..", "##..."));
    check(&mut xtask(user, "submit 1 1"), 1, "submit 2020/1 1 ANSWER");
    user.write("inputs/2020/day01.txt", PICTURE);
    check(&mut xtask(user, "submit 1 1"), 0, "debugging");
    let [request] = &user.site.requests()[..] else { panic!("not one request") };
    assert!(request.ends_with("level=1&answer=EL"), "{request}");
    check(&mut cargo(user, "run -p runner -- 1 --part 1"), 0, "correct");
}

fn a_crash_in_part_2_hides_nothing(user: &User) {
    check(&mut xtask(user, "submit 1 2"), 1, "subtract with overflow");
    check(&mut xtask(user, "run 1 --release"), 1, "subtract with overflow");
    check(cargo(user, "run -p runner -- 1").env("RUST_BACKTRACE", "1"), 1, "stack backtrace");
    user.write("inputs/2020/day01.txt", "abort");
    let aborted = cargo(user, "run -p runner -- 1").output().unwrap();
    let stdout = String::from_utf8(aborted.stdout).unwrap();
    assert!(!aborted.status.success() && stdout.contains("part 1  abort"), "{stdout}");
}

fn a_day_refuses_another_puzzle_than_its_own(user: &User) {
    let source = user.read("crates/day01/src/lib.rs").unwrap();
    user.write("crates/day01/src/lib.rs", source.replace("day: 1 }", "day: 1 + 2 }"));
    check(&mut xtask(user, "run 1"), 1, "2020/1: this day solves 2020/3");
    check(&mut xtask(user, "submit 1 2"), 1, "this day solves 2020/3");
    user.write("crates/day01/src/lib.rs", source);
}

fn a_day_has_what_its_build_script_made(user: &User) {
    let script = r##"//! Makes a shared library.
    fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        let source = format!("{out}/seven.rs");
        std::fs::write(&source, "#[no_mangle] extern fn seven() -> i32 { 7 }").unwrap();
        let mut rustc = std::process::Command::new(std::env::var("RUSTC").unwrap());
        rustc.args([&source, "-Awarnings", "--crate-type=cdylib", "--out-dir", &out]).status().unwrap();
        println!("cargo::rustc-link-search=native={out}\ncargo::rustc-env=WORD=made");
    }"##;
    let part = r#"#[allow(unsafe_code)]
        #[cfg_attr(windows, link(name = "seven", kind = "raw-dylib"))]
        #[cfg_attr(unix, link(name = "seven"))]
        unsafe extern "C" { safe fn seven() -> i32; }
        let [word, name] = ["WORD", "CARGO_PKG_NAME"].map(|name| std::env::var(name).unwrap());
        Ok(format!("{name} {word} {}", seven()).into())"#;
    write_next_part(user, "day02", part);
    user.write("crates/day02/build.rs", script);
    user.write("inputs/2021/day02.txt", "text");
    assert_eq!(check(&mut xtask(user, "run 2021/2 --part 1 -q"), 0, ""), "day02 made 7\n");
}

fn a_program_is_found_where_its_manifest_puts_it(user: &User) {
    make_part_2_give_2(user);
    fs::rename(user.path("crates/day01/src/main.rs"), user.path("crates/day01/go.rs")).unwrap();
    user.append("crates/day01/Cargo.toml", "\n[[bin]]\nname = 'go'\npath = 'go.rs'\n");
    assert_eq!(check(&mut xtask(user, "run 1 --part 2 -q"), 0, ""), "2\n");
}

fn a_day_that_needs_a_newer_rust_stops_no_other(user: &User) {
    make_part_2_give_2(user);
    let file = "crates/day02-2019/Cargo.toml";
    let manifest = user.read(file).unwrap();
    user.write(file, manifest.replace("rust-version.workspace = true", "rust-version = '1.999'"));
    let mut run_all = xtask(user, "run-all 2019 2020 --part 2 -q");
    assert_eq!(check(&mut run_all, 1, "cargo refuses to build day02-2019"), "\n2\n");
    user.write(file, manifest);
}

fn a_broken_day_stops_no_other(user: &User) {
    make_part_2_give_2(user);
    user.write("crates/day02/src/lib.rs", "fn half_written( {");
    // This one compiles, but doesn't link.
    let unlinked = "#[allow(unsafe_code)] unsafe extern \"C\" { safe fn absent() -> i64; } Ok(absent().into())";
    write_next_part(user, "day02-2019", unlinked);

    assert_eq!(check(&mut xtask(user, "run --part 2 -q"), 0, ""), "2\n");
    check(&mut xtask(user, "run 2021/2"), 1, "day02 doesn't compile");
    let answer = check(&mut xtask(user, "run-all --part 2 -q"), 1, "day02-2019 doesn't compile");
    assert_eq!(answer, "\n2\n\n");
}

fn the_runner_builds_once_the_broken_days_are_removed(user: &User) {
    for puzzle in ["2021/2", "2019/2"] {
        check(&mut xtask(user, &format!("remove {puzzle}")), 0, "you may delete it");
    }
    let listed = check(&mut cargo(user, "run --locked -p runner -- list"), 0, "");
    assert_eq!(listed, "2020 day 1: Untitled\n");
}
