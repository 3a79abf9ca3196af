//! `run` and `run-all`.

use crate::server::reply;
use crate::{ANSWERS, INPUT, User, check, puzzles_in};
use pretty_assertions::assert_eq;

#[test]
fn the_days_run_whatever_the_downloads_do() {
    let user = User::new(&[&reply(500, ""), &reply(200, "1\n"), &reply(200, "2\n")]);
    check(&mut user.xtask_without_token("run-all"), 0, "correct (sample)");
    assert_eq!(user.check("run-all all --sample --part 1 -q", 0, ""), "8\n8\n");
    assert_eq!(user.site.requests().len(), 0);

    assert_eq!(
        puzzles_in(&user.check("run-all --json", 1, "could not be fetched")),
        ["2018/9", "2019/13"]
    );
    user.write(INPUT, "");
    user.check("run-all", 0, "saved");
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some("1\n"), 3));
}

#[test]
fn run_all_takes_puzzles_and_years_and_fetches_only_theirs() {
    let user = User::new(&[&reply(200, "1\n")]);
    assert_eq!(puzzles_in(&user.check("run-all --json 2019", 0, "saved")), ["2019/13"]);
    assert_eq!((user.read(INPUT), user.site.requests().len()), (None, 1));
    let stdout = user.check("run-all 13 day09 --sample --json", 0, "");
    assert_eq!(puzzles_in(&stdout), ["2019/13", "2018/9"]);
    user.check("run-all 2015", 2, "no day of 2015");
    user.check("run-all --input=x", 2, "--input is for one puzzle");
    user.check("run-all --part 3", 2, "--part");
}

#[test]
fn the_days_are_built_in_one_call_and_only_release_makes_a_release_build() {
    let user = User::new(&[]);
    for task in ["run 9 --sample", "run-all --sample"] {
        for flag in ["", " --release"] {
            user.write("cargo.log", "");
            user.check(&format!("{task}{flag}"), 0, "correct (sample)");
            let [call] = &user.cargo_calls()[..] else { panic!("not one call") };
            assert_eq!(call.contains("--release"), !flag.is_empty(), "{call}");
        }
    }
}

#[test]
fn a_day_that_doesnt_compile_is_one_more_failed_day() {
    let user = User::new(&[]);
    let run = |format: &str| {
        let mut run_all = user.xtask(&format!("run-all --sample {format}"));
        check(run_all.env("FAKE_BROKEN", "day09"), 1, "2018/9: day09 doesn't compile")
    };
    assert_eq!(run("--quiet"), "\n\n8\n8\n");
    assert_eq!(puzzles_in(&run("--json")), ["2018/9", "2019/13"]);
    assert_eq!(run("--part=1").matches("total").count(), 1);
    let table = run("--markdown");
    assert!(
        table.lines().count() == 5 && table.contains("| day09 (failed) (sample) | - |"),
        "{table}"
    );
}

#[test]
fn a_day_never_sees_the_token() {
    let user = User::new(&[]);
    user.write(INPUT, "text");
    assert_eq!(
        check(user.xtask("run 9 -q --part 1").env("FAKE_ANSWER", "token"), 0, ""),
        "hidden\n"
    );
}

#[test]
fn run_fails_with_its_day() {
    let user = User::new(&[]);
    check(user.xtask("run").env("FAKE_SAMPLE", "exit"), 1, "2019/13 part 1: sample: it exited");
    check(user.xtask("run").env("FAKE_BROKEN", "day13"), 1, "day13 doesn't compile");
    user.check("run 9 13", 2, "13");
}

#[test]
fn if_cargo_refuses_the_joint_build_only_the_day_at_fault_fails() {
    let user = User::new(&[]);
    let refused = "2018/9: cargo refuses to build day09";
    let mut run_all = user.xtask("run-all --sample --quiet");
    assert_eq!(check(run_all.env("FAKE_REFUSED", "day09"), 1, refused), "\n\n8\n8\n");

    user.write("cargo.log", "");
    check(user.xtask("run 9").env("FAKE_REFUSED", "day09"), 1, refused);
    assert_eq!(user.cargo_calls().len(), 1);
}

#[test]
fn a_days_program_is_its_default_run_or_its_only_binary_or_its_main() {
    let user = User::new(&[]);
    let built_binary = || {
        user.check("run 9 --sample", 0, "correct (sample)");
        let call = user.cargo_calls().pop().unwrap();
        call.split(' ').skip_while(|&word| word != "--bin").nth(1).unwrap().to_owned()
    };
    user.write("crates/day09/src/bin/draw.rs", "");
    assert_eq!(built_binary(), "day09");
    user.remove("crates/day09/src/main.rs");
    assert_eq!(built_binary(), "draw");

    user.write("crates/day09/src/bin/solve.rs", "");
    assert_eq!(user.check("run-all --sample -q", 1, "day09 has no program"), "\n\n8\n8\n");
    user.append("crates/day09/Cargo.toml", "\ndefault-run = 'solve'");
    assert_eq!(built_binary(), "solve");
}

#[test]
fn days_whose_programs_have_one_name_are_each_built_just_before_they_run() {
    let user = User::new(&[]);
    let steps = || -> Vec<String> {
        user.write("cargo.log", "");
        check(user.xtask("run-all --sample").env("FAKE_LOG_RUNS", "1"), 0, "");
        user.cargo_calls().iter().map(|call| call.split(' ').next().unwrap().to_owned()).collect()
    };
    user.write("crates/day09/src/bin/draw.rs", "");
    user.write("crates/day13/src/bin/draw.rs", "");
    assert_eq!(steps(), ["build", "run", "run"]);
    user.remove("crates/day13/src/main.rs");
    assert_eq!(steps(), ["build", "run", "build", "run"]);
}

#[test]
fn a_day_that_solves_another_puzzle_than_its_manifest_names_has_failed() {
    let user = User::new(&[]);
    let manifest = "crates/day09/Cargo.toml";
    user.write(manifest, user.read(manifest).unwrap().replace("2018/9", "2018/8"));
    assert_eq!(user.check("run 8 --sample -q", 1, "2018/8: this day solves 2018/9"), "\n\n");
}

#[test]
fn one_note_says_how_to_get_the_answers_that_inputs_lack() {
    let user = User::new(&[]);
    let count_notes = |task| {
        let output = user.xtask(task).output().unwrap();
        String::from_utf8(output.stderr).unwrap().matches("cargo xtask fetch --answers").count()
    };
    user.write(INPUT, "text");
    user.write("inputs/2019/day13.txt", "text");
    assert_eq!(count_notes("run-all"), 1);
    assert_eq!(count_notes("run-all --sample"), 0);
    user.write(ANSWERS, "32\n");
    assert_eq!(count_notes("run-all 9"), 1);
    assert_eq!(count_notes("run-all 9 --part 1"), 0);
    assert_eq!(user.site.requests().len(), 0);
}
