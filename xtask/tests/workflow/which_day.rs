//! Which day a task means.

use crate::server::judgement;
use crate::{MANIFEST, User, check, native, puzzles_in};
use pretty_assertions::assert_eq;

/// A user whose days are 2018/9, 2019/13, 2019/9 and 2020/1, in that order.
fn user(replies: &[&str]) -> User {
    let user = User::new(replies);
    for puzzle in ["2019/9", "2020/1"] {
        check(&mut user.xtask_without_token(&format!("new {puzzle}")), 0, "");
    }
    user.write("crates/notes/ideas.txt", "A folder that is not a crate.");
    user
}

#[track_caller]
fn meant(user: &User, task: &str, folder: &str, year: &str) -> String {
    let mut run = user.xtask(&format!("{task} --json"));
    run.current_dir(user.path(folder)).env("AOC_YEAR", year).env_remove("AOC_SESSION");
    puzzles_in(&check(&mut run, 0, "")).join(" ")
}

#[test]
fn with_no_puzzle_it_is_the_folders_day_or_else_the_last_of_the_year() {
    let user = user(&[]);
    for (folder, year, expected) in [
        ("", "", "2020/1"),
        ("crates/notes", "", "2020/1"),
        ("", "2019", "2019/9"),
        ("", "2015", "2020/1"),
        ("crates/day09/src", "2019", "2018/9"),
        ("crates/day09-2019", "", "2019/9"),
    ] {
        assert_eq!(meant(&user, "run", folder, year), expected);
    }
}

#[test]
fn submit_sends_the_folders_day() {
    let user = user(&[&judgement("That's the right answer!")]);
    user.write("crates/day09/inputs/2018/day09.txt", "text");
    check(user.xtask("submit").current_dir(user.path("crates/day09")), 0, "2018/9 part 1: 32");
}

#[test]
fn the_registry_decides_which_days_there_are_and_their_order() {
    let user = user(&[]);
    let list = "// All of crates/*\nDay::of::<day01::Day>(),Day::of::<\nday09 :: A>(),\n// Day::of::<day13::B>(),\n\
                /*\nDay::of::<day09_2019::Day>(),\n*/";
    user.write_registry(list);
    assert_eq!(meant(&user, "run", "", ""), "2018/9");
    assert_eq!(meant(&user, "run-all", "", ""), "2018/9 2020/1");
    user.check("run 13", 2, "not registered");
    check(user.xtask("submit").current_dir(user.path("crates/day13")), 2, "not registered");
}

#[test]
fn a_registry_that_is_not_rust_is_named_and_an_empty_one_is_noted() {
    let user = User::new(&[]);
    user.write_registry("/* never closed");
    user.check("run-all", 1, "registry.rs: line 3 is not valid Rust");
    user.write_registry("");
    user.check("run-all", 0, "no day is registered");
    user.check("run", 1, "no day is registered");
}

#[test]
fn every_task_reads_a_bare_day_by_one_rule() {
    let user = user(&[]);
    for task in ["run 9", "run-all 9", "bench 9", "read 9", "fetch 9", "submit 9", "submit 9 1 5"] {
        user.check(task, 2, "2018/9 or 2019/9");
        check(user.xtask(task).env("AOC_YEAR", "19"), 2, "$AOC_YEAR is not a year");
    }
    for task in ["run 1", "run-all 1", "bench 1", "submit 1", "read 1 --example --save"] {
        check(user.xtask(task).env("AOC_YEAR", "2019"), 2, "2019/1 is not registered");
    }
    for task in ["read 13", "fetch 13", "submit 13 1 5"] {
        check(user.xtask(task).env("AOC_YEAR", "2025"), 1, "no puzzle 2025/13");
    }
    assert_eq!(user.site.requests().len(), 0);
    assert_eq!(meant(&user, "run 9", "crates/day09", "2019"), "2019/9");
    assert_eq!(meant(&user, "run day13", "", ""), "2019/13");
}

#[test]
fn cargo_is_asked_for_its_metadata_once() {
    let user = User::new(&[]);
    for task in ["submit 9", "read 9 --example --save", "new 2020/1", "bench 9 13 --save"] {
        user.write("cargo.log", "");
        user.xtask(task).output().unwrap();
        assert_eq!(user.read("cargo.log").unwrap().matches("metadata").count(), 1, "{task}");
    }
}

#[test]
fn a_registered_day_with_no_puzzle_is_not_passed_over() {
    let user = user(&[]);
    let manifest = "crates/day01/Cargo.toml";
    let metadata = "[package.metadata.aoc]\npuzzle = \"2020/1\"";
    user.write(manifest, user.read(manifest).unwrap().replace(metadata, ""));
    let advice = format!("no `puzzle` in {}; add these lines", native(manifest));
    for task in ["run-all", "bench", "run-all 2018"] {
        let stdout = check(&mut user.xtask_without_token(task), 1, &advice);
        assert!(stdout.contains("2018"), "{stdout}");
    }
    for task in ["run-all 2020", "bench 2020/1", "run 2020/1"] {
        user.check(task, 1, &advice);
    }
    assert_eq!(meant(&user, "run-all 13", "", ""), "2019/13");
}

#[test]
fn a_day_with_no_crate_of_its_own_is_not_passed_over() {
    let user = User::new(&[]);
    for entry in ["Day::of::<day09::Other>()", "Day::of::<crate::Mine>()"] {
        user.write_registry(&format!("Day::of::<day09::A>(), {entry},"));
        user.check("run-all --sample", 1, "has 2 days, but the tasks can run only 1");
    }
}

#[test]
fn a_day_that_the_runner_has_renamed_is_registered() {
    let user = User::new(&[]);
    let renamed = "my-game.package = 'day13'\nmy-game.path";
    user.write(MANIFEST, user.read(MANIFEST).unwrap().replace("day13.path", renamed));
    user.write_registry("Day::of::<my_game::A>(), Day::of::<day09::A>(),");
    assert_eq!(meant(&user, "run-all", "", ""), "2018/9 2019/13");
}
