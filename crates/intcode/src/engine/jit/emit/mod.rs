//! Turning superblocks into machine code, for any processor.
//!
//! This file has the control flow, [`values`] the arithmetic and the register cache, and [`checks`]
//! everything that keeps an access in bounds.
//!
//! Every check comes before its instruction's effects, and a failed one leaves through an [`Exit`].
//! *Fuel* is the number of steps left before the step limit. The steps up to the next branch are
//! subtracted in advance, and an exit adds back those that did not run. Only the start of a
//! superblock tests the fuel, since enough for one superblock is held in reserve.

mod checks;
mod values;

use super::abi::{Exit, Reason};
use super::backend::{Backend, Condition, Label, Value};
use super::cache::{Cache, MIN_REGISTERS};
use super::ir::{Action, Direct, End, Frame, Lowered, Operand, Place, Step, Target};
use super::verify::Verified;
use crate::isa::Opcode;
use checks::ColdPath;
use dynasmrt::{AssemblyOffset, DynasmApi, DynasmLabelApi};

pub(super) struct Emitted {
    pub(super) bytes: Vec<u8>,
    /// Each superblock that has steps, by its address in the program. These are within the code
    /// map.
    pub(super) entries: Vec<(usize, AssemblyOffset)>,
    pub(super) exits: Vec<Exit>,
}

/// `None` if a jump is too long for its encoding. The entry table must be as long as the code map.
pub(super) fn emit<B: Backend>(mut backend: B, verified: &Verified) -> Option<Emitted> {
    const { assert!(B::CACHE_REGISTERS.len() >= MIN_REGISTERS) };
    let lowered = verified.lowered();
    backend.trampoline();
    let mut new_label = || backend.assembler().new_dynamic_label();
    let labels = lowered.superblocks.iter().map(|_| SuperblockLabels {
        before_frame_check: new_label(),
        after_frame_check: new_label(),
    });
    let mut emitter = Emitter {
        labels: labels.collect(),
        backend,
        lowered,
        exits: Vec::with_capacity(lowered.steps.len()),
        cold_paths: Vec::with_capacity(2 * lowered.superblocks.len()),
        cold_entries: Vec::with_capacity(lowered.superblocks.len()),
        entries: Vec::with_capacity(lowered.superblocks.len()),
        falls_past_frame_check: false,
        cache: Cache::default(),
        here: Exit { pc: 0, refund: 0, shift: 0, reason: Reason::Other },
        base_moved: 0,
        checked_frame: None,
    };
    (0..lowered.superblocks.len()).for_each(|index| emitter.superblock(index));
    emitter.cold_section();
    let Emitter { mut backend, entries, exits, .. } = emitter;
    let exits = exits.into_iter().map(|(_, exit)| exit).collect();
    Some(Emitted { bytes: backend.assembler().take().ok()?, entries, exits })
}

#[derive(Clone, Copy)]
struct SuperblockLabels {
    before_frame_check: Label,
    after_frame_check: Label,
}

struct Emitter<'a, B> {
    backend: B,
    lowered: &'a Lowered,
    labels: Vec<SuperblockLabels>,
    exits: Vec<(Label, Exit)>,
    cold_paths: Vec<ColdPath>,
    /// The superblocks whose [`entry`](Self::entry) is in the cold section, because the superblock
    /// before falls through past it. Each has the exit for its frame.
    cold_entries: Vec<(usize, Option<Label>)>,
    entries: Vec<(usize, AssemblyOffset)>,
    /// Whether the last superblock runs straight on into this one, with its frame already checked.
    falls_past_frame_check: bool,
    cache: Cache,
    /// The exit before the current instruction.
    here: Exit,
    /// How far the base register has moved since the superblock started.
    base_moved: i32,
    /// The slots that are known to be safe, counted from the base that the superblock started with.
    checked_frame: Option<Frame>,
}

impl<B: Backend> Emitter<'_, B> {
    fn superblock(&mut self, index: usize) {
        let superblock = &self.lowered.superblocks[index];
        self.cache.clear();
        self.here = Exit { pc: superblock.pc as u32, refund: 0, shift: 0, reason: Reason::Other };
        self.base_moved = 0;

        let miss = superblock.frame.map(|_| self.exit(Reason::FrameMiss));
        if std::mem::take(&mut self.falls_past_frame_check) {
            self.cold_entries.push((index, miss));
        } else {
            self.entry(index, miss);
        }
        self.checked_frame = superblock.frame;
        self.bind(self.labels[index].after_frame_check);

        let steps = &self.lowered.steps[superblock.steps.clone()];
        let blocks = steps.split_inclusive(|step| matches!(step.action, Action::Branch(..)));
        for (position, block) in blocks.enumerate() {
            self.here.refund = block.len() as u8;
            let exhausted = (position == 0).then(|| self.exit(Reason::Other));
            self.backend.charge(self.here.refund, exhausted);
            for step in block {
                self.step(step, index);
                self.here.refund -= 1;
            }
        }
        match superblock.end {
            End::Jumped => {}
            End::Superblock(pc) => self.end_superblock(index, Target::Superblock(pc)),
            End::Interpreter(pc) => {
                self.here.pc = pc as u32;
                let exit = self.exit(Reason::Other);
                self.backend.jump(exit);
            }
        }
    }

    /// The way into a superblock from anywhere. `miss` is the exit for its frame, if it has one.
    fn entry(&mut self, index: usize, miss: Option<Label>) {
        let superblock = &self.lowered.superblocks[index];
        if !superblock.steps.is_empty() {
            self.entries.push((superblock.pc, self.backend.assembler().offset()));
        }
        self.bind(self.labels[index].before_frame_check);
        if let Some(frame) = superblock.frame {
            self.check_frame(frame, miss.expect("a frame has an exit"));
        }
    }

    fn step(&mut self, step: &Step, superblock_index: usize) {
        self.here.pc = step.pc as u32;
        if let Some(expected) = step.guard {
            self.exit_unless_holds(Place::Cell(step.pc as i32), expected);
        }
        match step.action {
            Action::Compute(opcode, a, b, destination) => {
                let a = self.load(a);
                let b = self.load(b);
                let result = self.compute(opcode, a, b);
                self.store(destination, result);
            }
            Action::Input(destination) => {
                let empty = self.exit(Reason::NoInput);
                let value = self.free_register();
                self.backend.peek_input(value, empty);
                self.store(destination, Value::Register(value));
                self.backend.consume_input();
            }
            Action::Output(source) => {
                let value = self.load(source);
                let full = self.exit(Reason::OutputFull);
                self.backend.output(value, full);
            }
            Action::Shift(amount) => self.here.shift += amount,
            Action::Rebase(amount) => {
                let amount = self.load(amount);
                self.rebase(amount);
            }
            Action::Branch(opcode, condition, target) => self.branch(opcode, condition, target),
            Action::Jump(target) => self.end_superblock(superblock_index, target),
            Action::Nothing => {}
            Action::Return(place, address) => self.exit_unless_holds(place, address.into()),
        }
    }

    fn exit_unless_holds(&mut self, place: Place, expected: i64) {
        let found = self.load_direct(Direct::At(place));
        let expected = self.constant(expected);
        if found != expected {
            let found = self.in_register(found);
            let exit = self.exit(Reason::Other);
            self.backend.jump_if(found, Condition::NotEqual, expected, exit);
        }
    }

    fn branch(&mut self, opcode: Opcode, condition: Operand, target: Target) {
        let (taken, not_taken) = match opcode {
            Opcode::JumpIfZero => (Condition::Equal, Condition::NotEqual),
            _ => (Condition::NotEqual, Condition::Equal),
        };
        let condition = self.load_register(condition);
        self.prepare_to_jump();
        match target {
            Target::Superblock(pc) => {
                let label = self.label_of(self.lowered.superblock_at(pc));
                self.backend.jump_if(condition, taken, Value::Constant(0), label);
            }
            Target::Computed(target) => {
                let skip = self.new_label();
                self.backend.jump_if(condition, not_taken, Value::Constant(0), skip);
                // The path that skips the jump doesn't see what the jump loads.
                let cache = self.cache.clone();
                self.computed_jump(target);
                self.cache = cache;
                self.bind(skip);
            }
        }
    }

    fn end_superblock(&mut self, index: usize, target: Target) {
        self.prepare_to_jump();
        match target {
            Target::Computed(target) => self.computed_jump(target),
            Target::Superblock(pc) => {
                let to = self.lowered.superblock_at(pc);
                let label = self.label_of(to);
                if to == index + 1 {
                    self.falls_past_frame_check = label == self.labels[to].after_frame_check;
                } else {
                    self.backend.jump(label);
                }
            }
        }
    }

    /// Brings memory and the base register up to date, as every superblock expects at its start.
    fn prepare_to_jump(&mut self) {
        self.write_back();
        if self.here.shift != 0 {
            self.backend.move_base(Value::Constant(self.here.shift));
            self.base_moved += self.here.shift;
            self.here.shift = 0;
        }
    }

    /// Brings memory up to date, and returns the label that leaves before the current instruction.
    fn exit(&mut self, reason: Reason) -> Label {
        self.write_back();
        let exit = Exit { reason, ..self.here };
        match self.exits.last() {
            Some(&(label, last)) if last == exit => label,
            _ => {
                let label = self.new_label();
                self.exits.push((label, exit));
                label
            }
        }
    }

    /// Code that seldom runs goes after all the superblocks, so that they stay close together.
    fn cold_section(&mut self) {
        for (index, miss) in std::mem::take(&mut self.cold_entries) {
            self.entry(index, miss);
            self.backend.jump(self.labels[index].after_frame_check);
        }
        self.cold_paths();
        for (index, &(label, _)) in (0..).zip(&self.exits) {
            self.backend.assembler().dynamic_label(label);
            self.backend.exit(index);
        }
    }

    fn new_label(&mut self) -> Label {
        self.backend.assembler().new_dynamic_label()
    }

    fn bind(&mut self, label: Label) {
        self.backend.assembler().dynamic_label(label);
    }
}
