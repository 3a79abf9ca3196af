//! The run-time checks that keep compiled code within its memory, and off its own folded words.
//!
//! | Access | In bounds because | Never stores to a folded word because |
//! | --- | --- | --- |
//! | A cell | It was flat when it was lowered, and flat memory never shrinks | Lowering makes such a store a checked one |
//! | A slot | [`check_frame`](Emitter::check_frame) ran for a frame that contains it | That check also finds the frame clear of code |
//! | A checked operand | It is compared with the length, and Rust finds it in a page if it is not flat | Each store is beyond the code map, or looks its word up there |
//! | A computed jump | It is compared with the length of the entry table | |
//! | Input and output | The pointer is compared with its end | |

use super::Emitter;
use crate::engine::jit::abi::Reason;
use crate::engine::jit::backend::{Backend, Condition, Label, Register, Value, Word};
use crate::engine::jit::ir::{CodeMap, Frame, Operand};

/// The unlikely side of a check, which is emitted after all the superblocks.
pub(super) struct ColdPath {
    start: Label,
    work: ColdWork,
    resume: Label,
}

enum ColdWork {
    PagedLoad {
        to: Register,
        address: Register,
        failed: Label,
    },
    PagedStore {
        address: Register,
        value: Value,
        failed: Label,
    },
    /// For an address within the code map.
    MapLookup {
        address: Register,
        least: u16,
        failed: Label,
    },
    /// A store that may be to code or to one of the `cached` cells, which are then loaded again.
    LowStore {
        address: Register,
        value: Value,
        failed: Label,
        cached: Vec<(i32, Register)>,
    },
}

impl<B: Backend> Emitter<'_, B> {
    /// Shows that the frame's last word is flat, and that it ends a run of data as wide as the
    /// frame. No run starts below address 0, so the first word is flat too.
    pub(super) fn check_frame(&mut self, frame: Frame, miss: Label) {
        // The register cache is empty at the start of a superblock.
        let last_word = B::CACHE_REGISTERS[0];
        self.backend.add_to_base(last_word, frame.high);
        self.backend.jump_if_not_flat(last_word, miss);
        let least = CodeMap::entry_for_data(frame.width());
        // Both forms make the same check. The likely case is the one that takes no jump.
        if self.lowered.has_stack_among_code {
            self.check_code_map(last_word, least, miss);
        } else {
            let work = ColdWork::MapLookup { address: last_word, least, failed: miss };
            let resume = self.defer_if_below(last_word, self.table_length(), work);
            self.bind(resume);
        }
    }

    /// Where a jump to the superblock at `index` lands. It skips that superblock's frame check only
    /// if the frame that is already checked contains all of its slots.
    pub(super) fn label_of(&self, index: usize) -> Label {
        debug_assert_eq!(self.here.shift, 0, "the base register is up to date");
        let labels = self.labels[index];
        let (Some(checked), Some(needed)) =
            (self.checked_frame, self.lowered.superblocks[index].frame)
        else {
            return labels.before_frame_check;
        };
        // The target counts its slots from the base as it is now.
        if checked.contains(needed.shifted(self.base_moved)) {
            labels.after_frame_check
        } else {
            labels.before_frame_check
        }
    }

    pub(super) fn checked_load(&mut self, address: Register) -> Register {
        let to = self.free_register();
        let failed = self.exit(Reason::Other);
        let resume = self.defer_if_not_flat(address, ColdWork::PagedLoad { to, address, failed });
        self.backend.load(to, Word::AtRegister(address));
        self.bind(resume);
        to
    }

    /// The store may be to any word in the register cache.
    pub(super) fn checked_store(&mut self, address: Register, value: Value) {
        let failed = self.exit(Reason::Other);
        let after_paged =
            self.defer_if_not_flat(address, ColdWork::PagedStore { address, value, failed });
        if self.lowered.has_stack_among_code {
            self.cache.clear();
            self.store_unless_folded(address, value, failed);
        } else {
            // Arrays usually lie above the code and the variables, so a store there keeps those.
            let cached = self.cache.keep_reloadable_cells();
            let end = cached.iter().map(|&(cell, _)| cell + 1).fold(self.table_length(), i32::max);
            let work = ColdWork::LowStore { address, value, failed, cached };
            let after_low = self.defer_if_below(address, end, work);
            self.backend.store(Word::AtRegister(address), value);
            self.bind(after_low);
        }
        self.bind(after_paged);
    }

    /// `address` must be flat.
    fn store_unless_folded(&mut self, address: Register, value: Value, folded: Label) {
        self.check_code_map(address, CodeMap::PATCHED, folded);
        self.backend.store(Word::AtRegister(address), value);
    }

    pub(super) fn computed_jump(&mut self, target: Operand) {
        let target = self.load_register(target);
        let missing = self.exit(Reason::Other);
        self.jump_if_beyond_tables(target, missing);
        self.backend.jump_to_entry(target, missing);
    }

    /// Jumps if the code map has an entry for the address, and that is below `least`.
    fn check_code_map(&mut self, address: Register, least: u16, failed: Label) {
        let passed = self.new_label();
        self.jump_if_beyond_tables(address, passed);
        self.backend.jump_if_map_is_below(address, least, failed);
        self.bind(passed);
    }

    fn jump_if_beyond_tables(&mut self, address: Register, to: Label) {
        let length = Value::Constant(self.table_length());
        self.backend.jump_if(address, Condition::UnsignedAtLeast, length, to);
    }

    /// The length of the code map and of the entry table.
    fn table_length(&self) -> i32 {
        self.lowered.map.0.len() as i32
    }

    /// Defers `work` for the addresses below `end`, and returns where it resumes.
    fn defer_if_below(&mut self, address: Register, end: i32, work: ColdWork) -> Label {
        let [start, resume] = [self.new_label(), self.new_label()];
        self.backend.jump_if(address, Condition::UnsignedBelow, Value::Constant(end), start);
        self.cold_paths.push(ColdPath { start, work, resume });
        resume
    }

    /// The same for the addresses that are not flat.
    fn defer_if_not_flat(&mut self, address: Register, work: ColdWork) -> Label {
        let [start, resume] = [self.new_label(), self.new_label()];
        self.backend.jump_if_not_flat(address, start);
        self.cold_paths.push(ColdPath { start, work, resume });
        resume
    }

    pub(super) fn cold_paths(&mut self) {
        for ColdPath { start, work, resume } in std::mem::take(&mut self.cold_paths) {
            self.bind(start);
            match work {
                ColdWork::PagedLoad { to, address, failed } => {
                    self.backend.load_paged(to, address, failed);
                }
                ColdWork::PagedStore { address, value, failed } => {
                    self.backend.store_paged(address, value, failed);
                }
                ColdWork::MapLookup { address, least, failed } => {
                    self.backend.jump_if_map_is_below(address, least, failed);
                }
                ColdWork::LowStore { address, value, failed, cached } => {
                    self.store_unless_folded(address, value, failed);
                    for (cell, register) in cached {
                        self.backend.load(register, Word::At(cell));
                    }
                }
            }
            self.backend.jump(resume);
        }
    }
}
