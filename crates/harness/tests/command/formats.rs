//! What each format prints, and where a day's own printing goes.

use crate::{FIRST, SECOND, command, finish, folder, objects, run, without_times};
use jzon::{JsonValue, object};
use pretty_assertions::assert_eq;
use std::path::MAIN_SEPARATOR_STR;

#[test]
fn json_has_the_documented_fields() {
    let files = [(FIRST, "a,b"), ("inputs/2004/day01.answers", "a\nc\n")];
    let mut report = objects(&run(&files, "2004/1 --json", 1, "part 2")).remove(0);
    let take_time = |object: &mut JsonValue, field| object.remove(field).as_u64().unwrap();
    let parts: u64 = report["parts"].members_mut().map(|part| take_time(part, "nanos")).sum();
    assert_eq!(take_time(&mut report, "parse_nanos") + parts, take_time(&mut report, "nanos"));
    let input = FIRST.replace('/', MAIN_SEPARATOR_STR);
    let expected = object! { year: 2004, day: 1, title: "Scripted", input: input, parts: [
        { part: 1, answer: "a", verdict: "correct" },
        { part: 2, answer: "b", verdict: "wrong", expected: "c" },
    ]};
    assert_eq!(report, expected);
    let listed = objects(&run(&[], "list --json", 0, "")).remove(0);
    assert_eq!(listed, object! { year: 2001, day: 1, title: "Echo" });
}

#[test]
fn markdown_has_one_row_for_each_puzzle_and_no_answers() {
    let expected = [
        r"| 2001/4 | A\|b\\ \*c\* | T | unsolved | unsolved | T |",
        "| 2002/2 | Echo (sample) | T | T | T | T |",
        "| Total | | | | | T |",
    ];
    assert_eq!(without_times(&run(&[], "2001/4 2002/2 --markdown", 0, ""))[2..], expected);
}

#[test]
fn a_failure_spares_the_other_parts_and_days() {
    let files = [(FIRST, "404 Not Found"), (SECOND, "panic,b")];
    assert_eq!(run(&files, "2004 --quiet", 1, "day12.txt: the solver has a bug"), "\n\n\nb\n");
    let reports = objects(&run(&files, "2004 --json", 1, "cargo xtask fetch"));
    assert!(reports[0]["error"].is_string() && !reports[0].has_key("parts"));
    assert!(reports[1]["parts"][0]["error"].as_str().unwrap().contains("days.rs"));
    let rows = [
        "| 2004/1 | Scripted (failed) | - | - | - | T |",
        "| 2004/12 | Scripted | T | failed | T | T |",
    ];
    assert_eq!(without_times(&run(&files, "2004 --markdown", 1, ""))[2..4], rows);
}

#[test]
fn a_days_printing_stays_in_order_with_the_text() {
    let lines = without_times(&run(&[(SECOND, "a,print")], "12", 0, ""));
    assert_eq!(
        lines[1..],
        ["parse T", "part 1 a unchecked T", "debugging part 2 print unchecked T"]
    );
}

#[test]
fn a_days_printing_stays_out_of_the_other_formats() {
    let folder = folder(&[(FIRST, "a,print")]);
    for format in ["--quiet", "--json", "--markdown"] {
        let mut command = command(&folder, &format!("2004/1 {format}"));
        let by_runner = finish(&mut command, 0, "debugging");
        let alone = finish(command.env("ALONE", "1"), 0, "debugging");
        assert!([by_runner, alone].iter().all(|it| !it.is_empty() && !it.contains("debugging")));
    }
}

#[test]
fn a_day_may_print_into_a_closed_pipe() {
    let (folder, (reader, writer)) = (folder(&[(SECOND, "print,print")]), std::io::pipe().unwrap());
    drop(reader);
    let output = command(&folder, "12").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_explained() {
    let (folder, full) = (folder(&[]), std::fs::File::create("/dev/full").unwrap());
    finish(command(&folder, "12").stdout(full), 1, "can't write to stdout");
}

#[test]
fn each_repeat_starts_from_the_text_and_a_failure_ends_them() {
    for (input, status, parses) in [("a,b,,print", 0, 5), ("a,fail,,print", 1, 1)] {
        let stdout = run(&[(SECOND, input)], "12 --repeat 5", status, "");
        assert_eq!(["debugging", "part 1"].map(|it| stdout.matches(it).count()), [parses, 1]);
    }
}

#[test]
fn a_day_that_uses_up_its_budget_runs_once() {
    let stdout = run(&[(SECOND, "nap,print")], "12 --repeat 1000 --budget 0.01", 0, "");
    assert_eq!(stdout.matches("debugging").count(), 1);
}

#[test]
fn an_answers_control_characters_are_shown_escaped() {
    let files = [(SECOND, "1\x7f2\u{9b},\x1b]0;\ta")];
    assert_eq!(run(&files, "12 --quiet", 0, ""), "1\\u{7f}2\\u{9b}\n\\u{1b}]0;\\ta\n");
    assert!(run(&files, "12", 0, "").contains(" \\u{1b}]0;\\ta "));
    let stdout = run(&files, "12 --json", 0, "");
    assert!(!stdout.trim_end().contains(char::is_control), "{stdout:?}");
    let parts = objects(&stdout).remove(0).remove("parts");
    assert_eq!([&parts[0]["answer"], &parts[1]["answer"]], ["1\x7f2\u{9b}", "\x1b]0;\ta"]);
}

#[test]
fn quiet_leaves_out_the_white_space_around_one_line_but_not_around_a_picture() {
    assert_eq!(run(&[(SECOND, " 1 2\t\n, #\n# ,")], "12 --quiet", 0, ""), "1 2\n #\\n# \n");
}
