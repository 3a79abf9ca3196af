//! The register cache: which words a superblock has in registers, and which of those it has yet to
//! store.
//!
//! A store is held back until something could observe memory, so that a word that is overwritten
//! first is stored only once. This is bookkeeping only: [`emit`](super::emit) writes the stores.

use super::backend::{Register, Value};
use super::ir::Place;

const CAPACITY: usize = 16;

/// An instruction is done with each value within six more uses of registers: three for a checked
/// source, one for the result and two for a checked destination. So with eight registers, the one
/// used longest ago is never still needed.
pub(super) const MIN_REGISTERS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) place: Place,
    pub(super) value: Value,
    /// Whether memory has yet to get the value.
    pub(super) is_dirty: bool,
}

#[derive(Clone, Default)]
pub(super) struct Cache {
    /// Oldest first.
    pub(super) entries: Vec<Entry>,
    /// When each register was last used, by its number.
    last_use: [u32; 16],
    clock: u32,
}

impl Cache {
    pub(super) fn find(&mut self, place: Place) -> Option<Value> {
        let value = self.entries.iter().find(|entry| entry.place == place)?.value;
        if let Value::Register(register) = value {
            self.touch(register);
        }
        Some(value)
    }

    /// The register to overwrite next, which now counts as just used.
    pub(super) fn least_recently_used(&mut self, registers: &[Register]) -> Register {
        let oldest = registers.iter().min_by_key(|&&register| self.last_use[usize::from(register)]);
        let register = *oldest.expect("a back end has registers");
        self.touch(register);
        register
    }

    /// Returns the oldest entry, if that had to make room.
    pub(super) fn insert(&mut self, entry: Entry) -> Option<Entry> {
        self.entries.push(entry);
        (self.entries.len() > CAPACITY).then(|| self.entries.remove(0))
    }

    /// Keeps only cells that have a register each, and returns those. Nothing may be dirty.
    pub(super) fn keep_reloadable_cells(&mut self) -> Vec<(i32, Register)> {
        let mut kept: Vec<(i32, Register)> = Vec::new();
        self.entries.retain(|entry| {
            debug_assert!(!entry.is_dirty);
            let (Place::Cell(cell), Value::Register(register)) = (entry.place, entry.value) else {
                return false;
            };
            let is_shared = kept.iter().any(|&(_, other)| other == register);
            kept.extend((!is_shared).then_some((cell, register)));
            !is_shared
        });
        kept
    }

    /// Nothing may be dirty.
    pub(super) fn clear(&mut self) {
        debug_assert!(self.entries.iter().all(|entry| !entry.is_dirty));
        self.entries.clear();
    }

    fn touch(&mut self, register: Register) {
        self.clock += 1;
        self.last_use[usize::from(register)] = self.clock;
    }
}
