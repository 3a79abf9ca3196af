//! Moving between the interpreter and compiled code, and learning what the next compile should
//! know.
//!
//! A compile takes the whole program, as far as it is known. When the [`Profile`] learns something
//! that the code doesn't reflect, another compile is requested, and the [`CostModel`] says when it
//! is worth its cost.

use super::abi::Reason;
use super::code::Code;
use super::costs::CostModel;
use super::ir::MAX_SLOT;
use super::lower::lower;
use super::profile::{Fact, Profile};
use super::verify::verify;
use crate::engine::Engine;
use crate::engine::interpreter::{Outcome, Traps, interpret};
use crate::vm::{Outputs, State};
use std::sync::Arc;

pub(crate) struct Jit {
    costs: CostModel,
    /// `None` until the first compile, so that a short run pays for no write barrier.
    compiled: Option<Compiled>,
    /// It is made by the first compile. Clones share it until one of them learns something.
    profile: Option<Arc<Profile>>,
    compiled_steps: u64,
}

#[derive(Clone)]
struct Compiled {
    code: Arc<Code>,
    /// Whether the code is out of date. It then serves only as the write barrier, so that the next
    /// compile learns of every folded word that is written meanwhile.
    is_stale: bool,
    /// Once flat memory is longer than this, a compile could leave out some checks.
    outgrown_after: usize,
}

impl Jit {
    /// With [`Engine::Auto`].
    #[inline]
    pub(crate) fn new() -> Self {
        let mut costs = CostModel::NEW;
        costs.request_compile(0);
        Self { costs, compiled: None, profile: None, compiled_steps: 0 }
    }

    /// For a clone of the machine. It shares the code, but starts its wait for the next compile
    /// again. Otherwise each of a thousand short-lived clones of a nearly hot machine would pay for
    /// one.
    #[inline]
    pub(crate) fn fork(&self, state: &State) -> Self {
        let mut fork =
            Self { compiled: self.compiled.clone(), profile: self.profile.clone(), ..*self };
        fork.costs.restart_wait(state.cpu.steps);
        fork
    }

    #[inline]
    pub(crate) fn set_engine(&mut self, engine: Engine, state: &State) {
        self.costs = CostModel::NEW;
        self.compiled = None;
        self.profile = None;
        match engine {
            Engine::Auto => self.costs.request_compile(state.cpu.steps),
            Engine::Interpreter => {}
            Engine::Eager => self.compile(state),
        }
    }

    /// For a run that bypasses the write barrier.
    pub(crate) fn discard_code(&mut self, state: &State) {
        if self.compiled.is_some() {
            self.set_engine(Engine::Auto, state);
        }
    }

    /// For a change to the rules that the present code was compiled for.
    pub(crate) fn recompile(&mut self, state: &State) {
        if self.compiled.is_some() {
            self.compile(state);
        }
    }

    pub(crate) fn compiled_steps(&self) -> u64 {
        self.compiled_steps
    }

    /// This must be called for every write by the single step or a poke. Only those can change a
    /// folded word or make flat memory grow.
    #[inline]
    pub(crate) fn note_write(&mut self, address: u64, has_grown_to: Option<usize>, now: u64) {
        if let Some(length) = has_grown_to {
            self.note_growth(length, now);
        } else if let Some(compiled) = &mut self.compiled
            && compiled.code.is_folded(address as usize)
        {
            compiled.is_stale = true;
            self.learn(address, Fact::Patched, now);
        }
    }

    fn note_growth(&mut self, flat_length: usize, now: u64) {
        // A growing stack fails a few frame checks just before flat memory grows to hold it.
        if let Some(profile) = self.profile.as_mut().filter(|it| it.has_any(Fact::FrameLeavesFlat))
        {
            Arc::make_mut(profile).forget_where(Fact::FrameLeavesFlat, |_| true);
        }
        if let Some(compiled) = self.compiled.as_mut().filter(|it| flat_length > it.outgrown_after)
        {
            compiled.is_stale = true;
            self.costs.request_compile(now);
        }
    }

    /// Runs for a while, on whichever engine is best here. The program must not have halted.
    #[inline(always)]
    pub(crate) fn run(&mut self, state: &mut State, outputs: Option<&mut Outputs>) -> Outcome {
        let outcome = match self.compiled.is_some() || self.costs.is_compile_due(state.cpu.steps) {
            true => self.run_with_code(state, outputs),
            false => interpret(state, outputs, ()),
        };
        if let Outcome::Output(_) | Outcome::NeedsInput = outcome {
            self.costs.note_stop(state.cpu.steps);
        }
        outcome
    }

    /// Runs compiled code if some starts here, and then interprets up to the next that does.
    #[inline(never)]
    fn run_with_code(&mut self, state: &mut State, mut outputs: Option<&mut Outputs>) -> Outcome {
        if self.costs.is_compile_due(state.cpu.steps) {
            self.compile(state);
        }
        if self.compiled.as_ref().is_some_and(|it| it.can_enter(state.cpu.pc as usize))
            && self.enter(state, outputs.as_deref_mut()) == Some(Reason::NoInput)
        {
            return Outcome::NeedsInput;
        }
        let (Some(compiled), Some(profile)) = (&self.compiled, &self.profile) else {
            return Outcome::Paused;
        };
        let outcome = interpret(
            state,
            outputs,
            JitTraps { code: &compiled.code, profile, is_stale: compiled.is_stale },
        );
        if outcome == Outcome::AfterJump && !compiled.code.has_entry(state.cpu.pc as usize) {
            self.learn(state.cpu.pc, Fact::Root, state.cpu.steps);
        }
        outcome
    }

    /// Runs compiled code, and returns why it exited.
    #[inline(never)]
    fn enter(&mut self, state: &mut State, outputs: Option<&mut Outputs>) -> Option<Reason> {
        let before = state.cpu.steps;
        let reason = self.compiled.as_ref()?.code.run(state, outputs)?;
        let State { cpu, memory, .. } = &*state;
        self.compiled_steps += cpu.steps - before;
        self.costs
            .note_entry(cpu.steps - before, matches!(reason, Reason::FrameMiss | Reason::Other));
        if reason == Reason::FrameMiss {
            let is_flat = cpu.base.saturating_add(MAX_SLOT.into()) < memory.flat().len() as i64;
            let fact = if is_flat { Fact::FrameOverlapsCode } else { Fact::FrameLeavesFlat };
            self.learn(cpu.pc, fact, cpu.steps);
        }
        if self.costs.is_losing() {
            self.costs.write_off(cpu.steps);
            self.compiled = None;
        }
        Some(reason)
    }

    #[cold]
    fn learn(&mut self, address: u64, fact: Fact, now: u64) {
        if let Some(profile) = self.profile.as_mut().filter(|it| it.lacks(address as usize, fact)) {
            Arc::make_mut(profile).add(address as usize, fact);
            self.costs.request_compile(now);
        }
    }

    #[cold]
    fn compile(&mut self, state: &State) {
        self.compiled = None;
        // If this compile fails below, no other stays requested, so the machine interprets from now
        // on.
        let mut costs = std::mem::replace(&mut self.costs, CostModel::NEW);
        let profile = Arc::make_mut(self.profile.get_or_insert_default());
        // The program's start leads to most of it, even if it is now deep in a small function.
        profile.add(0, Fact::Root);
        let flat = state.memory.flat();
        let result = lower(state, profile, costs.budget());
        costs.note_compile(result.lowered.steps.len(), result.searched);
        let verified = verify(result.lowered, flat);
        // A broken rule is a bug in lowering. For a user, it only costs speed.
        #[cfg(any(test, fuzzing))]
        assert_eq!(verified.as_ref().err(), None, "lowering broke a rule");
        let Some(code) = verified.ok().and_then(Code::new) else { return };

        if result.is_truncated {
            costs.request_compile(state.cpu.steps);
        } else {
            // Some roots held no code this time. Forget them, so that reaching one later requests a
            // compile.
            profile.forget_where(Fact::Root, |root| !code.has_entry(root));
        }
        let outgrown_after = match profile.has_any(Fact::FrameLeavesFlat) {
            true => flat.len(),
            false => result.lowest_paged_constant,
        };
        self.costs = costs;
        self.compiled = Some(Compiled { code: Arc::new(code), is_stale: false, outgrown_after });
    }
}

impl Compiled {
    #[inline]
    fn can_enter(&self, pc: usize) -> bool {
        !self.is_stale && self.code.has_entry(pc)
    }
}

/// Where the interpreter stops for the JIT.
struct JitTraps<'a> {
    code: &'a Code,
    profile: &'a Profile,
    is_stale: bool,
}

impl Traps for JitTraps<'_> {
    /// The write barrier. Once a folded word is known to be patched, the code is stale already.
    #[inline(always)]
    fn stops_before_write(&self, address: usize, _old: i64, _new: i64) -> bool {
        self.code.is_folded(address) && !self.profile.has(address, Fact::Patched)
    }

    /// It stops to enter the compiled code, or to record a target that the code lacks.
    #[inline(always)]
    fn stops_after_jump(&self, target: usize) -> bool {
        match self.code.has_entry(target) {
            true => !self.is_stale,
            false => self.profile.lacks(target, Fact::Root),
        }
    }
}
