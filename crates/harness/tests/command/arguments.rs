//! The command line.

use crate::{ANY_STDERR, day_program, finish, folder, objects, run, runner};
use itertools::Itertools;
use pretty_assertions::assert_eq;

/// Every day, without the one sample that ends its process.
const ALL: &str = "all --part 2";

/// The puzzles that a command prints reports of, in order.
fn puzzles(arguments: &str) -> Vec<String> {
    let reports = objects(&run(&[], &format!("{arguments} --json"), 0, ANY_STDERR));
    reports.iter().map(|report| format!("{}/{}", report["year"], report["day"])).dedup().collect()
}

#[test]
fn puzzles_run_in_the_order_of_year_and_day() {
    assert_eq!(puzzles("2001"), ["2001/1", "2001/4"]);
    assert_eq!(puzzles("list")[..5], ["2001/1", "2001/4", "2002/2", "2002/3", "2003/5"]);
    assert_eq!(puzzles(ALL), puzzles("list"));
}

#[test]
fn a_year_or_all_ends_with_a_total() {
    let has_total = |arguments| run(&[], arguments, 0, ANY_STDERR).contains("\ntotal ");
    assert_eq!(["2001", ALL, "2001/1"].map(has_total), [true, true, false]);
}

#[test]
fn a_bare_day_is_of_the_default_year_or_else_the_only_one_registered() {
    let folder = folder(&[]);
    for (name, default, year) in [
        ("4", "", "2001"),
        ("04", "", "2001"),
        ("day01", "2004", "2004"),
        ("2004/Day1", "2001", "2004"),
    ] {
        let stdout = finish(runner(&folder, name).env("AOC_YEAR", default), 0, ANY_STDERR);
        assert!(stdout.starts_with(year), "{name}");
    }
    for (name, default, cause) in [
        ("1", "", "that may be 2001/1 or 2004/1; give the year too"),
        ("4", "2004", "2004/4 is not registered"),
        ("4", "19", "$AOC_YEAR is not a year"),
    ] {
        assert_eq!(finish(runner(&folder, name).env("AOC_YEAR", default), 2, cause), "");
    }
}

#[test]
fn of_two_days_that_solve_one_puzzle_its_name_means_the_first() {
    let titles = |name| {
        let reports = objects(&run(&[], &format!("{name} --json"), 0, ANY_STDERR));
        reports.iter().map(|report| report["title"].to_string()).collect_vec()
    };
    assert_eq!(titles("2006"), ["Scripted", "Echo"]);
    assert_eq!(titles("2006/25"), ["Scripted"]);
}

#[test]
fn a_days_own_program_takes_no_other_puzzle() {
    let folder = folder(&[]);
    for (name, status) in [("", 0), ("1", 0), ("2004/1", 0), ("2001/1", 2), ("12", 2)] {
        finish(&mut day_program(&folder, name), status, ANY_STDERR);
    }
}

#[test]
fn a_wrong_command_line_exits_2() {
    for (arguments, cause) in [
        ("26", "2004/12"),
        ("nine", "2004/12"),
        ("2004/", "not a puzzle"),
        ("/1", "not a puzzle"),
        ("2004/1/1", "not a puzzle"),
        ("265", "not a puzzle"),
        ("2020/1", "not registered"),
        ("1999", "no day of 1999"),
        ("2004 --input x", "one puzzle"),
        ("4 12 --input x", "one puzzle"),
        ("all --input x", "one puzzle"),
        ("all 1", "stands alone"),
        ("list --quiet", "only --json"),
        ("list --markdown", "only --json"),
        ("list --sample", "only --json"),
        ("list --timeout 1", "only --json"),
        ("1 --part 3", "--part"),
        ("1 --repeat 0", "--repeat"),
        ("1 --timeout 0", "above 0"),
        ("1 --timeout 1s", "seconds"),
        ("", "name a puzzle"),
        ("1 --quiet --json", "--json"),
        ("1 --markdown --json", "--json"),
    ] {
        assert_eq!(run(&[], arguments, 2, cause), "");
    }
}

#[test]
fn the_version_names_the_program() {
    assert!(run(&[], "--version", 0, ANY_STDERR).starts_with("made-up-days "));
}
