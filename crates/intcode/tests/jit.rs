//! When the JIT compiles, and that awkward programs still end up compiled.

use intcode::{Engine, Event, FaultKind, Machine, assemble};
use itertools::Itertools;
use pretty_assertions::assert_eq;

/// Checks that at least `percent` of the steps were compiled, or none in a build without the JIT.
#[track_caller]
fn assert_compiled(compiled: u64, steps: u64, percent: u64) {
    let is_as_expected = if cfg!(jit) { 100 * compiled >= percent * steps } else { compiled == 0 };
    assert!(is_as_expected, "{compiled} of {steps} steps were compiled");
}

fn machine(source: &str) -> Machine {
    Machine::new(&assemble(source).unwrap())
}

#[test]
fn awkward_loops_end_up_compiled() {
    for source in [
        // The base points into the code.
        "arb count\n lap: add [rb], 1, [rb]\n jz 0, more\n count: data 0\n more: jz 0, lap",
        // Only running shows where the jump lands.
        "lap: jz 0, [to]\n to: data on\n on: add [99], 1, [99]\n jz 0, lap",
        // Only running shows which operand is written.
        "lap: add sum+1, 0, [put+3]\n put: add [99], 1, [0]\n sum: add 0, 1, [99]\n jz 0, lap",
        // The frame reaches past the end of memory, and nothing makes that grow.
        "arb end\n lap: jz [end], lap\n out [rb+500]\n end: data 0",
        // A page is read and written, and so is a stack in one.
        "lap: add [1000000000], 1, [1000000000]\n jz 0, lap",
        "arb 1000000000\n lap: add [rb], 1, [rb]\n jz 0, lap",
        // The loop is not code at the first compile, and is restored afterwards.
        "lap: jnz [99], lap\n add 0, 0, [lap]\n wait: add [98], 1, [98]\n lt [98], 10000, [97]
         jnz [97], wait\n add 1005, 0, [lap]\n add 1, 0, [99]\n jz 0, lap",
        // The stack starts far past the program.
        "arb 100000\n lap: add [rb], 1, [rb]\n jz 0, lap",
    ] {
        let mut machine = machine(source);
        machine.set_step_limit(2_000_000);
        machine.run().unwrap_err();
        assert_compiled(machine.compiled_steps(), machine.steps(), 90);
    }
}

#[test]
fn the_shapes_of_large_programs_end_up_compiled() {
    let jump_table = format!(
        "const HANDLERS = 1000\n{}\n h: {} table: data h+{}",
        include_str!("../benches/programs/dispatch.asm"),
        "add [sum], [turn], [sum]\n jz 0, [rb]\n".repeat(1000),
        (0..7000).step_by(7).join(", h+"),
    );
    for (source, input) in [
        (include_str!("../benches/programs/linked.asm"), 29),
        (include_str!("../benches/programs/sparse_heap.asm"), 2000),
        (&jump_table, 1_500_000),
    ] {
        let [mut fast, mut plain] = [machine(source), machine(source)];
        plain.set_engine(Engine::Interpreter);
        assert_eq!(fast.run_to_halt([input]).unwrap(), plain.run_to_halt([input]).unwrap());
        assert_eq!(
            (fast.steps(), fast.allocated_words()),
            (plain.steps(), plain.allocated_words())
        );
        assert_compiled(fast.compiled_steps(), fast.steps(), 90);
    }
}

/// On aarch64 this needs long branches, and offsets and constants that fit no instruction.
#[test]
fn megabytes_of_code_at_a_high_address_end_up_compiled() {
    const BLOCKS: i64 = 14_000;
    let block = "add [rb+2000], 70000, [sum]\n add [sum], -5000000000, [rb-2000]
                 lt [sum], [rb-2000], [rb]\n jnz [rb], over\n add [rb-2000], 5000000001, [rb+2000]\n";
    let source = format!(
        "in [laps]\n arb stack+2000\n jz 0, lap\n data {}0\n lap: {} add [laps], -1, [laps]
         jnz [laps], lap\n over: out [rb+2000]\n hlt\n laps: data 0\n stack:\n const sum = 2500000",
        "0,".repeat(200_000),
        block.repeat(BLOCKS as usize),
    );
    let mut words = assemble(&source).unwrap().words().to_vec();
    words.resize(2_500_001, 0);
    let mut machine = Machine::new(&words.into());
    machine.set_engine(Engine::Eager);
    assert_eq!(machine.run_to_halt([1000]), Ok(vec![1000 * BLOCKS * 70_001]));
    assert_compiled(machine.compiled_steps(), machine.steps(), 50);
}

#[test]
fn a_clone_shares_code_but_not_the_countdown() {
    let mut original = machine(
        "again: in [count]\n spin: add [count], -1, [count]\n jnz [count], spin\n jz 0, again\n count: data 0",
    );
    let spin = |machine: &mut Machine, laps| {
        let before = machine.compiled_steps();
        machine.push_input(laps);
        assert_eq!(machine.run(), Ok(Event::NeedsInput));
        machine.compiled_steps() - before
    };
    assert_eq!(spin(&mut original, 9900), 0);
    assert_eq!(spin(&mut original.clone(), 500), 0);
    spin(&mut original, 500);
    assert_compiled(spin(&mut original.clone(), 500), 1000, 100);
}

/// Writes a value after each countdown, whose length is the word at address 1.
const COUNTDOWNS: &str = "again: add 1, 0, [count]\n spin: add [count], -1, [count]
    jnz [count], spin\n out 7\n jz 0, again\n count: data 0";

/// Calls `run` until a million more steps have passed, and returns how many of them were compiled.
fn run_event_by_event(machine: &mut Machine) -> u64 {
    let (end, before) = (machine.steps() + 1_000_000, machine.compiled_steps());
    while machine.steps() < end {
        assert_eq!(machine.run(), Ok(Event::Output(7)));
    }
    machine.compiled_steps() - before
}

#[test]
fn a_caller_that_stops_every_few_steps_pays_for_no_compile() {
    let mut machine = machine(COUNTDOWNS);
    assert_eq!(run_event_by_event(&mut machine), 0);
    machine.poke(1, 100).unwrap();
    assert_compiled(run_event_by_event(&mut machine), 1_000_000, 90);
}

#[test]
fn code_that_costs_more_to_enter_than_it_saves_is_dropped() {
    let mut machine = machine(COUNTDOWNS);
    machine.set_engine(Engine::Eager);
    assert!(run_event_by_event(&mut machine) < 10_000);
}

#[test]
fn the_clones_of_an_eager_machine_start_on_compiled_code() {
    let mut original = machine(include_str!("../benches/programs/calls.asm"));
    original.set_engine(Engine::Eager);
    let mut clone = original.clone();
    assert_eq!(clone.run_to_halt([10]), Ok(vec![55]));
    assert_compiled(clone.compiled_steps(), clone.steps(), 90);
}

#[test]
fn the_interpreter_never_compiles() {
    let mut machine = machine("lap: jz 0, lap\n hlt");
    machine.set_engine(Engine::Interpreter);
    machine.set_step_limit(100_000);
    machine.run().unwrap_err();
    assert_eq!((machine.steps(), machine.compiled_steps()), (100_000, 0));
}

#[test]
fn compiled_code_stops_just_before_a_late_overflow_or_wraps() {
    const LAPS: i64 = 100_000;
    for body in [
        format!("add [lap], {}, [unread]", i64::MAX - LAPS),
        format!("mul [lap], {}, [unread]", i64::MIN / LAPS),
        format!("mul [lap], -1, [rb]\n add [rb], {}, [rb]", i64::MIN + LAPS),
        format!("lt {LAPS}, [lap], [more]\n mul [more], {}, [more]\n arb [more]", i64::MAX),
    ] {
        let mut checked = machine(&format!(
            "arb unread\n again: add [lap], 1, [lap]\n {body}\n lt {LAPS}, [lap], [more]
             jz [more], again\n out [lap]\n hlt\n lap: data 0\n more: data 0\n unread: data 0"
        ));
        let mut wrapping = checked.clone();
        let fault = checked.run().unwrap_err();
        assert!(matches!(fault.kind(), FaultKind::Overflow { .. }), "{body}: {fault}");
        assert_eq!(checked.peek(checked.peek(3) as u64), LAPS + 1, "{body}");
        assert_compiled(checked.compiled_steps(), checked.steps(), 90);

        wrapping.set_wrapping(true);
        assert_eq!(wrapping.run_to_halt([]), Ok(vec![LAPS + 1]), "{body}");
        assert_compiled(wrapping.compiled_steps(), wrapping.steps(), 90);
    }
}
