//! The `arcade` command, when stdout is not a terminal.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use day13::CarePackage;
use predicates::str::{contains, starts_with};
use pretty_assertions::assert_eq;
use solution::Solution;
use std::fs;

/// Runs the arcade with this as the user's input.
fn arcade(input: Option<&str>) -> Assert {
    let inputs = tempfile::tempdir().unwrap();
    if let Some(input) = input {
        fs::create_dir(inputs.path().join("2019")).unwrap();
        fs::write(inputs.path().join("2019/day13.txt"), input).unwrap();
    }
    cargo_bin_cmd!("arcade").env("AOC_INPUTS", inputs.path()).assert()
}

#[test]
fn the_sample_is_played_to_its_end() {
    let played = arcade(None).success().stdout(starts_with("####")).stderr(contains("sample"));
    let screen = str::from_utf8(&played.get_output().stdout).unwrap();
    let last_line = format!("score {}  blocks 0", CarePackage::SAMPLE.answers[1].unwrap());
    assert_eq!(screen.lines().nth(24), Some(last_line.as_str()));
}

#[test]
fn a_lost_game_is_shown_and_fails() {
    arcade(Some("1,0,0,3,104,1,104,0,104,2,99"))
        .code(1)
        .stdout(" *\nscore 0  blocks 1\n")
        .stderr(contains("day13.txt: the game ended with 1 block left"));
}

#[test]
fn a_failed_download_is_named_with_the_command_that_repeats_it() {
    arcade(Some("404 Not Found")).code(1).stderr(contains("`cargo xtask fetch`"));
}

#[test]
fn a_file_of_source_is_assembled() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../day13/cartridge/breakout.asm");
    let sample_screen = arcade(None).get_output().stdout.clone();
    cargo_bin_cmd!("arcade").arg(source).assert().success().stdout(sample_screen);
}
