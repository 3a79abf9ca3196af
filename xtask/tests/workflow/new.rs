//! `new`. That its days build and run is tested in `real_cargo.rs`.

use crate::server::{page, reply};
use crate::{MANIFEST, REGISTRY, UNLOCK, User, check, native};
use pretty_assertions::assert_eq;
use std::fs;
use std::process::Stdio;

const HOUR: u64 = 60 * 60 * 1000;

#[test]
fn a_day_is_made_and_its_input_fetched_with_no_build() {
    let user = User::new(&[&reply(200, "1\n"), &page(9, "A", &["<pre>99</pre>"]), &reply(500, "")]);
    let stdout = user.check("new 2019/9", 0, &native("crates/day09-2019/src/lib.rs"));
    assert!(stdout.contains("https://adventofcode.com/2019/day/9\n"), "{stdout}");
    assert!(stdout.ends_with("cargo xtask run 2019/9\n"), "an Intcode day has no sample: {stdout}");
    assert_eq!(user.read("inputs/2019/day09.txt").as_deref(), Some("1\n"));
    assert_eq!(user.read("crates/day09-2019/sample.txt").as_deref(), Some(""));
    assert_eq!(user.cargo_calls(), ["update --workspace --quiet --offline"]);

    user.check("new 2020/1", 0, "warning: no input yet: HTTP 500");
    check(&mut user.xtask_without_token("new 2020/2"), 0, "cargo xtask fetch 2020/2");
    check(user.xtask("new 3").env("AOC_YEAR", "9999"), 0, "unlocks on 9999-12-03");
    assert_eq!(user.site.requests().len(), 3);
}

const SOURCE: &str = "crates/day01/src/lib.rs";
const SAMPLE: &str = "crates/day01/sample.txt";

fn page_with_example() -> String {
    let part = "<pre>no</pre>For example:<pre> 1\n</pre>It gives <em><code>42</code></em>.";
    page(1, "\"A\\B\" $DAY \u{202e}", &[part])
}

#[test]
fn the_title_and_the_example_are_filled_in_and_the_answer_only_shown() {
    let user = User::new(&[&reply(200, "1\n"), &page_with_example()]);
    let shown = "block 2 of 2, the likely example:\n     1\n\
                 to take another block, find its number N in `cargo xtask read 2020/1`, and run \
                 that with `--example N --save`\nthe answer to an example of part 1 may be `42`";
    user.check("new 2020/1", 0, shown);
    let source = user.read(SOURCE).unwrap();
    assert!(source.contains(r#"TITLE: &str = "\"A\\B\" $DAY \u{202e}";"#), "{source}");
    assert!(!source.contains("42"), "{source}");
    assert_eq!(user.read(SAMPLE).as_deref(), Some(" 1\n"));
    user.check("new 2020/1", 1, "already registered");
    assert_eq!(user.site.requests().len(), 2);
}

#[test]
fn a_day_that_exists_gets_only_what_it_lacks() {
    let user = User::new(&[&reply(200, "1\n"), &reply(404, ""), &page_with_example()]);
    user.check("new 2020/1", 0, "warning: no title or example yet: HTTP 404");
    let untitled = user.read(SOURCE).unwrap() + "// mine\n";
    let titled = untitled.replace("Untitled", "Mine");
    user.write(SOURCE, &titled);
    user.check("new 2020/1", 0, "block 2");
    assert_eq!((user.read(SOURCE), user.read(SAMPLE)), (Some(titled), Some(" 1\n".to_owned())));

    user.write(SOURCE, untitled);
    user.write(SAMPLE, "\n");
    check(&mut user.xtask_without_token("new 2020/1 --wait"), 0, "the title is");
    assert!(user.read(SOURCE).unwrap().ends_with("// mine\n"));
    assert_eq!((user.read(SAMPLE).as_deref(), user.site.requests().len()), (Some("\n"), 3));
}

#[test]
fn with_no_puzzle_it_is_todays() {
    let user = User::new(&[&reply(200, "1\n")]);
    check(&mut user.xtask_at(UNLOCK - 1, "new"), 1, "add --wait");
    for out_of_season in ["new", "new --wait"] {
        let mut new = user.xtask_at(UNLOCK + 12 * 24 * HOUR, out_of_season);
        check(&mut new, 1, "2026/1 unlocks on 2026-12-01 at 05:00 UTC");
    }
    assert_eq!(user.path("crates").read_dir().unwrap().count(), 3);
    check(&mut user.xtask_at(UNLOCK + 47 * HOUR, "new"), 0, "2025/2 is now registered");
    assert!(user.read("inputs/2025/day02.txt").is_some());
}

#[test]
fn a_wait_ends_with_its_requests_just_after_the_unlock() {
    let user = User::new(&[
        &reply(404, "... before it unlocks"),
        &reply(200, "1\n"),
        &page_with_example(),
    ]);
    for (early, words) in [(HOUR, "2025/1 is now registered"), (90_000, "waiting 1m 32s")] {
        check(&mut user.xtask_at(UNLOCK - early, "new --wait"), 0, words);
        let asked: u64 = user.read("inputs/.last-request").unwrap().trim().parse().unwrap();
        assert!((UNLOCK + 1_000..UNLOCK + 3_000).contains(&asked), "{asked}");
    }
    assert_eq!(user.read("inputs/2025/day01.txt").as_deref(), Some("1\n"));
    assert_eq!((user.read(SAMPLE).as_deref(), user.site.requests().len()), (Some(" 1\n"), 3));
    assert_eq!(user.read(REGISTRY).unwrap().matches("<day01").count(), 1);
}

#[test]
fn several_at_once_all_end_well() {
    let user = User::new(&[]);
    let start = |year| {
        let mut new = user.xtask(&format!("new {year}/1"));
        new.env_remove("AOC_SESSION").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let commands = [2015, 2016, 2017, 2018].map(start);
    for mut command in commands {
        assert!(command.wait().unwrap().success());
    }
    assert_eq!(user.read(REGISTRY).unwrap().matches("<day01").count(), 4);
    assert_eq!(user.read(MANIFEST).unwrap().matches("../day01").count(), 4);
}

#[test]
fn a_few_seconds_late_a_wait_is_for_the_puzzle_that_has_just_unlocked() {
    let user = User::new(&[&reply(200, "1\n")]);
    check(&mut user.xtask_at(UNLOCK + 5_000, "new --wait"), 0, "2025/1 is now registered");
    let asked: u64 = user.read("inputs/.last-request").unwrap().trim().parse().unwrap();
    assert!(asked < UNLOCK + 6_000, "{asked}");
}

#[test]
fn a_refusal_writes_nothing() {
    let user = User::new(&[]);
    user.write("crates/day02/src/lib.rs", "mine");
    user.check("new 3", 2, "year");
    user.check_refusal(&mut user.xtask("new 2018/9"), "already registered");
    user.check_refusal(&mut user.xtask("new 2020/2"), &native("crates/day02 is in the way"));
    user.check_refusal(&mut user.xtask("new 2025/13"), "no puzzle");
    user.check_refusal(user.xtask("new 2020/3").env("FAKE_STATUS", "1"), "cargo can't load");
    user.write(REGISTRY, "const DAYS: &[Day] = &[];");
    user.check_refusal(&mut user.xtask("new 2020/3"), "put back the line");
    assert!(!user.path("crates/day03").exists());
}

#[test]
fn a_copied_crate_is_registered_only_once_nothing_in_it_names_its_original() {
    let user = User::new(&[]);
    check(&mut user.xtask_without_token("new 2020/1"), 0, "");
    for file in ["Cargo.toml", "src/main.rs", "src/lib.rs"] {
        let text = user.read(&format!("crates/day01/{file}")).unwrap();
        user.write(&format!("crates/day02/{file}"), text.replace("2020/1", "2020/2"));
    }
    for (words, file, old, new) in [
        ("change the `name`", "Cargo.toml", "day01", "day02"),
        ("make its `PUZZLE` 2020/2", "src/lib.rs", "day: 1", "day: 2"),
        (
            "doesn't call `harness::day_main::<day02::Day>()`",
            "src/main.rs",
            "day01::Day",
            "day02::Mine",
        ),
    ] {
        user.check_refusal(&mut user.xtask_without_token("new 2020/2"), words);
        let file = format!("crates/day02/{file}");
        user.write(&file, user.read(&file).unwrap().replace(old, new));
    }
    check(&mut user.xtask_without_token("new 2020/2"), 0, "is now registered");
    assert!(user.read(REGISTRY).unwrap().contains("    Day::of::<day02::Mine>(),\n"));
}

#[test]
fn a_crate_of_the_users_own_is_registered_as_its_manifest_describes_it() {
    let user = User::new(&[]);
    user.write(MANIFEST, user.read(MANIFEST).unwrap().replace('\n', " # Why.\r\n"));
    let before = user.read(MANIFEST).unwrap();
    let manifest = "[package]\nname = 'my-day'\nversion = '0.3.0'\nmetadata.aoc.puzzle = '2020/1'\n\
                    [lib]\nname = 'mine'\n[[bin]]\nname = 'draw'\npath = 'draw.rs'\n\
                    [[bin]]\nname = 'go'\npath = 'go.rs'";
    user.write("crates/day01/Cargo.toml", manifest);
    user.write("crates/day01/go.rs", "// day_main::<old::Day>()\nday_main::<mine::Day<7>>()");
    check(&mut user.xtask_without_token("new 2020/1"), 0, "is now registered");
    let dependency = "my-day = { path = \"../day01\", version = \"=0.3.0\" }\r\n";
    assert_eq!(user.read(MANIFEST), Some(before + dependency));
    assert!(user.read(REGISTRY).unwrap().contains("Day::of::<mine::Day<7>>(),"));
}

#[test]
fn an_interrupted_command_finishes_when_run_again() {
    let user = User::new(&[]);
    let old_manifest = user.read(MANIFEST).unwrap();
    let old_registry = user.read(REGISTRY).unwrap();
    user.check("new 2020/1", 0, "");
    let new_manifest = user.read(MANIFEST).unwrap();
    user.write(SOURCE, "edited since");
    let finished = user.crates();

    // It was killed before its first write to the runner, or before its second.
    for manifest in [old_manifest, new_manifest] {
        user.write(MANIFEST, manifest);
        user.write(REGISTRY, &old_registry);
        user.write(".staging-a/crate/Cargo.toml", "");
        user.write("crates/day01/src/.staging-lib.rs-b", "");
        user.check("new 2020/1", 0, "");
        assert_eq!(user.crates(), finished);
        assert!(!user.path(".staging-a").exists());
    }
}

#[test]
fn it_says_whether_it_made_the_crate_and_why_a_name_has_the_year() {
    let user = User::new(&[]);
    let new = |puzzle, words| check(&mut user.xtask_without_token(puzzle), 0, &native(words));
    new("new 2020/1", "Made a blank day in crates/day01.\n");
    new("new 2020/9", "has the year, since the short name is taken by crates/day09.");
    user.check("remove 2019/13", 0, "");
    new("new 2019/13", "Found its crate in crates/day13, and kept the code there");
}

#[test]
fn a_crate_is_found_in_any_folder_under_crates() {
    let user = User::new(&[]);
    user.check("remove 2018/9", 0, "");
    let manifest = user.read("crates/day09/Cargo.toml").unwrap();
    for copy in ["old", ".history", "day13/target/package/day09"] {
        user.write(&format!("crates/{copy}/Cargo.toml"), &manifest);
    }
    check(&mut user.xtask_without_token("new 2018/9"), 0, &native("crate in crates/day09,"));
    user.check("remove 2018/9", 0, "");

    fs::create_dir(user.path("crates/2018")).unwrap();
    fs::rename(user.path("crates/day09"), user.path("crates/2018/marbles")).unwrap();
    let both = native("crates/2018/marbles and crates/old each have this puzzle");
    user.check_refusal(&mut user.xtask_without_token("new 2018/9"), &both);
    user.remove("crates/old/Cargo.toml");
    check(&mut user.xtask_without_token("new 2020/9"), 0, "day09-2020");
    check(&mut user.xtask_without_token("new 2018/9"), 0, &native("in crates/2018/marbles,"));
    assert!(user.read(MANIFEST).unwrap().contains("\"../2018/marbles\""));
    assert!(!user.path("crates/day09").exists());
}

#[test]
fn following_the_advice_on_a_hand_edit_gives_a_registered_day() {
    let user = User::new(&[]);
    user.write(REGISTRY, "const DAYS: &[Day] = &[];");
    let advice = "add `Day::of::<day01::Day>(),` by hand; then run `cargo xtask new 2020/1` again";
    user.check_refusal(&mut user.xtask_without_token("new 2020/1"), advice);
    user.write(REGISTRY, "const DAYS: &[Day] = &[Day::of::<day01::Day>(),];");
    check(&mut user.xtask_without_token("new 2020/1"), 0, "is now registered");
    user.check("run 2020/1", 0, "correct");

    let renamed = "game.package = 'day13'\ngame.path";
    user.write(MANIFEST, user.read(MANIFEST).unwrap().replace("day13.path", renamed));
    user.check_refusal(&mut user.xtask("new 2019/13"), "add `Day::of::<game::A>(),` to");
    user.write_registry("Day::of::<game::A>(),");
    user.check_refusal(&mut user.xtask("new 2019/13"), "already registered");
}

/// The test's clock leaves no time to save a token. So stderr goes to the token's file, which is then
/// empty at the first look, and has text at the second.
#[test]
fn the_token_is_looked_for_again_when_the_countdown_ends() {
    let user = User::new(&[]);
    let token_file = ".adventofcode.session";
    let mut new = user.xtask_at(UNLOCK - 1_000, "new --wait");
    new.env_remove("AOC_SESSION").stderr(fs::File::create(user.path(token_file)).unwrap());
    check(&mut new, 0, "is now registered");

    let stderr = user.read(token_file).unwrap();
    let (before, after) = stderr.split_once("waiting 3s").unwrap();
    assert!(before.contains("no session token was found"), "{stderr}");
    assert!(after.contains(&format!("{token_file} is not hexadecimal")), "{stderr}");
}
