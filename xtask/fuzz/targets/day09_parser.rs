//! Any bytes give a game, or a short and printable error.
#![no_main]

use solution::Solution;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Err(error)) = plaintext::decode(bytes).map(|text| day09::MarbleMania::parse(&text)) {
        let message = error.to_string();
        assert!(message.len() < 700 && !message.contains(char::is_control));
    }
});
