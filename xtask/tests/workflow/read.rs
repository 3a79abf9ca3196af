//! `read`.

use crate::server::{judgement, page, reply};
use crate::{ANSWERS, User, check};
use pretty_assertions::assert_eq;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

const SAVED: &str = "inputs/2018/day09.html";
const PART_1: &str = "
<p>A <span title='joke'>kettle</span>:</p>
<pre><code>kettle\n</code></pre>
<p>For   <em>example</em>,\n take the teapots below, none of which has been washed since the second-last winter:</p>
<pre><code>  &lt;<em>a</em>&gt; &amp;<br/>b \n\n\tc</code></pre>
<ul>\n<li><p>One<br/> two</p></li>\n<li>Three<ul><li>Four</li></ul></li></ul>
<p>That makes <code><em>12</em></code>.</p>";
const EXAMPLE: &str = "  <a> &b \n\n\tc";
const PART_2: &str = "<pre><code>urn\n</code></pre>";

#[test]
fn the_description_is_shown_and_saved_with_no_token() {
    let user = User::new(&[&page(9, "Tea &amp; Cake", &[PART_1])]);
    let expected = format!(
        "--- Day 9: Tea & Cake ---\n\nA kettle:\n\n[block 1]\nkettle\n
For example, take the teapots below, none of which has been washed since the
second-last winter:\n\n[block 2]\n{EXAMPLE}\n\n- One\n  two\n- Three\n  - Four\n\nThat makes 12.\n"
    );
    assert_eq!(check(&mut user.xtask_without_token("read 2018/9"), 0, ""), expected);
    assert_eq!(user.check("read 9 --example", 0, ""), EXAMPLE);
    assert_eq!(user.check("read 9 --example 1", 0, ""), "kettle\n");
    for missing in ["0", "3"] {
        assert_eq!(user.check(&format!("read 9 --example {missing}"), 1, "the page has 2"), "");
    }
    let [request] = &user.site.requests()[..] else { panic!("not one request") };
    assert!(request.starts_with("GET /2018/day/9 ") && !request.contains("cookie"), "{request}");
}

#[test]
fn the_likely_example_is_a_block_of_part_1() {
    let user = User::new(&[
        &page(13, "A", &["<pre>first</pre><pre>second</pre>For example, 5.", PART_2]),
        &page(9, "B", &["For example, 5.", PART_2]),
    ]);
    assert_eq!(user.check("read --example", 0, "2019/13 is the day"), "first");
    user.check("read 9 --example", 1, "part 1 has no block");
}

#[test]
fn part_2_is_fetched_once_part_1_is_accepted_and_is_never_lost() {
    let (first, both) = (page(9, "A", &[PART_1]), page(9, "A", &[PART_1, PART_2]));
    let right = judgement("That's the right answer!");
    let user = User::new(&[&first, &right, &reply(500, ""), &both, &first]);
    user.check("read 9", 0, "kettle");
    user.check("submit 9 1 5", 0, "is right");
    check(&mut user.xtask_without_token("read 9"), 0, "part 2 needs a session token");
    assert!(user.check("read 9", 0, "the saved page: HTTP 500").contains("kettle"));
    user.check("read 9", 0, "[block 3]\nurn");
    assert!(user.check("read 9 --refresh", 0, "the reply lacks part 2").contains("urn"));
    assert_eq!(user.check("read 9 --example 3", 0, ""), "urn\n");
    assert_eq!(user.site.requests().len(), 5);
}

#[test]
fn a_logged_in_reply_ends_the_asking_for_part_2_even_if_it_lacks_that() {
    let user = User::new(&[&page(9, "A", &[PART_1])]);
    user.write(ANSWERS, "5\n");
    let answers = File::options().write(true).open(user.path(ANSWERS)).unwrap();
    answers.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    for _ in 0..2 {
        user.check("read 9", 0, "kettle");
    }
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn a_logged_out_reply_does_not_end_the_asking_for_part_2() {
    let logged_out = page(9, "A", &["[Log In]"]);
    let user = User::new(&[&logged_out, &logged_out, &page(9, "A", &[PART_1, PART_2])]);
    user.write(ANSWERS, "\n5\n");
    for words in ["was not accepted", "was not accepted", "urn", "urn"] {
        user.check("read 9", 0, words);
    }
    assert_eq!(user.site.requests().len(), 3);
}

/// Saves a block, in a day that has these files. Returns the day's samples afterwards.
#[track_caller]
fn samples_after_saving(block: u8, files: &[(&str, &str)], words: &str) -> Vec<String> {
    let user = User::new(&[&page(9, "A", &[PART_1, PART_2])]);
    for (name, text) in files {
        user.write(&format!("crates/day09/{name}"), text);
    }
    user.check(&format!("read 9 --example {block} --save"), 0, words);
    let names = ["sample.txt", "sample2.txt", "sample3.txt"];
    names
        .map(|name| user.read(&format!("crates/day09/{name}")).unwrap_or("absent".to_owned()))
        .into()
}

#[test]
fn a_block_of_part_1_replaces_a_sample_that_is_empty_or_on_the_page() {
    let expected = [EXAMPLE, "absent", "absent"];
    assert_eq!(samples_after_saving(2, &[], "saved block 2 as "), expected);
    for old in ["", " \n", "kettle\n", "\u{feff}kettle\r\n\r\n", "urn"] {
        assert_eq!(samples_after_saving(2, &[("sample.txt", old)], "sample.txt\n"), expected);
    }
}

#[test]
fn any_other_block_takes_the_first_free_name() {
    let edited = ("sample.txt", "kettle \n");
    assert_eq!(samples_after_saving(2, &[edited], "sample2.txt\n"), [edited.1, EXAMPLE, "absent"]);
    assert_eq!(samples_after_saving(3, &[("sample2.txt", "")], ""), ["absent", "urn\n", "absent"]);
    let in_use = ("sample2.txt", "kettle\n");
    assert_eq!(samples_after_saving(3, &[in_use], "sample3.txt\n"), ["absent", in_use.1, "urn\n"]);
}

#[test]
fn the_start_of_a_saved_block_is_shown() {
    let long_line = "x".repeat(90);
    let block = format!("<pre>{long_line}x\n2\n\n4\n5\n6\n</pre>");
    let user = User::new(&[&page(9, "A", &[&block])]);
    let shown = format!(
        "sample.txt\n    {long_line}...\n    2\n    \n    4\n    5\n    ... (6 lines in all)\n\
         to take another block"
    );
    user.check("read 9 --example --save", 0, &shown);
}

#[test]
fn a_sample_that_cant_be_read_is_not_replaced() {
    let user = User::new(&[&page(9, "A", &[PART_1])]);
    user.write("crates/day09/sample.txt", b"\xFF\xFEa\0");
    user.check("read 9 --example --save", 0, "sample2.txt\n");
    assert_eq!(fs::read(user.path("crates/day09/sample.txt")).unwrap(), b"\xFF\xFEa\0");
}

#[test]
fn a_block_that_a_sample_holds_is_not_saved_again() {
    let saved = samples_after_saving(1, &[("sample.txt", "kettle")], "block 1 is already in");
    assert_eq!(saved, ["kettle", "absent", "absent"]);
    let saved = samples_after_saving(3, &[("sample3.txt", "urn\r\n")], "block 3 is already in");
    assert_eq!(saved, ["absent", "absent", "urn\r\n"]);
    let saved = samples_after_saving(3, &[("samples.txt", "urn\n")], "saved block 3");
    assert_eq!(saved, ["absent", "urn\n", "absent"]);
}

#[test]
fn what_to_paste_is_printed_until_the_day_uses_the_file() {
    let user = User::new(&[&page(9, "A", &[PART_1, PART_2])]);
    let to_paste = |source: &str| {
        user.write("crates/day09/src/lib.rs", source);
        user.check("read 9 --part 2 --example --save", 0, "sample2.txt\n")
    };
    let entry = r#"Sample { input: include_str!("../sample2.txt"), answers: [None, None] }"#;
    let line = format!("    const MORE_SAMPLES: &[Sample] =\n        &[{entry}];\n");
    assert_eq!(to_paste(&format!("/* {line} */")), line);
    assert_eq!(to_paste(&line.replace("sample2", "my_sample2")), format!("        {entry},\n"));
    assert_eq!(to_paste(&line), "");
}

#[test]
fn nothing_is_saved_for_a_wrong_block_or_a_puzzle_with_no_day() {
    let user = User::new(&[&page(9, "A", &[PART_1, PART_2])]);
    user.check("read 2020/9 --example --save", 2, "not registered");
    user.check("read 9 --save", 2, "--example");
    user.check_refusal(&mut user.xtask("read 9 --example 4 --save"), "no block 4");
    user.check_refusal(&mut user.xtask("read 9 --part 2 --example 1 --save"), "not in part 2");
}

#[test]
fn a_part_is_shown_alone_with_its_likely_answer() {
    let part_2 = format!("{PART_2}<code>1 + 2 = <em>3</em></code>");
    let (first, both) = (page(9, "A", &[PART_1]), page(9, "A", &[PART_1, &part_2]));
    let user = User::new(&[&first, &first, &both]);
    user.check("read 9 --part 1", 0, "may be `12`");
    user.check("read 9 --example 3", 1, "--refresh");
    assert_eq!(user.check("read 9 --part 2", 1, "no part 2 yet"), "");
    let expected = "--- Part Two ---\n\n[block 3]\nurn\n\n1 + 2 = 3\n";
    assert_eq!(user.check("read 9 --part 2", 0, "may be `3`"), expected);
    assert!(user.check("read 9 --part 1", 0, "").ends_with("That makes 12.\n"));
    user.check("read 9 --part 3", 2, "--part");
    assert_eq!(user.site.requests().len(), 3);
}

#[test]
fn only_the_whole_page_of_this_puzzle_is_saved() {
    let heading = "<main><article><h2>--- Day 9: A ---</h2>";
    let other_year =
        format!("<title>Day 9 - Advent of Code 2019</title>{heading}</article></main>");
    for (sent, cause) in [
        (reply(200, "<div>Guest network</div>"), "not the puzzle's page"),
        (page(19, "A", &[PART_1]), "not the puzzle's page"),
        (reply(200, &other_year), "not the puzzle's page"),
        (reply(200, heading), "cut short"),
        (reply(200, &format!("{heading}</article>")), "cut short"),
        (page(9, "A", &[&"x".repeat(1 << 20)]), "limit of 1 MiB"),
    ] {
        let user = User::new(&[&sent]);
        assert_eq!((user.check("read 9", 1, cause), user.read(SAVED)), (String::new(), None));
    }
}

#[test]
fn a_file_in_the_way_is_kept() {
    let user = User::new(&[]);
    user.write(SAVED, "my notes");
    user.check("read 9 --refresh", 1, "move or delete");
    assert_eq!((user.read(SAVED).as_deref(), user.site.requests().len()), (Some("my notes"), 0));
}

#[test]
fn a_saved_page_past_the_limit_is_refused() {
    let user = User::new(&[]);
    user.write(SAVED, page(9, "A", &[&"x".repeat(1 << 20)]));
    user.check("read 9", 1, "larger than the limit of 1 MiB");
}

#[test]
fn the_only_control_characters_are_our_colours() {
    let user = User::new(&[&page(9, "\x07", &["<em>a&#27;[2J</em><pre>\u{9b}b\x08</pre>"])]);
    let shown = user.xtask("read 9").env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.contains("\x1b[33ma\u{fffd}[2J\x1b[0m") && !shown.contains('\x07'), "{shown:?}");
    assert_eq!(user.check("read 9 --example", 0, ""), "\u{fffd}b\u{fffd}");
}
