//! The interpreter's inner loop: ordinary instructions on flat memory, with one arm for each
//! combination of opcode and modes. It stops before anything else.

use crate::instruction::{Instruction, Mode, Opcode, TABLE};
use crate::state::State;
use std::collections::VecDeque;

/// Where a fast engine puts outputs. It stops before one that would lengthen `values` past `room`.
pub(crate) struct Outputs<'a> {
    pub(crate) values: &'a mut Vec<i64>,
    pub(crate) room: usize,
}

/// What the compiled tier needs the interpreter to look out for. `()` looks out for nothing.
pub(crate) trait Watch {
    /// Whether to stop before a write to this address.
    fn guards(&self, _address: usize) -> bool {
        false
    }

    /// Whether to stop after a jump to this address.
    fn awaits(&self, _target: usize) -> bool {
        false
    }
}

impl Watch for () {}

/// Every valid instruction.
const ARMS: [Instruction; 98] = {
    let mut arms = [Instruction { opcode: Opcode::Halt, modes: [Mode::Position; 3] }; 98];
    let (mut candidate, mut count) = (0, 0);
    // The last row of the table is the halt, which is left to the single step.
    while candidate < 27 * (TABLE.len() - 1) {
        let modes = candidate as i64 % 27;
        let word = TABLE[candidate / 27].number
            + modes % 3 * 100
            + modes / 3 % 3 * 1000
            + modes / 9 * 10_000;
        if let Some(instruction) = Instruction::decode(word)
            && instruction.encode() == word
        {
            arms[count] = instruction;
            count += 1;
        }
        candidate += 1;
    }
    assert!(count == arms.len());
    arms
};

/// For each word, its position in [`ARMS`], or the length of that if it has none.
static ARM_OF_WORD: [u8; 22_209] = {
    let (mut table, mut arm) = ([ARMS.len() as u8; 22_209], 0);
    while arm < ARMS.len() {
        table[ARMS[arm].encode() as usize] = arm as u8;
        arm += 1;
    }
    table
};

/// Runs at most `fuel` instructions.
#[inline(never)]
pub(crate) fn sprint(state: &mut State, fuel: u64, outputs: &mut Outputs, watch: impl Watch) {
    let Ok(pc) = usize::try_from(state.pc) else { return };
    let (memory, input) = (state.memory.flat_mut(), &mut state.input);
    let mut cpu = Cpu { memory, pc, base: state.base, fuel, input, outputs, watch };
    while cpu.fuel > 0 && cpu.dispatch().is_some() {}
    (state.pc, state.base) = (cpu.pc as u64, cpu.base);
    state.steps += fuel - cpu.fuel;
}

/// The state as locals, so that it can live in registers.
struct Cpu<'a, 'b, W> {
    memory: &'a mut [i64],
    pc: usize,
    base: i64,
    fuel: u64,
    input: &'a mut VecDeque<i64>,
    outputs: &'a mut Outputs<'b>,
    watch: W,
}

impl<W: Watch> Cpu<'_, '_, W> {
    /// Runs one instruction. `None` ends the sprint.
    #[inline(always)]
    fn dispatch(&mut self) -> Option<()> {
        if self.pc >= self.memory.len().saturating_sub(3) {
            return None;
        }
        macro_rules! arms {
            ($($arm:literal)*) => {
                match *ARM_OF_WORD.get(usize::try_from(self.memory[self.pc] as u64).ok()?)? {
                    $($arm => self.execute::<$arm>(),)*
                    _ => None,
                }
            };
        }
        arms!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
            33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62
            63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92
            93 94 95 96 97
        )
    }

    #[inline(always)]
    fn execute<const ARM: usize>(&mut self) -> Option<()> {
        let Instruction { opcode, modes: [a, b, c] } = const { ARMS[ARM] };
        match const { ARMS[ARM].opcode } {
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => {
                let value = opcode.compute(self.load(a, 1)?, self.load(b, 2)?);
                self.store(c, 3, value)?;
            }
            Opcode::Input => {
                self.store(a, 1, *self.input.front()?)?;
                self.input.pop_front();
            }
            Opcode::Output if self.outputs.values.len() < self.outputs.room => {
                let value = self.load(a, 1)?;
                self.outputs.values.push(value);
            }
            Opcode::JumpIfNonZero | Opcode::JumpIfZero => {
                if opcode.jumps_on(self.load(a, 1)?) {
                    self.pc = usize::try_from(self.load(b, 2)?).ok()?;
                    self.fuel -= 1;
                    return (!self.watch.awaits(self.pc)).then_some(());
                }
            }
            Opcode::AdjustBase => self.base = self.base.wrapping_add(self.load(a, 1)?),
            Opcode::Output | Opcode::Halt => return None,
        }
        self.pc += opcode.size();
        self.fuel -= 1;
        Some(())
    }

    #[inline(always)]
    fn load(&self, mode: Mode, offset: usize) -> Option<i64> {
        self.memory.get(self.address(mode, offset)?).copied()
    }

    #[inline(always)]
    fn store(&mut self, mode: Mode, offset: usize, value: i64) -> Option<()> {
        let address = self.address(mode, offset)?;
        *self.memory.get_mut(address).filter(|_| !self.watch.guards(address))? = value;
        Some(())
    }

    /// A negative address comes out too large for any memory.
    #[inline(always)]
    fn address(&self, mode: Mode, offset: usize) -> Option<usize> {
        let own = self.pc + offset;
        let address = match mode {
            Mode::Position => self.memory[own],
            Mode::Immediate => return Some(own),
            Mode::Relative => self.base.wrapping_add(self.memory[own]),
        };
        usize::try_from(address as u64).ok()
    }
}
