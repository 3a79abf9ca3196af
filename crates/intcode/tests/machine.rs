//! The machine's rules, with the values written out.

use intcode::{Break, Engine, Event, FaultKind, Machine, Stop};
use itertools::Itertools;
use pretty_assertions::assert_eq;

/// Each engine, on a program that is padded so that the fast ones run its last instruction too.
fn machines(program: &str) -> [Machine; 3] {
    [Engine::Auto, Engine::Interpreter, Engine::Eager].map(|engine| {
        let mut machine = Machine::new(&format!("{program},0,0,0").parse().unwrap());
        machine.set_engine(engine);
        machine
    })
}

#[test]
fn instructions_do_what_the_rules_say() {
    for (program, expected) in [
        ("1101,2,3,7,4,7,99", vec![5]),
        ("1102,2,-4611686018427387904,7,4,7,99", vec![i64::MIN]),
        ("1107,-1,0,0,4,0,1108,1,2,0,4,0,99", vec![1, 0]),
        ("109,20,203,-3,4,17,99", vec![-7]),
        ("1106,0,5,104,1,104,2,99", vec![2]),
        // Unused mode digits are ignored, and a jump that isn't taken doesn't look at its target.
        ("99104,1,199", vec![1]),
        ("105,0,-9,3106,1,0,104,1,99", vec![1]),
        ("1101,5,6,1000000000000000,4,1000000000000000,4,9223372036854775807,99", vec![11, 0]),
        ("109,9223372036854775807,204,-9223372036854775807,99", vec![109]),
        ("1101,100,4,4,0,8,99", vec![8]),
    ] {
        for mut machine in machines(program) {
            assert_eq!(machine.run_to_halt([-7]), Ok(expected.clone()), "{program}");
        }
    }
}

#[test]
fn the_examples_of_2019_day_2_leave_their_published_memory() {
    for (program, expected) in [
        ("1,9,10,3,2,3,11,0,99,30,40,50", &[3500, 9, 10, 70, 2, 3, 11, 0, 99, 30, 40, 50][..]),
        ("1,0,0,0,99", &[2, 0, 0, 0, 99]),
        ("2,3,0,3,99", &[2, 3, 0, 6, 99]),
        ("2,4,4,5,99,0", &[2, 4, 4, 5, 99, 9801]),
        ("1,1,1,4,99,5,6,0,99", &[30, 1, 1, 4, 2, 5, 6, 0, 99]),
    ] {
        for mut machine in machines(program) {
            assert_eq!(machine.run(), Ok(Event::Halted));
            let memory = (0..expected.len() as u64).map(|address| machine.peek(address));
            assert_eq!(memory.collect::<Vec<_>>(), expected, "{program}");
        }
    }
}

#[test]
fn the_examples_of_2019_day_5_give_their_published_results() {
    const COMPARISON: &str = "3,21,1008,21,8,20,1005,20,22,107,8,21,20,1006,20,31,1106,0,36,98,0,0,\
        1002,21,125,20,4,20,1105,1,46,104,999,1105,1,46,1101,1000,1,20,4,20,1105,1,46,98,99";
    for (program, expected) in [
        ("3,0,4,0,99", [0, 7, 8, 9]),
        ("3,9,8,9,10,9,4,9,99,-1,8", [0, 0, 1, 0]),
        ("3,9,7,9,10,9,4,9,99,-1,8", [1, 1, 0, 0]),
        ("3,3,1108,-1,8,3,4,3,99", [0, 0, 1, 0]),
        ("3,3,1107,-1,8,3,4,3,99", [1, 1, 0, 0]),
        ("3,12,6,12,15,1,13,14,13,4,13,99,-1,0,1,9", [0, 1, 1, 1]),
        ("3,3,1105,-1,9,1101,0,0,12,4,12,99,1", [0, 1, 1, 1]),
        (COMPARISON, [999, 999, 1000, 1001]),
    ] {
        for (input, output) in [0, 7, 8, 9].into_iter().zip(expected) {
            for mut machine in machines(program) {
                assert_eq!(machine.run_to_halt([input]), Ok(vec![output]), "{program} on {input}");
            }
        }
    }
    for mut machine in ["1002,4,3,4,33", "1101,100,-1,4,0"].into_iter().flat_map(machines) {
        assert_eq!(machine.run(), Ok(Event::Halted));
        assert_eq!(machine.peek(4), 99);
    }
}

#[test]
fn the_examples_of_2019_day_9_give_their_published_outputs() {
    const QUINE: &str = "109,1,204,-1,1001,100,1,100,1008,100,16,101,1006,101,0,99";
    for (program, expected) in [
        (QUINE, QUINE),
        ("1102,34915192,34915192,7,4,7,99,0", "1219070632396864"),
        ("104,1125899906842624,99", "1125899906842624"),
    ] {
        for mut machine in machines(program) {
            assert_eq!(machine.run_to_halt([]).unwrap().iter().join(","), expected);
        }
    }
}

#[test]
fn a_fault_names_its_cause_and_leaves_the_instruction_unrun() {
    for (instruction, message) in [
        ("42", "unknown opcode, at address 2: data 42"),
        ("-1", "unknown opcode, at address 2: data -1"),
        ("304,7", "unknown mode, at address 2: data 304, 7"),
        ("11101,1,2,3", "immediate destination, at address 2: data 11101, 1, 2, 3"),
        ("1201,-6,1,0", "negative address -1, at address 2: add [rb-6], 1, [0]"),
        ("1105,1,-3", "negative address -3, at address 2: jnz 1, -3"),
        ("1101,1,1,99999", "memory limit reached, at address 2: add 1, 1, [99999]"),
        ("3,0", "out of input, at address 2: in [0]"),
    ] {
        for mut machine in machines(&format!("109,5,{instruction}")) {
            machine.set_memory_limit(20);
            assert_eq!(machine.run_to_halt([]).unwrap_err().to_string(), message);
            assert_eq!((machine.pc(), machine.steps(), machine.base()), (2, 1, 5));
            machine.poke(2, 99).unwrap();
            assert_eq!(machine.run(), Ok(Event::Halted));
        }
    }
}

#[test]
fn an_overflow_is_a_fault_until_the_machine_is_set_to_wrap() {
    const MAX: i64 = i64::MAX;
    const MIN: i64 = i64::MIN;
    for (program, address, (left, operator, right), wrapped) in [
        (format!("1101,{MAX},1,0,4,0,99"), 0, (MAX, '+', 1), MIN),
        (format!("1101,-1,{MIN},0,4,0,99"), 0, (-1, '+', MIN), MAX),
        (format!("1102,{MIN},-1,0,4,0,99"), 0, (MIN, '*', -1), MIN),
        ("1102,4294967296,4294967296,0,4,0,99".to_owned(), 0, (1 << 32, '*', 1 << 32), 0),
        // The result is never read.
        (format!("1102,{MAX},2,13,1101,0,7,13,4,13,99"), 0, (MAX, '*', 2), 7),
        // The base, and addresses that wrap round to the program and to far memory.
        (format!("109,{MAX},109,2,204,{MAX},99"), 2, (MAX, '+', 2), 109),
        (format!("109,2,109,{MAX},204,{MAX},99"), 2, (2, '+', MAX), 109),
        (format!("109,{MIN},204,{MIN},99"), 2, (MIN, '+', MIN), 109),
        (format!("109,-1,204,{MIN},99"), 2, (-1, '+', MIN), 0),
        (format!("109,-1,21101,3,4,{MIN},4,{MAX},99"), 2, (-1, '+', MIN), 7),
    ] {
        for mut machine in machines(&program) {
            let fault = machine.run().unwrap_err();
            let overflow = FaultKind::Overflow { left, operator, right };
            assert_eq!((fault.kind(), fault.address()), (overflow, address), "{program}");
            machine.set_wrapping(true);
            assert_eq!(machine.run_to_halt([]), Ok(vec![wrapped]), "{program}");
        }
    }
}

#[test]
fn the_step_limit_counts_the_halt_once() {
    for mut machine in machines("1001,8,-1,8,1005,8,0,99,50000") {
        machine.set_step_limit(100_000);
        let fault = machine.run().unwrap_err();
        assert_eq!((fault.kind(), fault.address()), (FaultKind::StepLimit, 7));
        machine.set_step_limit(100_001);
        assert_eq!([machine.run(), machine.run()], [Ok(Event::Halted), Ok(Event::Halted)]);
        assert_eq!(machine.steps(), 100_001);
    }
}

#[test]
fn a_run_stops_just_after_its_last_output() {
    for mut machine in machines("4,9,1001,9,1,9,1105,1,0") {
        assert_eq!((machine.run(), machine.peek(9)), (Ok(Event::Output(0)), 0));
        let mut outputs = vec![-1];
        assert_eq!(machine.run_into(&mut outputs, 50_000), Ok(Stop::Full));
        assert_eq!((outputs.len(), outputs[50_000], machine.peek(9)), (50_001, 50_000, 50_000));
    }
}

#[test]
fn hostile_programs_reach_the_memory_limit() {
    for program in
        ["104,1,1105,1,0", "109,1000003,21101,1,1,0,1105,1,0", "109,20,109,1,21101,1,1,0,1105,1,2"]
    {
        for mut machine in machines(program) {
            machine.set_memory_limit(100_000);
            assert_eq!(machine.run_ascii().unwrap_err().kind(), FaultKind::MemoryLimit);
            assert!(machine.allocated_words() <= 100_000);
        }
    }
}

#[test]
fn reading_allocates_nothing_and_a_machine_can_change_threads() {
    for mut machine in machines("4,100,4,1000000,99") {
        let finish = move || (machine.run_to_halt([]), machine.allocated_words());
        assert_eq!(std::thread::spawn(finish).join().unwrap(), (Ok(vec![0, 0]), 8));
    }
}

#[test]
fn a_run_to_a_break_takes_no_more_outputs_than_asked_and_skips_no_breakpoint() {
    let mut machine = Machine::new(&"104,1,104,2,104,3,99".parse().unwrap());
    let mut outputs = Vec::with_capacity(100);
    let mut run = |max| machine.run_to_break(&mut outputs, max, |pc| pc == 4, |_| true).unwrap();
    let expected = [Break::Stop(Stop::Full), Break::Breakpoint, Break::Stop(Stop::Halted)];
    assert_eq!([run(1), run(1), run(9)], expected);
    assert_eq!(outputs, [1, 2, 3]);
}
