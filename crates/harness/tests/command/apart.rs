//! Whatever a day does affects only that day.
//!
//! A process that was left behind would hold stderr open, so these tests would not end.

use crate::{FIRST, SECOND, command, finish, folder, objects, run, without_times};
use itertools::Itertools;
use jzon::JsonValue;
use pretty_assertions::assert_eq;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

/// Runs this script as 2004/1, before a day that behaves. Returns the first day's answers, with `!`
/// for a part's error and `!!` for the day's.
#[track_caller]
fn outcome(script: &str, options: &str, status: i32, in_stderr: &str) -> String {
    let files = [(FIRST, script), (SECOND, "c,d")];
    let reports = objects(&run(&files, &format!("2004 --json {options}"), status, in_stderr));
    let answers = |report: &JsonValue| {
        let parts = report["parts"].members().map(|it| it["answer"].as_str().unwrap_or("!"));
        parts.chain(report.has_key("error").then_some("!!")).join(" ")
    };
    let (first, second) = reports.iter().map(answers).collect_tuple().unwrap();
    assert_eq!(second, "c d");
    first
}

#[test]
fn a_day_that_ends_early_keeps_its_finished_parts_and_is_named() {
    for (mishap, cause) in [
        ("exit", "exited early"),
        ("exit 101", "101"),
        ("abort", "crashed"),
        ("recurse", "stack overflow"),
    ] {
        assert_eq!(outcome(&format!("a,b,,{mishap}"), "", 1, cause), "!!");
        assert_eq!(outcome(&format!("{mishap},b"), "", 1, "2004/1 part 1: "), "!");
        assert_eq!(outcome(&format!("a,{mishap}"), "", 1, "2004/1 part 2: "), "a !");
        assert_eq!(outcome(&format!("a,{mishap}"), "--repeat 3", 1, cause), "a !");
        assert_eq!(outcome(&format!("a,b,{mishap}"), "", 1, "2004/1: "), "a b !!");
    }
    assert_eq!(outcome("a,b,panic", "", 1, "on purpose"), "a b !!");
}

#[test]
fn a_change_of_folder_or_a_thread_left_running_does_no_harm() {
    assert_eq!(outcome("wander,linger", "", 0, ""), "wander linger");
    assert_eq!(outcome("hog,b", "", 0, ""), "hog b");
}

#[test]
fn a_crash_after_the_last_report_is_a_failure() {
    run(&[(SECOND, "a,abort later")], "12", 1, "day12.txt: it crashed");
}

#[test]
fn every_format_keeps_its_shape() {
    let lines = |format| without_times(&run(&[(FIRST, "exit,b"), (SECOND, "c,d")], format, 1, ""));
    assert_eq!(lines("2004 --quiet"), ["", "", "c", "d"]);
    let text = lines("2004");
    assert_eq!(
        [&text[1], &text[2], &text[7]],
        ["parse T", "part 1 failed", "total T failed: 2004/1"]
    );
    let rows = [
        "| 2004/1 | Scripted | T | failed | - | T |",
        "| 2004/12 | Scripted | T | T | T | T |",
        "| Total | | | | | T |",
    ];
    assert_eq!(lines("2004 --markdown")[2..], rows);
}

#[test]
fn a_timeout_stops_the_day_and_what_it_has_started() {
    assert_eq!(outcome("a,hang", "--timeout 3", 1, "timeout of 3s"), "a !");
    // Wine's `taskkill` can't stop a tree of processes.
    if cfg!(unix) {
        assert_eq!(outcome("a,delegate", "--timeout 3", 1, "asleep"), "a !");
    }
    let folder = folder(&[(FIRST, "hang")]);
    finish(command(&folder, "--timeout 0.5").env("ALONE", "1"), 1, "timeout of 500ms");
}

#[test]
fn a_slow_day_is_named_after_the_rows_before_it_and_ends_with_the_runner() {
    let (folder, (reader, writer)) = (folder(&[(SECOND, "a,hang")]), io::pipe().unwrap());
    let mut command = command(&folder, "2004 --markdown");
    let mut runner = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    for start in ["| 2004/1 |", "asleep", "note: 2004/12 has run for 5s"] {
        assert!(lines.any(|line| line.starts_with(start)), "{start}");
    }
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_eq!(lines.next(), None);
}

#[test]
fn a_day_has_the_runners_stdin() {
    let folder = folder(&[(SECOND, "ask,b"), ("typed", "hello")]);
    let stdin = fs::File::open(folder.path().join("typed")).unwrap();
    assert_eq!(finish(command(&folder, "12 --quiet").stdin(stdin), 0, ""), "hello\nb\n");
}

#[test]
fn a_days_own_program_is_one_process() {
    let folder = folder(&[(FIRST, "id")]);
    let day = command(&folder, "").env("ALONE", "1").stdout(Stdio::piped()).spawn().unwrap();
    let expected = format!("part 1  {} ", day.id());
    let stdout = String::from_utf8(day.wait_with_output().unwrap().stdout).unwrap();
    assert!(stdout.contains(&expected), "{stdout}");
}
