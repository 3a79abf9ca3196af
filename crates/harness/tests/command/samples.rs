//! Which samples run, and how their answers are judged.

use crate::{objects, run};
use itertools::Itertools;
use jzon::JsonValue;
use pretty_assertions::assert_eq;

fn on_samples(arguments: &str) -> String {
    run(&[], &format!("--sample {arguments}"), 0, "")
}

/// Each report as its sample's number, and the number and verdict of each part.
fn verdicts(arguments: &str) -> Vec<String> {
    let of_report = |report: &JsonValue| {
        assert_eq!(report["input"], "sample");
        let mut parts =
            report["parts"].members().flat_map(|part| [&part["part"], &part["verdict"]]);
        format!("{}: {}", report["sample"], parts.join(" "))
    };
    objects(&on_samples(&format!("{arguments} --json"))).iter().map(of_report).collect()
}

#[test]
fn with_no_input_the_sample_runs_and_says_so() {
    let stdout = run(&[], "2004", 0, "cargo xtask fetch 2004/12");
    assert_eq!(stdout.matches(" correct (sample)").count(), 4, "{stdout}");
}

#[test]
fn quiet_never_passes_a_sample_off() {
    assert_eq!(run(&[], "12 --quiet", 1, "day12.txt is missing"), "\n\n");
    assert_eq!(on_samples("day12 --quiet --part 2 --repeat 3"), "8\n");
}

#[test]
fn a_part_runs_on_the_samples_that_have_its_answer() {
    assert_eq!(verdicts("2002/2"), ["1: 1 correct", "2: 2 correct"]);
    assert_eq!(verdicts("2002/2 --part 1"), ["1: 1 correct"]);
    assert_eq!(verdicts("2001/1"), ["null: 1 unchecked 2 unchecked"]);
}

#[test]
fn known_runs_no_part_that_lacks_an_answer() {
    assert_eq!(verdicts("2002/2 --known --part 2"), ["2: 2 correct"]);
    assert_eq!(verdicts("2001/1 2001/4 2002/3 --known --part 2"), [""; 0]);
}

#[test]
fn known_parses_no_sample_that_lacks_both_answers() {
    assert_eq!(verdicts("2003/6 --known"), ["1: 2 correct", "3: 2 correct"]);
}

#[test]
fn the_samples_that_answer_a_part_run_their_usual_parts() {
    let expected = ["1: 1 unchecked 2 correct", "3: 1 unchecked 2 correct"];
    assert_eq!(verdicts("2003/6 --samples-answering 2"), expected);
}

#[test]
fn with_no_sample_nothing_runs() {
    assert_eq!(verdicts("2001/4"), ["null: 1 unsolved 2 unsolved"]);
    assert_eq!(on_samples("2001/4 --quiet"), "\n\n");
}

#[test]
fn a_picture_is_judged_by_its_letters_if_all_are_known() {
    let parts = objects(&on_samples("2002/3 --json")).into_iter().map(|report| {
        let part = &report["parts"][0];
        assert_eq!(part["answer"].as_str().unwrap().lines().count(), 6);
        format!("{} {}", part["letters"], part["verdict"])
    });
    assert_eq!(parts.collect_vec(), ["L correct", "null unchecked"]);
    let text = on_samples("2002/3");
    for piece in ["Echo  (sample 1)\n  parse ", "\n  part 1  L ", "\n    ####\n"] {
        assert!(text.contains(piece), "{text}");
    }
    assert!(on_samples("2002/3 --quiet").starts_with("#...\\n"));
}

#[test]
fn a_sample_that_windows_saved_reads_as_an_input_would() {
    assert_eq!(on_samples("2003/5 --quiet --part 1"), "a\\nb\n");
}
