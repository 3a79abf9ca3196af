//! The JIT and the interpreter against the single step, on the programs of the differential tests.
#![no_main]

#[path = "../../../crates/intcode/src/engine/tests/differential/mod.rs"]
mod differential;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    differential::check(&mut differential::Choices(bytes), intcode::Engine::Eager, 6);
});
