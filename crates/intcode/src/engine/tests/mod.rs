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
fn compare(engine: Engine, percent: u64) {
    let (mut seeded, bytes) =
        (TestRunner::deterministic(), prop::collection::vec(any::<u8>(), 1200));
    let (mut compiled, mut steps) = (0, 0);
    for _ in 0..600 {
        let machine = differential::check(
            &mut differential::Choices(&bytes.new_tree(&mut seeded).unwrap().current()),
            engine,
            40,
        );
        (compiled, steps) = (compiled + machine.compiled_steps(), steps + machine.steps());
    }
    let is_as_expected = if cfg!(jit) { 100 * compiled >= percent * steps } else { compiled == 0 };
    assert!(is_as_expected, "{compiled} of {steps} steps were compiled");
}

#[test]
fn the_eager_engine_agrees_on_self_modifying_programs() {
    compare(Engine::Eager, 40);
}

#[test]
fn the_default_engine_agrees_on_self_modifying_programs() {
    compare(Engine::Auto, 10);
}
