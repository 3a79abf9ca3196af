//! Finding the user's inputs and saved answers.

use crate::{ANSWERS_1, ANY_STDERR, DAY_1, DAY_12, finish, folder, objects, run, runner};
use pretty_assertions::assert_eq;
use std::fs;

#[test]
fn inputs_are_found_from_anywhere_in_a_workspace() {
    let files = [("Cargo.toml", "[workspace]"), (DAY_12, "a,b"), ("day/Cargo.toml", "[package]")];
    let folder = folder(&files);
    let mut command = runner(&folder, "12 --quiet");
    command.env_remove("AOC_INPUTS").current_dir(folder.path().join("day"));
    assert_eq!(finish(&mut command, 0, ANY_STDERR), "a\nb\n");
}

#[test]
fn a_given_input_may_be_stdin_but_not_missing() {
    let folder = folder(&[("mine", "a,b")]);
    let stdin = fs::File::open(folder.path().join("mine")).unwrap();
    assert_eq!(
        finish(runner(&folder, "12 --input - --quiet").stdin(stdin), 0, ANY_STDERR),
        "a\nb\n"
    );
    run(&[], "12 --input absent.txt", 1, "absent.txt");
    run(&[], "12 --input -", 1, "stdin: it is empty; pipe");
}

#[test]
fn saved_answers_are_for_the_users_own_input_only() {
    let files = [(DAY_1, "a,b"), (ANSWERS_1, "a\nc\n")];
    run(&files, "2004/1", 1, "the answer is not the saved `c`");
    let stdout = run(&files, &format!("2004/1 --input {DAY_1}"), 0, ANY_STDERR);
    assert_eq!(stdout.matches("unchecked").count(), 2);
}

#[test]
fn no_sample_stands_in_for_a_lost_input_whose_answers_are_saved() {
    let stdout = run(&[(ANSWERS_1, "a")], "2004/1", 1, "its answers are saved, but ");
    assert!(!stdout.contains("correct"), "{stdout}");
    run(&[(ANSWERS_1, "a")], "2004/1 --sample", 0, ANY_STDERR);
    run(&[(ANSWERS_1, "\n")], "2004/1", 0, "the sample runs");
}

#[test]
fn the_last_days_part_2_is_correct_once_the_site_has_accepted_it() {
    for (puzzle, answers, expected, status) in [
        ("2005/day25", "7\n0\n", "correct", 0),
        ("2005/day25", "7\n", "unsolved", 0),
        ("2004/day12", "7\n0\n", "unsolved", 1),
    ] {
        let [input, saved] =
            ["txt", "answers"].map(|extension| format!("inputs/{puzzle}.{extension}"));
        let files = [(&*input, "7,unsolved"), (&*saved, answers)];
        let report =
            objects(&run(&files, &format!("{puzzle} --json"), status, ANY_STDERR)).remove(0);
        let verdicts = [0, 1].map(|part| &report["parts"][part]["verdict"]);
        assert_eq!(verdicts, ["correct", expected], "{report}");
    }
}

#[test]
fn a_day_gets_all_white_space_but_the_line_breaks_at_the_end() {
    for end in ["", "\n", "\r\n", "\n\n"] {
        let stdout = run(&[(DAY_12, &format!("\n a,b \n\n {end}"))], "12 --json", 0, ANY_STDERR);
        let parts = objects(&stdout).remove(0).remove("parts");
        assert_eq!([&parts[0]["answer"], &parts[1]["answer"]], ["\n a", "b \n\n "]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_is_named_and_no_sample_runs() {
    for link in ["inputs", "inputs/2004", DAY_12] {
        let folder = folder(&[]);
        let link = folder.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("../private", link).unwrap();
        let stdout = finish(&mut runner(&folder, "12"), 1, "is a link to ../private, which");
        assert!(!stdout.contains("sample"), "{stdout}");
    }
}
