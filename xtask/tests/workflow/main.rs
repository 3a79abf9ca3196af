//! `cargo xtask` from outside, in a home of its own and against a stand-in for the site.
#![cfg(unix)]

mod fetch;
mod new;
mod server;
mod submit;

use server::Server;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

const TOKEN: &str = "c0ffee00c0ffee11c0ffee22";
const INPUT: &str = "inputs/2018/day09.txt";
const ANSWERS: &str = "inputs/2018/day09.answers";

/// Someone with a token, an empty home folder to work in, and a site that has these replies.
struct User {
    home: TempDir,
    site: Server,
}

impl User {
    fn new(replies: &[&str]) -> Self {
        Self { home: TempDir::new().unwrap(), site: Server::start(replies, None) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    fn xtask(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split(' ')).current_dir(&self.home).env_clear();
        command.env("HOME", self.home.path()).env("AOC_INPUTS", "inputs").env("AOC_SESSION", TOKEN);
        command.env("AOC_BASE_URL", &self.site.address).env("AOC_TEST_SPACING_MS", "0");
        command.env("CARGO", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflow/fake-cargo"));
        command
    }

    #[track_caller]
    fn check(&self, arguments: &str, status: i32, words: &str) -> String {
        check(&mut self.xtask(arguments), status, words)
    }
}

/// Checks the exit status, that the words are said, and that the token is not. Returns stdout.
#[track_caller]
fn check(command: &mut Command, expected: i32, words: &str) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stdout = String::from_utf8(stdout).unwrap();
    let said = String::from_utf8(stderr).unwrap() + &stdout;
    assert!(
        status.code() == Some(expected) && said.contains(words),
        "{status}, not `{words}` in: {said}"
    );
    assert!(!said.contains(&TOKEN[..12]) && !said.contains('\x1b'), "{said}");
    stdout
}
