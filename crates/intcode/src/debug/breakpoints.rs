//! Breakpoints and watches, and running until one of them is hit.

use super::BATCH;
use super::operation::destination;
use crate::engine::Traps;
use crate::{Event, Fault, Machine, Stop};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
        if self.is_empty() {
            return Ok(match machine.run_into(outputs, BATCH)? {
                Stop::Full => None,
                Stop::NeedsInput => Some(Pause::NeedsInput),
                Stop::Halted => Some(Pause::Halted),
            });
        }
        while outputs.len() < BATCH {
            if let Some(pause) = self.step(machine, outputs)? {
                return Ok(Some(pause));
            }
            machine.run_to_trap(outputs, self);
            if self.instructions.contains(machine.pc()) && !machine.is_halted() {
                return Ok(Some(Pause::Breakpoint));
            }
        }
        Ok(None)
    }

    #[inline]
    fn step(&self, machine: &mut Machine, outputs: &mut Vec<i64>) -> Result<Option<Pause>, Fault> {
        let watched = destination(machine).filter(|&address| self.watches.contains(address));
        let before = watched.map(|address| (address, machine.peek(address)));
        match machine.step()? {
            Some(Event::NeedsInput) => return Ok(Some(Pause::NeedsInput)),
            Some(Event::Halted) => return Ok(Some(Pause::Halted)),
            Some(Event::Output(value)) => outputs.push(value),
            None => {}
        }
        let Some((address, old)) = before else { return Ok(None) };
        let new = machine.peek(address);
        Ok((new != old).then_some(Pause::AfterChange(Change { address, old, new })))
    }
}

impl Traps for &Breakpoints {
    fn stops_before(&self, pc: usize) -> bool {
        self.instructions.may_contain(pc as u64)
    }

    fn stops_before_write(&self, address: usize, old: i64, new: i64) -> bool {
        self.watches.may_contain(address as u64) && new != old
    }
}

/// Addresses below this are looked up in a table.
const TABLE_END: u64 = 1 << 24;

/// A set of addresses that is quick enough to ask at every step.
#[derive(Default)]
pub(super) struct AddressSet {
    addresses: BTreeSet<u64>,
    /// By address, whether it is a member. It ends at the last member below [`TABLE_END`].
    table: Vec<bool>,
    /// The members that are too high for the table lie in this range.
    high: Option<RangeInclusive<u64>>,
}

impl AddressSet {
    pub(super) fn extend(&mut self, addresses: impl IntoIterator<Item = u64>) {
        for address in addresses {
            self.addresses.insert(address);
            if address < TABLE_END {
                self.table.resize(self.table.len().max(address as usize + 1), false);
                self.table[address as usize] = true;
            }
        }
        let high = self.addresses.range(TABLE_END..).next().zip(self.addresses.last());
        self.high = high.map(|(&first, &last)| first..=last);
    }

    /// Returns how many of the addresses were members.
    pub(super) fn remove(&mut self, addresses: impl Iterator<Item = u64>) -> usize {
        let removed = addresses.filter(|address| self.addresses.remove(address)).count();
        let kept = std::mem::take(self).addresses;
        self.extend(kept);
        removed
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u64> {
        self.addresses.iter().copied()
    }

    #[inline]
    pub(super) fn contains(&self, address: u64) -> bool {
        self.may_contain(address) && (address < TABLE_END || self.addresses.contains(&address))
    }

    #[inline]
    fn may_contain(&self, address: u64) -> bool {
        match usize::try_from(address).ok().and_then(|address| self.table.get(address)) {
            Some(&is_member) => is_member,
            None => self.high.as_ref().is_some_and(|high| high.contains(&address)),
        }
    }
}
