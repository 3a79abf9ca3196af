//! The JIT and the interpreter against the single step, on the programs of the differential tests.
#![no_main]

#[allow(dead_code, reason = "only the tests read the tally")]
#[path = "../../../crates/intcode/src/engine/tests/differential/mod.rs"]
mod differential;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let wraps = bytes.len() % 2 == 1;
    differential::check(&mut differential::Choices(bytes), intcode::Engine::Eager, wraps, 6);
});
