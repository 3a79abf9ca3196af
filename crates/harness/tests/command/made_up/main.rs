//! A runner of made-up days, which stay the same whichever days the user adds or removes.
//!
//! `$ROLE` makes it another program: that of 2004/1 alone, a runner whose workers differ from it, or
//! one that a day starts.

mod echo;
mod puzzles;
mod scripted;

use echo::Echo;
use harness::Day;
use scripted::Scripted;
use std::process::ExitCode;
use std::{env, io};

const DAYS: &[Day] = &[
    Day::of::<Echo<2001, 4>>(),
    Day::of::<Echo<2002, 2>>(),
    Day::of::<Echo<2002, 3>>(),
    Day::of::<Echo<2001, 1>>(),
    Day::of::<Echo<2003, 5>>(),
    Day::of::<Echo<2003, 6>>(),
    Day::of::<Scripted<2004, 1>>(),
    Day::of::<Scripted<2004, 12>>(),
    Day::of::<Scripted<2005, 25>>(),
    Day::of::<Scripted<2006, 25>>(),
    Day::of::<Echo<2006, 25>>(),
];

/// The days after a rebuild that has taken most of them out.
const REBUILT_DAYS: &[Day] = &[Day::of::<Scripted<2004, 12>>(), Day::of::<Scripted<2005, 25>>()];

fn main() -> ExitCode {
    match env::var("ROLE").as_deref() {
        Ok("day") => return harness::day_main::<Scripted<2004, 1>>(),
        Ok("unreachable runner") if is_worker() => return ExitCode::FAILURE,
        Ok("rebuilt runner") if is_worker() => return harness::main(REBUILT_DAYS),
        Ok("hang") => scripted::hang(),
        Ok("read stdin") => drop(io::read_to_string(io::stdin())),
        Ok("list descriptors") => print!("{}", scripted::open_descriptors(std::process::id())),
        _ => return harness::main(DAYS),
    }
    ExitCode::SUCCESS
}

fn is_worker() -> bool {
    env::args().any(|argument| argument == "--supervisor")
}
