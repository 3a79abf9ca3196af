//! A runner of made-up days, which stay the same whichever days the user adds or removes. With
//! `$ALONE` set, it is the program of 2004/1.

use anyhow::{Result, bail};
use harness::Day;
use solution::{Answer, Puzzle, Sample, Solution};
use std::hint::black_box;
use std::process::{self, Command, ExitCode};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

const L: &str = "#...\n#...\n#...\n#...\n#...\n####";
const BOX: &str = "####\n#..#\n#..#\n#..#\n#..#\n####";

/// Part 1 is the sample itself, and part 2 is 1.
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
        5 => &[Sample { input: "\u{feff}a\r\nb\r\n\r\n", answers: [None, None] }],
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
        Ok(1.into())
    }
}

/// The input's words, between commas, say what to do in part 1, in part 2, in `drop` and in `parse`.
struct Scripted<const YEAR: u16, const DAY: u8>(String);

impl<const YEAR: u16, const DAY: u8> Scripted<YEAR, DAY> {
    /// Any other word is the answer itself.
    fn obey(&self, place: usize) -> Result<Answer> {
        let word = self.0.split(',').nth(place).unwrap_or_default();
        match word {
            "unsolved" => return Ok(Answer::UNSOLVED),
            "fail" => bail!("on purpose"),
            "panic" => panic!("on purpose"),
            "print" => print!("debugging"),
            "ask" => return Ok(io::read_to_string(io::stdin())?.into()),
            "exit" => process::exit(0),
            "exit 101" => process::exit(101),
            "abort" => process::abort(),
            "recurse" => return Ok(recurse(0).into()),
            "wander" => env::set_current_dir("inputs")?,
            "linger" => drop(thread::spawn(sleep_forever)),
            "hog" => {
                let (locked, is_locked) = mpsc::channel();
                thread::spawn(move || {
                    let _lock = io::stdout().lock();
                    locked.send(()).map(|()| sleep_forever())
                });
                is_locked.recv()?;
            }
            "abort later" => LAST.with(|_| ()),
            "nap" => thread::sleep(Duration::from_millis(20)),
            "hang" => sleep_forever(),
            "delegate" => drop(Command::new(env::current_exe()?).env("HANG", "1").status()?),
            "id" => return Ok(process::id().into()),
            _ => {}
        }
        Ok(word.into())
    }
}

impl<const YEAR: u16, const DAY: u8> Solution for Scripted<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = "Scripted";
    const SAMPLE: Sample = Sample { input: "7,8", answers: [Some("7"), Some("8")] };

    fn parse(text: &str) -> Result<Self> {
        let day = Self(text.to_owned());
        day.obey(3)?;
        Ok(day)
    }

    fn part1(&self) -> Result<Answer> {
        self.obey(0)
    }

    fn part2(&self) -> Result<Answer> {
        self.obey(1)
    }
}

impl<const YEAR: u16, const DAY: u8> Drop for Scripted<YEAR, DAY> {
    fn drop(&mut self) {
        let _ = self.obey(2);
    }
}

struct AbortOnDrop;

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        process::abort();
    }
}

thread_local!(static LAST: AbortOnDrop = const { AbortOnDrop });

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 1024]);
    if depth == u64::MAX { 0 } else { recurse(depth + 1) ^ black_box(frame)[0] }
}

fn sleep_forever() {
    eprintln!("asleep");
    thread::sleep(Duration::MAX);
}

fn main() -> ExitCode {
    if env::var_os("HANG").is_some() {
        sleep_forever();
    }
    if env::var_os("ALONE").is_some() {
        return harness::day_main::<Scripted<2004, 1>>();
    }
    harness::main(&[
        Day::of::<Echo<2001, 4>>(),
        Day::of::<Echo<2002, 2>>(),
        Day::of::<Echo<2002, 3>>(),
        Day::of::<Echo<2001, 1>>(),
        Day::of::<Echo<2003, 5>>(),
        Day::of::<Scripted<2004, 1>>(),
        Day::of::<Scripted<2004, 12>>(),
        Day::of::<Scripted<2005, 25>>(),
        Day::of::<Scripted<2025, 12>>(),
    ])
}
