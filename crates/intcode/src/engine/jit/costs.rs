//! A model of what the JIT costs and gains. It decides when to compile, how much, and when to
//! give up on compiled code.
//!
//! Time is measured in interpreted steps, and the clock is the machine's step count. Time spent on
//! compiling is a debt, which the time saved by compiled code repays. A compile that is requested
//! has to wait until the machine has spent twice its debt on steps that the compile would have made
//! faster. The compile may then take as long as that wait. So while the JIT doesn't pay, it is
//! tried ever more rarely.

/// The fixed part of a compile: mapping the code, and setting up its tables.
const COST_OF_COMPILE: i64 = 10_000;
const COST_OF_INSTRUCTION: i64 = 128;
/// Entering compiled code, and leaving it again.
const COST_OF_ENTRY: i64 = 20;

/// Any compile may take this many instructions, which is enough for a whole puzzle's program.
const MIN_BUDGET: usize = 768;
/// None takes more, which bounds its memory.
const MAX_BUDGET: usize = 1 << 17;

/// More steps than a machine will ever run.
const NEVER: i64 = 1 << 62;

#[derive(Clone, Copy)]
pub(super) struct CostModel {
    /// What compiles have cost, less what their code had saved by the time of the last one.
    debt: i64,
    /// What the present code cost to compile.
    cost: i64,
    /// What the present code has saved, less the cost of entering it.
    saved: i64,
    /// The step at which the next compile is due. It is postponed by steps that the compile would
    /// not have made faster.
    due_at: i64,
}

impl CostModel {
    /// No compile is requested. The debt gives the first one a wait too.
    pub(super) const NEW: Self = Self { debt: COST_OF_COMPILE, cost: 0, saved: 0, due_at: NEVER };

    #[inline]
    fn wait(&self) -> i64 {
        2 * self.debt
    }

    /// Starts the wait for a compile, unless one is requested already.
    #[inline]
    pub(super) fn request_compile(&mut self, now: u64) {
        self.due_at = self.due_at.min(now as i64 + self.wait());
    }

    /// Starts the wait for a requested compile again.
    #[inline]
    pub(super) fn restart_wait(&mut self, now: u64) {
        self.due_at = self.due_at.max(now as i64 + self.wait());
    }

    #[inline]
    pub(super) fn is_compile_due(&self, now: u64) -> bool {
        now as i64 >= self.due_at
    }

    /// How many instructions the next compile may take.
    pub(super) fn budget(&self) -> usize {
        (self.wait() / COST_OF_INSTRUCTION).clamp(MIN_BUDGET as i64, MAX_BUDGET as i64) as usize
    }

    pub(super) fn note_compile(&mut self, instructions: usize, words_searched: usize) {
        let cost =
            COST_OF_COMPILE + COST_OF_INSTRUCTION * instructions as i64 + words_searched as i64;
        *self = Self { debt: (self.debt - self.saved).max(0) + cost, cost, ..Self::NEW };
    }

    /// Compiled code has run this many steps. Its exit was `avoidable` unless the caller needed it.
    #[inline]
    pub(super) fn note_entry(&mut self, steps: u64, is_avoidable: bool) {
        self.saved += steps as i64 - COST_OF_ENTRY;
        self.due_at += steps as i64 - if is_avoidable { COST_OF_ENTRY } else { 0 };
    }

    /// The machine has returned to its caller, so even the best code would have to be entered
    /// again.
    #[inline]
    pub(super) fn note_stop(&mut self, now: u64) {
        self.due_at += COST_OF_ENTRY * i64::from(self.due_at < now as i64 + self.wait());
    }

    /// Whether entering the present code has lost as much time as compiling it did.
    #[inline]
    pub(super) fn is_losing(&self) -> bool {
        self.saved < -self.cost
    }

    /// The present code is discarded, and the next compile has to wait twice as long.
    pub(super) fn write_off(&mut self, now: u64) {
        *self = Self { debt: 2 * self.debt, ..Self::NEW };
        self.request_compile(now);
    }
}
