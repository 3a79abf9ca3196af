//! The machine's rules, with the values written out.

use intcode::{Engine, Event, FaultKind, Machine, Stop};
use pretty_assertions::assert_eq;

/// Each engine, on a program that is padded so that the fast ones take its last instruction too.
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
        ("1102,2,4611686018427387904,7,4,7,99", vec![i64::MIN]),
        ("1107,-1,0,0,4,0,1108,1,2,0,4,0,99", vec![1, 0]),
        ("109,20,203,-3,4,17,99", vec![-7]),
        ("1106,0,5,104,1,104,2,99", vec![2]),
        // Unused mode digits are ignored, and a jump that isn't taken doesn't look at its target.
        ("99104,1,199", vec![1]),
        ("105,0,-9,3106,1,0,104,1,99", vec![1]),
        ("1101,5,6,1000000000000000,4,1000000000000000,4,9223372036854775807,99", vec![11, 0]),
        ("109,9223372036854775807,109,2,204,9223372036854775807,99", vec![109]),
        ("1101,100,4,4,0,8,99", vec![8]),
    ] {
        for mut machine in machines(program) {
            assert_eq!(machine.run_to_halt([-7]), Ok(expected.clone()), "{program}");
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
