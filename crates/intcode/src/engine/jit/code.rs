//! Mapping machine code and running it. All of the workspace's `unsafe` is here.
#![allow(unsafe_code)]

use super::aarch64::{Aarch64, Reach};
use super::abi::{Context, Exit, Reason, Trampoline};
use super::emit::{Emitted, emit};
use super::ir::{CodeMap, Lowered, MAX_SLOT, MAX_SUPERBLOCK};
use super::verify::Verified;
use super::x86_64::X86_64;
use crate::engine::FAST_BASES;
use crate::vm::{Outputs, State};
use dynasmrt::cache_control::{prepare_for_execution, synchronize_icache};
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};
use std::ptr;

/// The most steps that one entry runs. Each moves the base by at most `2 * MAX_SLOT` unchecked, so
/// a base that starts within [`FAST_BASES`] can't overflow that way, and nor can a slot's address.
const MAX_FUEL: u64 = 1 << 48;
const _: () = assert!(MAX_FUEL as i64 * 2 * MAX_SLOT as i64 <= FAST_BASES.end / 2);

/// A compiled program. It never changes, so clones of a machine share it, also across threads.
pub(super) struct Code {
    /// Starts with the [`Trampoline`].
    buffer: ExecutableBuffer,
    /// For each address in the map, a pointer to the superblock that starts there, or 0.
    entries: Vec<usize>,
    map: CodeMap,
    exits: Vec<Exit>,
    flat_length: usize,
}

impl Code {
    /// `None` if the system refuses executable memory.
    pub(super) fn new(verified: Verified) -> Option<Self> {
        let emitted = emit_for_this_processor(&verified)?;
        let buffer = map_executable(&emitted.bytes)?;
        let Lowered { map, flat_length, .. } = verified.into_lowered();
        let mut entries = vec![0; map.0.len()];
        for (pc, offset) in emitted.entries {
            entries[pc] = buffer.ptr(offset).expose_provenance();
        }
        Some(Self { buffer, entries, map, exits: emitted.exits, flat_length })
    }

    #[inline]
    pub(super) fn has_entry(&self, pc: usize) -> bool {
        self.entry(pc).is_some()
    }

    #[inline]
    pub(super) fn is_folded(&self, address: usize) -> bool {
        self.map.is_folded(address)
    }

    #[inline]
    fn entry(&self, pc: usize) -> Option<usize> {
        self.entries.get(pc).copied().filter(|&entry| entry != 0)
    }

    /// Runs from the state's `pc`. Returns `None` if no superblock starts there, if the step limit
    /// might fall within one, or if the base is too large.
    #[inline(always)]
    pub(super) fn run(
        &self,
        state: &mut State,
        mut outputs: Option<&mut Outputs>,
    ) -> Option<Reason> {
        let mut entry =
            self.entry(state.cpu.pc as usize).filter(|_| FAST_BASES.contains(&state.cpu.base))?;
        let fuel = state.fuel().min(MAX_FUEL).checked_sub(MAX_SUPERBLOCK as u64)?;
        let steps_at_no_fuel = state.cpu.steps + fuel;
        let flat = state.memory.split().0;
        assert!(flat.len() >= self.flat_length, "flat memory never shrinks");
        let mut context = Context {
            flat: flat.as_mut_ptr(),
            length: flat.len(),
            base: state.cpu.base,
            fuel: fuel.cast_signed(),
            input: ptr::null(),
            input_end: ptr::null(),
            output: ptr::null_mut(),
            output_end: ptr::null_mut(),
            entries: self.entries.as_ptr(),
            map: self.map.0.as_ptr(),
            memory: &raw mut state.memory,
        };
        // Another thread may have written the code, so this one drops what it has prefetched.
        prepare_for_execution(&self.buffer);
        let start = self.buffer.as_ptr();

        // An interactive program goes round this loop once for each input that `respond` gives.
        loop {
            let input = state.cpu.input.unread().as_ptr_range();
            let output = match &mut outputs {
                Some(outputs) => {
                    let room = outputs.room();
                    outputs.values.spare_capacity_mut()[..room].as_mut_ptr_range()
                }
                None => ptr::null_mut()..ptr::null_mut(),
            };
            context.input = input.start;
            context.input_end = input.end;
            context.output = output.start.cast();
            context.output_end = output.end.cast();

            // SAFETY: `emit` starts the buffer with a function of this type, and `entry` is a
            // superblock in it. The code reaches only what `context` points to, all of which is
            // borrowed here, and `respond` can't reach the state. The table in `emit/checks.rs`
            // says why each access is in bounds, given the rules in `verify.rs`, the assertion
            // above, and an entry table as long as the map. The code jumps only to its own labels
            // and to nonzero entries, and calls only the two safe functions in `abi.rs`.
            let exit = unsafe {
                let trampoline = std::mem::transmute::<*const u8, Trampoline>(start);
                trampoline(&mut context, entry)
            };
            let written = (context.output.addr() - output.start.addr()) / size_of::<i64>();
            if let Some(Outputs { values, .. }) = &mut outputs {
                // SAFETY: the code wrote each word that it moved `output` past, within the
                // capacity.
                unsafe { values.set_len(values.len() + written) };
            }
            state.cpu.input.consume((context.input.addr() - input.start.addr()) / size_of::<i64>());

            let exit = self.exits[exit as usize];
            context.base = context.base.wrapping_add(exit.shift.into());
            context.fuel += i64::from(exit.refund);
            state.cpu.pc = exit.pc.into();
            state.cpu.base = context.base;
            state.cpu.steps = steps_at_no_fuel.wrapping_add_signed(-context.fuel);
            if exit.reason != Reason::NoInput {
                return Some(exit.reason);
            }
            let Some(value) = outputs.as_mut().and_then(|it| it.ask_for_input()) else {
                return Some(Reason::NoInput);
            };
            state.cpu.input.push(value);
            entry = self.entry(exit.pc as usize).expect("an input instruction starts a superblock");
        }
    }
}

/// The choice is `cfg!` rather than `#[cfg]`, so that every host compiles and lints both encoders.
fn emit_for_this_processor(verified: &Verified) -> Option<Emitted> {
    let steps = verified.lowered().steps.len();
    if cfg!(target_arch = "x86_64") {
        emit(X86_64::new(steps), verified)
    } else {
        let with_reach = |reach| emit(Aarch64::new(steps, reach), verified);
        with_reach(Reach::Near).or_else(|| with_reach(Reach::Far))
    }
}

/// The pages are never writable and executable at once.
fn map_executable(bytes: &[u8]) -> Option<ExecutableBuffer> {
    #[cfg(test)]
    if tests::IS_REFUSED.get() {
        return None;
    }
    let mut writable = MutableBuffer::new(bytes.len()).ok()?;
    writable.set_len(bytes.len());
    writable.copy_from_slice(bytes);
    let buffer = writable.make_exec().ok()?;
    // An aarch64 processor doesn't fetch what was written as data until its caches are told to.
    // `make_exec` doesn't do that, and no emulator would show the omission.
    synchronize_icache(&buffer);
    Some(buffer)
}

#[cfg(test)]
mod tests {
    use crate::{Engine, Machine};
    use pretty_assertions::assert_eq;
    use std::cell::Cell;

    thread_local!(pub(super) static IS_REFUSED: Cell<bool> = const { Cell::new(false) });

    #[test]
    fn a_machine_interprets_once_executable_memory_is_refused() {
        let source = "in [n]\n lap: add [sum], [n], [sum]\n add [n], -1, [n]\n jnz [n], lap
                      out [sum]\n jz 0, 0\n n: data 0\n sum: data 0";
        let mut machine = Machine::new(&crate::assemble(source).unwrap());
        machine.set_engine(Engine::Eager);
        machine.push_input(100_000);
        assert_eq!(machine.next_output(), Ok(5_000_050_000));
        let compiled = machine.compiled_steps();
        assert!(compiled > 0);

        IS_REFUSED.set(true);
        let mut fresh = machine.clone();
        fresh.set_engine(Engine::Eager);
        for machine in [&mut machine, &mut fresh] {
            // Count down in twos, which needs a new compile.
            machine.poke(8, -2).unwrap();
            machine.push_input(100_000);
            assert_eq!(machine.next_output(), Ok(5_000_050_000 + 2_500_050_000));
            assert_eq!(machine.compiled_steps(), compiled);
        }
    }
}
