//! How Rust and compiled code call each other.
//!
//! The calling convention is System V's on x86-64, also under Windows, and AAPCS64 on aarch64.

use crate::vm::Memory;

/// What the entry trampoline reads on the way in, and writes back on the way out.
#[repr(C)]
pub(super) struct Context {
    /// Flat memory, and its length in words.
    pub(super) flat: *mut i64,
    pub(super) length: usize,
    /// Written back.
    pub(super) base: i64,
    /// The steps that may still run, minus the most that one superblock can take. Written back.
    pub(super) fuel: i64,
    /// The next input. Written back.
    pub(super) input: *const i64,
    pub(super) input_end: *const i64,
    /// Where the next output goes. Written back.
    pub(super) output: *mut i64,
    pub(super) output_end: *mut i64,
    /// For each address, a pointer to the superblock that starts there, or 0.
    pub(super) entries: *const usize,
    /// The entries of the [`CodeMap`](super::ir::CodeMap).
    pub(super) map: *const u16,
    /// Only passed on to [`find_readable`] and [`find_writable`].
    pub(super) memory: *mut Memory,
}

// The back ends reach each field with a one-byte displacement.
const _: () = assert!(size_of::<Context>() <= i8::MAX as usize);

/// A way out of compiled code, just before an instruction that it has not run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Exit {
    pub(super) pc: u32,
    /// Steps that were charged but not run.
    pub(super) refund: u8,
    /// What is still to be added to the base.
    pub(super) shift: i32,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    NoInput,
    OutputFull,
    /// The superblock's frame is not wholly in flat memory, or overlaps code.
    FrameMiss,
    Other,
}

macro_rules! with_calling_convention {
    ($convention:literal) => {
        /// Takes the entry to start at, and returns the index of an [`Exit`].
        pub(super) type Trampoline = unsafe extern $convention fn(&mut Context, usize) -> u32;

        /// For a load from outside flat memory. `None` leaves the instruction to the single step.
        pub(super) extern $convention fn find_readable(memory: &Memory, address: i64) -> Option<&i64> {
            Some(memory.paged_word(address.try_into().ok()?))
        }

        /// The same for a store, which must then follow. Flat memory is neither moved nor touched.
        pub(super) extern $convention fn find_writable(
            memory: &mut Memory,
            address: i64,
        ) -> Option<&mut i64> {
            memory.paged_word_mut(address.try_into().ok()?)
        }
    };
}

#[cfg(target_arch = "x86_64")]
with_calling_convention!("sysv64");
#[cfg(target_arch = "aarch64")]
with_calling_convention!("C");
