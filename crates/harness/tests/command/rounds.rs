//! Solving a day repeatedly, for its times.

use crate::{ANY_STDERR, DAY_12, folder, objects, outcome, run, runner, stderr_of, without_times};
use pretty_assertions::assert_eq;
use std::time::Duration;

/// How long the action `sleep` takes, at least.
const SLEEP: Duration = Duration::from_millis(100);

/// How many rounds run, when part 1 does this. Each round's `parse` prints a word, to be counted.
#[track_caller]
fn count_rounds(part1: &str, options: &str, status: i32) -> usize {
    let script = format!("{part1},b,parse: print");
    let stdout = run(&[(DAY_12, &script)], &format!("12 {options}"), status, ANY_STDERR);
    assert_eq!(stdout.matches("part 1").count(), 1, "{stdout}");
    stdout.matches("debugging").count()
}

/// The time that is reported for part 2.
#[track_caller]
fn part2_time(script: &str, rounds: u32, in_stderr: &str) -> Duration {
    let stdout = run(&[(DAY_12, script)], &format!("12 --json --repeat {rounds}"), 0, in_stderr);
    Duration::from_nanos(objects(&stdout)[0]["parts"][1]["nanos"].as_u64().unwrap())
}

#[test]
fn each_round_starts_from_the_text_and_a_failure_ends_them() {
    assert_eq!(count_rounds("a", "--repeat 5", 0), 5);
    assert_eq!(count_rounds("fail", "--repeat 5", 1), 1);
    assert_eq!(count_rounds("in round 3: fail", "--repeat 5", 1), 3);
}

#[test]
fn a_quick_day_is_repeated_until_another_round_would_pass_the_budget() {
    let rounds = count_rounds("sleep", "--repeat 1000 --budget 3", 0);
    assert!((2..=30).contains(&rounds), "{rounds}");
    assert_eq!(count_rounds("sleep", "--repeat 1000 --budget 0.15", 0), 1);
}

#[test]
fn the_timeout_covers_all_of_the_rounds() {
    let stdout =
        run(&[(DAY_12, "a,sleep")], "12 --json --repeat 1000 --timeout 3", 1, "timeout of 3s");
    assert_eq!(outcome(&objects(&stdout)[0]), ["a", "done", "error"]);
}

#[test]
fn the_times_are_the_medians() {
    // A mean would be a third of the sleep.
    assert!(part2_time("a,in round 3: sleep", 3, ANY_STDERR) < SLEEP / 4);
    // The other stages sleep too, so that a hiccup in their first round can't pass for a cache.
    assert!(part2_time("sleep,in round 2: sleep,parse: sleep", 2, ANY_STDERR) >= SLEEP / 2);
}

#[test]
fn a_day_that_keeps_no_state_gets_no_note() {
    let folder = folder(&[(DAY_12, "sleep,sleep,parse: sleep")]);
    assert_eq!(stderr_of(&mut runner(&folder, "12 --repeat 2")), "");
}

#[test]
fn a_day_that_caches_its_work_gets_the_times_of_its_first_round() {
    assert!(part2_time("a,in round 1: sleep", 9, "those of the first round") >= SLEEP);
}

#[test]
fn a_day_whose_answer_changes_is_judged_and_timed_by_its_first_round() {
    let script = "round number,in round 1: sleep";
    assert!(part2_time(script, 9, "round 2 gave another answer") >= SLEEP);

    let files = [(DAY_12, script), ("inputs/2004/day12.answers", "1\n")];
    let reports = objects(&run(&files, "12 --json --repeat 9", 0, "first round"));
    assert_eq!(reports[0]["parts"][0]["verdict"], "correct");
}

#[test]
fn a_failure_in_a_later_round_names_the_round_and_keeps_the_first_results() {
    for (script, cause) in [
        ("a,b,parse: in round 3: fail", "round 3: on purpose"),
        ("a,b,parse: in round 3: abort", "round 3: it crashed"),
        ("a,b,drop: in round 3: panic", "round 3: the solver has a bug"),
    ] {
        let files = [(DAY_12, script)];
        let reports = objects(&run(&files, "12 --json --repeat 9", 1, cause));
        assert_eq!(outcome(&reports[0]), ["a", "b", "error"]);
        let rows = without_times(&run(&files, "12 --markdown --repeat 9", 1, cause));
        assert_eq!(rows[2], "| 2004/12 | Scripted (failed) | T | T | T | T |");
    }
    run(
        &[(DAY_12, "a,in round 4: fail,drop: in round 4: panic")],
        "12 --repeat 9",
        1,
        "round 4: part 2: on purpose",
    );
}

#[test]
fn a_crash_after_the_last_round_is_not_blamed_on_it() {
    run(&[(DAY_12, "a,abort at thread end")], "12 --repeat 3", 1, "day12.txt: it crashed");
}
