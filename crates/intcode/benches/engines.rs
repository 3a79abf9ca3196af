//! Each engine on workloads of our own.
//!
//! The default engine should never be much slower than the interpreter. If the interpreter takes
//! four times as long on `calls`, the calls between its handlers are no longer compiled as jumps.

use divan::Bencher;
use intcode::{Engine, Event, Machine, Program, assemble};
use itertools::Itertools;

const ENGINES: [Engine; 2] = [Engine::Interpreter, Engine::Auto];

const CALLS: &str = include_str!("programs/calls.asm");
const ARRAYS: &str = include_str!("programs/arrays.asm");
const REWRITES: &str = include_str!("programs/rewrites.asm");

fn main() {
    divan::main();
}

fn machine(program: &Program, engine: Engine) -> Machine {
    let mut machine = Machine::new(program);
    // Some workloads keep a running product, which overflows.
    machine.set_wrapping(true);
    machine.set_engine(engine);
    machine
}

fn run(bencher: Bencher, source: &str, engine: Engine, input: i64) {
    let program = assemble(source).unwrap();
    bencher.bench(|| machine(&program, engine).run_to_halt([input]).unwrap());
}

#[divan::bench(args = ENGINES)]
fn calls(bencher: Bencher, engine: Engine) {
    run(bencher, CALLS, engine, 27);
}

#[divan::bench(args = ENGINES)]
fn arrays(bencher: Bencher, engine: Engine) {
    run(bencher, ARRAYS, engine, 1000);
}

#[divan::bench(args = ENGINES)]
fn stack_among_the_code(bencher: Bencher, engine: Engine) {
    run(bencher, include_str!("programs/linked.asm"), engine, 27);
}

fn jump_table(bencher: Bencher, engine: Engine, handlers: usize, laps: i64) {
    let handler = |n| format!("h{n}: mul [sum], 3, [rb+1]\n add [rb+1], {n}, [sum]\n jz 0, [rb]\n");
    let source = format!(
        "const HANDLERS = {handlers}\n{}{} table: data h{}",
        include_str!("programs/dispatch.asm"),
        (0..handlers).map(handler).join(""),
        (0..handlers).join(", h"),
    );
    run(bencher, &source, engine, laps);
}

#[divan::bench(args = ENGINES, sample_count = 20)]
fn jump_table_of_1000(bencher: Bencher, engine: Engine) {
    jump_table(bencher, engine, 1000, 3_000_000);
}

#[divan::bench(args = ENGINES, sample_count = 10)]
fn jump_table_of_100_000(bencher: Bencher, engine: Engine) {
    jump_table(bencher, engine, 100_000, 15_000_000);
}

#[divan::bench(args = ENGINES)]
fn sparse_heap(bencher: Bencher, engine: Engine) {
    run(bencher, include_str!("programs/sparse_heap.asm"), engine, 1000);
}

#[divan::bench(args = ENGINES)]
fn opcode_rewritten_every_lap(bencher: Bencher, engine: Engine) {
    run(bencher, REWRITES, engine, 500_000);
}

/// Each lap writes to an operand that compiled code had folded, and then runs it.
#[divan::bench(args = ENGINES)]
fn new_operand_written_every_lap(bencher: Bencher, engine: Engine) {
    let body = "add [sum], 1, [sum]\n".repeat(2000);
    let source = format!(
        "in [laps]\n lap: add [put+3], 4, [put+3]\n put: add [laps], 0, [body-2]\n body: {body}
         add [laps], -1, [laps]\n jnz [laps], lap\n hlt\n laps: data 0\n sum: data 0"
    );
    run(bencher, &source, engine, 2000);
}

/// A loop around `run`, for a million steps, on a program that stops after every `STEPS` of them.
#[divan::bench(args = ENGINES, consts = [4, 13, 22, 31, 100])]
fn one_event_at_a_time<const STEPS: usize>(bencher: Bencher, engine: Engine) {
    let work =
        "mul [sum], 3, [rb]\n add [rb], [value], [sum]\n lt [sum], 0, [rb+1]\n".repeat(STEPS / 3);
    let source = format!(
        "arb stack\n lap: in [value]\n {work} out [sum]\n {work} jz 0, lap
         value: data 0\n sum: data 0\n stack: data 0, 0"
    );
    let program = assemble(&source).unwrap();
    bencher.bench(|| {
        let mut machine = machine(&program, engine);
        let mut last = 1;
        while machine.steps() < 1_000_000 {
            match machine.run().unwrap() {
                Event::Output(value) => last = value,
                Event::NeedsInput | Event::Halted => machine.push_input(last),
            }
        }
    });
}

/// A program of 500 words that runs about 300 instructions, and keeps its stack beyond its end.
fn small_program() -> Program {
    let padded = CALLS.replace("\nstack:", &format!("\n data {}0\n stack:", "0,".repeat(430)));
    assemble(&padded).unwrap()
}

fn run_5000(bencher: Bencher, make: impl Fn() -> Machine + Sync) {
    bencher.bench(|| {
        for _ in 0..5000 {
            let mut machine = make();
            machine.push_input(7);
            assert_eq!(machine.run(), Ok(Event::Output(13)));
        }
    });
}

#[divan::bench(args = ENGINES, sample_count = 300)]
fn many_new_machines(bencher: Bencher, engine: Engine) {
    let program = small_program();
    run_5000(bencher, || machine(&program, engine));
}

#[divan::bench(args = [Engine::Interpreter, Engine::Auto, Engine::Eager], sample_count = 300)]
fn many_clones(bencher: Bencher, engine: Engine) {
    let original = machine(&small_program(), engine);
    run_5000(bencher, || original.clone());
}
