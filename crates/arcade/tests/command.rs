//! The `arcade` command, when stdout is not a terminal.

use day13::CarePackage;
use pretty_assertions::assert_eq;
use solution::Solution;
use std::fs;
use std::process::Command;

/// The exit status, stdout and stderr, with this as the user's input.
fn arcade(input: Option<&str>) -> (Option<i32>, String, String) {
    let inputs = tempfile::tempdir().unwrap();
    if let Some(input) = input {
        fs::create_dir(inputs.path().join("2019")).unwrap();
        fs::write(inputs.path().join("2019/day13.txt"), input).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_arcade"))
        .env("AOC_INPUTS", inputs.path())
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), stdout, stderr)
}

#[test]
fn the_sample_is_played_to_its_end() {
    let (status, stdout, stderr) = arcade(None);
    let last_line = format!("score {}  blocks 0", CarePackage::SAMPLE.answers[1].unwrap());
    assert_eq!((status, stdout.lines().nth(24)), (Some(0), Some(last_line.as_str())));
    assert!(stdout.starts_with("####") && stderr.contains("sample"));
}

#[test]
fn a_lost_game_is_shown_and_fails() {
    let (status, stdout, stderr) = arcade(Some("1,0,0,3,104,1,104,0,104,2,99"));
    assert_eq!((status, stdout.as_str()), (Some(1), " *\nscore 0  blocks 1\n"));
    assert!(stderr.contains("day13.txt: the game ended with 1 block left"), "{stderr}");
}

#[test]
fn a_failed_download_is_named_with_the_command_that_repeats_it() {
    let (status, _, stderr) = arcade(Some("404 Not Found"));
    assert!(status == Some(1) && stderr.contains("`cargo xtask fetch`"), "{stderr}");
}

#[test]
fn a_file_of_source_is_assembled() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../day13/cartridge/breakout.asm");
    let output = Command::new(env!("CARGO_BIN_EXE_arcade")).arg(source).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), arcade(None).1);
}
