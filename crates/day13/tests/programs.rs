//! Programs other than a well-behaved game.

use anyhow::Result;
use day13::{CarePackage, Tile};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solution::{Answer, Solution};

/// A program that writes these values, after an instruction that is still valid with a 2 in word 0.
fn drawing(outputs: &[i64], ending: &str) -> String {
    format!(
        "1,0,0,3,{}{ending}",
        outputs.iter().map(|value| format!("104,{value},")).collect::<String>()
    )
}

fn solve(text: &str, part: u8) -> Result<Answer> {
    let day = CarePackage::parse(text)?;
    if part == 1 { day.part1() } else { day.part2() }
}

#[test]
fn part_1_counts_what_is_showing_at_the_halt_or_the_first_frame() {
    let redrawn = [1023, 1023, 2, 5, 0, 2, 1, 0, 2, 1, 0, 2, 5, 0, 0, -1, 0, 2];
    assert_eq!(solve(&drawing(&redrawn, "99"), 1).unwrap(), 2.into());
    assert_eq!(solve(&drawing(&redrawn, "3,0,42"), 1).unwrap(), 2.into());
    let coined = CarePackage::SAMPLE.input.replacen('1', "2", 1);
    assert_eq!(solve(&coined, 1).unwrap().text(), CarePackage::SAMPLE.answers[0]);
}

#[test]
fn a_screen_keeps_its_tiles_as_it_grows() {
    let text = drawing(&[1, 0, 1, 0, 2, 2, 70, 1, 4, 2, 5, 3], "99");
    let cabinet = CarePackage::parse(&text).unwrap().start_game().unwrap();
    let screen = cabinet.screen();
    assert_eq!((screen.width(), screen.height(), screen.blocks()), (71, 6, 1));
    let tiles = [(1, 0), (0, 2), (70, 1), (2, 5), (128, 1)].map(|(x, y)| screen.tile(x, y));
    assert_eq!(tiles, [Tile::Wall, Tile::Block, Tile::Ball, Tile::Paddle, Tile::Empty]);
}

#[test]
fn a_triple_may_span_a_frame() {
    assert_eq!(solve(&drawing(&[0, 0, 1, -1, 0], "3,0,104,77,99"), 2).unwrap(), 77.into());
}

#[test]
fn each_bad_program_is_refused_with_its_cause() {
    for (text, part, cause) in [
        (drawing(&[-1, 0, 5], "99"), 1, "draws no tile"),
        (drawing(&[], "99"), 2, "draws no tile"),
        (drawing(&[], "3,0"), 1, "draws no tile"),
        (drawing(&[0, 0, 2, 1], "99"), 1, "inside an x, y, tile triple"),
        (drawing(&[0, 0, 1, 1], "99"), 2, "inside an x, y, tile triple"),
        (drawing(&[0, 0, 1, 0, 0, 5], "99"), 1, "unknown tile 5"),
        (drawing(&[1024, 0, 2], "99"), 1, "0 to 1023"),
        (drawing(&[-1, 1, 2], "99"), 1, "0 to 1023"),
        (drawing(&[0, 0, 2, -1, 0, 7], "99"), 2, "1 block left"),
        (drawing(&[0, 0, 2], "42"), 1, "unknown opcode, at address 10"),
        (drawing(&[0, 0, 2], "1102,4611686018427387904,4,0,99"), 1, "overflow"),
        (drawing(&[0, 0, 1], "1102,4611686018427387904,4,0,99"), 2, "overflow"),
        (drawing(&[0, 0, 2], "1105,1,10,0"), 1, "200 million"),
        (CarePackage::SAMPLE.input[..40].to_owned(), 1, "incomplete copy"),
        ("9 players; last marble is worth 25 points".to_owned(), 1, "2018 day 9"),
        ("/->-\\\n\\---/\n".to_owned(), 1, "mine-cart"),
        ("out 7\nhlt".to_owned(), 1, "`intcode asm`"),
        ("1,2,\n3,x".to_owned(), 1, "line 2, column 3"),
    ] {
        let error = solve(&text, part).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..ProptestConfig::default() })]

    #[test]
    fn a_bad_word_is_refused_wherever_it_stands(
        before in "(-?[0-9]{1,18}(, ?\n?| ?(#|//|;x)[ -~é]{0,9}\n)){0,12}",
        bad in "[0-9]{0,2}[?x./é\"\u{1b}][0-9]{0,2}",
        after in "[-0-9,;#/\\[\\]\" \né\u{200b}]{0,20}",
    ) {
        let start = format!("1,{before}");
        let line = start.split('\n').count();
        let column = start.rsplit('\n').next().unwrap().chars().count() + 1;
        let text = plaintext::decode(format!("{start}{bad},{after}").as_bytes()).unwrap();
        let error = CarePackage::parse(&text).unwrap_err().to_string();
        let expected = format!("line {line}, column {column}: expected an integer");
        prop_assert!(error.starts_with(&expected) && !error.contains(char::is_control), "{}", error);
    }
}
