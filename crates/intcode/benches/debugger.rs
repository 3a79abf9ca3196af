//! `intcode debug` during and after a long run, driven through pipes.

use divan::Bencher;
use divan::counter::ItemsCount;
use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use tempfile::NamedTempFile;

/// Memory in words: a puzzle's, a large sieve's, and nearly the default limit.
const SIZES: [i64; 3] = [4000, 1_000_000, 16_000_000];

/// Fills an array of a given size, and then counts for a given number of laps of five steps.
const SOURCE: &str = "
            in [size]
            in [laps]
            arb array
    fill:   add [size], 0, [rb]
            arb 1
            add [size], -1, [size]
            jnz [size], fill
    count:  add [sum], [laps], [sum]
            mul [sum], 3, [sum]
            add 1, 0, [same]
            add [laps], -1, [laps]
            jnz [laps], count
    done:   hlt
    size:   data 0
    laps:   data 0
    sum:    data 0
    same:   data 1
    unused: data 0
    array:";

struct Session(Child);

impl Session {
    /// Returns once the debugger has loaded the program and run `command`.
    fn start(size: i64, steps: i64, command: &str) -> Self {
        let source = NamedTempFile::with_suffix(".asm").unwrap();
        std::fs::write(&source, SOURCE).unwrap();
        let mut intcode = Command::new(env!("CARGO_BIN_EXE_intcode"));
        intcode
            .args(["debug", "--wrap", "--input", &format!("{size},{}", steps / 5)])
            .arg(source.path());
        let mut session =
            Self(intcode.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        session.execute(command);
        session
    }

    /// The last of the commands must be a move, whose closing line this waits for.
    fn execute(&mut self, commands: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("step ")));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // This closes its stdin, which ends it.
        self.0.wait().unwrap();
    }
}

#[divan::bench(args = SIZES, sample_count = 1, sample_size = 1)]
fn run_a_billion_steps(size: i64) {
    Session::start(size, 1_000_000_000, "continue");
}

/// Each sample goes back from another point between two checkpoints.
#[divan::bench(args = SIZES, sample_count = 10, sample_size = 1)]
fn back_after_a_billion_steps(bencher: Bencher, size: i64) {
    let session = RefCell::new(Session::start(size, 2_000_000_000, "step 1000000000"));
    bencher
        .with_inputs(|| session.borrow_mut().execute("step 7654321"))
        .bench_local_values(|_| session.borrow_mut().execute("back"));
}

/// An item is a step. `same` is written in every lap, but never changes.
#[divan::bench(args = ["break done", "watch unused", "watch same"], sample_count = 3, sample_size = 1)]
fn continue_with(bencher: Bencher, command: &str) {
    const STEPS: i64 = 100_000_000;
    bencher
        .counter(ItemsCount::new(STEPS as u64))
        .with_inputs(|| Session::start(1, STEPS, &format!("{command}\nstep 0")))
        .bench_local_refs(|session| session.execute("continue"));
}

fn main() {
    divan::main();
}
