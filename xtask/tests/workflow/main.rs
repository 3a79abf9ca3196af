//! `cargo xtask` from outside, in a home of its own and against a stand-in for the site.

mod account;
mod bench;
mod ci;
mod fetch;
#[cfg(unix)]
mod links;
mod new;
mod read;
mod real_cargo;
mod remove;
mod run;
mod server;
mod submit;
mod token;
mod verdicts;
mod which_day;

use assert_cmd::prelude::*;
use pretty_assertions::assert_eq;
use server::Server;
use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};
use tempfile::TempDir;

const REAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TOKEN: &str = "c0ffee00c0ffee11c0ffee22";
const INPUT: &str = "inputs/2018/day09.txt";
const ANSWERS: &str = "inputs/2018/day09.answers";
const README: &str = "README.md";
const MANIFEST: &str = "crates/runner/Cargo.toml";
const REGISTRY: &str = "crates/runner/src/registry.rs";
/// When 2025/1 unlocked, in milliseconds since 1970.
const UNLOCK: u64 = 1_764_565_200_000;

/// Someone with a token, a workspace in their home folder, and a site that has these replies.
struct User {
    home: TempDir,
    site: Server,
}

impl User {
    /// The workspace has only the manifests that xtask reads, with the days 2018/9 and 2019/13.
    fn new(replies: &[&str]) -> Self {
        let user = Self::without_workspace(replies);
        user.write("Cargo.toml", root_manifest());
        user.write_registry("    Day::of::<day09::A>(),\n    Day::of::<day13::A>(),\n");
        let days = "[dependencies]\nday09.path = '../day09'\nday13.path = '../day13'\n";
        for (name, rest) in [
            ("runner", days),
            ("day09", "metadata.aoc.puzzle = '2018/9'"),
            ("day13", "metadata.aoc.puzzle = '2019/13'"),
        ] {
            let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n{rest}");
            user.write(&format!("crates/{name}/Cargo.toml"), manifest);
            let main = format!("fn main() {{ harness::day_main::<{name}::A>() }}");
            user.write(&format!("crates/{name}/src/main.rs"), main);
        }
        user
    }

    fn without_workspace(replies: &[&str]) -> Self {
        Self { home: TempDir::new().unwrap(), site: Server::start(replies, None) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Makes these lines the entries of the runner's registry.
    fn write_registry(&self, entries: &str) {
        let start = "use harness::Day;\npub(crate) const DAYS: &[Day] = &[\n";
        let end = "    // `cargo xtask new` adds days above this line.\n];\n";
        self.write(REGISTRY, [start, entries, end].concat());
    }

    /// The text of each file in `crates`.
    fn crates(&self) -> BTreeMap<PathBuf, String> {
        let mut files = BTreeMap::new();
        let mut paths = vec![self.path("crates")];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else {
                files.insert(path.clone(), fs::read_to_string(path).unwrap());
            }
        }
        files
    }

    /// Checks that a task fails with these words, and changes no crate.
    #[track_caller]
    fn check_refusal(&self, task: &mut Command, words: &str) {
        let before = self.crates();
        check(task, 1, words);
        assert_eq!(self.crates(), before);
    }

    fn append(&self, name: &str, more: &str) {
        self.write(name, self.read(name).unwrap() + more);
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    /// The calls of cargo so far, but for those that only ask for its metadata.
    fn cargo_calls(&self) -> Vec<String> {
        let log = self.read("cargo.log").unwrap_or_default();
        log.lines().filter(|call| !call.starts_with("metadata")).map(str::to_owned).collect()
    }

    fn xtask(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split(' ')).current_dir(&self.home).env_clear();
        // Windows opens no socket without it.
        if let Some(root) = env::var_os("SystemRoot") {
            command.env("SystemRoot", root);
        }
        command.env("CARGO", env!("CARGO_BIN_EXE_stand-in-cargo"));
        command.env("HOME", self.home.path()).env("USERPROFILE", self.home.path());
        command.env("APPDATA", self.path("AppData"));
        command.env("AOC_INPUTS", "inputs").env("AOC_SESSION", TOKEN);
        command.env("AOC_BASE_URL", &self.site.address).env("AOC_TEST_SPACING_MS", "0");
        command
    }

    fn xtask_without_token(&self, arguments: &str) -> Command {
        let mut command = self.xtask(arguments);
        command.env_remove("AOC_SESSION");
        command
    }

    /// With a clock that stands at `time`, and moves only when the command sleeps.
    fn xtask_at(&self, time: u64, arguments: &str) -> Command {
        let mut command = self.xtask(arguments);
        command.env("AOC_TEST_CLOCK_MS", time.to_string());
        command
    }

    #[track_caller]
    fn check(&self, arguments: &str, status: i32, words: &str) -> String {
        check(&mut self.xtask(arguments), status, words)
    }
}

/// The real one, for a workspace that has only a runner and its days, and borrows our libraries.
fn root_manifest() -> String {
    let real = fs::read_to_string(format!("{REAL}/Cargo.toml")).unwrap();
    let mut root: toml_edit::DocumentMut = real.parse().unwrap();
    root["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(["crates/runner"]));
    for (_, library) in root["workspace"]["dependencies"].as_table_mut().unwrap().iter_mut() {
        if let Some(path) = library.get("path").and_then(toml_edit::Item::as_str) {
            library["path"] = toml_edit::value(format!("{REAL}/{path}"));
        }
    }
    root.to_string()
}

/// The puzzle of each report that `--json` printed.
fn puzzles_in(stdout: &str) -> Vec<String> {
    let reports = stdout.lines().map(|line| jzon::parse(line).unwrap());
    reports.map(|report| format!("{}/{}", report["year"], report["day"])).collect()
}

/// A path as this platform prints it.
fn native(path: &str) -> String {
    path.replace('/', MAIN_SEPARATOR_STR)
}

/// Checks the exit status, that the words are said, and that the token is not. Returns stdout.
#[track_caller]
fn check(command: &mut Command, expected: i32, words: &str) -> String {
    let finished = command.assert().code(expected);
    let Output { stdout, stderr, .. } = finished.get_output();
    let stdout = String::from_utf8(stdout.clone()).unwrap();
    let said = String::from_utf8(stderr.clone()).unwrap() + &stdout;
    assert!(said.contains(words), "not `{words}` in: {said}");
    assert!(!said.contains(&TOKEN[..12]) && !said.contains('\x1b'), "{said}");
    stdout
}
