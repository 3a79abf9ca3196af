//! Which samples run, and how their answers are judged.

use crate::puzzles::*;
use crate::{ANY_STDERR, objects, run};
use itertools::Itertools;
use pretty_assertions::assert_eq;
use solution::Puzzle;

fn on_samples(puzzle: Puzzle, options: &str) -> String {
    run(&[], &format!("{puzzle} --sample {options}"), 0, ANY_STDERR)
}

/// A line for each report, such as `sample 2, part 1 correct`.
fn verdicts(puzzle: Puzzle, options: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for report in objects(&on_samples(puzzle, &format!("{options} --json"))) {
        let mut line = report["input"].to_string();
        if report.has_key("sample") {
            line += &format!(" {}", report["sample"]);
        }
        for part in report["parts"].members() {
            line += &format!(", part {} {}", part["part"], part["verdict"]);
        }
        lines.push(line);
    }
    lines
}

#[test]
fn with_no_input_the_sample_runs_and_says_so() {
    let stdout = run(&[], "2004", 0, "cargo xtask fetch 2004/12");
    assert_eq!(stdout.matches(" correct (sample)").count(), 4, "{stdout}");
}

#[test]
fn quiet_never_passes_a_sample_off() {
    assert_eq!(run(&[], "12 --quiet", 1, "day12.txt is missing"), "\n\n");
    assert_eq!(run(&[], "day12 --sample --quiet --part 2 --repeat 3", 0, ANY_STDERR), "8\n");
}

#[test]
fn a_part_runs_on_the_samples_that_have_its_answer() {
    let expected = ["sample 1, part 1 correct", "sample 2, part 2 correct"];
    assert_eq!(verdicts(SAMPLE_FOR_EACH_PART, ""), expected);
    assert_eq!(verdicts(SAMPLE_FOR_EACH_PART, "--part 1"), expected[..1]);
    assert_eq!(verdicts(NO_ANSWERS, ""), ["sample, part 1 unchecked, part 2 unchecked"]);
}

#[test]
fn known_runs_no_part_that_lacks_an_answer() {
    assert_eq!(verdicts(SAMPLE_FOR_EACH_PART, "--known --part 2"), ["sample 2, part 2 correct"]);
    for puzzle in [NO_ANSWERS, NO_SAMPLE, PICTURES] {
        assert_eq!(verdicts(puzzle, "--known --part 2"), [""; 0]);
    }
    run(&[], &format!("{NO_ANSWERS} --sample --known"), 0, "none is checked");
}

#[test]
fn known_parses_no_sample_that_lacks_both_answers() {
    let expected = ["sample 1, part 2 correct", "sample 3, part 2 correct"];
    assert_eq!(verdicts(SECOND_SAMPLE_EXITS, "--known"), expected);
}

#[test]
fn the_samples_that_answer_a_part_run_their_usual_parts() {
    let expected = [
        "sample 1, part 1 unchecked, part 2 correct",
        "sample 3, part 1 unchecked, part 2 correct",
    ];
    assert_eq!(verdicts(SECOND_SAMPLE_EXITS, "--samples-answering 2"), expected);
}

#[test]
fn with_no_sample_nothing_runs() {
    assert_eq!(verdicts(NO_SAMPLE, ""), ["sample, part 1 unsolved, part 2 unsolved"]);
    assert_eq!(on_samples(NO_SAMPLE, "--quiet"), "\n\n");
}

#[test]
fn a_picture_is_judged_by_its_letters_if_all_are_known() {
    let reports = objects(&on_samples(PICTURES, "--json"));
    let (readable, unreadable) =
        reports.iter().map(|report| &report["parts"][0]).collect_tuple().unwrap();
    assert_eq!(readable["answer"].as_str().unwrap().lines().count(), 6);
    assert_eq!([&readable["letters"], &readable["verdict"]], ["L", "correct"]);
    assert_eq!(unreadable["verdict"], "unchecked");
    assert!(!unreadable.has_key("letters"));

    let text = on_samples(PICTURES, "");
    for piece in ["Echo  (sample 1)\n  parse ", "\n  part 1  L ", "\n    ####\n"] {
        assert!(text.contains(piece), "{text}");
    }
    assert!(on_samples(PICTURES, "--quiet").starts_with("L\n1\n####\\n"));
}

#[test]
fn a_sample_that_windows_saved_reads_as_an_input_would() {
    assert_eq!(on_samples(SAVED_BY_WINDOWS, "--quiet --part 1"), "a\\nb\n");
}
