//! Whatever a day does affects only that day.

use crate::puzzles::SECOND_SAMPLE_EXITS;
use crate::without_times;
use crate::{
    ANY_STDERR, DAY_1, DAY_12, day_program, finish, folder, objects, outcome, run, runner,
};
use itertools::Itertools;
use pretty_assertions::assert_eq;
use std::fs;
use std::process::Stdio;

/// Runs this script as 2004/1, and checks that the next day is unharmed. Returns the [`outcome`] of
/// the script's one report.
#[track_caller]
fn run_script(script: &str, options: &str, status: i32, in_stderr: &str) -> Vec<String> {
    let files = [(DAY_1, script), (DAY_12, "c,d")];
    let reports = objects(&run(&files, &format!("2004 --json {options}"), status, in_stderr));
    let (scripted, next) = reports.iter().map(outcome).collect_tuple().unwrap();
    assert_eq!(next, ["c", "d"]);
    scripted
}

#[test]
fn a_day_that_fails_is_named_with_the_cause() {
    for (action, cause) in [
        ("exit", "day01.txt: it exited early"),
        ("exit 101", ": 101); return an answer"),
        ("exit -1", "day01.txt: it exited early"),
        ("abort", "day01.txt: it crashed"),
        ("overflow the stack", "day01.txt: it crashed"),
        ("overflow the stack", "has overflowed its stack"),
        ("pass on a panic", "a thread panicked: on purpose"),
    ] {
        assert_eq!(run_script(&format!("a,{action}"), "", 1, cause), ["a", "failed"]);
    }
}

#[test]
fn an_early_end_belongs_to_the_stage_that_was_running() {
    for options in ["", "--repeat 3"] {
        assert_eq!(run_script("a,b,parse: exit", options, 1, "2004/1: "), ["error"]);
        assert_eq!(run_script("exit,b", options, 1, "2004/1 part 1: "), ["failed"]);
        assert_eq!(run_script("a,exit", options, 1, "2004/1 part 2: "), ["a", "failed"]);
        assert_eq!(run_script("a,b,drop: exit", options, 1, "2004/1: "), ["a", "b", "error"]);
    }
}

#[test]
fn a_failure_after_the_parts_is_in_the_same_report_and_adds_no_quiet_line() {
    assert_eq!(run_script("a,b,drop: panic", "", 1, "on purpose"), ["a", "b", "error"]);
    assert_eq!(run_script("a,abort at thread end", "", 1, "it crashed"), ["a", "done", "error"]);

    let files = [(DAY_1, "a,abort at thread end"), (DAY_12, "c,d")];
    assert_eq!(run(&files, "2004 --quiet", 1, ANY_STDERR), "a\ndone\nc\nd\n");
}

#[test]
fn a_crash_does_not_hide_an_earlier_error() {
    // A `parse` that fails drops the day that it has made.
    let files = [(DAY_1, "a,b,parse: fail,drop: abort at thread end")];
    let reports = objects(&run(&files, "2004/1 --json", 1, ANY_STDERR));
    let error = reports.iter().exactly_one().unwrap()["error"].as_str().unwrap();
    assert!(error.contains("on purpose; then ") && error.contains("it crashed"), "{error}");
}

#[test]
fn each_sample_has_a_report_even_after_an_early_end() {
    let stdout = run(
        &[],
        &format!("{SECOND_SAMPLE_EXITS} --json"),
        1,
        "sample 3: not run, since the day ended early",
    );
    let outcomes = objects(&stdout).iter().map(outcome).collect_vec();
    assert_eq!(outcomes, [vec!["a", "1"], vec!["error"], vec!["error"]]);
    assert_eq!(
        run(&[], &format!("{SECOND_SAMPLE_EXITS} --sample --quiet"), 1, ANY_STDERR),
        "a\n1\n\n\n\n"
    );
}

#[test]
fn a_change_of_folder_or_a_thread_left_running_does_no_harm() {
    for action in ["change folder", "leave a thread", "leave stdout locked"] {
        assert_eq!(run_script(&format!("{action},b"), "", 0, ANY_STDERR), ["done", "b"]);
    }
}

#[test]
fn every_format_keeps_its_shape() {
    let files = [(DAY_1, "exit,b"), (DAY_12, "c,d")];
    let lines = |arguments| without_times(&run(&files, arguments, 1, ANY_STDERR));
    assert_eq!(lines("2004 --quiet"), ["", "", "c", "d"]);
    assert_eq!(lines("2004")[1..3], ["parse T", "part 1 failed"]);
    let rows = [
        "| 2004/1 | Scripted | T | failed | - | T |",
        "| 2004/12 | Scripted | T | T | T | T |",
        "| Total | | | | | T |",
    ];
    assert_eq!(lines("2004 --markdown")[2..], rows);
}

#[test]
fn a_timeout_stops_the_day() {
    assert_eq!(run_script("a,hang", "--timeout 3", 1, "timeout of 3s"), ["a", "failed"]);
    let folder = folder(&[(DAY_1, "hang")]);
    finish(&mut day_program(&folder, "--timeout 0.5"), 1, "timeout of 500ms");
}

/// Makes shell scripts that stand in for the system's tools, and returns a `$PATH` of those alone.
#[cfg(unix)]
fn stand_in_tools(folder: &tempfile::TempDir, scripts: &[(&str, &str)]) -> std::path::PathBuf {
    use std::os::unix::fs::PermissionsExt;

    let tools = folder.path().join("tools");
    fs::create_dir(&tools).unwrap();
    for (name, script) in scripts {
        fs::write(tools.join(name), format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(tools.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    tools
}

/// A machine may lack `pgrep` and `kill`, so the shell does their work. Wine's `taskkill` can't stop a
/// tree of processes.
#[test]
#[cfg(unix)]
fn a_timeout_stops_what_the_day_has_started() {
    let folder = folder(&[(DAY_1, "a,wait for a child")]);
    let pgrep = r#"[ "$1" = -P ] && read child < "child of $2" && echo "$child""#;
    let tools = stand_in_tools(&folder, &[("pgrep", pgrep), ("kill", r#"kill "$@""#)]);
    let mut runner = runner(&folder, "2004/1 --quiet --timeout 3");
    assert_eq!(finish(runner.env("PATH", tools), 1, "hanging"), "a\n\n");
}

#[test]
#[cfg(unix)]
fn a_timeout_stops_the_day_without_the_systems_tools() {
    let folder = folder(&[(DAY_1, "hang")]);
    finish(runner(&folder, "2004/1 --timeout 3").env("PATH", ""), 1, "hanging");
}

/// Its id may be another process's by then.
#[test]
#[cfg(unix)]
fn a_day_that_has_ended_is_not_killed() {
    let folder = folder(&[]);
    let tools = stand_in_tools(&folder, &[("kill", ": > killed")]);
    finish(runner(&folder, "12").env("PATH", tools), 0, ANY_STDERR);
    assert!(!folder.path().join("killed").exists());
}

#[test]
fn a_day_has_the_runners_stdin() {
    let folder = folder(&[(DAY_12, "read stdin,b"), ("typed", "hello")]);
    let stdin = fs::File::open(folder.path().join("typed")).unwrap();
    assert_eq!(finish(runner(&folder, "12 --quiet").stdin(stdin), 0, ANY_STDERR), "hello\nb\n");
}

#[test]
fn a_days_own_program_is_one_process() {
    let folder = folder(&[(DAY_1, "process id")]);
    let day = day_program(&folder, "").stdout(Stdio::piped()).spawn().unwrap();
    let expected = format!("part 1  {} ", day.id());
    let stdout = String::from_utf8(day.wait_with_output().unwrap().stdout).unwrap();
    assert!(stdout.contains(&expected), "{stdout}");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_days_own_program_does_not_pass_if_the_day_exits() {
    use assert_cmd::prelude::*;

    let folder = folder(&[(DAY_1, "a,exit")]);
    let error = "error: the day exited early; return an answer or an error instead\n";
    day_program(&folder, "").assert().failure().stderr(error);
}
