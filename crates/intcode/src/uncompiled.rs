//! What stands in for the compiled tier in a build without it.

use crate::Engine;
use crate::sprint::{Outputs, sprint};
use crate::state::State;

#[derive(Clone, Default)]
pub(crate) struct Tier {}

impl Tier {
    pub(crate) fn restart(&mut self, _: Engine) {}

    pub(crate) fn steps(&self) -> u64 {
        0
    }

    pub(crate) fn note_write(&mut self, _: u64) {}

    pub(crate) fn run(&mut self, state: &mut State, outputs: &mut Outputs) -> bool {
        sprint(state, state.fuel(), outputs, ());
        false
    }
}
