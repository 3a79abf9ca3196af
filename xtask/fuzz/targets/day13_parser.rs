//! Any bytes give an error, or a program that prints as a text of the same words.
#![no_main]

use intcode::Program;
use solution::Solution;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = plaintext::decode(bytes) else { return };
    match day13::CarePackage::parse(&text) {
        Ok(_) => {
            let program: Program = text.parse().unwrap();
            assert_eq!(program.to_string().parse(), Ok(program));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
