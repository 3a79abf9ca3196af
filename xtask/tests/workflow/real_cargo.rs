//! The whole workflow with the real cargo, on a copy of the runner that has none of its days.

use crate::server::judgement;
use crate::{MANIFEST, REAL, User, check, root_manifest};
use messages::note;
use pretty_assertions::assert_eq;
use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use toml_edit::DocumentMut;

/// Every test builds here, so that the libraries are built only once.
const TARGET_FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

const SOURCE: &str = "crates/day01/src/lib.rs";
const INPUT: &str = "inputs/2020/day01.txt";

/// Part 1 prints without ending its line, and returns the input. Part 2 is the count of its lines,
/// less 7, or it aborts.
const PARTS: [&str; 2] = [
    r#"print!("debugging"); Ok(self.lines.join("\n").into())"#,
    r#"if self.lines == ["abort"] { std::process::abort() } Ok((self.lines.len() - 7).into())"#,
];
const PICTURE: &str = "####.#...\n#....#...\n###..#...\n#....#...\n#....#...\n####.####\n";

/// A user's workspace, and its turn to use the [`TARGET_FOLDER`].
struct Checkout {
    user: User,
    /// Cargo tells two workspaces' days apart only by the times of their files. So a test writes its
    /// files once the one before it has ended, and they are then newer than any build.
    _turn: File,
}

impl Checkout {
    /// It has a blank day for each of these puzzles. The site accepts one answer.
    fn with_blank_days(puzzles: &[&str]) -> Self {
        let turn = File::create(Path::new(TARGET_FOLDER).join("real_cargo.lock")).unwrap();
        turn.lock().unwrap();

        let user = User::without_workspace(&[&judgement("That's the right answer!")]);
        let read = |name: &str| fs::read_to_string(format!("{REAL}/{name}")).unwrap();
        for name in
            ["Cargo.lock", "rustfmt.toml", ".cargo/config.toml", "crates/runner/src/main.rs"]
        {
            user.write(name, read(name));
        }
        user.write("Cargo.toml", root_manifest());

        let mut runner: DocumentMut = read(MANIFEST).parse().unwrap();
        runner.remove("features");
        let dependencies = runner["dependencies"].as_table_mut().unwrap();
        dependencies.retain(|name, _| name == "harness");
        user.write(MANIFEST, runner.to_string());
        user.write_registry("");

        let checkout = Self { user, _turn: turn };
        for puzzle in puzzles {
            checkout.add_blank_day(puzzle);
        }
        checkout
    }

    /// It has 2020/1, with the [`PARTS`], and an input for which part 2 gives 2.
    fn with_solved_day() -> Self {
        let checkout = Self::with_blank_days(&["2020/1"]);
        for part in PARTS {
            checkout.write_next_part("day01", part);
        }
        checkout.user.write(INPUT, "1\n".repeat(9));
        checkout
    }

    fn add_blank_day(&self, puzzle: &str) {
        let mut new = self.xtask(&format!("new {puzzle}"));
        // It then requests nothing. With no token here, it might find one in this machine's home.
        new.env("AOC_SESSION", "not a token");
        check(&mut new, 0, "Made a blank day");
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).current_dir(&self.user.home).env_clear();
        with_toolchain(cargo)
    }

    fn xtask(&self, arguments: &str) -> Command {
        with_toolchain(self.user.xtask(arguments))
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.user.read(file).unwrap();
        assert!(text.contains(old), "{text}");
        self.user.write(file, text.replacen(old, new, 1));
    }

    /// Gives a day's first unsolved part this body.
    fn write_next_part(&self, package: &str, body: &str) {
        self.edit(&format!("crates/{package}/src/lib.rs"), "Ok(Answer::UNSOLVED)", body);
    }
}

/// Gives a command this machine's toolchain, but none of its puzzle settings.
fn with_toolchain(mut command: Command) -> Command {
    let is_inherited = |name: &str| !name.starts_with("AOC_") && !name.starts_with("CARGO_PROFILE");
    command.envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_inherited)));
    command.env("CARGO", env!("CARGO"));
    // With a build folder of its own, not even `cargo run` finds a build script's shared library.
    command.env("CARGO_TARGET_DIR", TARGET_FOLDER).env("CARGO_BUILD_BUILD_DIR", TARGET_FOLDER);
    command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never").env("NO_COLOR", "1");
    command
}

#[test]
fn a_blank_day_passes_each_linter_that_is_installed() {
    let checkout = Checkout::with_blank_days(&["2021/2", "2019/2"]);
    for (linter, arguments) in
        [("fmt", "--check"), ("clippy", "--locked --all-targets -- -D warnings")]
    {
        if checkout.cargo(&format!("{linter} --version")).output().unwrap().status.success() {
            check(
                &mut checkout.cargo(&format!("{linter} -p day02 -p day02-2019 {arguments}")),
                0,
                "",
            );
        } else {
            note!("note: `cargo {linter}` is not installed, so it doesn't check the templates");
        }
    }
}

#[test]
fn a_blank_day_passes_its_test() {
    let checkout = Checkout::with_blank_days(&["2021/2", "2019/2"]);
    let tested =
        check(&mut checkout.cargo("test --lib -p day02 -p day02-2019"), 0, "none is checked");
    assert_eq!(tested.matches("1 passed").count(), 2);
}

#[test]
fn the_runner_links_an_optimised_build_of_each_blank_day() {
    let checkout = Checkout::with_blank_days(&["2021/2", "2019/2"]);
    let built = check(&mut checkout.cargo("build -p runner --message-format json"), 0, "");
    let mut artifacts = built.lines().map(|line| jzon::parse(line).unwrap());
    let day = artifacts.find(|artifact| artifact["target"]["name"] == "day02").unwrap();
    assert_eq!(day["profile"]["opt_level"], "3");

    checkout.user.write("inputs/2019/day02.txt", "99");
    let all = check(&mut checkout.cargo("run -p runner -- all"), 0, "2021/2 has no sample");
    assert!(all.ends_with("; 4 unsolved\n"), "{all}");
    check(&mut checkout.xtask("submit 2019/2 1"), 1, "it is unsolved");
}

#[test]
fn a_part_that_fails_its_sample_is_not_sent() {
    let checkout = Checkout::with_solved_day();
    checkout.edit(SOURCE, "[None, None]", "[Some(\"uno\"), None]");
    checkout.user.write("crates/day01/sample.txt", "one");
    checkout.user.write(INPUT, PICTURE);
    let refusal = "`EL`, which is not sent, since its sample gives `one` instead of `uno`";
    check(&mut checkout.xtask("submit"), 1, refusal);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_part_that_exits_fails_its_test() {
    let checkout = Checkout::with_blank_days(&["2020/1"]);
    checkout.write_next_part("day01", "std::process::exit(0)");
    checkout.edit(SOURCE, "[None, None]", "[Some(\"1\"), None]");
    checkout.user.write("crates/day01/sample.txt", "one");
    check(&mut checkout.cargo("test --lib -p day01"), 101, "the day exited early");
}

#[test]
fn a_picture_is_sent_as_its_letters() {
    let checkout = Checkout::with_solved_day();
    checkout.user.write(INPUT, PICTURE.replace("###..", "##..."));
    check(&mut checkout.xtask("submit 1 1"), 1, "submit 2020/1 1 ANSWER");
    checkout.user.write(INPUT, PICTURE);
    check(&mut checkout.xtask("submit 1 1"), 0, "debugging");
    let [request] = &checkout.user.site.requests()[..] else { panic!("not one request") };
    assert!(request.ends_with("level=1&answer=EL"), "{request}");
    check(&mut checkout.cargo("run -p runner -- 1 --part 1"), 0, "correct");
}

#[test]
fn a_crash_in_part_2_hides_nothing() {
    let checkout = Checkout::with_solved_day();
    checkout.user.write(INPUT, "too short");
    check(&mut checkout.xtask("submit 1 2"), 1, "subtract with overflow");
    check(&mut checkout.xtask("run 1 --release"), 1, "subtract with overflow");
    check(checkout.cargo("run -p runner -- 1").env("RUST_BACKTRACE", "1"), 1, "stack backtrace");
    checkout.user.write(INPUT, "abort");
    check(&mut checkout.cargo("run -p runner -- 1"), 1, "part 1  abort");
}

#[test]
fn a_day_refuses_another_puzzle_than_its_own() {
    let checkout = Checkout::with_solved_day();
    checkout.edit(SOURCE, "day: 1 }", "day: 1 + 2 }");
    check(&mut checkout.xtask("run 1"), 1, "2020/1: this day solves 2020/3");
    check(&mut checkout.xtask("submit 1 2"), 1, "this day solves 2020/3");
}

#[test]
fn a_day_has_what_its_build_script_made() {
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
    let checkout = Checkout::with_blank_days(&["2021/2"]);
    checkout.write_next_part("day02", part);
    checkout.user.write("crates/day02/build.rs", script);
    checkout.user.write("inputs/2021/day02.txt", "text");
    assert_eq!(check(&mut checkout.xtask("run --part 1 -q"), 0, ""), "day02 made 7\n");
}

#[test]
fn a_program_is_found_where_its_manifest_puts_it() {
    let checkout = Checkout::with_solved_day();
    let user = &checkout.user;
    fs::rename(user.path("crates/day01/src/main.rs"), user.path("crates/day01/go.rs")).unwrap();
    user.append("crates/day01/Cargo.toml", "\n[[bin]]\nname = 'go'\npath = 'go.rs'\n");
    assert_eq!(check(&mut checkout.xtask("run 1 --part 2 -q"), 0, ""), "2\n");
}

#[test]
fn a_day_that_needs_a_newer_rust_stops_no_other() {
    let checkout = Checkout::with_solved_day();
    checkout.add_blank_day("2018/2");
    checkout.user.write("inputs/2018/day02.txt", "text");
    let manifest = "crates/day02/Cargo.toml";
    checkout.edit(manifest, "rust-version.workspace = true", "rust-version = '1.999'");
    let mut run_all = checkout.xtask("run-all --part 2 -q");
    assert_eq!(check(&mut run_all, 1, "cargo refuses to build day02"), "\n2\n");
}

/// Beside 2020/1, it has 2021/2, which doesn't parse, and 2018/3, which doesn't link.
fn with_broken_days() -> Checkout {
    let checkout = Checkout::with_solved_day();
    for (puzzle, input) in [("2021/2", "2021/day02"), ("2018/3", "2018/day03")] {
        checkout.add_blank_day(puzzle);
        checkout.user.write(&format!("inputs/{input}.txt"), "text");
    }
    checkout.user.write("crates/day02/src/lib.rs", "fn half_written( {");
    let unlinked = r#"#[allow(unsafe_code)] unsafe extern "C" { safe fn absent() -> i64; }
        Ok(absent().into())"#;
    checkout.write_next_part("day03", unlinked);
    checkout
}

#[test]
fn a_broken_day_stops_no_other() {
    let checkout = with_broken_days();
    assert_eq!(check(&mut checkout.xtask("run 1 --part 2 -q"), 0, ""), "2\n");
    check(&mut checkout.xtask("run 2021/2"), 1, "day02 doesn't compile");
    let answers = check(&mut checkout.xtask("run-all --part 2 -q"), 1, "day03 doesn't compile");
    assert_eq!(answers, "\n2\n\n");
}

#[test]
fn the_runner_builds_once_the_broken_days_are_removed() {
    let checkout = with_broken_days();
    for puzzle in ["2021/2", "2018/3"] {
        check(&mut checkout.xtask(&format!("remove {puzzle}")), 0, "you may delete it");
    }
    let listed = check(&mut checkout.cargo("run --locked -p runner -- list"), 0, "");
    assert_eq!(listed, "2020 day 1: Untitled\n");
}
