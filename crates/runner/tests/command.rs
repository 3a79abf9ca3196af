//! The `runner` command, from outside. No test runs a day that the user has added.

use assert_cmd::prelude::*;
use predicates::str::contains;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use std::fs;
use std::path::MAIN_SEPARATOR_STR;
use std::process::Command;
use tempfile::TempDir;

const GAME: &str = "9 players; last marble is worth 25 points";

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
    let mut command = Command::new(env!("CARGO_BIN_EXE_runner"));
    command.args(arguments.split(' ')).current_dir(folder).env("AOC_INPUTS", "inputs");
    command.env("NO_COLOR", "1").env_remove("AOC_YEAR");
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

/// The objects, with each time checked and then set to 0.
fn objects(stdout: &str) -> Vec<Value> {
    fn stop_clocks(value: &mut Value) {
        for field in ["nanos", "parse_nanos"] {
            if let Some(nanos) = value.get_mut(field) {
                assert!(std::mem::replace(nanos, json!(0)).is_u64());
            }
        }
        value
            .get_mut("parts")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .for_each(stop_clocks);
    }
    let mut objects: Vec<Value> = stdout.lines().map(|line| line.parse().unwrap()).collect();
    objects.iter_mut().for_each(stop_clocks);
    objects
}

#[test]
fn with_no_input_the_sample_runs_and_says_so() {
    let stdout = run(&[], "9 13", 0, "cargo xtask fetch 2019/13");
    assert_eq!(stdout.matches(" correct (sample)").count(), 4, "{stdout}");
}

#[test]
fn quiet_never_passes_a_sample_off() {
    assert_eq!(run(&[], "9 --quiet", 1, "day09.txt is missing"), "\n\n");
    assert_eq!(run(&[], "day09 --quiet --sample --part 2 --repeat 3", 0, ""), "22563\n");
}

#[test]
fn saved_answers_give_verdicts() {
    let files = [("inputs/2018/day09.txt", GAME), ("inputs/2018/day09.answers", "32\n1\n")];
    let mut report = objects(&run(&files, "9 --json", 1, "part 2")).remove(0);
    assert_eq!(report["input"].take(), ["inputs", "2018", "day09.txt"].join(MAIN_SEPARATOR_STR));
    let parts = json!([
        {"part": 1, "answer": "32", "verdict": "correct", "nanos": 0},
        {"part": 2, "answer": "22563", "verdict": "wrong", "expected": "1", "nanos": 0},
    ]);
    let expected = json!({"year": 2018, "day": 9, "title": "Marble Mania", "input": null, "nanos": 0, "parse_nanos": 0, "parts": parts});
    assert_eq!(report, expected);
    assert_eq!(
        run(&files, "9 --input inputs/2018/day09.txt", 0, "").matches("unchecked").count(),
        2
    );
}

#[test]
fn a_failure_spares_the_other_parts_and_days() {
    let lost = "1,0,0,3,104,0,104,0,104,2,99";
    let files = [("inputs/2018/day09.txt", "404 Not Found"), ("inputs/2019/day13.txt", lost)];
    assert_eq!(run(&files, "9 13 --quiet", 1, "day13.txt: the game ended"), "\n\n1\n\n");
    let reports = objects(&run(&files, "9 13 --json", 1, "cargo xtask fetch"));
    assert!(reports[0]["error"].is_string() && reports[0].get("parts").is_none());
    assert!(reports[1]["parts"][1]["error"].is_string());
    let table = run(&files, "9 13 --markdown", 1, "");
    assert!(
        table.contains("Mania | failed | - | - |") && table.contains("s | failed |"),
        "{table}"
    );
}

#[test]
fn inputs_are_found_from_anywhere_in_a_workspace() {
    let files = [
        ("Cargo.toml", "[workspace]"),
        ("inputs/2018/day09.txt", GAME),
        ("day/Cargo.toml", "[package]"),
    ];
    let folder = folder(&files);
    let mut command = command(&folder, "9 --quiet");
    command.env_remove("AOC_INPUTS").current_dir(folder.path().join("day"));
    assert_eq!(finish(&mut command, 0, ""), "32\n22563\n");
}

#[test]
fn a_given_input_may_be_stdin_but_not_missing() {
    let folder = folder(&[("game", GAME)]);
    let stdin = fs::File::open(folder.path().join("game")).unwrap();
    assert_eq!(
        finish(command(&folder, "2018/9 --input - --quiet").stdin(stdin), 0, ""),
        "32\n22563\n"
    );
    run(&[], "9 --input absent.txt", 1, "absent.txt");
    run(&[], "9 --input -", 1, "stdin: it is empty; pipe");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_explained() {
    let (folder, full) = (folder(&[]), fs::File::create("/dev/full").unwrap());
    finish(command(&folder, "9").stdout(full), 1, "can't write to stdout");
}

#[test]
fn a_bare_day_of_another_year_than_the_default_is_announced() {
    let folder = folder(&[]);
    finish(
        command(&folder, "9 --sample").env("AOC_YEAR", "1999"),
        0,
        "1999/9 is not registered, so 2018/9",
    );
}

#[test]
fn list_names_the_puzzles() {
    let listed = objects(&run(&[], "list --json", 0, ""));
    assert!(listed.contains(&json!({"year": 2018, "day": 9, "title": "Marble Mania"})));
}

#[test]
fn a_wrong_command_line_exits_2() {
    for (arguments, cause) in [
        ("26", "2019/13"),
        ("nine", "2019/13"),
        ("1999", "no day of 1999"),
        ("2019 --input x", "one puzzle"),
        ("9 13 --input x", "one puzzle"),
        ("all --input x", "one puzzle"),
        ("all 9", "stands alone"),
        ("list --quiet", "only --json"),
        ("9 --part 3", "--part"),
        ("9 --repeat 0", "--repeat"),
        ("9 --quiet --json", "--json"),
        ("9 --markdown --json", "--json"),
    ] {
        assert_eq!(run(&[], arguments, 2, cause), "");
    }
}
