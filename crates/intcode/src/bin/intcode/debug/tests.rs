//! The history against a model that runs from the start, one step at a time, for every question.

use super::breakpoints::{Breakpoints, Change, Pause};
use super::history::{History, Policy};
use intcode::{Event, Machine, Program, assemble};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const FAR: u64 = 1 << 40;

/// Reads, loops, calls, patches itself, grows its memory and writes far away. An input of 0 halts
/// it, and a negative one makes it fault.
const SOURCE: &str = "
            jz 0, start
    count:  data 0
    sum:    data 0
    same:   data 0
    start:  arb stack
    read:   in [count]
            jz [count], end
    again:  add back, 0, [rb]
            jz 0, patch
    back:   add [count], -1, [count]
            add 7, 0, [same]
            jnz [count], again
            out [sum]
            add [sum], 0, [1099511627776]
            arb 90
            jz 0, read
    patch:  add 0, [sum], [sum]
            add [patch+1], 1, [patch+1]
            add [count], 0, [probe+1]
    probe:  jz [0], [rb]
            jz 0, [rb]
    end:    hlt
    stack:";

/// The variables, some instructions and operands, and far words.
const ADDRESSES: [u64; 14] = [0, 3, 4, 5, 6, 8, 13, 20, 31, 42, 43, 54, FAR, FAR + 4];

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Back(u64),
    Continue,
    Reverse,
    Break(u64),
    Watch(u64),
    Delete(u64),
    Undo,
    Edit(Edit),
}

#[derive(Clone, Debug)]
enum Edit {
    Input(Vec<i64>),
    Set(u64, i64),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let distance = || prop_oneof![0..4_u64, 0..300_u64];
    let address = || select(&ADDRESSES[..]);
    let action = prop_oneof![
        4 => distance().prop_map(Action::Step),
        3 => distance().prop_map(Action::Back),
        3 => Just(Action::Continue),
        2 => Just(Action::Reverse),
        1 => address().prop_map(Action::Break),
        1 => address().prop_map(Action::Watch),
        2 => address().prop_map(Action::Delete),
        1 => Just(Action::Undo),
        3 => prop::collection::vec(-1..30_i64, 1..4).prop_map(|it| Action::Edit(Edit::Input(it))),
        1 => (address(), 0..12_i64).prop_map(|(at, value)| Action::Edit(Edit::Set(at, value))),
    ];
    prop::collection::vec(action, 1..60)
}

/// A run from the start.
struct Fresh<'a> {
    machine: Machine,
    queue: VecDeque<i64>,
    edits: &'a [(u64, Edit)],
    outputs: Vec<i64>,
}

impl<'a> Fresh<'a> {
    fn at(step: u64, program: &Program, edits: &'a [(u64, Edit)]) -> Self {
        let machine = Machine::new(program);
        let mut fresh = Self { machine, queue: VecDeque::from([3]), edits, outputs: vec![] };
        fresh.apply_edits();
        (0..step).for_each(|_| assert!(fresh.step(&[]).is_ok()));
        fresh.outputs.clear();
        fresh
    }

    fn apply_edits(&mut self) {
        let now = self.machine.steps();
        for (_, edit) in self.edits.iter().filter(|(step, _)| *step == now) {
            match *edit {
                Edit::Input(ref values) => self.queue.extend(values),
                Edit::Set(address, value) => self.machine.poke(address, value).unwrap(),
            }
        }
    }

    /// Returns the change to a watched word, or an error if the machine can't move.
    fn step(&mut self, watches: &[u64]) -> Result<Option<Change>, ()> {
        let before: Vec<i64> = watches.iter().map(|&address| self.machine.peek(address)).collect();
        if self.machine.is_halted() {
            return Err(());
        }
        match self.machine.step().map_err(drop)? {
            Some(Event::NeedsInput) => {
                let mut fed = self.machine.clone();
                fed.push_input(*self.queue.front().ok_or(())?);
                fed.step().map_err(drop)?;
                self.queue.pop_front();
                self.machine = fed;
            }
            Some(Event::Output(value)) => self.outputs.push(value),
            Some(Event::Halted) | None => {}
        }
        let change = |(&address, old)| Change { address, old, new: self.machine.peek(address) };
        let change = watches.iter().zip(before).map(change).find(|it| it.old != it.new);
        self.apply_edits();
        Ok(change)
    }
}

fn state(machine: &Machine) -> impl PartialEq + std::fmt::Debug + use<> {
    let words: Vec<i64> = (0..800).chain(ADDRESSES).map(|address| machine.peek(address)).collect();
    (machine.steps(), machine.pc(), machine.base(), machine.is_halted(), words)
}

fn forward(history: &mut History, target: u64, breakpoints: &Breakpoints) -> (Pause, Vec<i64>) {
    let mut outputs = Vec::new();
    loop {
        let pause = history.advance(target, breakpoints);
        outputs.extend(history.outputs());
        if let Some(pause) = pause {
            return (pause, outputs);
        }
    }
}

fn check(actions: Vec<Action>, max_bytes: usize) {
    let program = assemble(SOURCE).unwrap();
    let policy = Policy { min_spacing: 5, spacing_per_word: 0, max_bytes };
    let mut history = History::new(Machine::new(&program), vec![3], policy, Arc::default());
    let mut points = Breakpoints::default();
    let mut edits: Vec<(u64, Edit)> = Vec::new();
    let mut now = 0;
    let mut furthest = 0;
    for action in actions {
        let watches: Vec<u64> = points.watches.iter().collect();
        let breaks: Vec<u64> = points.instructions.iter().collect();
        let is_at_break = |it: &Machine| breaks.contains(&it.pc()) && !it.is_halted();
        let is_input = |edit: &Edit| matches!(edit, Edit::Input(_));
        match action {
            Action::Step(count) => {
                let mut fresh = Fresh::at(now, &program, &edits);
                while fresh.machine.steps() < now + count && fresh.step(&[]).is_ok() {}
                let (_, outputs) = forward(&mut history, now + count, &Breakpoints::default());
                assert_eq!(outputs, fresh.outputs);
                now = fresh.machine.steps();
            }
            Action::Continue => {
                // A `set` can make the program loop for ever.
                let target = now + 1000;
                let mut fresh = Fresh::at(now, &program, &edits);
                while fresh.step(&watches) == Ok(None)
                    && !is_at_break(&fresh.machine)
                    && fresh.machine.steps() < target
                {}
                assert_eq!(forward(&mut history, target, &points).1, fresh.outputs);
                now = fresh.machine.steps();
            }
            Action::Back(count) => {
                now = now.saturating_sub(count);
                history.seek(now);
            }
            Action::Reverse => {
                let mut fresh = Fresh::at(0, &program, &edits);
                let mut last = (0, Pause::Arrived);
                for step in 0..now {
                    if is_at_break(&fresh.machine) {
                        last = (step, Pause::Breakpoint);
                    }
                    if let Some(change) = fresh.step(&watches).unwrap() {
                        last = (step, Pause::BeforeChange(change));
                    }
                }
                assert_eq!(history.reverse(&points), last.1);
                now = last.0;
            }
            Action::Break(address) => points.instructions.add(address..address + 1).unwrap(),
            Action::Watch(address) => points.watches.add(address..address + 1).unwrap(),
            Action::Delete(address) => {
                points.instructions.remove(address..address + 20);
                points.watches.remove(address..address + 20);
            }
            Action::Undo => {
                let last = edits.iter().rposition(|(step, edit)| *step <= now && is_input(edit));
                assert_eq!(history.undo().is_ok(), last.is_some());
                if let Some(last) = last {
                    now = edits[last].0;
                    furthest = now;
                    edits.truncate(last);
                }
            }
            Action::Edit(edit) => {
                edits.retain(|&(step, _)| step <= now);
                let here = edits.iter().position(|(step, edit)| *step == now && is_input(edit));
                edits.truncate(here.filter(|_| is_input(&edit) && now < furthest).unwrap_or(99));
                match edit {
                    Edit::Input(ref values) => history.input(values).map(drop).unwrap(),
                    Edit::Set(address, value) => history.set(address..address + 1, value).unwrap(),
                }
                edits.push((now, edit));
                furthest = now;
            }
        }
        furthest = furthest.max(now);
        let fresh = Fresh::at(now, &program, &edits);
        assert_eq!(state(history.machine()), state(&fresh.machine));
        assert_eq!(history.queued(), Vec::from(fresh.queue));
        assert_eq!(history.furthest(), furthest);
        assert!(history.checkpoint_bytes() <= max_bytes);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..ProptestConfig::with_cases(500) })]

    /// The budgets have room for the start alone, for one more checkpoint, for a few and for all.
    #[test]
    fn any_mix_of_moves_and_edits_equals_a_fresh_run(
        actions in actions(),
        max_bytes in select(&[400_000, 700_000, 2 << 20, 100 << 20][..]),
    ) {
        check(actions, max_bytes);
    }
}

#[test]
fn an_interrupted_search_skips_nothing() {
    let program = assemble(SOURCE).unwrap();
    let interrupt = Arc::new(AtomicBool::new(false));
    let machine = Machine::new(&program);
    let mut history = History::new(machine, vec![30], Policy::DEFAULT, Arc::clone(&interrupt));
    let mut points = Breakpoints::default();
    forward(&mut history, 200, &points);
    points.watches.add(5..6).unwrap();

    interrupt.store(true, Ordering::Relaxed);
    assert_eq!((history.reverse(&points), history.machine().steps()), (Pause::Interrupted, 200));
    let change = Change { address: 5, old: 0, new: 7 };
    assert_eq!(history.reverse(&points), Pause::BeforeChange(change));

    interrupt.store(true, Ordering::Relaxed);
    assert_eq!((history.seek(3), history.machine().steps()), (Pause::Interrupted, 0));
    assert_eq!((history.seek(200), history.machine().steps()), (Pause::Arrived, 200));
}

#[test]
fn inputs_beyond_their_budget_are_refused_and_lose_nothing() {
    let machine = Machine::new(&assemble(SOURCE).unwrap());
    let mut history = History::new(machine, vec![], Policy::DEFAULT, Arc::default());
    let values = vec![1; 3 << 20];
    assert!(history.input(&values).is_ok());
    assert!(history.input(&values).unwrap_err().to_string().contains("32 MiB"));
    assert_eq!(history.queued().len(), values.len());
}

#[test]
fn many_inputs_make_checkpoints_even_in_few_steps() {
    let machine = Machine::new(&"3,5,1105,1,0,0".parse().unwrap());
    let mut history = History::new(machine, vec![], Policy::DEFAULT, Arc::default());
    let at_start = history.checkpoint_bytes();
    for value in 0..1000 {
        history.input(&[value]).unwrap();
        forward(&mut history, u64::MAX, &Breakpoints::default());
    }
    assert!(history.checkpoint_bytes() > 3 * at_start);
    for value in (0..999).rev() {
        history.undo().unwrap();
        assert_eq!(history.machine().peek(5), value);
    }
}
