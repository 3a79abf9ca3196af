//! Telling code from data without running it, for the disassembler and the JIT.
//!
//! The result is only a guess. A wrong guess makes a listing less readable or compiled code slower,
//! but never incorrect.

use super::instruction::{Instruction, Mode, Opcode};

/// What is known about one address.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    /// A reachable instruction starts here.
    pub(crate) code: bool,
    /// A jump names this address.
    pub(crate) target: bool,
    /// A call returns here.
    pub(crate) returned_to: bool,
    /// An instruction names this address as its destination.
    pub(crate) written: bool,
    /// An instruction stores this address as a constant.
    stored: bool,
}

/// Marks what is reachable from each of `roots` in turn. `marks` has an entry for each word. A word
/// that is marked `written`, by the caller or by this search, is not taken as a constant.
pub(crate) fn mark_reachable(
    words: &[i64],
    marks: &mut [Marks],
    mut roots: impl Iterator<Item = usize>,
) {
    let inside = |value: i64| usize::try_from(value).ok().filter(|&address| address < words.len());
    let mut targets = Vec::new();
    while let Some(mut pc) = targets.pop().or_else(|| roots.next()) {
        while let Some((instruction, operands)) = Instruction::at(words, pc)
            && !marks[pc].code
        {
            let Instruction { opcode, modes } = instruction;
            let next = pc + opcode.size();
            marks[pc].code = true;
            let is_fixed = |operand: usize| !marks[pc + 1 + operand].written;
            let constant = |operand: usize| {
                (modes[operand] == Mode::Immediate && is_fixed(operand)).then(|| operands[operand])
            };

            if opcode.is_jump() {
                let taken = constant(0).map(|condition| opcode.jumps_on(condition));
                if let Some(target) = constant(1).and_then(inside).filter(|_| taken != Some(false))
                {
                    marks[target].target = true;
                    targets.push(target);
                }
                if taken == Some(true) {
                    // A call stores the address after its jump, and then jumps.
                    let Some(after) = marks.get_mut(next).filter(|after| after.stored) else {
                        break;
                    };
                    after.returned_to = true;
                }
            } else if opcode.spec().writes {
                let last = operands.len() - 1;
                let is_direct = modes[last] == Mode::Position && is_fixed(last);
                let stored = constant(0).zip(constant(1)).map(|(a, b)| opcode.compute(a, b).0);
                if let Some(address) = stored.and_then(inside) {
                    marks[address].stored = true;
                }
                if let Some(address) = inside(operands[last]).filter(|_| is_direct) {
                    marks[address].written = true;
                }
            } else if opcode == Opcode::Halt {
                break;
            }
            pc = next;
        }
    }
}
