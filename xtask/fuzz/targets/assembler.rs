//! Any source gives errors, or a program that survives the round trip.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    match intcode::assemble(source) {
        Ok(program) => assert_eq!(intcode::assemble(&intcode::disassemble(&program)), Ok(program)),
        Err(errors) => {
            assert!(
                !errors
                    .to_string()
                    .contains(|character: char| character.is_control() && character != '\n')
            )
        }
    }
});
