//! What is read as a game, and what is refused.

use day09::MarbleMania;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use solution::{Answer, Solution};

const GAME: &str = "1017 players; last marble is worth 54321 points";

fn answers(text: &str) -> [Answer; 2] {
    let day = MarbleMania::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    [day.part1().unwrap(), day.part2().unwrap()]
}

#[test]
fn certain_readings_are_accepted() {
    for text in [
        "1,017 PLAYER; Last Marble is worth 54,321 point.",
        "1017 players; last marble is worth 54321 points: high score is 123,456",
        "1017 players, last marble\nis worth 54’321 points",
        "1017players;last marble is worth\u{200b} 54\u{202f}321 points",
        "--- Day 9: Marble Mania ---\n“1017 players; last marble is worth 54321 points”",
        "1017 54321",
        "1017,54321",
        "1017 , 54321",
        "1,017 54,321",
        "1017\u{a0}54321",
        "players,last marble\n1017\n54321\n",
        "1017;54321",
        "1,017 ; 54,321",
        "# Day 9\n1017 54321",
        "# Marble Mania: players, last marble\n1017 54321",
        "1017 # players\n54,321 // last marble",
        "1017#players\n54321",
        "# Marble game\n1017 54321 # players, last marble",
        "1017\n54321 # last marble",
        "// want 7915\n# 9 players; last marble is worth 25 points\n#10 1618\n1017,54321\n#13 7999",
        "1017 players; # 9 in the example\nlast marble is worth 54321 points  # mine, 2018",
        "1017 54321\n1017 5432100",
        "1017 players; last marble is worth 5,432,100 points # part 2\n\n1017;54321",
    ] {
        assert_eq!(answers(text), answers(GAME));
    }
    assert_eq!(answers("17, 950"), answers("17 950"));
}

#[test]
fn two_bare_numbers_are_refused_if_the_first_is_larger_whatever_labels_them() {
    for form in ["A B", "A,B", "My players\nA B", "turns players\nA B", "A # players\nB # marbles"]
    {
        let with = |a, b| form.replace('A', a).replace('B', b);
        assert_eq!(answers(&with("9", "25")), [32.into(), 22563.into()]);
        let error = MarbleMania::parse(&with("25", "9")).unwrap_err().to_string();
        assert!(error.contains("write `9 players; last marble is worth 25 points`"), "{error}");
    }
    assert_eq!(answers("23 23")[0], 32.into());
    assert_eq!(
        answers("900 players; last marble is worth 500 points"),
        [657.into(), 125_713.into()]
    );
}

#[test]
fn a_game_beside_its_part_2_is_one_game() {
    let text = "17 players; last marble is worth 2000 points\n\
                17 players; last marble is worth 200000 points\n";
    assert_eq!(answers(text), [7915.into(), 67_247_134.into()]);
    // The limit on the last marble applies to part 1's game.
    assert!(MarbleMania::parse("1 10000000000\n1 1000000000000").is_ok());
}

#[test]
fn the_rest_is_refused_with_its_cause() {
    let with_last = |last| GAME.replace("54321", last);
    for (text, cause) in [
        (with_last("-54321"), "line 1, column 36: expected the last marble's value"),
        (with_last("54.321"), "no sign or point"),
        (with_last("54 321"), "column 39: expected `points`"),
        (with_last("54\n321"), "line 2, column 1"),
        (with_last("54\u{200b}321"), "expected `points`"),
        (with_last("543,21"), "expected `points`"),
        (with_last("5,432'100"), "expected `points`"),
        (with_last("0,321"), "expected `points`"),
        (with_last("10000000001"), "at most 10,000,000,000"),
        (with_last(&"9".repeat(40)), "at most 10,000,000,000"),
        (GAME.replace("1017", "0"), "1 to 1,000,000"),
        (GAME.replace("1017", "1000001"), "1 to 1,000,000"),
        (GAME[..38].into(), "cut short"),
        (format!("{GAME}\n{GAME}"), "2 games"),
        (format!("{GAME}{GAME}"), "2 games"),
        (format!("{GAME}\n1018 5432100"), "2 games"),
        (format!("9 25\n{GAME}\n1017 5432100"), "3 games; keep one, or comment the others out"),
        ("9,25\n10,1618\n431,70950".into(), "3 games"),
        ("17 2000 17 200000".into(), "column 9: expected one game"),
        (format!("{GAME}\nPart 2:\n1017 5432100"), "only a `#` comment, found `Part 2:"),
        (format!("3 {GAME}"), "expected one game"),
        (format!("# {GAME}"), "nothing but comments"),
        (format!("# é\n// x\n{GAME} / 2"), "line 3, column 49: expected one game"),
        (with_last("54#\n321"), "line 2, column 1: expected `points`"),
        ("54,321 # mine".into(), "ambiguous"),
        ("17;;2000".into(), "column 4: expected the last marble's value"),
        ("17;20;00".into(), "expected one game"),
        ("7095000 431".into(), "may be swapped"),
        ("900 500\n900 50000".into(), "may be swapped"),
        ("# 2019\n1102,34, # multiply\n-3,7,99".into(), "Intcode"),
        ("54,321".into(), "ambiguous"),
        ("54\u{a0}321".into(), "ambiguous"),
        ("54\u{200b}321".into(), "white space, a comma or a semicolon"),
        ("17,54,321".into(), "expected one game"),
        ("17 543\n21".into(), "cut short"),
        ("1017".into(), "cut short"),
        ("1102,34,-3,7,4,7,99,0".into(), "Intcode"),
    ] {
        let error = MarbleMania::parse(&text).expect_err(&text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

    #[test]
    fn every_spelling_gives_the_clean_answers(
        (players, last) in (1..500_u32, 1000..9999_u32),
        space in "[ \t\u{a0}]{1,2}|\r\n| ?(#|//)[ -~]{0,9}\n",
        mark in select(&["", ",", "'", "_", "\u{2009}"][..]),
        (open, close) in select(&[("", "."), ("\u{feff}\n", "\r"), ("```\n", "\n```"), ("Input:\n\"", "\"")][..]),
        upper: bool,
    ) {
        let grouped = format!("{}{mark}{:03}", last / 1000, last % 1000);
        let game = format!("{players} players; last marble is worth {grouped} points").replace(' ', &space);
        let text = format!("{open}{}{close}", if upper { game.to_uppercase() } else { game });
        let decoded = plaintext::decode(text.as_bytes()).unwrap();
        prop_assert_eq!(answers(&decoded), answers(&format!("{players} {last}")));
    }

    #[test]
    fn a_list_is_one_game_only_if_the_other_is_its_part_2(
        games in prop::collection::vec((1..3_u32, select(&[25, 2500, 250_000, 26][..])), 1..4),
        separator in "[,;]| [,;]? ?| # [0-9]{1,3}\n",
        line_end in "( ?(#|//)[0-9 ,;]{0,9})?\n{1,2}",
    ) {
        let line = |(players, last)| format!("{players}{separator}{last}{line_end}");
        let text: String = games.iter().copied().map(line).collect();
        let (players, last) = *games.iter().min().unwrap();
        if games.len() == 1 || games.len() == 2 && games.contains(&(players, 100 * last)) {
            prop_assert_eq!(answers(&text), answers(&format!("{players} {last}")));
        } else {
            let error = MarbleMania::parse(&text).unwrap_err().to_string();
            prop_assert!(error.contains(&format!("{} games", games.len())), "{}", error);
        }
    }

    #[test]
    fn damage_gives_a_game_or_a_short_printable_error(
        at in 0..GAME.len(),
        cut in 0..GAME.len(),
        noise in prop_oneof![any::<Vec<u8>>(), "[0-9,.;#/`\"\n é\u{200b}]{0,6}".prop_map(String::into_bytes)],
    ) {
        let bytes = [&GAME.as_bytes()[..at], &noise, &GAME.as_bytes()[cut..]].concat();
        if let Err(error) = plaintext::decode(&bytes).map_err(Into::into).and_then(|it| MarbleMania::parse(&it)) {
            let message = error.to_string();
            prop_assert!(message.len() < 700 && !message.contains(char::is_control));
        }
    }
}
