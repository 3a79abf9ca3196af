//! Each engine on workloads of our own.

use divan::Bencher;
use intcode::{Engine, Event, Machine, Program, assemble};

const ENGINES: [Engine; 2] = [Engine::Interpreter, Engine::Auto];

/// Fibonacci numbers by plain recursion.
const CALLS: &str = "
            arb stack
            in [rb+1]
            add done, 0, [rb]
            jz 0, fib
    done:   out [rb+1]
            hlt
    fib:    lt [rb+1], 2, [rb+2]
            jnz [rb+2], [rb]
            arb 3
            add [rb-2], -1, [rb+1]
            add first, 0, [rb]
            jz 0, fib
    first:  add [rb+1], 0, [rb-1]
            add [rb-2], -2, [rb+1]
            add second, 0, [rb]
            jz 0, fib
    second: add [rb+1], [rb-1], [rb-2]
            arb -3
            jz 0, [rb]
    stack:";

/// Running sums over 1,000 words, again and again.
const ARRAYS: &str = "
            in [laps]
    lap:    add array, 0, [get+1]
    get:    add [0], [sum], [sum]
            add [get+1], 0, [put+3]
    put:    add [sum], 0, [0]
            add [get+1], 1, [get+1]
            lt [get+1], array+1000, [more]
            jnz [more], get
            add [laps], -1, [laps]
            jnz [laps], lap
            out [sum]
            hlt
    laps:   data 0
    more:   data 0
    sum:    data 1
    array:";

/// Rewrites one of its opcodes on every lap, through a pointer.
const REWRITES: &str = "
            in [laps]
    lap:    mul [word], -1, [word]
            add [word], 2003, [word]
            add flip, 0, [put+3]
    put:    add [word], 0, [0]
    flip:   add [sum], 3, [sum]
            add [laps], -1, [laps]
            jnz [laps], lap
            out [sum]
            hlt
    laps:   data 0
    word:   data 1001
    sum:    data 1";

fn main() {
    divan::main();
}

fn machine(program: &Program, engine: Engine) -> Machine {
    let mut machine = Machine::new(program);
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
fn opcode_rewritten_every_lap(bencher: Bencher, engine: Engine) {
    run(bencher, REWRITES, engine, 500_000);
}

/// Each lap writes to an operand that compiled code had baked in, and then runs it.
#[divan::bench(args = ENGINES)]
fn new_operand_written_every_lap(bencher: Bencher, engine: Engine) {
    let body = "add [sum], 1, [sum]\n".repeat(2000);
    let source = format!(
        "in [laps]\n lap: add [put+3], 4, [put+3]\n put: add [laps], 0, [body-2]\n body: {body}
         add [laps], -1, [laps]\n jnz [laps], lap\n hlt\n laps: data 0\n sum: data 0"
    );
    run(bencher, &source, engine, 2000);
}

/// 5,000 clones of a 500-word machine, which run about 300 instructions each.
#[divan::bench(args = ENGINES, sample_count = 300)]
fn short_lived_clones(bencher: Bencher, engine: Engine) {
    let mut words = assemble(CALLS).unwrap().words().to_vec();
    words.resize(500, 0);
    let original = machine(&words.into(), engine);
    bencher.bench(|| {
        for _ in 0..5000 {
            let mut clone = original.clone();
            clone.push_input(7);
            assert_eq!(clone.run(), Ok(Event::Output(13)));
        }
    });
}
