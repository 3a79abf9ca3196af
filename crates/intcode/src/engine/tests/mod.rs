//! Every engine against the single step, on seeded programs.
//!
//! These are unit tests so that a compile that fails verification panics, instead of falling back
//! to the interpreter unseen.

mod differential;

use crate::Engine;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// At least `percent` of the steps must be compiled, or the comparison would say little of the JIT.
/// A build without the JIT must compile none.
fn compare(engine: Engine, wraps: bool, percent: u64) {
    let (mut seeded, bytes) =
        (TestRunner::deterministic(), prop::collection::vec(any::<u8>(), 1200));
    let (mut compiled, mut steps, mut late_overflows) = (0, 0, 0);
    for _ in 0..600 {
        let bytes = bytes.new_tree(&mut seeded).unwrap().current();
        let tally = differential::check(&mut differential::Choices(&bytes), engine, wraps, 40);
        compiled += tally.compiled_steps;
        steps += tally.steps;
        late_overflows += tally.late_overflows;
    }
    let is_as_expected = if cfg!(jit) { 100 * compiled >= percent * steps } else { compiled == 0 };
    assert!(is_as_expected, "{compiled} of {steps} steps were compiled");
    if cfg!(jit) && !wraps {
        assert!(late_overflows >= 30, "only {late_overflows} overflows followed compiled code");
    }
}

#[test]
fn the_eager_engine_agrees_on_self_modifying_programs() {
    compare(Engine::Eager, false, 40);
}

#[test]
fn the_default_engine_agrees_on_self_modifying_programs() {
    compare(Engine::Auto, false, 10);
}

#[test]
fn the_eager_engine_agrees_when_wrapping() {
    compare(Engine::Eager, true, 40);
}

#[test]
fn the_default_engine_agrees_when_wrapping() {
    compare(Engine::Auto, true, 10);
}
