//! Whole runs on a registry of made-up days, which stays the same whichever days the user adds.

use crate::options::Options;
use crate::output::printer::Printer;
use crate::puzzles::inputs::Inputs;
use crate::solving::day::Day;
use anyhow::Result;
use clap::Parser;
use itertools::Itertools;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use solution::{Answer, Puzzle, Sample, Solution};
use std::cell::RefCell;
use std::fs;
use std::io::{self, Write};

const L: &str = "#...\n#...\n#...\n#...\n#...\n####\n";
const BOX: &str = "####\n#..#\n#..#\n#..#\n#..#\n####\n";

thread_local!(static PRINTED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        PRINTED.with_borrow_mut(|printed| printed.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Part 1 is the sample itself. Day 1's part 2 is the number of lines printed so far.
struct Echo<const YEAR: u16, const DAY: u8>(String);

impl<const YEAR: u16, const DAY: u8> Solution for Echo<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = if DAY == 4 { "A|b\\\n*c*" } else { "Echo" };
    const MORE_SAMPLES: &[Sample] = match DAY {
        1 => &[Sample { input: "a", answers: [None, None] }],
        2 => &[
            Sample { input: "a", answers: [Some("a"), None] },
            Sample { input: " \n", answers: [Some("empty"), None] },
            Sample { input: "b", answers: [None, Some("1")] },
        ],
        3 => &[
            Sample { input: L, answers: [Some("L"), None] },
            Sample { input: BOX, answers: [Some("O"), None] },
        ],
        5 => &[Sample { input: "\u{feff}a\r\nb", answers: [None, None] }],
        _ => &[],
    };

    fn parse(_: &str) -> Result<Self> {
        unreachable!("samples go through parse_sample")
    }

    fn parse_sample(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }

    fn part1(&self) -> Result<Answer> {
        Ok(self.0.as_str().into())
    }

    fn part2(&self) -> Result<Answer> {
        if DAY != 1 {
            return Ok(1.into());
        }
        Ok(PRINTED.with_borrow(|it| it.iter().filter(|&&byte| byte == b'\n').count()).into())
    }
}

const DAYS: &[Day] = &[
    Day::of::<Echo<2001, 4>>(),
    Day::of::<Echo<2002, 2>>(),
    Day::of::<Echo<2002, 3>>(),
    Day::of::<Echo<2001, 1>>(),
    Day::of::<Echo<2003, 5>>(),
];

fn run(arguments: &str) -> String {
    run_on(DAYS, &Inputs::locate(), &format!("--sample {arguments}"))
}

fn run_on(days: &[Day], inputs: &Inputs, arguments: &str) -> String {
    let options = Options::parse_from(format!("runner {arguments}").split(' '));
    let mut printer = Printer::new(Box::new(Screen), options.format());
    crate::run(options.task(days).unwrap(), &options, inputs, &mut printer).unwrap();
    anstream::adapter::strip_str(&String::from_utf8(PRINTED.take()).unwrap()).to_string()
}

fn reports(arguments: &str) -> Vec<Value> {
    run(&format!("{arguments} --json")).lines().map(|line| line.parse().unwrap()).collect()
}

/// Each report as its sample's number, and the number and verdict of each part.
fn verdicts(arguments: &str) -> Value {
    let of_report = |report: &Value| {
        assert_eq!(report["input"], "sample");
        let parts = report["parts"].as_array().unwrap().iter();
        json!([report["sample"], parts.map(|it| [&it["part"], &it["verdict"]]).collect_vec()])
    };
    reports(arguments).iter().map(of_report).collect()
}

#[test]
fn the_heading_parsing_and_part_1_are_printed_before_part_2_runs() {
    assert!(run("2001/1").contains("part 2  3 "));
    assert_eq!(run("2001/1 --quiet"), "a\n1\n");
}

#[test]
fn a_part_runs_on_the_samples_that_have_its_answer() {
    assert_eq!(verdicts("2002/2"), json!([[1, [[1, "correct"]]], [2, [[2, "correct"]]]]));
    assert_eq!(verdicts("2002/2 --part 1"), json!([[1, [[1, "correct"]]]]));
    assert_eq!(verdicts("2001/1"), json!([[null, [[1, "unchecked"], [2, "unchecked"]]]]));
}

#[test]
fn with_no_sample_nothing_runs() {
    assert_eq!(verdicts("2001/4"), json!([[null, [[1, "unsolved"], [2, "unsolved"]]]]));
    assert_eq!(run("2001/4 --quiet"), "\n\n");
}

#[test]
fn a_picture_is_judged_by_its_letters_if_all_are_known() {
    let parts = reports("2002/3").into_iter().map(|report| {
        let part = &report["parts"][0];
        json!([part["answer"], part["letters"], part["verdict"]])
    });
    assert_eq!(parts.collect::<Value>(), json!([[L, "L", "correct"], [BOX, null, "unchecked"]]));
    let text = run("2002/3");
    assert!(
        text.contains("Echo  (sample 1)\n  parse ")
            && text.contains("\n  part 1  L ")
            && text.contains("\n    ####\n"),
        "{text}"
    );
    assert!(run("2002/3 --quiet").starts_with("#...\\n"));
}

#[test]
fn puzzles_run_in_the_order_of_year_and_day() {
    let days = |name| reports(name).iter().map(|it| it["day"].clone()).dedup().collect::<Value>();
    assert_eq!([days("2001"), days("all")], [json!([1, 4]), json!([1, 4, 2, 3, 5])]);
    assert_eq!(
        ["2001", "all", "2001/1"].map(|it| run(it).contains("\ntotal ")),
        [true, true, false]
    );
}

#[test]
fn markdown_has_one_row_for_each_puzzle_and_no_answers() {
    let without_times = |line: &str| {
        let is_time = |word: &str| word.contains('.') && word.ends_with('s');
        line.split(' ').map(|word| if is_time(word) { "T" } else { word }).join(" ")
    };
    let rows = run("2001/4 2002/2 --markdown").lines().skip(2).map(without_times).collect_vec();
    let expected = [
        r"| 2001/4 | A\|b\\ \*c\* | T | unsolved | unsolved | T |",
        "| 2002/2 | Echo (sample) | T | T | T | T |",
        "| Total | | | | | T |",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_sample_that_windows_saved_reads_as_an_input_would() {
    assert_eq!(run("2003/5 --quiet --part 1"), "a\\nb\n");
}

#[test]
fn known_runs_no_part_that_lacks_an_answer() {
    assert_eq!(verdicts("2002/2 --known --part 2"), json!([[2, [[2, "correct"]]]]));
    for puzzle in ["2001/1", "2001/4", "2002/3"] {
        assert_eq!(verdicts(&format!("{puzzle} --known --part 2")), json!([]));
    }
}

#[test]
fn the_last_days_part_2_is_correct_once_the_site_has_accepted_it() {
    struct Unsolved<const YEAR: u16, const DAY: u8>;

    impl<const YEAR: u16, const DAY: u8> Solution for Unsolved<YEAR, DAY> {
        const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
        const TITLE: &str = "Unsolved";

        fn parse(_: &str) -> Result<Self> {
            Ok(Self)
        }

        fn part1(&self) -> Result<Answer> {
            Ok(Answer::UNSOLVED)
        }

        fn part2(&self) -> Result<Answer> {
            Ok(Answer::UNSOLVED)
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let inputs = Inputs::at(folder.path());
    for (day, answers, expected) in [
        (Day::of::<Unsolved<2019, 25>>(), "7\n0\n", "correct"),
        (Day::of::<Unsolved<2025, 12>>(), "7\n0\n", "correct"),
        (Day::of::<Unsolved<2019, 25>>(), "7\n", "unsolved"),
        (Day::of::<Unsolved<2019, 12>>(), "7\n0\n", "unsolved"),
    ] {
        fs::create_dir_all(folder.path().join(day.puzzle.year.to_string())).unwrap();
        fs::write(inputs.input_path(day.puzzle), "text").unwrap();
        fs::write(inputs.answers_path(day.puzzle), answers).unwrap();
        let report: Value = run_on(&[day], &inputs, "all --json").parse().unwrap();
        let verdicts = [0, 1].map(|part| &report["parts"][part]["verdict"]);
        assert_eq!(verdicts, ["unsolved", expected], "{report}");
    }
}

#[test]
fn a_days_own_program_takes_no_other_puzzle() {
    for (name, is_taken) in [("4", true), ("2001/4", true), ("2002/4", false), ("5", false)] {
        let options = Options::parse_from(["day04", name]);
        assert_eq!(options.task(&DAYS[..1]).is_ok(), is_taken, "{name}");
    }
}
