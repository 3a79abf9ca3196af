//! `check_samples`.

use anyhow::{Result, ensure};
use solution::{Answer, Puzzle, Sample, Solution, check_samples};

const L: &str = "#...\n#...\n#...\n#...\n#...\n####";
const BOX: &str = "####\n#..#\n#..#\n#..#\n#..#\n####";

/// Checks a day that has these samples. Part 1 is the input, and part 2 is unsolved or fails.
macro_rules! check {
    ($($input:expr => $answers:expr),*) => {{
        struct Echo(String);

        impl Solution for Echo {
            const PUZZLE: Puzzle = Puzzle { year: 2020, day: 1 };
            const TITLE: &str = "Echo";
            const MORE_SAMPLES: &[Sample] = &[$(Sample { input: $input, answers: $answers }),*];

            fn parse(_: &str) -> Result<Self> {
                unreachable!("samples go through parse_sample")
            }

            fn parse_sample(text: &str) -> Result<Self> {
                ensure!(!["", "garbled"].contains(&text), "it doesn't parse");
                Ok(Self(text.to_owned()))
            }

            fn part1(&self) -> Result<Answer> {
                Ok(self.0.as_str().into())
            }

            fn part2(&self) -> Result<Answer> {
                ensure!(self.0 == "a", "it fails");
                Ok(Answer::UNSOLVED)
            }
        }

        check_samples::<Echo>().map_err(|error| format!("{error:#}"))
    }};
}

#[test]
fn only_the_known_answers_are_checked() {
    assert_eq!(check!(), Ok(()));
    assert_eq!(check!("b" => [Some("b"), None], "" => [None, None]), Ok(()));
    assert_eq!(check!(L => [Some("L"), None], BOX => [Some(BOX), None]), Ok(()));
}

#[test]
fn a_sample_with_no_known_answer_is_not_parsed() {
    assert_eq!(check!("garbled" => [None, None]), Ok(()));
    assert_eq!(check!("garbled" => [None, None], "b" => [Some("b"), None]), Ok(()));
}

#[test]
fn a_sample_is_parsed_without_its_last_line_breaks() {
    // Part 2 is unsolved only for the exact text `a`.
    let error = check!("a\r\n\n" => [None, Some("1")]).unwrap_err();
    assert!(error.contains("it is unsolved"), "{error}");
}

#[test]
fn a_failure_names_its_sample_and_part() {
    for (outcome, words) in [
        (
            check!("a" => [Some("a"), None], "b" => [Some("c"), None]),
            "2020/1 sample 2: part 1: the answer is not the expected `c`; the day gave:\nb",
        ),
        (check!("a" => [None, Some("1")]), "sample 1: part 2: it is unsolved"),
        (check!("b" => [None, Some("1")]), "sample 1: part 2: it fails"),
        (check!("garbled" => [Some("a"), None]), "sample 1: it doesn't parse"),
        (check!(" \n" => [Some("a"), None]), "sample 1: it is empty, although"),
        (check!(L => [Some(BOX), None]), "the answer is not the expected picture; the day gave:"),
        (check!(BOX => [Some("O"), None]), "make the picture itself the sample's answer"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
