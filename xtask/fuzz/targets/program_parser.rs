//! Any bytes give an error, or a program that is the same when it is printed or commented.
#![no_main]

use intcode::Program;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = plaintext::decode(bytes) else { return };
    match text.parse::<Program>() {
        Ok(program) => {
            let plain = program.to_string();
            for spelling in [plain.replace(',', " "), plain, format!("# 1,2\n{text} // 3;4")] {
                assert_eq!(spelling.parse().as_ref(), Ok(&program));
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
