//! Every way of checking a day comes to the same verdict.

#[path = "stand_in/cases.rs"]
mod cases;

use crate::server::{judgement, reply};
use crate::{ANSWERS, INPUT, User, check};
use assert_cmd::prelude::*;
use cases::{CASES, Case};
use pretty_assertions::assert_eq;
use std::process::Command;

/// A command such as `xtask run 9`, `runner 9`, `day09` or `test`, for the day of one case.
fn command(user: &User, case: usize, words: &str) -> Command {
    let (program, arguments) = words.split_once(' ').unwrap_or((words, ""));
    let mut command = if program == "xtask" {
        user.xtask(arguments)
    } else {
        let mut stand_in = Command::new(env!("CARGO_BIN_EXE_stand-in-cargo"));
        stand_in.args(arguments.split_whitespace()).current_dir(&user.home);
        stand_in.env("CARGO_PKG_NAME", program).env("AOC_INPUTS", "inputs").env_remove("AOC_YEAR");
        stand_in
    };
    command.env("FAKE_CASE", case.to_string());
    command
}

#[track_caller]
fn check_each_way(user: &User, case: usize, ways: &[&str]) {
    let status = if CASES[case].passes { 0 } else { 1 };
    for &way in ways {
        command(user, case, way).assert().append_context("case", case).code(status);
    }
}

#[test]
fn a_sample_is_judged_alike_by_every_command_and_by_its_test() {
    for (number, case) in CASES.iter().enumerate() {
        let user = User::new(&[&judgement("That's the right answer!")]);
        let ways = [
            "test",
            "day09",
            "runner all",
            "runner 9 --sample --known --quiet",
            "xtask run 9",
            "xtask run-all 9 --sample --known",
        ];
        check_each_way(&user, number, &ways);

        user.write(INPUT, "mine");
        check_each_way(&user, number, &["xtask submit 9 1"]);
        assert_eq!(user.site.requests().len(), usize::from(case.passes), "case {number}");
    }
}

#[test]
fn an_input_is_judged_alike_by_every_command() {
    for (number, Case { given, known, .. }) in CASES.iter().enumerate() {
        let user = User::new(&[]);
        user.write(INPUT, given);
        user.write(ANSWERS, known.replace('\n', "\\n"));
        let ways =
            ["day09", "runner all --json", "xtask run 9", "xtask run-all 9", "xtask bench 9"];
        check_each_way(&user, number, &ways);
    }
}

#[test]
fn only_the_error_for_a_sample_says_that_a_picture_may_be_its_own_answer() {
    let case = CASES.iter().position(|case| case.known == "L" && !case.passes).unwrap();
    let user = User::new(&[]);
    user.write(INPUT, CASES[case].given);
    let advice = "make the picture itself the sample's answer";
    for way in ["test", "runner 9 --sample", "xtask submit 9 1"] {
        check(&mut command(&user, case, way), 1, advice);
    }
    user.write(ANSWERS, "L");
    check(&mut command(&user, case, "runner 9"), 1, "the picture can't be read as the saved `L`\n");
}

#[test]
fn a_saved_picture_counts_as_its_letters_for_submit_and_fetch() {
    let page =
        "<article><h2>--- Day 9: A ---</h2></article><p>Your puzzle answer was <code>L</code>";
    let user = User::new(&[&reply(200, page)]);
    user.write(INPUT, "text");
    user.write(ANSWERS, r"#...\n#...\n#...\n#...\n#...\n####\n");
    user.check("submit 9 1 L", 0, "already accepted");
    user.check("submit 9 1 E", 1, "is not sent");
    user.check("fetch 9 --answers", 0, "saved");
    assert_eq!(user.read(ANSWERS).as_deref(), Some("L\n"));
}
