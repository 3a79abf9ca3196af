//! Finding the token.

use crate::server::reply;
use crate::{User, check, native};
use pretty_assertions::assert_eq;
use std::env;

fn tokens_sent(user: &User) -> Vec<String> {
    let token = |request: &String| {
        request.split_once("session=").unwrap().1.lines().next().unwrap().to_owned()
    };
    user.site.requests().iter().map(token).collect()
}

#[test]
fn each_source_hides_the_later_ones() {
    let (config, cargo_aoc) = match env::consts::OS {
        "macos" => ("Library/Application Support", "com.github.gobanos.cargo-aoc"),
        "windows" => ("AppData", "gobanos/cargo-aoc/config"),
        _ => (".config", "cargo-aoc"),
    };
    let user = User::new(&[reply(400, "").as_str(); 5]);
    let utf16 = "\u{feff}\"session=d4\"\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, content) in [
        (format!("{config}/{cargo_aoc}/credentials.toml"), b"# mine\nsession = 'a1'".to_vec()),
        (".config/aocd/token".to_owned(), b"b2 github\n".to_vec()),
        (format!("{config}/adventofcode.session"), b"session=c3".to_vec()),
        (".adventofcode.session".to_owned(), utf16),
    ] {
        user.write(&file, content);
        let words = format!("{} was not accepted", native(&file));
        check(&mut user.xtask_without_token("fetch"), 1, &words);
    }
    check(
        user.xtask("fetch").env("AOC_SESSION", " ").env("ADVENT_OF_CODE_SESSION", "e5"),
        1,
        "since it hides",
    );
    // One request each: a refused token is not tried on the second puzzle.
    assert_eq!(tokens_sent(&user), ["a1", "b2", "c3", "d4", "e5"]);
}

#[test]
fn aocds_variables_move_its_file() {
    let user = User::new(&[reply(400, "").as_str(); 2]);
    for (folder, token) in [(".config/aocd", "00"), ("data", "a1"), ("settings", "b2")] {
        user.write(&format!("{folder}/token"), token);
    }
    let mut fetch = user.xtask("fetch");
    check(fetch.env_remove("AOC_SESSION").env("AOCD_DIR", "~/data"), 1, "expired");
    check(fetch.env("AOCD_CONFIG_DIR", "settings"), 1, "expired");
    assert_eq!(tokens_sent(&user), ["a1", "b2"]);
}
