//! `run` and `run-all`.

use crate::server::reply;
use crate::{INPUT, User, check};
use pretty_assertions::assert_eq;

#[test]
fn the_days_run_whatever_the_downloads_do() {
    let user = User::new(&[&reply(500, ""), &reply(200, "1\n"), &reply(200, "2\n")]);
    assert_eq!(check(user.xtask("run-all").env_remove("AOC_SESSION"), 0, ""), "ran all\n");
    assert!(user.read("cargo.log").unwrap().contains(" --release "));
    assert_eq!(user.check("run-all --sample --part 1", 0, ""), "ran all --sample --part 1\n");
    assert_eq!(user.site.requests().len(), 0);

    assert_eq!(user.check("run-all --quiet", 1, "can't fetch 2018/9"), "ran all --quiet\n");
    user.write(INPUT, "");
    user.check("run-all", 0, "saved");
    for (runners, ours) in [("1", 1), ("2", 2), ("101", 1)] {
        check(user.xtask("run-all").env("FAKE_STATUS", runners), ours, "ran all");
    }
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some("1\n"), 3));
}

#[test]
fn run_builds_the_named_day_or_the_latest_and_no_other() {
    let user = User::new(&[]);
    for puzzle in ["2021/3", "2020/1"] {
        check(user.xtask(&format!("new {puzzle}")).env_remove("AOC_SESSION"), 0, "");
    }
    for (arguments, feature, for_runner) in [
        ("run", "day01", "2020/1"),
        ("run --part 2", "day01", "2020/1 --part 2"),
        ("run --sample 3", "day03", "--sample 3"),
        ("run 2018/9 --input -", "", "2018/9 --input -"),
    ] {
        user.write("cargo.log", "");
        assert_eq!(user.check(arguments, 0, ""), format!("ran {for_runner}\n"));
        let log = user.read("cargo.log").unwrap();
        assert!(
            log.contains(&format!("--features={feature} ")) && !log.contains("--release"),
            "{log}"
        );
    }
    check(
        user.xtask("run").env("FAKE_STATUS", "2"),
        2,
        "2020/1 is the day that was registered last",
    );
    user.check("run 7", 2, "not registered");
}
