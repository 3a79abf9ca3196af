//! A run that can go backwards.
//!
//! The machine is deterministic, so a run is described by its start and the user's *edits*: each
//! input and `set`, with the step at which it was made. The state at a step includes the edits made
//! at that step. Going back restores the last checkpoint before the target, and replays from there.

use super::breakpoints::{Breakpoints, Pause};
use crate::load::fill;
use crate::printer::BATCH;
use anyhow::{Context, Result, ensure};
use intcode::{Engine, FaultKind, Machine};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The edits' share of the history's 256 MiB. Their vectors may reserve as much again.
const EDIT_BYTES: usize = 32 << 20;
/// The interrupt flag is polled at least this often, in steps.
const SLICE: u64 = 1 << 20;

/// How much an edit counts towards the next checkpoint. Replaying one is far slower than a step.
const STEPS_PER_EDIT: u64 = 4096;

/// When checkpoints are taken, and how many are kept.
pub(super) struct Policy {
    pub(super) min_spacing: u64,
    /// Spacing grows with memory, which keeps the time spent on copying in proportion.
    pub(super) spacing_per_word: u64,
    pub(super) max_bytes: usize,
}

impl Policy {
    pub(super) const DEFAULT: Self =
        Self { min_spacing: 1 << 20, spacing_per_word: 4, max_bytes: 176 << 20 };
}

struct Edit {
    step: u64,
    kind: EditKind,
}

enum EditKind {
    /// This part of [`History::inputs`] is queued.
    Input(Range<usize>),
    Set {
        addresses: Range<u64>,
        value: i64,
    },
}

#[derive(Clone)]
struct Snapshot {
    machine: Machine,
    edits_applied: usize,
    /// Which of [`History::inputs`] are queued, but not yet in the machine. It gets them one at a
    /// time, so that no checkpoint holds a copy of a long queue.
    pending: Range<usize>,
}

impl Snapshot {
    fn steps(&self) -> u64 {
        self.machine.steps()
    }

    /// An upper bound on the memory of a copy. Its fixed part limits the number of checkpoints of a
    /// tiny machine.
    fn bytes(&self) -> usize {
        10 * self.machine.allocated_words() + (256 << 10)
    }
}

pub(super) struct History {
    now: Snapshot,
    /// In the order of their steps. The first is the start, and is never dropped.
    checkpoints: Vec<Snapshot>,
    edits: Vec<Edit>,
    inputs: Vec<i64>,
    /// The last step that this run has reached. Anything before it is a replay.
    furthest: u64,
    outputs: Vec<i64>,
    policy: Policy,
    interrupt: Arc<AtomicBool>,
}

impl History {
    /// `machine` must be at step 0, with no input of its own.
    pub(super) fn new(
        machine: Machine,
        inputs: Vec<i64>,
        policy: Policy,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        let now = Snapshot { machine, edits_applied: 0, pending: 0..inputs.len() };
        let checkpoints = vec![now.clone()];
        let outputs = Vec::with_capacity(BATCH);
        Self { now, checkpoints, edits: vec![], inputs, furthest: 0, outputs, policy, interrupt }
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.now.machine
    }

    pub(super) fn furthest(&self) -> u64 {
        self.furthest
    }

    /// The input that the program has yet to read.
    pub(super) fn queued(&self) -> &[i64] {
        let Range { start, end } = self.now.pending;
        &self.inputs[start - usize::from(self.now.machine.has_input())..end]
    }

    /// The outputs of the last call to [`advance`](Self::advance).
    pub(super) fn outputs(&self) -> &[i64] {
        &self.outputs
    }

    pub(super) fn edit_count(&self) -> usize {
        self.edits.len()
    }

    pub(super) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(Snapshot::bytes).sum()
    }

    /// Runs part of the way to step `target`. Call it again until it returns a pause.
    pub(super) fn advance(&mut self, target: u64, breakpoints: &Breakpoints) -> Option<Pause> {
        self.checkpoint_if_due();
        self.run_slice(target, breakpoints)
    }

    /// Goes to a step that the run has reached before.
    pub(super) fn seek(&mut self, target: u64) -> Pause {
        if target < self.now.steps() {
            self.restore(target);
        }
        let none = Breakpoints::default();
        loop {
            if let Some(pause) = self.advance(target, &none) {
                return pause;
            }
        }
    }

    /// Goes back to the last hit, or to the start. The stretches between checkpoints are searched
    /// from the latest to the earliest, each by a replay.
    pub(super) fn reverse(&mut self, breakpoints: &Breakpoints) -> Pause {
        let mut end = self.now.steps();
        while end > 0 && !breakpoints.is_empty() {
            self.restore(end - 1);
            let start = self.now.steps();
            if let Some((step, pause)) = self.last_hit(end, breakpoints) {
                let arrival = self.seek(step);
                return if self.now.steps() == step { pause } else { arrival };
            }
            end = start;
        }
        self.seek(0)
    }

    /// Queues input. After going back, this replaces the input that was typed at the same step.
    pub(super) fn input(&mut self, values: &[i64]) -> Result<Pause> {
        self.ensure_room(values.len())?;
        let step = self.now.steps();
        let here = self.edits.partition_point(|edit| edit.step < step)..self.now.edits_applied;
        let replaced = if step < self.furthest { self.inputs_among(here).next() } else { None };
        self.drop_future(step, replaced.unwrap_or(self.now.edits_applied));
        let range = self.inputs.len()..self.inputs.len() + values.len();
        self.inputs.extend(values);
        self.edits.push(Edit { step, kind: EditKind::Input(range) });
        Ok(self.seek(step))
    }

    /// Sets all the words, or none.
    pub(super) fn set(&mut self, addresses: Range<u64>, value: i64) -> Result<()> {
        self.ensure_room(0)?;
        let step = self.now.steps();
        if let Err(error) = fill(&mut self.now.machine, addresses.clone(), value) {
            self.restore(step);
            self.seek(step);
            return Err(error);
        }
        self.drop_future(step, self.now.edits_applied);
        self.edits.push(Edit { step, kind: EditKind::Set { addresses, value } });
        self.now.edits_applied += 1;
        Ok(())
    }

    /// Goes back to just before the last input, and forgets it and all that followed.
    pub(super) fn undo(&mut self) -> Result<Pause> {
        let last = self.inputs_among(0..self.now.edits_applied).next_back();
        let last = last.context("there is no `input` to undo; `back` goes back by steps")?;
        let step = self.edits[last].step;
        self.drop_future(step, last);
        Ok(self.seek(step))
    }

    fn inputs_among(&self, edits: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        edits.filter(|&edit| matches!(self.edits[edit].kind, EditKind::Input(_)))
    }

    fn ensure_room(&self, values: usize) -> Result<()> {
        let bytes = 8 * (self.inputs.len() + values) + size_of::<Edit>() * self.edits.len();
        ensure!(bytes < EDIT_BYTES, "the history holds at most 32 MiB of inputs and sets");
        Ok(())
    }

    /// Forgets everything after `step`, and keeps only the first `kept` edits.
    fn drop_future(&mut self, step: u64, kept: usize) {
        for edit in self.edits.drain(kept..) {
            if let EditKind::Input(range) = edit.kind {
                self.inputs.truncate(range.start);
            }
        }
        let is_past = |it: &Snapshot| it.steps() <= step && it.edits_applied <= kept;
        self.checkpoints.retain(is_past);
        self.furthest = step;
        if !is_past(&self.now) {
            self.restore(step);
        }
    }

    /// Replays up to step `end`, and returns where a reverse search must stop, and why. It takes no
    /// checkpoints, so an interrupted search can return quickly to `end`, and misses nothing when
    /// it is repeated.
    fn last_hit(&mut self, end: u64, breakpoints: &Breakpoints) -> Option<(u64, Pause)> {
        let mut hit = None;
        while self.now.steps() < end {
            if breakpoints.instructions.contains(self.now.machine.pc()) {
                hit = Some((self.now.steps(), Pause::Breakpoint));
            }
            match self.run_slice(end, breakpoints) {
                Some(Pause::AfterChange(change)) => {
                    hit = Some((self.now.steps() - 1, Pause::BeforeChange(change)));
                }
                Some(failure @ (Pause::Interrupted | Pause::Fault(_))) => {
                    self.restore(end);
                    return Some((end, failure));
                }
                _ => {}
            }
        }
        hit
    }

    /// Runs towards `target`, but not past the next edit or the end of a slice.
    fn run_slice(&mut self, target: u64, breakpoints: &Breakpoints) -> Option<Pause> {
        self.outputs.clear();
        self.apply_edits();
        if self.now.steps() >= target {
            return Some(Pause::Arrived);
        } else if self.interrupt.swap(false, Ordering::Relaxed) {
            return Some(Pause::Interrupted);
        }
        let next_edit = self.edits.get(self.now.edits_applied).map_or(u64::MAX, |edit| edit.step);
        let limit = target.min(next_edit).min(self.now.steps() + SLICE);
        self.now.machine.set_step_limit(limit);
        let outcome = breakpoints.run(&mut self.now.machine, &mut self.outputs);
        self.furthest = self.furthest.max(self.now.steps());
        self.apply_edits();
        match outcome {
            Ok(Some(Pause::NeedsInput)) if self.now.steps() == limit => None,
            Ok(Some(Pause::NeedsInput)) => {
                let Some(next) = self.now.pending.next() else { return Some(Pause::NeedsInput) };
                self.now.machine.push_input(self.inputs[next]);
                None
            }
            Ok(pause) => pause,
            Err(fault) if fault.kind() == FaultKind::StepLimit => None,
            Err(fault) => Some(Pause::Fault(fault)),
        }
    }

    fn apply_edits(&mut self) {
        while let Some(edit) = self.edits.get(self.now.edits_applied)
            && edit.step == self.now.steps()
        {
            match edit.kind {
                EditKind::Input(ref range) => self.now.pending.end = range.end,
                EditKind::Set { ref addresses, value } => {
                    let written = fill(&mut self.now.machine, addresses.clone(), value);
                    written.expect("the memory that this write had before is still available");
                }
            }
            self.now.edits_applied += 1;
        }
    }

    /// The position of the last checkpoint at or before `step`.
    fn checkpoint_before(&self, step: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.steps() <= step) - 1
    }

    fn restore(&mut self, step: u64) {
        self.now = self.checkpoints[self.checkpoint_before(step)].clone();
        self.apply_edits();
    }

    fn checkpoint_if_due(&mut self) {
        let Policy { min_spacing, spacing_per_word, max_bytes } = self.policy;
        let step = self.now.steps();
        let spacing = min_spacing.max(spacing_per_word * self.machine().allocated_words() as u64);
        let last = &self.checkpoints[self.checkpoint_before(step)];
        let edits = (self.now.edits_applied - last.edits_applied) as u64;
        let is_due = step - last.steps() + STEPS_PER_EDIT * edits >= spacing;
        if !is_due || self.checkpoints[0].bytes() + self.now.bytes() > max_bytes {
            return;
        }
        while self.checkpoint_bytes() + self.now.bytes() > max_bytes {
            self.thin();
        }
        let mut checkpoint = self.now.clone();
        // This lets go of compiled code, which the budget doesn't count.
        checkpoint.machine.set_engine(Engine::Auto);
        self.checkpoints.insert(self.checkpoint_before(step) + 1, checkpoint);
    }

    /// Drops the checkpoint that leaves the smallest gap for its distance from the present. Gaps
    /// then grow in proportion to that distance, so going back a short way stays quick.
    fn thin(&mut self) {
        let now = self.now.steps();
        let loss = |position: usize| {
            let step = self.checkpoints[position].steps();
            let next = self.checkpoints.get(position + 1).map_or(now.max(step), Snapshot::steps);
            let gap = next - self.checkpoints[position - 1].steps();
            (u128::from(gap) << 32) / u128::from(now.abs_diff(step) + 1)
        };
        if let Some(position) = (1..self.checkpoints.len()).min_by_key(|&it| loss(it)) {
            self.checkpoints.remove(position);
        }
    }
}
