//! The runner and a day's own program, from outside, with the days in `made_up/`.

mod arguments;
mod channel;
mod formats;
mod inputs;
mod isolation;
#[path = "made_up/puzzles.rs"]
mod puzzles;
mod rounds;
mod samples;

use assert_cmd::prelude::*;
use itertools::Itertools;
use jzon::JsonValue;
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// The inputs of two scripted days.
const DAY_1: &str = "inputs/2004/day01.txt";
const DAY_12: &str = "inputs/2004/day12.txt";
/// The answers that are saved for the first of those.
const ANSWERS_1: &str = "inputs/2004/day01.answers";

/// Every stderr contains this.
const ANY_STDERR: &str = "";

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

fn runner(folder: &TempDir, arguments: &str) -> Command {
    command(Path::new(env!("CARGO_BIN_EXE_made-up-days")), folder, arguments)
}

fn command(program: &Path, folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env("AOC_INPUTS", "inputs").env("NO_COLOR", "1");
    command.env_remove("AOC_YEAR").env_remove("RUST_BACKTRACE").env_remove("ROLE");
    command
}

/// The program of 2004/1 alone.
fn day_program(folder: &TempDir, arguments: &str) -> Command {
    let mut command = runner(folder, arguments);
    command.env("ROLE", "day");
    command
}

/// Checks the exit status, a part of stderr, and that no process was left behind. Returns stdout.
#[track_caller]
fn finish(command: &mut Command, status: i32, in_stderr: &str) -> String {
    let finished = command.assert().code(status).stderr(contains(in_stderr));
    let finished = finished.stderr(contains("left running").not());
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

/// [`finish`] for the runner, in a new folder with these files.
#[track_caller]
fn run(files: &[(&str, &str)], arguments: &str, status: i32, in_stderr: &str) -> String {
    finish(&mut runner(&folder(files), arguments), status, in_stderr)
}

/// What a command that succeeds prints on stderr.
#[track_caller]
fn stderr_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap()
}

fn objects(stdout: &str) -> Vec<JsonValue> {
    stdout.lines().map(|line| jzon::parse(line).unwrap()).collect()
}

/// What a report has, in words: each part's answer or `failed`, and `error` for any other failure.
fn outcome(report: &JsonValue) -> Vec<String> {
    let parts = report["parts"].members();
    let mut words = parts.map(|part| part["answer"].as_str().unwrap_or("failed")).collect_vec();
    if report.has_key("error") {
        words.push("error");
    }
    words.into_iter().map(str::to_owned).collect()
}

/// The lines, with `T` for each time and one space between words.
fn without_times(stdout: &str) -> Vec<String> {
    stdout.lines().map(|line| line.split_whitespace().map(mask_time).join(" ")).collect()
}

fn mask_time(word: &str) -> &str {
    match word {
        _ if word.contains('.') && word.ends_with('s') => "T",
        _ if word.contains('.') && word.ends_with("s;") => "T;",
        _ => word,
    }
}
