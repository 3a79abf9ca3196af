//! Breakpoints and watches, and running until one of them is hit.

use crate::printer::BATCH;
use crate::symbols::MAX_RANGE;
use anyhow::{Result, ensure};
use intcode::{Break, Fault, Machine, Stop};
use std::collections::BTreeSet;
use std::ops::Range;

/// Why a move ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    /// It went as far as it was asked to.
    Arrived,
    Breakpoint,
    AfterChange(Change),
    BeforeChange(Change),
    NeedsInput,
    Halted,
    Fault(Fault),
    Interrupted,
}

/// What an instruction does to a watched word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    pub(super) address: u64,
    pub(super) old: i64,
    pub(super) new: i64,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    pub(super) instructions: AddressSet,
    pub(super) watches: AddressSet,
}

impl Breakpoints {
    pub(super) fn is_empty(&self) -> bool {
        self.instructions.addresses.is_empty() && self.watches.addresses.is_empty()
    }

    /// Runs to a pause, or returns `None` once `outputs` holds a batch. A breakpoint at the first
    /// instruction is not hit.
    pub(super) fn run(
        &self,
        machine: &mut Machine,
        outputs: &mut Vec<i64>,
    ) -> Result<Option<Pause>, Fault> {
        let is_breakpoint = |pc| self.instructions.contains(pc);
        let is_watched = |address| self.watches.contains(address);
        let hit = match self.is_empty() {
            // This way can use the JIT.
            true => Break::Stop(machine.run_into(outputs, BATCH)?),
            false => machine.run_to_break(outputs, BATCH, is_breakpoint, is_watched)?,
        };
        Ok(match hit {
            Break::Stop(Stop::Full) => None,
            Break::Stop(Stop::NeedsInput) => Some(Pause::NeedsInput),
            Break::Stop(Stop::Halted) => Some(Pause::Halted),
            Break::Watchpoint { address, old } => {
                Some(Pause::AfterChange(Change { address, old, new: machine.peek(address) }))
            }
            _ => Some(Pause::Breakpoint),
        })
    }
}

/// Addresses below this are looked up in a table.
const TABLE_END: u64 = 1 << 24;

/// A set of addresses that is quick enough to ask at every step.
#[derive(Default)]
pub(super) struct AddressSet {
    addresses: BTreeSet<u64>,
    /// By address, whether it is a member. It covers all members below [`TABLE_END`].
    table: Vec<bool>,
}

impl AddressSet {
    /// Adds all the addresses, or none.
    pub(super) fn add(&mut self, addresses: Range<u64>) -> Result<()> {
        let new = addresses.end
            - addresses.start
            - self.addresses.range(addresses.clone()).count() as u64;
        ensure!(
            self.addresses.len() as u64 + new <= MAX_RANGE,
            "at most {MAX_RANGE} words can have a watch, and as many a breakpoint; `delete` some"
        );
        for address in addresses {
            self.addresses.insert(address);
            if address < TABLE_END {
                self.table.resize(self.table.len().max(address as usize + 1), false);
                self.table[address as usize] = true;
            }
        }
        Ok(())
    }

    /// Returns how many of the addresses were members.
    pub(super) fn remove(&mut self, addresses: impl Iterator<Item = u64>) -> usize {
        let mut removed = 0;
        for address in addresses.filter(|address| self.addresses.remove(address)) {
            removed += 1;
            if address < TABLE_END {
                self.table[address as usize] = false;
            }
        }
        removed
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u64> {
        self.addresses.iter().copied()
    }

    #[inline(always)]
    pub(super) fn contains(&self, address: u64) -> bool {
        match usize::try_from(address).ok().and_then(|address| self.table.get(address)) {
            Some(&is_member) => is_member,
            None => address >= TABLE_END && self.is_high_member(address),
        }
    }

    #[cold]
    fn is_high_member(&self, address: u64) -> bool {
        self.addresses.contains(&address)
    }
}
