//! What stands in for the JIT in a build without it. Every engine then interprets.

use super::{Engine, Outcome, interpret};
use crate::vm::{Outputs, State};

pub(crate) struct Jit;

impl Jit {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn fork(&self, _: &State) -> Self {
        Self
    }

    pub(crate) fn set_engine(&mut self, _: Engine, _: &State) {}

    pub(crate) fn discard_code(&mut self, _: &State) {}

    pub(crate) fn recompile(&mut self, _: &State) {}

    pub(crate) fn compiled_steps(&self) -> u64 {
        0
    }

    pub(crate) fn note_write(&mut self, _: u64, _: Option<usize>, _: u64) {}

    #[inline(always)]
    pub(crate) fn run(&mut self, state: &mut State, outputs: Option<&mut Outputs>) -> Outcome {
        interpret(state, outputs, ())
    }
}
