//! `run` and `run-all`.

use crate::server::reply;
use crate::{INPUT, User, check};
use pretty_assertions::assert_eq;

#[test]
fn the_days_run_whatever_the_downloads_do() {
    let user = User::new(&[&reply(500, ""), &reply(200, "1\n"), &reply(200, "2\n")]);
    assert_eq!(check(user.xtask("run-all").env_remove("AOC_SESSION"), 0, ""), "runner ran all\n");
    user.check("run-all --sample --part 1", 0, "runner ran all --sample --part 1\n");
    assert_eq!(user.site.requests().len(), 0);

    assert_eq!(user.check("run-all -q", 1, "can't fetch 2018/9"), "runner ran all -q\n");
    user.write(INPUT, "");
    user.check("run-all", 0, "saved");
    for (runners, ours) in [("1", 1), ("2", 2)] {
        check(user.xtask("run-all").env("FAKE_STATUS", runners), ours, "ran all");
    }
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some("1\n"), 3));
}

#[test]
fn run_all_takes_puzzles_and_years_and_fetches_only_theirs() {
    let user = User::new(&[&reply(200, "1\n")]);
    assert_eq!(user.check("run-all --part 1 2019", 0, "saved"), "runner ran 2019 --part 1\n");
    assert_eq!((user.read(INPUT), user.site.requests().len()), (None, 1));
    user.check("run-all 13 day09 --sample", 0, "runner ran 13 day09 --sample\n");
    user.check("run-all 2015", 2, "no day of 2015");
    user.check("run-all --input=x", 2, "--input is for one puzzle");
}

#[test]
fn only_release_makes_a_release_build() {
    let user = User::new(&[]);
    for task in ["run 9 --sample", "run-all 2018/9 --sample"] {
        for flag in ["", " --release"] {
            user.write("cargo.log", "");
            user.check(&format!("{task}{flag}"), 0, "ran 2018/9 --sample\n");
            let log = user.read("cargo.log").unwrap();
            assert!(log.lines().all(|call| call.contains("--release") != flag.is_empty()), "{log}");
        }
    }
}

#[test]
fn without_the_runner_each_day_that_compiles_runs_alone() {
    let user = User::new(&[]);
    for (broken, names, status, words) in [
        ("runner day09", "", 1, "2018/9: day09 doesn't compile"),
        ("runner day09", " 2019", 0, "the runner doesn't compile"),
        ("runner", "", 1, "the runner doesn't compile"),
    ] {
        let mut run_all = user.xtask(&format!("run-all --sample{names}"));
        let stdout = check(run_all.env("FAKE_BROKEN", broken), status, words);
        assert!(stdout.ends_with("day13 ran 2019/13 --sample\n"), "{stdout}");
        assert_eq!(stdout.contains("day09"), broken == "runner");
    }
}

#[test]
fn run_starts_the_named_day_or_the_latest() {
    let user = User::new(&[]);
    for puzzle in ["2021/3", "2020/1"] {
        check(user.xtask(&format!("new {puzzle}")).env_remove("AOC_SESSION"), 0, "");
    }
    user.write("crates/notes/ideas.txt", "A folder that is not a crate.");
    for (arguments, ran) in [
        ("run", "day01 ran 2020/1\n"),
        ("run --part 2", "day01 ran 2020/1 --part 2\n"),
        ("run --sample 3", "day03 ran 2021/3 --sample\n"),
        ("run 2018/9 --input -", "day09 ran 2018/9 --input -\n"),
    ] {
        assert_eq!(user.check(arguments, 0, ""), ran);
    }
    let mut run = user.xtask("run");
    check(run.env("FAKE_STATUS", "2"), 2, "2020/1 is the day that was registered last");
    check(run.env("FAKE_BROKEN", "day01"), 1, "day01 doesn't compile");
    check(user.xtask("run 9").env("AOC_YEAR", "2020"), 0, "2020/9 is not registered, so 2018/9");
    user.check("run 7", 2, "not registered");
    user.check("run 9 13", 2, "one puzzle");
}
