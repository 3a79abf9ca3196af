//! The verifier: a stage of every compile, which checks the rules that make lowered code safe to
//! run.
//!
//! Each rule is something that [`emit`](super::emit) assumes and does not check at run time. The
//! verifier shares no logic with [`lower`](super::lower), so a bug there can't become a wild
//! access.

use super::ir::{
    Action, CELL_SPAN, CODE_SPAN, CodeMap, Direct, End, Frame, Lowered, MAX_SLOT, MAX_SUPERBLOCK,
    Operand, Place, Step, Superblock, Target,
};
use crate::isa::Instruction;

/// Lowered code that keeps every rule. Only [`verify`] can make one, and it can't be changed.
pub(super) struct Verified(Lowered);

impl Verified {
    pub(super) fn lowered(&self) -> &Lowered {
        &self.0
    }

    pub(super) fn into_lowered(self) -> Lowered {
        self.0
    }
}

/// The rule that is broken, if any.
type RuleCheck = Result<(), &'static str>;

fn require(is_kept: bool, rule: &'static str) -> RuleCheck {
    if is_kept { Ok(()) } else { Err(rule) }
}

/// `flat` is the memory that was lowered. The error is the first rule that is broken.
pub(super) fn verify(lowered: Lowered, flat: &[i64]) -> Result<Verified, &'static str> {
    require(lowered.flat_length <= flat.len().min(CELL_SPAN), "cells are within flat memory")?;
    require(lowered.superblocks.is_sorted_by(|a, b| a.pc < b.pc), "superblocks are in order")?;
    let mut data_words = 0;
    for &entry in &lowered.map.0 {
        data_words = if entry > CodeMap::PATCHED { data_words + 1 } else { 0 };
        let claimed = usize::from(entry.saturating_sub(CodeMap::PATCHED));
        require(claimed <= data_words, "the map counts only words of data")?;
    }
    for superblock in &lowered.superblocks {
        Verifier { lowered: &lowered, flat, superblock }.superblock(data_words)?;
    }
    Ok(Verified(lowered))
}

struct Verifier<'a> {
    lowered: &'a Lowered,
    flat: &'a [i64],
    superblock: &'a Superblock,
}

impl Verifier<'_> {
    /// `margin` is how far the map continues past the end of the code.
    fn superblock(&self, margin: usize) -> RuleCheck {
        let Superblock { pc, ref steps, end, .. } = *self.superblock;
        let steps = self.lowered.steps.get(steps.clone()).ok_or("a superblock's steps exist")?;
        match steps.first() {
            // This also puts its address within the entry table, since the map has all code.
            Some(first) => require(first.pc == pc, "a superblock starts at its own address")?,
            // It would use no fuel, so a jump from it could loop for ever.
            None => require(end == End::Interpreter(pc), "an empty superblock exits")?,
        }
        require(steps.len() <= MAX_SUPERBLOCK, "a superblock fits in the fuel that is held back")?;
        if let Some(frame) = self.superblock.frame {
            let is_near = Frame { low: -MAX_SLOT, high: MAX_SLOT }.contains(frame);
            require(is_near && frame.low <= frame.high, "a frame is near the base")?;
            require(frame.width() <= margin, "a frame that ends beyond the map is clear of code")?;
        }
        let mut shift = 0;
        for (position, step) in steps.iter().enumerate() {
            match step.action {
                Action::Shift(amount) => shift += amount,
                Action::Rebase(_) | Action::Jump(_) => {
                    require(
                        position + 1 == steps.len(),
                        "a jump or a new base ends its superblock",
                    )?;
                }
                Action::Input(_) => require(position == 0, "an input starts its superblock")?,
                _ => {}
            }
            require(shift.abs() <= MAX_SLOT, "the base stays near its start")?;
            self.assumed_words(step)?;
            self.action(step.action)?;
        }
        match end {
            End::Jumped => {
                let last = steps.last().map(|step| step.action);
                require(matches!(last, Some(Action::Jump(_))), "no superblock runs off its end")
            }
            End::Superblock(pc) => self.target(Target::Superblock(pc)),
            End::Interpreter(_) => Ok(()),
        }
    }

    /// Each word of the instruction is folded, so that a write to it is noticed, or else is read
    /// at run time.
    fn assumed_words(&self, step: &Step) -> RuleCheck {
        let (Instruction { opcode, .. }, operands) =
            Instruction::at(self.flat, step.pc).ok_or("a step is an instruction")?;
        let (map, last) = (&self.lowered.map, step.pc + operands.len());
        require(last < CODE_SPAN.min(self.lowered.flat_length), "code is within flat memory")?;
        // The usual case, which makes the rest hold too.
        if (step.pc..last + 1).all(|address| map.is_folded(address)) {
            return Ok(());
        }
        require((step.pc..=last).all(|address| map.is_code(address)), "the map has all code")?;
        let is_guarded = step.guard == Some(self.flat[step.pc]);
        require(map.is_folded(step.pc) || is_guarded, "a patched opcode has a guard")?;

        let of_target = |target| match target {
            Target::Computed(operand) => Some(operand),
            Target::Superblock(_) => None,
        };
        // A jump with a constant condition keeps nothing of that operand.
        let kept: &[Option<Operand>] = match step.action {
            Action::Compute(_, a, b, c) => &[Some(a), Some(b), Some(c)],
            Action::Input(a) | Action::Output(a) | Action::Rebase(a) => &[Some(a)],
            Action::Branch(_, condition, target) => &[Some(condition), of_target(target)],
            Action::Jump(target) => &[None, of_target(target)],
            Action::Return(place, _) => &[None, Some(Operand::Direct(Direct::At(place)))],
            Action::Shift(_) => &[None],
            // A jump that is never taken doesn't read its target.
            Action::Nothing if !opcode.jumps_on(operands[0]) => &[None],
            Action::Nothing => &[None, None],
        };
        for (address, operand) in (step.pc + 1..).zip(kept) {
            let own_word = Direct::At(Place::Cell(address as i32));
            let is_read = matches!(*operand,
                Some(Operand::Direct(word) | Operand::Checked(word, _)) if word == own_word);
            require(map.is_folded(address) || is_read, "a patched operand is read each time")?;
        }
        Ok(())
    }

    fn action(&self, action: Action) -> RuleCheck {
        match action {
            Action::Compute(_, a, b, destination) => {
                self.source(a).and(self.source(b)).and(self.destination(destination))
            }
            Action::Input(destination) => self.destination(destination),
            Action::Output(source) | Action::Rebase(source) => self.source(source),
            Action::Branch(_, condition, target) => self.source(condition).and(self.target(target)),
            Action::Jump(target) => self.target(target),
            Action::Return(place, _) => self.place(place),
            Action::Shift(_) | Action::Nothing => Ok(()),
        }
    }

    fn target(&self, target: Target) -> RuleCheck {
        match target {
            Target::Computed(operand) => self.source(operand),
            Target::Superblock(pc) => {
                let found =
                    self.lowered.superblocks.binary_search_by_key(&pc, |superblock| superblock.pc);
                require(found.is_ok(), "every target has a superblock")
            }
        }
    }

    fn destination(&self, operand: Operand) -> RuleCheck {
        match operand {
            Operand::Direct(Direct::Constant(_)) => Err("a destination is in memory"),
            Operand::Direct(Direct::At(Place::Cell(cell)))
                if self.lowered.map.is_folded(cell as usize) =>
            {
                Err("no direct store is to a folded word")
            }
            _ => self.source(operand),
        }
    }

    fn source(&self, operand: Operand) -> RuleCheck {
        let (Operand::Direct(direct) | Operand::Checked(direct, _)) = operand;
        match direct {
            Direct::Constant(_) => Ok(()),
            Direct::At(place) => self.place(place),
        }
    }

    fn place(&self, place: Place) -> RuleCheck {
        match place {
            Place::Cell(cell) => require(
                usize::try_from(cell).is_ok_and(|cell| cell < self.lowered.flat_length),
                "cells are within flat memory",
            ),
            Place::Slot(slot) => require(
                self.superblock.frame.is_some_and(|frame| frame.contains(Frame::of(slot))),
                "a slot is within its frame",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::lower::lower;
    use super::super::profile::Profile;
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn each_kind_of_damage_is_named() {
        let source = "lap: add [rb+1], [rb+3], [get+1]\n get: out [0]\n jz [end], lap\n end: hlt";
        let program = crate::assemble(source).unwrap();
        let state = crate::vm::State::new(program.words());
        let check_after = |damage: fn(&mut Lowered)| {
            let mut lowered = lower(&state, &Profile::default(), 100).lowered;
            damage(&mut lowered);
            verify(lowered, program.words()).map(|_| ())
        };
        assert_eq!(check_after(|_| {}), Ok(()));
        let refuses = |damage, rule| assert_eq!(check_after(damage), Err(rule));
        refuses(|it| it.superblocks[0].pc = 1, "a superblock starts at its own address");
        refuses(|it| it.superblocks[0].steps = 0..0, "an empty superblock exits");
        refuses(|it| it.superblocks[0].steps = 0..9, "a superblock's steps exist");
        refuses(|it| it.flat_length = 9, "cells are within flat memory");
        refuses(|it| it.flat_length = 11, "cells are within flat memory");
        refuses(|it| it.superblocks[0].frame = Some(Frame::of(1)), "a slot is within its frame");
        refuses(|it| it.map.0[5] = CodeMap::FOLDED, "no direct store is to a folded word");
        refuses(|it| it.map.0[0] = CodeMap::PATCHED, "a patched opcode has a guard");
        refuses(|it| it.map.0[2] = CodeMap::PATCHED, "a patched operand is read each time");
        refuses(|it| it.map.0[9] += 1, "the map counts only words of data");
        refuses(|it| it.map.0.truncate(11), "a frame that ends beyond the map is clear of code");
        refuses(|it| it.superblocks[0].end = End::Jumped, "no superblock runs off its end");
        refuses(|it| it.superblocks[0].end = End::Superblock(4), "every target has a superblock");
    }
}
