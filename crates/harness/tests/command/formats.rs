//! What each format prints, and where a day's own printing goes.

use crate::puzzles::{NO_SAMPLE, SAMPLE_FOR_EACH_PART};
use crate::{
    ANSWERS_1, ANY_STDERR, DAY_1, DAY_12, day_program, finish, folder, objects, run, runner,
    without_times,
};
use jzon::{JsonValue, object};
use pretty_assertions::assert_eq;
use std::io;
use std::path::MAIN_SEPARATOR_STR;
use std::process::Command;

#[test]
fn json_has_the_documented_fields() {
    let files = [(DAY_1, "a,b"), (ANSWERS_1, "a\nc\n")];
    let mut report = objects(&run(&files, "2004/1 --json", 1, "part 2")).remove(0);
    let take_time = |object: &mut JsonValue, field| object.remove(field).as_u64().unwrap();
    let parts: u64 = report["parts"].members_mut().map(|part| take_time(part, "nanos")).sum();
    assert_eq!(take_time(&mut report, "parse_nanos") + parts, take_time(&mut report, "nanos"));
    let input = DAY_1.replace('/', MAIN_SEPARATOR_STR);
    let expected = object! { year: 2004, day: 1, title: "Scripted", input: input, parts: [
        { part: 1, answer: "a", verdict: "correct" },
        { part: 2, answer: "b", verdict: "wrong", expected: "c" },
    ]};
    assert_eq!(report, expected);
    let listed = objects(&run(&[], "list --json", 0, ANY_STDERR)).remove(0);
    assert_eq!(listed, object! { year: 2001, day: 1, title: "Echo" });
}

#[test]
fn markdown_has_one_row_for_each_puzzle_and_no_answers() {
    let expected = [
        r"| 2001/4 | A\|b\\ \*c\* | T | unsolved | unsolved | T |",
        "| 2002/2 | Echo (sample) | T | T | T | T |",
        "| Total | | | | | T |",
    ];
    assert_eq!(
        without_times(&run(
            &[],
            &format!("{NO_SAMPLE} {SAMPLE_FOR_EACH_PART} --markdown"),
            0,
            ANY_STDERR
        ))[2..],
        expected
    );
}

#[test]
fn a_failure_spares_the_other_parts_and_days() {
    // The first input is refused as a failed download.
    let files = [(DAY_1, "404 Not Found"), (DAY_12, "panic,b")];
    assert_eq!(run(&files, "2004 --quiet", 1, "day12.txt: the solver has a bug"), "\n\n\nb\n");
    let reports = objects(&run(&files, "2004 --json", 1, "cargo xtask fetch"));
    assert!(reports[0]["error"].is_string() && !reports[0].has_key("parts"));
    assert!(reports[1]["parts"][0]["error"].as_str().unwrap().contains("scripted.rs"));
    let rows = [
        "| 2004/1 | Scripted (failed) | - | - | - | T |",
        "| 2004/12 | Scripted | T | failed | T | T |",
    ];
    assert_eq!(without_times(&run(&files, "2004 --markdown", 1, ANY_STDERR))[2..4], rows);
}

#[test]
fn a_days_printing_stays_in_order_with_the_text() {
    let lines = without_times(&run(&[(DAY_12, "a,print")], "12", 0, ANY_STDERR));
    assert_eq!(
        lines[1..],
        ["parse T", "part 1 a unchecked T", "debugging part 2 done unchecked T"]
    );
}

#[test]
fn a_days_printing_stays_out_of_the_other_formats() {
    let folder = folder(&[(DAY_1, "a,print")]);
    for format in ["--quiet", "--json", "--markdown"] {
        for mut command in [runner(&folder, "2004/1"), day_program(&folder, "")] {
            let stdout = finish(command.arg(format), 0, "debugging");
            assert!(!stdout.is_empty() && !stdout.contains("debugging"), "{stdout}");
        }
    }
}

/// Runs a command whose stdout is a closed pipe. Returns its exit status and its stderr.
fn into_closed_pipe(mut command: Command) -> (i32, String) {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output = command.stdout(writer).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_day_whose_println_panics_on_a_closed_pipe_has_not_failed() {
    let folder = folder(&[(DAY_1, "println,println")]);
    assert_eq!(into_closed_pipe(runner(&folder, "2004/1")), (0, String::new()));
    assert_eq!(into_closed_pipe(day_program(&folder, "")), (0, String::new()));
}

#[test]
fn a_closed_pipe_ends_the_run_but_hides_no_failure_of_the_running_day() {
    let folder = folder(&[(DAY_1, "a,fail"), (DAY_12, "fail")]);
    let (status, stderr) = into_closed_pipe(runner(&folder, "2004"));
    assert_eq!(status, 1);
    assert!(stderr.contains("2004/1 part 2") && !stderr.contains("2004/12"), "{stderr}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_explained() {
    let (folder, full) = (folder(&[]), std::fs::File::create("/dev/full").unwrap());
    finish(runner(&folder, "12").stdout(full), 1, "can't write to stdout");
}

#[test]
fn markdown_blames_parsing_only_if_parsing_failed() {
    let row = |script| {
        without_times(&run(&[(DAY_1, script)], "2004/1 --markdown", 1, ANY_STDERR)).remove(2)
    };
    assert_eq!(row("a,b,parse: fail"), "| 2004/1 | Scripted | failed | - | - | T |");
    assert_eq!(row("a,b,parse: abort"), "| 2004/1 | Scripted | failed | - | - | T |");
    assert_eq!(row("a,b,drop: abort"), "| 2004/1 | Scripted (failed) | T | T | T | T |");
}

#[track_caller]
fn closing_line(files: &[(&str, &str)], status: i32) -> String {
    without_times(&run(files, "2004", status, ANY_STDERR)).pop().unwrap()
}

#[test]
fn the_closing_line_names_the_days_that_failed_or_were_wrong() {
    let files = [(DAY_12, "a,b,drop: exit")];
    assert_eq!(
        closing_line(&files, 1),
        "total T; 2 correct on samples, 2 unchecked; failed: 2004/12"
    );
    let files = [(DAY_1, "a,unsolved"), (ANSWERS_1, "c\nd"), (DAY_12, "fail,fail")];
    assert_eq!(closing_line(&files, 1), "total T; failed: 2004/1, 2004/12");
}

#[test]
fn the_closing_line_counts_the_parts_that_passed() {
    assert_eq!(closing_line(&[], 0), "total T; 4 correct on samples");
    let files = [(DAY_1, "a,b"), (ANSWERS_1, "a\nc")];
    assert_eq!(closing_line(&files, 1), "total T; 1 correct, 2 correct on samples; failed: 2004/1");
    let files = [(DAY_1, "unsolved,b"), (ANSWERS_1, "\nb"), (DAY_12, "c,d")];
    assert_eq!(closing_line(&files, 0), "total T; 1 correct, 2 unchecked, 1 unsolved");
}

#[test]
fn a_part_that_is_unsolved_has_an_expected_answer_only_if_that_is_known() {
    let files = [(DAY_1, "unsolved,unsolved"), (ANSWERS_1, "a")];
    let error = "it is unsolved, although its answer is known; it must give the saved `a`";
    let mut parts = objects(&run(&files, "2004/1 --json", 1, error)).remove(0).remove("parts");
    for part in parts.members_mut() {
        part.remove("nanos");
    }
    assert_eq!(parts[0], object! { part: 1, verdict: "unsolved", expected: "a" });
    assert_eq!(parts[1], object! { part: 2, verdict: "unsolved" });
}

#[test]
fn an_answers_control_characters_are_shown_escaped() {
    let files = [(DAY_12, "1\x7f2\u{9b},\x1b]0;\ta")];
    assert_eq!(run(&files, "12 --quiet", 0, ANY_STDERR), "1\\u{7f}2\\u{9b}\n\\u{1b}]0;\\ta\n");
    assert!(run(&files, "12", 0, ANY_STDERR).contains(" \\u{1b}]0;\\ta "));
    let stdout = run(&files, "12 --json", 0, ANY_STDERR);
    assert!(!stdout.trim_end().contains(char::is_control), "{stdout:?}");
    let parts = objects(&stdout).remove(0).remove("parts");
    assert_eq!([&parts[0]["answer"], &parts[1]["answer"]], ["1\x7f2\u{9b}", "\x1b]0;\ta"]);
}

#[test]
fn quiet_leaves_out_the_white_space_around_one_line_but_not_around_a_picture() {
    assert_eq!(run(&[(DAY_12, " 1 2\t\n, #\n# ,")], "12 --quiet", 0, ANY_STDERR), "1 2\n #\\n# \n");
}
