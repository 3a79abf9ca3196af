//! Lowering: cutting the reachable instructions into superblocks, and deciding what each may
//! assume.

use super::ir::{
    Action, CELL_SPAN, CODE_SPAN, CodeMap, Direct, End, Frame, Lowered, MAX_SLOT, MAX_SUPERBLOCK,
    Operand, Origin, Place, Step, Superblock, Target,
};
use super::profile::{Fact, Profile};
use crate::isa::reachability::{Marks, mark_reachable};
use crate::isa::{Instruction, Mode, Opcode};
use crate::vm::State;

/// The longest function that is inlined, with its return.
const MAX_INLINED: usize = 16;
/// A superblock that jumps to its own start gets another lap while it is shorter than this.
const UNROLL_BELOW: usize = 24;
/// Code is sought below this address, or twice as far as the profile reaches. A large heap
/// therefore adds nothing to the cost of a compile.
const MIN_SEARCH: usize = 1 << 16;

/// The lowered code, and why a later compile might do better.
pub(super) struct LoweringResult {
    pub(super) lowered: Lowered,
    /// How many words were searched for code.
    pub(super) searched: usize,
    /// Whether the budget left out some reachable code.
    pub(super) is_truncated: bool,
    /// The lowest constant address that is checked at each use because it is not yet flat.
    pub(super) lowest_paged_constant: usize,
}

/// Lowers about `budget` instructions at most, starting with those that the machine runs next.
pub(super) fn lower(state: &State, profile: &Profile, budget: usize) -> LoweringResult {
    let flat = state.memory.flat();
    let words = &flat[..flat.len().min((2 * profile.end()).clamp(MIN_SEARCH, CODE_SPAN))];
    let roots = profile.addresses_with(Fact::Root).chain([state.cpu.pc as usize]);
    let mut roots: Vec<_> = roots.filter(|&root| root < words.len()).collect();
    let mut marks = vec![Marks::default(); words.len()];
    profile.addresses_with(Fact::Patched).for_each(|address| marks[address].written = true);
    // The machine may stand in the middle of a call, which only a search from further back can see.
    mark_reachable(words, &mut marks, roots.iter().copied());

    let mut lowering = Lowering {
        words,
        marks,
        profile,
        flat_length: flat.len().min(CELL_SPAN),
        lowest_paged_constant: usize::MAX,
        steps: Vec::with_capacity(512),
        wanted: Vec::with_capacity(64),
        current: Current::default(),
    };
    let mut superblocks = Vec::with_capacity(64);
    let mut has_superblock = vec![false; words.len() + 1];
    let mut roots_taken = 0;
    while lowering.steps.len() < budget
        && !is_table_of_short_handlers(roots_taken, lowering.steps.len())
        && let Some(root) = roots.pop()
    {
        roots_taken += usize::from(!has_superblock[root]);
        lowering.wanted.push(root);
        // Even once the budget is spent, the targets of compiled steps need a superblock.
        while let Some(pc) = lowering.wanted.pop() {
            if !std::mem::replace(&mut has_superblock[pc], true) {
                superblocks.push(lowering.superblock(pc, budget));
            }
        }
    }
    superblocks.sort_unstable_by_key(|superblock| superblock.pc);
    widen_frames(&mut superblocks, &lowering.steps, profile);

    let widest_frame =
        superblocks.iter().filter_map(|superblock| superblock.frame).map(Frame::width).max();
    let map = lowering.code_map(widest_frame.unwrap_or(0));
    let has_stack_among_code = (1..map.0.len() as i64).contains(&state.cpu.base);
    let wraps = state.cpu.wraps;
    let Lowering { steps, flat_length, lowest_paged_constant, .. } = lowering;
    LoweringResult {
        searched: words.len(),
        is_truncated: steps.len() >= budget || !roots.is_empty(),
        lowest_paged_constant,
        lowered: Lowered { steps, superblocks, map, flat_length, has_stack_among_code, wraps },
    }
}

/// Whether the code is mostly thousands of short pieces that only computed jumps lead to. The
/// processor can't predict that many targets, so more of them would run slower than the
/// interpreter.
fn is_table_of_short_handlers(roots: usize, instructions: usize) -> bool {
    roots > 2048 && instructions < 8 * roots
}

struct Lowering<'a> {
    words: &'a [i64],
    /// A word that is marked as written is patched. The other words of an instruction are folded.
    marks: Vec<Marks>,
    profile: &'a Profile,
    flat_length: usize,
    lowest_paged_constant: usize,
    steps: Vec<Step>,
    /// Addresses that need a superblock.
    wanted: Vec<usize>,
    current: Current,
}

/// The superblock that is being built.
#[derive(Clone, Copy, Default)]
struct Current {
    first_step: usize,
    /// How far it has moved the base.
    shift: i32,
    frame: Option<Frame>,
    may_have_frame: bool,
}

impl Lowering<'_> {
    fn superblock(&mut self, pc: usize, budget: usize) -> Superblock {
        let first_step = self.steps.len();
        let may_have_frame = may_have_frame(pc, self.profile);
        self.current = Current { first_step, may_have_frame, ..Current::default() };
        let end = if first_step < budget { self.add_steps(pc) } else { End::Interpreter(pc) };
        if let End::Superblock(next) = end {
            self.wanted.push(next);
            // This makes other superblocks end there too. Otherwise each root in a long run of code
            // would get its own copy of the rest.
            if let Some(marks) = self.marks.get_mut(next) {
                marks.target = true;
            }
        }
        Superblock { pc, steps: first_step..self.steps.len(), frame: self.current.frame, end }
    }

    fn add_steps(&mut self, start: usize) -> End {
        let mut pc = start;
        loop {
            let Some((action, next)) = self.add_step(pc) else { return End::Interpreter(pc) };
            match action {
                Action::Jump(Target::Superblock(to)) if to == start && self.may_unroll() => {
                    let last = self.steps.len() - 1;
                    self.steps[last].action = Action::Nothing;
                    pc = start;
                    continue;
                }
                Action::Rebase(_) => return End::Superblock(next),
                Action::Branch(.., Target::Superblock(target)) => self.wanted.push(target),
                Action::Jump(target) => {
                    let is_call = self.marks.get(next).is_some_and(|marks| marks.returned_to);
                    if !(is_call && self.inline(target, next)) {
                        self.wanted.extend(is_call.then_some(next));
                        if let Target::Superblock(target) = target {
                            self.wanted.push(target);
                        }
                        return End::Jumped;
                    }
                }
                _ => {}
            }
            if self.must_end_before(next) {
                return End::Superblock(next);
            }
            pc = next;
        }
    }

    /// Unrolling a short loop keeps its variables in registers from one lap to the next.
    fn may_unroll(&self) -> bool {
        let steps = &self.steps[self.current.first_step..];
        steps.len() < UNROLL_BELOW && !matches!(steps[0].action, Action::Input(_))
    }

    fn must_end_before(&self, pc: usize) -> bool {
        let is_full = self.steps.len() - self.current.first_step + MAX_INLINED >= MAX_SUPERBLOCK;
        let is_jump_target = self.marks.get(pc).is_some_and(|marks| marks.target);
        // A machine that has waited for input resumes at that instruction.
        let is_input = self.words.get(pc).and_then(|&word| Opcode::of(word)) == Some(Opcode::Input);
        is_full || is_jump_target || is_input
    }

    /// Inlines the call that is the last step, if its function runs straight to a jump through the
    /// place where this superblock stored `return_address`. Returns whether it did.
    fn inline(&mut self, function: Target, return_address: usize) -> bool {
        let Target::Superblock(mut pc) = function else { return false };
        let (call, before) = (self.steps.len() - 1, self.current);
        for _ in 0..MAX_INLINED {
            let Some((action, next)) = self.add_step(pc) else { break };
            match action {
                Action::Compute(..) | Action::Output(_) | Action::Shift(_) => pc = next,
                Action::Jump(Target::Computed(Operand::Direct(Direct::At(place))))
                    if self.last_constant_in(place) == Some(return_address as i64) =>
                {
                    let last = self.steps.len() - 1;
                    self.steps[call].action = Action::Nothing;
                    self.steps[last].action = Action::Return(place, return_address as i32);
                    return true;
                }
                _ => break,
            }
        }
        self.steps.truncate(call + 1);
        self.current = before;
        false
    }

    /// Only a guess, since another store may alias the place. So a `Return` checks it at run time.
    fn last_constant_in(&self, place: Place) -> Option<i64> {
        for step in self.steps[self.current.first_step..].iter().rev() {
            if let Action::Compute(opcode, a, b, destination) = step.action
                && destination == Operand::Direct(Direct::At(place))
            {
                return Some(opcode.compute(a.constant()?, b.constant()?).0);
            }
        }
        None
    }

    /// Adds the instruction at `pc`, unless it is a halt or invalid. Returns the address after it.
    fn add_step(&mut self, pc: usize) -> Option<(Action, usize)> {
        let (Instruction { opcode, modes }, _) = Instruction::at(self.words, pc)?;
        let action = match opcode {
            Opcode::Halt => return None,
            Opcode::Input => Action::Input(self.destination(pc + 1, modes[0])),
            Opcode::Output => Action::Output(self.source(pc + 1, modes[0])),
            Opcode::AdjustBase => {
                let amount = self.source(pc + 1, modes[0]);
                self.adjust_base(amount)
            }
            Opcode::JumpIfNonZero | Opcode::JumpIfZero => {
                let condition = self.source(pc + 1, modes[0]);
                let target = self.target(pc + 2, modes[1]);
                match condition.constant() {
                    Some(value) if opcode.jumps_on(value) => Action::Jump(target),
                    Some(_) => Action::Nothing,
                    None => Action::Branch(opcode, condition, target),
                }
            }
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => Action::Compute(
                opcode,
                self.source(pc + 1, modes[0]),
                self.source(pc + 2, modes[1]),
                self.destination(pc + 3, modes[2]),
            ),
        };
        let guard = self.marks[pc].written.then(|| self.words[pc]);
        self.steps.push(Step { pc, guard, action });
        Some((action, pc + opcode.size()))
    }

    fn adjust_base(&mut self, amount: Operand) -> Action {
        let Some(shift) = amount.constant().and_then(|amount| self.near_base(amount)) else {
            return Action::Rebase(amount);
        };
        let action = Action::Shift(shift - self.current.shift);
        self.current.shift = shift;
        action
    }

    /// An offset from the base as it is now, counted from the superblock's first base, if that is
    /// near.
    fn near_base(&self, offset: i64) -> Option<i32> {
        let slot = i32::try_from(offset).ok()?.checked_add(self.current.shift)?;
        (-MAX_SLOT..=MAX_SLOT).contains(&slot).then_some(slot)
    }

    fn target(&mut self, own_address: usize, mode: Mode) -> Target {
        let operand = self.source(own_address, mode);
        match operand.constant().map(usize::try_from) {
            Some(Ok(target)) if target < self.words.len() => Target::Superblock(target),
            _ => Target::Computed(operand),
        }
    }

    /// The operand whose word is at `own_address`.
    #[inline(always)]
    fn source(&mut self, own_address: usize, mode: Mode) -> Operand {
        let word = match self.marks[own_address].written {
            true => Direct::At(Place::Cell(own_address as i32)),
            false => Direct::Constant(self.words[own_address]),
        };
        let (place, origin) = match (mode, word) {
            (Mode::Immediate, _) => return Operand::Direct(word),
            (Mode::Position, Direct::Constant(address)) => (self.cell(address), Origin::Zero),
            (Mode::Relative, Direct::Constant(offset)) => (self.slot(offset), Origin::Base),
            (Mode::Position, Direct::At(_)) => (None, Origin::Zero),
            (Mode::Relative, Direct::At(_)) => (None, Origin::Base),
        };
        place.map_or(Operand::Checked(word, origin), |place| Operand::Direct(Direct::At(place)))
    }

    /// Like a source, but a cell that may turn out to be folded is checked at each store.
    #[inline(always)]
    fn destination(&mut self, own_address: usize, mode: Mode) -> Operand {
        match self.source(own_address, mode) {
            Operand::Direct(Direct::At(Place::Cell(cell)))
                if self.marks.get(cell as usize).is_some_and(|marks| !marks.written) =>
            {
                Operand::Checked(Direct::Constant(cell.into()), Origin::Zero)
            }
            operand => operand,
        }
    }

    fn cell(&mut self, address: i64) -> Option<Place> {
        let address = usize::try_from(address).ok().filter(|&address| address < CELL_SPAN)?;
        if address >= self.flat_length {
            self.lowest_paged_constant = self.lowest_paged_constant.min(address);
            return None;
        }
        Some(Place::Cell(address as i32))
    }

    fn slot(&mut self, offset: i64) -> Option<Place> {
        let slot = self.near_base(offset).filter(|_| self.current.may_have_frame)?;
        self.current.frame = Some(Frame::of(slot).union(self.current.frame));
        Some(Place::Slot(slot))
    }

    fn code_map(&self, widest_frame: usize) -> CodeMap {
        const DATA: u16 = u16::MAX;
        let words_of = |step: &Step| {
            step.pc..step.pc + Opcode::of(self.words[step.pc]).map_or(1, Opcode::size)
        };
        let end_of_code = self.steps.iter().map(|step| words_of(step).end).max().unwrap_or(0);
        let mut map = vec![DATA; end_of_code + widest_frame];
        for address in self.steps.iter().flat_map(words_of) {
            let is_patched = self.marks[address].written;
            map[address] = if is_patched { CodeMap::PATCHED } else { CodeMap::FOLDED };
        }
        let mut previous = CodeMap::PATCHED;
        for entry in &mut map {
            if *entry == DATA {
                *entry = previous.max(CodeMap::PATCHED).saturating_add(1);
            }
            previous = *entry;
        }
        CodeMap(map)
    }
}

fn may_have_frame(pc: usize, profile: &Profile) -> bool {
    !profile.has(pc, Fact::FrameOverlapsCode) && !profile.has(pc, Fact::FrameLeavesFlat)
}

/// Extends each frame over those of the superblocks that it jumps to with the same base, so that
/// one check serves a whole function.
fn widen_frames(superblocks: &mut [Superblock], steps: &[Step], profile: &Profile) {
    let mut edges = Vec::with_capacity(2 * superblocks.len());
    for (from, superblock) in superblocks.iter().enumerate().rev() {
        if !may_have_frame(superblock.pc, profile) {
            continue;
        }
        let mut add_edge = |to: usize, shift: Option<i32>| {
            if shift == Some(0) {
                edges.push((from, superblocks.partition_point(|superblock| superblock.pc < to)));
            }
        };
        let mut shift = Some(0);
        for step in &steps[superblock.steps.clone()] {
            match step.action {
                Action::Shift(amount) => shift = shift.map(|shift| shift + amount),
                Action::Rebase(_) => shift = None,
                Action::Branch(.., Target::Superblock(to))
                | Action::Jump(Target::Superblock(to)) => {
                    add_edge(to, shift);
                }
                _ => {}
            }
        }
        if let End::Superblock(to) = superblock.end {
            add_edge(to, shift);
        }
    }
    // Going backwards settles all forward jumps. A second pass carries the result round loops.
    for &(from, to) in edges.iter().chain(&edges) {
        if let Some(frame) = superblocks[to].frame {
            superblocks[from].frame = Some(frame.union(superblocks[from].frame));
        }
    }
}
