//! Differential testing: runs a generated program on each engine, pokes and clones every machine in
//! the same way, and compares their whole state. The `engines` fuzz target uses this module too.

mod programs;

use intcode::{Engine, Event, Fault, FaultKind, Instruction, Machine, Stop};
use programs::{FAR, HEAP};

/// A source of random choices, read from bytes so that a fuzzer can steer them. Once the bytes run
/// out, it always picks the first option.
pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        let mut byte = || self.0.split_off_first().map_or(0, |&byte| usize::from(byte));
        (if bound <= 256 { byte() } else { byte() << 8 | byte() }) % bound
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn word(&mut self) -> i64 {
        const EDGES: [i64; 14] = [
            i64::MIN,
            i64::MAX,
            1 << 31,
            (1 << 31) - 1,
            -(1 << 31),
            1 << 32,
            1 << 61,
            1 << 62,
            -(1 << 62),
            i64::MIN + 400,
            // The least number whose square overflows.
            3_037_000_500,
            1 << 16,
            5000,
            FAR,
        ];
        match self.below(8) {
            0..=4 => self.below(7) as i64 - 2,
            5 | 6 => self.below(400) as i64,
            _ => self.pick(&EDGES).wrapping_sub(self.below(2) as i64),
        }
    }
}

/// What a comparison has covered, on the machine that used the engine under test.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) steps: u64,
    pub(crate) compiled_steps: u64,
    /// Overflows that ended a round in which compiled code ran.
    pub(crate) late_overflows: u64,
}

/// A round is up to 6,000 steps and then a poke, a clone or a new setting.
pub(crate) fn check(choices: &mut Choices, engine: Engine, wraps: bool, rounds: usize) -> Tally {
    let program = programs::generate(choices);
    let words = program.words();
    let memory_limit = choices.pick(&[9000, 9000, 60_000, words.len(), words.len() + 100]);
    // The first is only ever single-stepped.
    let mut machines = [Engine::Interpreter, Engine::Interpreter, engine].map(|engine| {
        let mut machine = Machine::new(&program);
        machine.set_engine(engine);
        machine.set_memory_limit(memory_limit);
        machine.set_wrapping(wraps);
        machine
    });
    let mut late_overflows = 0;
    for _ in 0..rounds {
        let limit = machines[0].steps()
            + choices.pick(&[6000, 6000, 2000, 190, 1])
            + choices.below(100) as u64;
        machines.iter_mut().for_each(|machine| machine.set_step_limit(limit));
        let compiled_before = machines[2].compiled_steps();
        let fault = run_together(&mut machines, choices).map(|fault| fault.kind());
        assert_same_state(&machines);

        let poke = |machines: &mut [Machine; 3], address, value| {
            let [expected, others @ ..] =
                machines.each_mut().map(|machine| machine.poke(address, value));
            assert_eq!(others, [expected; 2]);
        };
        let has_overflowed = matches!(fault, Some(FaultKind::Overflow { .. }));
        late_overflows +=
            u64::from(has_overflowed && machines[2].compiled_steps() > compiled_before + 100);
        if has_overflowed {
            // Set the first operand to 0, so that the run goes on until it overflows again.
            let [machine, ..] = &machines;
            let (pc, base) = (machine.pc(), machine.base());
            let address = Instruction::decode(machine.peek(pc))
                .and_then(|it| it.modes[0].address(machine.peek(pc + 1), base))
                .and_then(|address| u64::try_from(address).ok())
                .filter(|&address| machine.peek(address) != 0);
            poke(&mut machines, address.unwrap_or(pc + 1), 0);
        } else if fault.is_some_and(|fault| fault != FaultKind::StepLimit) {
            // Fix the program, so that the run goes on.
            let pc = machines[0].pc();
            let fixed =
                words.get(pc as usize..).filter(|_| choices.below(3) > 0).unwrap_or(&[1105, 1, 2]);
            (pc..).zip(fixed.iter().take(4)).for_each(|(at, &word)| poke(&mut machines, at, word));
        }
        match choices.below(24) {
            1 | 4 => poke(&mut machines, choices.below(words.len()) as u64, choices.word()),
            2 | 5 => machines = machines.clone(),
            6 | 10 | 11 | 12 => machines[2].set_engine(engine),
            7 => machines.iter_mut().for_each(|machine| machine.set_memory_limit(9000)),
            13 if choices.below(4) == 0 => {
                // Code that was compiled for one mode must not run in the other.
                for wraps in [!wraps, wraps] {
                    for machine in &mut machines {
                        machine.set_wrapping(wraps);
                        machine.set_step_limit(machine.steps() + 500);
                    }
                    run_together(&mut machines, choices);
                    assert_same_state(&machines);
                }
            }
            8 => {
                let [expected, others @ ..] = machines.each_mut().map(|machine| {
                    machine.set_step_limit(u64::MAX);
                    machine.step()
                });
                assert!(others.iter().all(|stepped| *stepped == expected));
            }
            3 | 9 => {
                // What happens to a clone must not reach its original.
                let (mut clones, address) = (machines.clone(), choices.below(words.len()) as u64);
                poke(&mut clones, address, choices.word());
                clones.iter_mut().for_each(|clone| clone.set_step_limit(limit + 1000));
                run_together(&mut clones, choices);
                assert_same_state(&clones);
            }
            _ => {}
        }
        if machines[0].is_halted() {
            break;
        }
    }
    let [_, _, machine] = machines;
    Tally { steps: machine.steps(), compiled_steps: machine.compiled_steps(), late_overflows }
}

/// Runs to a fault or the halt, and gives input when it is needed.
fn run_together([stepped, others @ ..]: &mut [Machine; 3], choices: &mut Choices) -> Option<Fault> {
    // With `run`, every event is a stop. Otherwise the machines stop after `max` outputs.
    let (uses_run, max) = choices.pick(&[(false, usize::MAX), (false, 50), (true, 1), (false, 1)]);
    let (inputs, input) = (choices.pick(&[1, 2, 37]), choices.word());
    // This many waits in a row are answered without stopping, each with the count of outputs.
    let replies = if uses_run { 0 } else { choices.pick(&[0, 0, 1, 20]) };
    let responder = || {
        let mut left = 0..replies;
        move |outputs: &mut Vec<i64>| left.next().map(|_| outputs.len() as i64)
    };
    loop {
        let (mut expected, mut respond) = (Vec::new(), responder());
        let mut stop = collect(|| stepped.step(), &mut expected, max);
        while stop == Ok(Stop::NeedsInput)
            && let Some(value) = respond(&mut expected)
        {
            stepped.push_input(value);
            stop = collect(|| stepped.step(), &mut expected, max);
        }
        for machine in &mut *others {
            let mut outputs = Vec::new();
            let found = match (uses_run, replies) {
                (true, _) => collect(|| machine.run().map(Some), &mut outputs, max),
                (false, 0) => machine.run_into(&mut outputs, max),
                (false, _) => machine.run_with(&mut outputs, max, responder()),
            };
            assert_eq!((&found, &outputs), (&stop, &expected));
            assert_eq!(registers(machine), registers(stepped));
        }
        match stop {
            Ok(Stop::Full) => {}
            Ok(Stop::NeedsInput) => {
                for machine in others.iter_mut().chain([&mut *stepped]) {
                    (0..inputs).for_each(|offset| machine.push_input(input.wrapping_add(offset)));
                }
            }
            Ok(Stop::Halted) | Err(_) => return stop.err(),
        }
    }
}

fn collect(
    mut advance: impl FnMut() -> Result<Option<Event>, Fault>,
    outputs: &mut Vec<i64>,
    max: usize,
) -> Result<Stop, Fault> {
    while outputs.len() < max {
        match advance()? {
            None => {}
            Some(Event::Output(value)) => outputs.push(value),
            Some(Event::NeedsInput) => return Ok(Stop::NeedsInput),
            Some(Event::Halted) => return Ok(Stop::Halted),
        }
    }
    Ok(Stop::Full)
}

fn registers(it: &Machine) -> impl PartialEq + std::fmt::Debug {
    (it.pc(), it.base(), it.steps(), it.is_halted(), it.has_input(), it.allocated_words())
}

fn assert_same_state([expected, others @ ..]: &[Machine; 3]) {
    for machine in others {
        assert_eq!(registers(machine), registers(expected));
        let paged =
            [4999, 5000, FAR].into_iter().chain(HEAP.into_iter().flat_map(programs::records));
        for address in (0..expected.allocated_words() as u64).chain(paged.map(i64::cast_unsigned)) {
            assert_eq!(machine.peek(address), expected.peek(address), "at address {address}");
        }
    }
}
