//! Every engine against the single step, and the compiled tier's choices.

mod twins;

use intcode::{Engine, Event, Machine, assemble};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const HAS_TIER: bool =
    cfg!(all(feature = "compiled", target_arch = "x86_64", target_pointer_width = "64"));

/// Checks that at least `percent` of the steps were compiled, or none in a build without the tier.
#[track_caller]
fn assert_compiled(compiled: u64, steps: u64, percent: u64) {
    let is_as_expected = if HAS_TIER { 100 * compiled >= percent * steps } else { compiled == 0 };
    assert!(is_as_expected, "{compiled} of {steps} steps were compiled");
}

fn compare(engine: Engine, percent: u64) {
    let (mut seeded, bytes) =
        (TestRunner::deterministic(), prop::collection::vec(any::<u8>(), 1200));
    let (mut compiled, mut steps) = (0, 0);
    for _ in 0..600 {
        let machine = twins::check(
            &mut twins::Dice(&bytes.new_tree(&mut seeded).unwrap().current()),
            engine,
            40,
        );
        (compiled, steps) = (compiled + machine.compiled_steps(), steps + machine.steps());
    }
    assert_compiled(compiled, steps, percent);
}

#[test]
fn the_eager_engine_agrees_on_restless_programs() {
    compare(Engine::Eager, 40);
}

#[test]
fn the_default_engine_agrees_on_restless_programs() {
    compare(Engine::Auto, 10);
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
fn a_clone_shares_code_but_not_the_wait_for_it() {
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

#[test]
fn the_interpreter_never_compiles() {
    let mut machine = machine("lap: jz 0, lap\n hlt");
    machine.set_engine(Engine::Interpreter);
    machine.set_step_limit(100_000);
    machine.run().unwrap_err();
    assert_eq!((machine.steps(), machine.compiled_steps()), (100_000, 0));
}
