//! The runner and a day's own program, from outside, with the made-up days of `days.rs`.

mod apart;
mod arguments;
mod formats;
mod inputs;
mod samples;

use assert_cmd::prelude::*;
use itertools::Itertools;
use jzon::JsonValue;
use predicates::str::contains;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// The inputs of 2004/1 and 2004/12.
const FIRST: &str = "inputs/2004/day01.txt";
const SECOND: &str = "inputs/2004/day12.txt";

/// A folder to run in, with these files in it.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_made-up-days"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("AOC_INPUTS", "inputs");
    command.env("NO_COLOR", "1").env_remove("AOC_YEAR").env_remove("RUST_BACKTRACE");
    command
}

/// Checks the exit status and a part of stderr, and returns stdout.
#[track_caller]
fn finish(command: &mut Command, status: i32, in_stderr: &str) -> String {
    let finished = command.assert().code(status).stderr(contains(in_stderr));
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn run(files: &[(&str, &str)], arguments: &str, status: i32, in_stderr: &str) -> String {
    finish(&mut command(&folder(files), arguments), status, in_stderr)
}

fn objects(stdout: &str) -> Vec<JsonValue> {
    stdout.lines().map(|line| jzon::parse(line).unwrap()).collect()
}

/// The lines, with `T` for each time and one space between words.
fn without_times(stdout: &str) -> Vec<String> {
    let word = |word| {
        if str::contains(word, '.') && str::trim_end_matches(word, ';').ends_with('s') {
            "T"
        } else {
            word
        }
    };
    stdout.lines().map(|line| line.split_whitespace().map(word).join(" ")).collect()
}
