//! Loading, computing and storing values, through the register cache.

use super::Emitter;
use crate::engine::FAST_BASES;
use crate::engine::jit::abi::Reason;
use crate::engine::jit::backend::{Backend, Condition, Register, Value, Word};
use crate::engine::jit::cache::Entry;
use crate::engine::jit::ir::{CodeMap, Direct, Frame, Operand, Origin, Place};
use crate::isa::Opcode;

impl<B: Backend> Emitter<'_, B> {
    pub(super) fn compute(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        // A constant must be the second operand. Swapping the two turns `<` into `>`.
        let (a, b, less) = match (a, b) {
            (Value::Constant(a), Value::Constant(b)) => {
                // These have 32 bits, so the result can't overflow.
                return self.constant(opcode.compute(a.into(), b.into()).0);
            }
            (Value::Register(a), b) => (a, b, Condition::Less),
            (a, Value::Register(b)) => (b, a, Condition::Greater),
        };
        if let (Opcode::Add, Value::Constant(0)) | (Opcode::Multiply, Value::Constant(1)) =
            (opcode, b)
        {
            return Value::Register(a);
        }
        let to = self.free_register();
        let is_checked = opcode.can_overflow() && !self.lowered.wraps;
        let overflow = is_checked.then(|| self.exit(Reason::Other));
        match opcode {
            Opcode::Add => self.backend.add(to, a, b, overflow),
            Opcode::Multiply => self.backend.multiply(to, a, b, overflow),
            Opcode::LessThan => self.backend.compare(to, a, less, b),
            _ => self.backend.compare(to, a, Condition::Equal, b),
        }
        Value::Register(to)
    }

    pub(super) fn load(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Direct(direct) => self.load_direct(direct),
            Operand::Checked(address, origin) => {
                let address = self.address(address, origin);
                Value::Register(self.checked_load(address))
            }
        }
    }

    pub(super) fn store(&mut self, destination: Operand, value: Value) {
        match destination {
            Operand::Direct(Direct::At(place)) => self.store_direct(place, value),
            Operand::Direct(Direct::Constant(_)) => unreachable!("a destination is in memory"),
            Operand::Checked(address, origin) => {
                let address = self.address(address, origin);
                self.checked_store(address, value);
            }
        }
    }

    fn address(&mut self, address: Direct, origin: Origin) -> Register {
        let address = self.load_register(Operand::Direct(address));
        if origin == Origin::Zero { address } else { self.base_plus(Value::Register(address)) }
    }

    /// An overflow exits even if the machine wraps, since the single step can do either.
    fn base_plus(&mut self, offset: Value) -> Register {
        let (sum, overflow) = (self.free_register(), self.exit(Reason::Other));
        self.backend.add_to_base(sum, self.here.shift);
        self.backend.add(sum, sum, offset, Some(overflow));
        sum
    }

    /// Moves the base, or exits if that would take it outside [`FAST_BASES`].
    pub(super) fn rebase(&mut self, amount: Value) {
        // That range holds the numbers that can be doubled.
        const { assert!(2 * FAST_BASES.start == i64::MIN && FAST_BASES.end == -FAST_BASES.start) };
        let base = self.base_plus(amount);
        let (double, too_far) = (self.free_register(), self.exit(Reason::Other));
        self.backend.add(double, base, Value::Register(base), Some(too_far));
        self.backend.move_base(amount);
        self.checked_frame = None;
    }

    pub(super) fn load_direct(&mut self, direct: Direct) -> Value {
        let place = match direct {
            Direct::Constant(value) => return self.constant(value),
            Direct::At(place) => place,
        };
        if let Some(value) = self.cache.find(place) {
            return value;
        }
        let map = &self.lowered.map;
        self.write_back_if(|entry| may_alias(entry.place, place, map));
        let to = self.free_register();
        self.backend.load(to, self.word(place));
        self.remember(Entry { place, value: Value::Register(to), is_dirty: false });
        Value::Register(to)
    }

    fn store_direct(&mut self, place: Place, value: Value) {
        let map = &self.lowered.map;
        self.write_back_if(|entry| may_alias(entry.place, place, map));
        // An earlier store to the same place that has not been written yet can be dropped.
        self.cache
            .entries
            .retain(|entry| entry.place != place && !may_alias(entry.place, place, map));
        self.remember(Entry { place, value, is_dirty: true });
    }

    fn word(&self, place: Place) -> Word {
        match place {
            Place::Cell(cell) => Word::At(cell),
            Place::Slot(slot) => {
                debug_assert!(self.checked_frame.is_some_and(|it| it.contains(Frame::of(slot))));
                Word::FromBase(slot - self.base_moved)
            }
        }
    }

    fn remember(&mut self, entry: Entry) {
        if let Some(evicted) = self.cache.insert(entry).filter(|evicted| evicted.is_dirty) {
            self.backend.store(self.word(evicted.place), evicted.value);
        }
    }

    pub(super) fn write_back(&mut self) {
        self.write_back_if(|_| true);
    }

    #[inline(always)]
    fn write_back_if(&mut self, is_chosen: impl Fn(Entry) -> bool) {
        for position in 0..self.cache.entries.len() {
            let entry = self.cache.entries[position];
            if entry.is_dirty && is_chosen(entry) {
                self.backend.store(self.word(entry.place), entry.value);
                self.cache.entries[position].is_dirty = false;
            }
        }
    }

    /// A register to overwrite.
    pub(super) fn free_register(&mut self) -> Register {
        let register = self.cache.least_recently_used(B::CACHE_REGISTERS);
        self.write_back_if(|entry| entry.value == Value::Register(register));
        self.cache.entries.retain(|entry| entry.value != Value::Register(register));
        register
    }

    pub(super) fn load_register(&mut self, operand: Operand) -> Register {
        let value = self.load(operand);
        self.in_register(value)
    }

    pub(super) fn in_register(&mut self, value: Value) -> Register {
        match value {
            Value::Register(register) => register,
            Value::Constant(value) => self.constant_in_register(value.into()),
        }
    }

    pub(super) fn constant(&mut self, value: i64) -> Value {
        match i32::try_from(value) {
            Ok(value) => Value::Constant(value),
            Err(_) => Value::Register(self.constant_in_register(value)),
        }
    }

    fn constant_in_register(&mut self, value: i64) -> Register {
        let to = self.free_register();
        self.backend.load_constant(to, value);
        to
    }
}

/// Whether a cell and a slot may be the same word. A frame is clear of code, so a cell that is a
/// word of code is never a slot.
#[inline]
fn may_alias(a: Place, b: Place, map: &CodeMap) -> bool {
    match (a, b) {
        (Place::Cell(cell), Place::Slot(_)) | (Place::Slot(_), Place::Cell(cell)) => {
            !map.is_code(cell as usize)
        }
        _ => false,
    }
}
