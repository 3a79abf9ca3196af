//! A day that does what its input says.
//!
//! The input has an action for part 1 and one for part 2, between commas. More may follow, as in
//! `a,b,parse: print,drop: exit`. An action that starts `in round 3: ` is skipped in other rounds.
//! An action with no answer of its own gives `done`, and any word that is no action is the answer.

use anyhow::{Result, bail};
use itertools::Itertools;
use solution::{Answer, Puzzle, Sample, Solution};
use std::hint::black_box;
use std::process::{self, Command};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, io, panic, thread};

/// How many times an input has been parsed.
static ROUND: AtomicU32 = AtomicU32::new(0);

thread_local!(static ABORT_AT_THREAD_END: AbortOnDrop = const { AbortOnDrop });

pub(crate) struct Scripted<const YEAR: u16, const DAY: u8> {
    actions: Vec<String>,
}

impl<const YEAR: u16, const DAY: u8> Scripted<YEAR, DAY> {
    fn action_at(&self, index: usize) -> &str {
        self.actions.get(index).map_or("", String::as_str)
    }

    fn action_after(&self, prefix: &str) -> &str {
        self.actions.iter().find_map(|action| action.strip_prefix(prefix)).unwrap_or_default()
    }
}

impl<const YEAR: u16, const DAY: u8> Solution for Scripted<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = "Scripted";
    const SAMPLE: Sample = Sample { input: "7,8", answers: [Some("7"), Some("8")] };

    fn parse(text: &str) -> Result<Self> {
        ROUND.fetch_add(1, Ordering::Relaxed);
        let day = Self { actions: text.split(',').map(str::to_owned).collect() };
        perform(day.action_after("parse: "))?;
        Ok(day)
    }

    fn part1(&self) -> Result<Answer> {
        perform(self.action_at(0))
    }

    fn part2(&self) -> Result<Answer> {
        perform(self.action_at(1))
    }
}

impl<const YEAR: u16, const DAY: u8> Drop for Scripted<YEAR, DAY> {
    fn drop(&mut self) {
        let _ = perform(self.action_after("drop: "));
    }
}

fn perform(action: &str) -> Result<Answer> {
    let round = ROUND.load(Ordering::Relaxed);
    if let Some((when, action)) = action.split_once(": ") {
        return if when == format!("in round {round}") {
            perform(action)
        } else {
            Ok("done".into())
        };
    }
    match action {
        "unsolved" => return Ok(Answer::UNSOLVED),
        "round number" => return Ok(round.into()),
        "process id" => return Ok(process::id().into()),
        "fail" => bail!("on purpose"),
        "panic" => panic!("on purpose"),
        "pass on a panic" => panic::resume_unwind(Box::new("on purpose")),
        "print" => print!("debugging"),
        "println" => println!("debugging"),
        "read stdin" => {
            eprintln!("reading");
            return Ok(io::read_to_string(io::stdin())?.into());
        }
        "exit" => process::exit(0),
        "exit 101" => process::exit(101),
        "exit -1" => process::exit(-1),
        "abort" => process::abort(),
        "abort at thread end" => ABORT_AT_THREAD_END.with(|_| ()),
        "overflow the stack" => return Ok(recurse(0).into()),
        "change folder" => env::set_current_dir("inputs")?,
        "leave a thread" => drop(thread::spawn(hang)),
        "leave stdout locked" => leave_stdout_locked()?,
        "sleep" => thread::sleep(Duration::from_millis(100)),
        "hang" => hang(),
        "wait for a child" => wait_for_child()?,
        "leave a child" => drop(this_program_as("read stdin")?.spawn()?),
        "descriptors" => return Ok(open_descriptors(process::id()).into()),
        #[cfg(unix)]
        "parent's descriptors" => {
            return Ok(open_descriptors(std::os::unix::process::parent_id()).into());
        }
        "child's descriptors" => {
            let output = this_program_as("list descriptors")?.output()?;
            return Ok(String::from_utf8(output.stdout)?.into());
        }
        _ => return Ok(action.into()),
    }
    Ok("done".into())
}

fn this_program_as(role: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.env("ROLE", role);
    Ok(command)
}

/// It writes the child's id to a file, for a stand-in for `pgrep`.
fn wait_for_child() -> io::Result<()> {
    let mut child = this_program_as("hang")?.spawn()?;
    fs::write(format!("child of {}", process::id()), format!("{}\n", child.id()))?;
    child.wait()?;
    Ok(())
}

/// Something should end the process meanwhile. If nothing does, the last line fails the test.
pub(crate) fn hang() {
    eprintln!("hanging");
    thread::sleep(Duration::from_secs(30));
    eprintln!("this process was left running");
}

/// What a process has open beyond stdin, stdout and stderr, such as `pipe:[4711]`. For Linux only.
pub(crate) fn open_descriptors(process_id: u32) -> String {
    let targets =
        (3..256).flat_map(|number| fs::read_link(format!("/proc/{process_id}/fd/{number}")));
    targets.map(|target| target.display().to_string()).join(" ")
}

fn leave_stdout_locked() -> Result<()> {
    let (locked, is_locked) = mpsc::channel();
    thread::spawn(move || {
        let _lock = io::stdout().lock();
        locked.send(()).unwrap();
        hang();
    });
    Ok(is_locked.recv()?)
}

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 1024]);
    if depth == u64::MAX { 0 } else { recurse(depth + 1) ^ black_box(frame)[0] }
}

struct AbortOnDrop;

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        process::abort();
    }
}
