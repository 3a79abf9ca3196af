//! Running up to a breakpoint or a watchpoint, for debuggers and other tools.

use crate::engine::{Outcome, Traps, interpret};
use crate::isa::Instruction;
use crate::machine::{Machine, Stop};
use crate::vm::{Event, Fault, Outputs};

/// Why [`Machine::run_to_break`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Break {
    /// The next instruction has a breakpoint.
    Breakpoint,
    /// The last instruction changed a watched word.
    Watchpoint {
        /// The word's address.
        address: u64,
        /// Its value before the change.
        old: i64,
    },
    /// The run stopped as [`Machine::run_into`] would have.
    Stop(Stop),
}

impl Machine {
    /// Like [`run_into`](Self::run_into), but also stops before an instruction at a breakpoint, and
    /// after one that changes a watched word. The first instruction runs even if it has a
    /// breakpoint, so that calling this again continues the run. It always interprets.
    ///
    /// ```
    /// # use intcode::{Break, Machine};
    /// let mut counter = Machine::new(&"1001,7,1,7,1105,1,0,41".parse()?);
    /// let outputs = &mut Vec::new();
    /// let hit = counter.run_to_break(outputs, 100, |pc| pc == 0, |_| false)?;
    /// assert_eq!((hit, counter.steps()), (Break::Breakpoint, 2));
    /// let hit = counter.run_to_break(outputs, 100, |_| false, |address| address == 7)?;
    /// assert_eq!(hit, Break::Watchpoint { address: 7, old: 42 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_to_break(
        &mut self,
        outputs: &mut Vec<i64>,
        max: usize,
        is_breakpoint: impl Fn(u64) -> bool,
        is_watched: impl Fn(u64) -> bool,
    ) -> Result<Break, Fault> {
        self.jit.discard_code(&self.state);
        let full = outputs.len().saturating_add(max);
        let mut outputs = Outputs { values: outputs, full, respond: None };
        while outputs.values.len() < full {
            // The single step takes the instruction that the interpreter has stopped before.
            let watched = self.next_destination().filter(|&address| is_watched(address));
            let before = watched.map(|address| (address, self.peek(address)));
            match self.step()? {
                Some(Event::Output(value)) => outputs.values.push(value),
                Some(Event::NeedsInput) => return Ok(Break::Stop(Stop::NeedsInput)),
                Some(Event::Halted) => return Ok(Break::Stop(Stop::Halted)),
                None => {}
            }
            if let Some((address, old)) = before.filter(|&(at, old)| self.peek(at) != old) {
                return Ok(Break::Watchpoint { address, old });
            }
            while outputs.values.len() < full {
                let traps = DebugTraps { is_breakpoint: &is_breakpoint, is_watched: &is_watched };
                match interpret(&mut self.state, Some(&mut outputs), traps) {
                    Outcome::Paused => {}
                    Outcome::Output(value) => outputs.values.push(value),
                    Outcome::Halted => return Ok(Break::Stop(Stop::Halted)),
                    Outcome::NeedsInput | Outcome::AfterJump | Outcome::Stuck => break,
                }
            }
            if is_breakpoint(self.pc()) {
                return Ok(Break::Breakpoint);
            }
        }
        Ok(Break::Stop(Stop::Full))
    }

    /// The address that the next instruction writes to, if it does.
    fn next_destination(&self) -> Option<u64> {
        let words = self.state.next_words();
        let instruction = Instruction::decode(words[0])?;
        let operand = instruction.destination()?;
        instruction.modes[operand].address(words[1 + operand], self.base())?.try_into().ok()
    }
}

struct DebugTraps<B, W> {
    is_breakpoint: B,
    is_watched: W,
}

impl<B: Fn(u64) -> bool, W: Fn(u64) -> bool> Traps for DebugTraps<B, W> {
    #[inline(always)]
    fn stops_before(&self, pc: usize) -> bool {
        (self.is_breakpoint)(pc as u64)
    }

    #[inline(always)]
    fn stops_before_write(&self, address: usize, old: i64, new: i64) -> bool {
        (self.is_watched)(address as u64) && new != old
    }
}
