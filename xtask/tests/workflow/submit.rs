//! `submit`.

use crate::server::{STALL, judgement, reply};
use crate::{ANSWERS, INPUT, UNLOCK, User, check, native};
use pretty_assertions::assert_eq;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const RIGHT: &str = "That's the right answer!";
const LOCKOUT: &str = "inputs/2018/day09.lockout";
const REJECTED: &str = "inputs/2018/day09.rejected";

/// A user with an input, and a site with these judgements.
fn user(judgements: &[&str]) -> User {
    let pages: Vec<_> = judgements.iter().copied().map(judgement).collect();
    let user = User::new(&pages.iter().map(String::as_str).collect::<Vec<_>>());
    user.write(INPUT, "text");
    user
}

/// Submits what the day gives for part 2, which is this answer.
#[track_caller]
fn check_part_2(user: &User, answer: &str, status: i32, words: &str) {
    check(user.xtask("submit 9 2").env("FAKE_ANSWER", answer), status, words);
}

#[test]
fn a_right_answer_is_saved_and_not_sent_again() {
    let user = user(&["That's the <em>right</em> answer!"]);
    check_part_2(&user, "a&b", 0, "is right");
    check_part_2(&user, "a&b", 0, &format!("already accepted, as {} says", native(ANSWERS)));
    check_part_2(&user, "c", 1, "is not sent");
    assert_eq!(user.read(ANSWERS).as_deref(), Some("\na&b\n"));
    let [request] = &user.site.requests()[..] else { panic!("not one request") };
    assert!(
        request.starts_with("POST /2018/day/9/answer ")
            && request.ends_with("\nlevel=2&answer=a%26b")
    );
}

#[test]
fn a_wrong_answer_and_its_hint_are_remembered() {
    let user = user(&[
        "That's not the right answer; your answer is too high. It's the right answer for someone else.",
        "That&apos;s not the right answer; your answer is too low.",
        "That's not the right answer.",
    ]);
    for (answer, words) in [
        (90, "too high, and won't be sent again; it is right for someone else"),
        (100, "not sent: the site called `90` too high"),
        (10, "too low"),
        (9, "not sent"),
        (50, "is wrong"),
        (50, "not sent"),
    ] {
        check_part_2(&user, &answer.to_string(), 1, words);
    }
    assert_eq!(user.read(REJECTED).as_deref(), Some("2 too-high 90\n2 too-low 10\n2 wrong 50\n"));
    assert_eq!((user.read(ANSWERS), user.site.requests().len()), (None, 3));
}

#[test]
fn other_judgements_fail_and_save_nothing_about_the_answer() {
    for (text, words) in [
        ("You gave an answer too recently. You have 3m 30s left to wait.", "wait 3m 30s"),
        ("You don't seem to be solving the right level.", "may have been solved elsewhere"),
        ("[Log In]", "$AOC_SESSION was not accepted"),
        (
            "Hm.</article>That's the right answer",
            "not a known verdict; run `cargo xtask fetch 2018/9",
        ),
    ] {
        let user = user(&[text]);
        user.check("submit 2018/9 1", 1, words);
        assert_eq!((user.read(ANSWERS), user.read(REJECTED)), (None, None));
    }
}

#[test]
fn what_is_not_the_users_answer_is_not_sent() {
    let user = user(&[]);
    user.check("submit 13 1", 1, "a sample's answer is never sent");
    user.check("submit 7 1", 2, "not registered");
    check_part_2(&user, "unsolved", 1, "unsolved");
    check_part_2(&user, "o.\n.o", 1, "not one line");
    check_part_2(&user, "1\x7f2", 1, "1\\u{7f}2\n");
    check_part_2(&user, "12\x1a", 1, "not one line");
    check_part_2(&user, "8", 1, "a sample has that answer too");
    user.write("inputs/2019/day13.txt", "example\r\n");
    user.check("submit 13 1", 1, "day13.txt is a copy of a sample; delete it");
    user.write(REJECTED, "1 wrong 1\nscribble\n");
    user.check("submit 9 1", 1, "line 2");
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn a_typed_answer_needs_no_crate_and_passes_the_same_guards() {
    let finished = "Congratulations! You've finished every puzzle in Advent of Code 2019!";
    let user = user(&["That's not the right answer; your answer is too low.", finished]);
    user.check("submit 13 1 -5", 1, "`-5` is too low");
    user.check("submit 2019/13 1 -6", 1, "not sent");
    user.check("submit 2019/25 2 0", 0, "is right");
    user.check("submit 2019/25 2 0", 0, "already accepted");
    user.check("submit 9999/1 1 0", 1, "unlocks on");
    user.check("submit 9 1 a\nb", 2, "one line");
    user.check("submit 9 1 ", 2, "one line");
    assert_eq!((user.cargo_calls().len(), user.site.requests().len()), (0, 2));
}

#[test]
fn a_typed_answer_goes_to_the_default_year_even_if_another_has_the_crate() {
    let user = user(&[RIGHT]);
    check(user.xtask("submit 9 1 5").env("AOC_YEAR", "2021"), 0, "2021/9 part 1: 5 is right");
    assert!(user.site.requests()[0].starts_with("POST /2021/day/9/answer "));
}

#[test]
fn a_part_that_fails_its_sample_is_sent_only_if_it_is_typed() {
    let user = user(&[RIGHT; 2]);
    let check_with_sample = |part, sample: &str, status, words: &str| {
        let mut submit = user.xtask(&format!("submit 9 {part}"));
        check(submit.env("FAKE_SAMPLE", sample).env("FAKE_ANSWER", "a;b"), status, words);
    };
    let wrong = "7";
    let message = "your input gives `a;b`, which is not sent, since its sample gives `7` instead of \
                   `8`; to send it anyway:\n  cargo xtask submit 2018/9 1 'a;b'\n";
    check_with_sample(1, wrong, 1, message);
    for sample in ["fail", "unsolved", "exit"] {
        check_with_sample(1, sample, 1, "no answer for its sample");
    }
    assert_eq!(user.site.requests().len(), 0);

    check_with_sample(2, "8", 0, "is right");
    check(user.xtask("submit 9 1 a;b").env("FAKE_SAMPLE", wrong), 0, "is right");
    check_with_sample(1, wrong, 0, "already accepted");
}

#[test]
fn with_no_part_the_next_one_is_sent() {
    let user = user(&[RIGHT; 2]);
    for (answer, words) in [(1, "part 1 is the first"), (2, "part 2 is the first"), (3, "both")] {
        check(user.xtask("submit 9").env("FAKE_ANSWER", answer.to_string()), 0, words);
    }
    assert_eq!((user.read(ANSWERS).as_deref(), user.site.requests().len()), (Some("1\n2\n"), 2));
}

#[test]
fn a_refused_part_2_is_given_both_of_its_causes() {
    let user = user(&["You don't seem to be solving the right level."]);
    user.check("submit 9 2", 1, "either part 1 is unsolved, or both were solved elsewhere");
    assert_eq!(user.read(LOCKOUT), None);
}

#[test]
fn part_1s_answer_is_sent_for_part_2_only_if_it_is_typed() {
    let user = user(&[RIGHT]);
    user.write(ANSWERS, "32\n");
    user.check("submit 9 2", 1, "it is part 1's answer");
    user.check("submit 9 2 32", 0, "is right");
    user.check("submit 9 2", 0, "already accepted");
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn no_answer_to_a_puzzle_is_sent_until_its_wait_is_over() {
    let user = user(&[
        "That's not the right answer. Please wait 5 minutes before trying again.",
        RIGHT,
        "You gave an answer too recently. You have 7s left to wait.",
        RIGHT,
    ]);
    for (elapsed, answer, status, words, requests) in [
        (0, "9 1 5", 1, "wait 5m before", 1),
        (1_000, "9 2 6", 1, "wait 4m 59s", 1),
        (2_000, "13 1 6", 0, "is right", 2),
        (299_999, "9 1", 1, "wait 1s", 2),
        (300_000, "9 1", 1, "wait 7s", 3),
        (306_000, "9 1", 1, "wait 1s", 3),
        (307_000, "9 1", 0, "is right", 4),
    ] {
        check(&mut user.xtask_at(UNLOCK + elapsed, &format!("submit {answer}")), status, words);
        assert_eq!(user.site.requests().len(), requests);
    }
    assert_eq!(user.read(REJECTED).as_deref(), Some("1 wrong 5\n"));
    user.write(LOCKOUT, "scribble");
    user.check("submit 9 2 6", 1, "day09.lockout: it doesn't hold a time");
}

#[test]
fn an_answer_whose_reply_is_lost_may_have_arrived() {
    for lost in [String::new(), reply(504, "")] {
        let user = User::new(&[&lost]);
        user.check("submit 9 1 5", 1, "fetch 2018/9 --answers`, since the answer may have arrived");
        user.check("submit 9 1 5", 1, "first run `cargo xtask fetch 2018/9 --answers`");
        assert_eq!(user.site.requests().len(), 1);
    }
}

#[test]
fn an_answer_is_not_sent_again_within_a_minute_of_a_kill() {
    let user = User::new(&[STALL, &judgement(RIGHT)]);
    let mut killed = user.xtask_at(UNLOCK, "submit 9 1 5").spawn().unwrap();
    user.site.wait_for_request(&mut killed);
    killed.kill().unwrap();
    killed.wait().unwrap();
    check(&mut user.xtask_at(UNLOCK + 59_000, "submit 9 1 5"), 1, "wait 1s");
    check(&mut user.xtask_at(UNLOCK + 60_000, "submit 9 1 5"), 0, "read --part 2 2018/9");
    assert_eq!(user.read(LOCKOUT), None);
}

#[test]
fn the_last_days_part_2_needs_the_other_stars() {
    let user = user(&["You don't seem to be solving the right level."]);
    user.check("submit 2019/25 2 0", 1, "needs all the year's other stars");
}

#[test]
fn a_note_says_if_no_sample_is_checked() {
    let user = user(&[RIGHT]);
    user.write("inputs/2019/day13.txt", "text");
    user.check("submit 13 1", 0, "no sample has an answer for part 1");
}

#[test]
fn an_answer_that_found_no_connection_was_not_sent() {
    let user = User::new(&[]);
    // No one listens on the port of a client's socket, and no other test can take it meanwhile.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = client.local_addr().unwrap();
    let mut submit = user.xtask("submit 9 1 5");
    check(submit.env("AOC_BASE_URL", format!("http://{closed}")), 1, "nothing was sent");
    assert_eq!(user.read(LOCKOUT), None);
}

#[test]
#[cfg(unix)]
fn what_cant_be_saved_is_not_sent_twice() {
    for (file, words, words_on_retry, requests) in [
        (REJECTED, "take care not to send it again", "too recent", 1),
        (LOCKOUT, "nothing is sent", "nothing is sent", 0),
    ] {
        let user = user(&["That's not the right answer."]);
        // The file's staged copy would have too long a name, which fails for root too.
        let target = user.path(&"x".repeat(250));
        std::fs::write(&target, "").unwrap();
        std::os::unix::fs::symlink(target, user.path(file)).unwrap();
        user.check("submit 9 1 5", 1, words);
        user.check("submit 9 1 5", 1, words_on_retry);
        assert_eq!(user.site.requests().len(), requests);
    }
}

#[test]
fn part_2_is_solved_after_part_1_whatever_that_gives() {
    for part_1 in ["8", "wrong", "fail"] {
        let user = user(&[RIGHT]);
        let mut submit = user.xtask("submit 9 2");
        submit.env("FAKE_SAMPLE", "8 after part 1").env("FAKE_ANSWER", "9 after part 1");
        check(submit.env("FAKE_PART_1", part_1), 0, "9 is right");
    }
}

#[test]
fn part_1_is_solved_alone() {
    let user = user(&[RIGHT]);
    user.write("inputs/2019/day13.txt", "text");
    let mut submit = user.xtask("submit 13 1");
    let output = submit.env("FAKE_PART_1", "5").env("FAKE_ANSWER", "fail").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !stderr.contains("on purpose"), "{stderr}");
}

#[test]
fn nothing_is_sent_from_a_day_that_fails_before_or_after_its_part() {
    let user = user(&[]);
    check_part_2(&user, "fail", 1, "the day failed");
    check_part_2(&user, "panic when dropped", 1, "the day failed");
    check(user.xtask("submit 9 2").env("FAKE_PART_1", "exit"), 1, "the day failed");
    let mut submit = user.xtask("submit 9 1");
    submit.env("FAKE_PART_1", "8").env("FAKE_SAMPLE", "panic when dropped");
    check(&mut submit, 1, "no answer for its sample");
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn only_the_last_days_part_2_gets_the_note_that_any_answer_will_do() {
    let user = user(&[]);
    let advice = "any typed answer will do: `cargo xtask submit 2019/25 2 0`";
    user.check("submit 2019/25 2", 2, advice);
    check(&mut user.xtask_without_token("new 2019/25"), 0, "");
    user.write("inputs/2019/day25.txt", "text");
    user.write("inputs/2019/day25.answers", "5\n");
    check(user.xtask("submit").env("FAKE_ANSWER", "unsolved"), 1, advice);
    user.write("inputs/2019/day25.answers", "5\n0\n");
    let stdout = user.check("submit 2019/25 2", 0, "");
    assert!(stdout.starts_with("2019/25 part 2: 0 is already accepted"), "{stdout}");

    for other in ["submit 2019/25 1", "submit 9 2"] {
        let stderr = user.xtask_without_token(other).output().unwrap().stderr;
        assert!(!String::from_utf8(stderr).unwrap().contains("any typed answer"));
    }
}

#[test]
fn during_a_wait_the_answer_is_shown_and_is_sent_once_with_wait() {
    let user = user(&[RIGHT]);
    user.write(LOCKOUT, (UNLOCK + 90_000).to_string());
    let refusal = "`32` is not sent, since the last answer is too recent; wait 1m 30s and submit \
                   again, or add --wait";
    check(&mut user.xtask_at(UNLOCK, "submit 9"), 1, refusal);
    let output = user.xtask_at(UNLOCK, "submit 9 --wait").env_remove("AOC_SESSION").output();
    let stderr = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(stderr.contains("no session token") && !stderr.contains("waiting"), "{stderr}");
    assert_eq!(user.site.requests().len(), 0);

    let advice = "if you saw no verdict, first run `cargo xtask fetch 2018/9 --answers`\n\
                  the last answer is too recent; waiting 1m 30s to send `32`";
    check(&mut user.xtask_at(UNLOCK, "submit 9 --wait"), 0, advice);
    let sent: u64 = user.read("inputs/.last-request").unwrap().trim().parse().unwrap();
    assert!(sent >= UNLOCK + 90_000, "{sent}");
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn with_wait_an_answer_that_came_too_soon_is_sent_three_times_at_most() {
    let early = "You gave an answer too recently. You have 7s left to wait.";
    let wrong = "That's not the right answer. Please wait one minute before trying again.";
    for (last_reply, status, words, lockout) in [
        (RIGHT, 0, "waiting 7s to send `32`", None),
        (wrong, 1, "wait 1m before the next answer", Some(74_000)),
        (early, 1, "the site has said 3 times", Some(21_000)),
    ] {
        let user = user(&[early, early, last_reply, RIGHT]);
        let output = user.xtask_at(UNLOCK, "submit 9 --wait").output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(stderr.contains(words) && !stderr.contains("--"), "{stderr}");
        assert_eq!(user.site.requests().len(), 3);
        assert_eq!(user.read(LOCKOUT), lockout.map(|end| format!("{}\n", UNLOCK + end)));
    }
}

#[test]
fn the_part_may_be_an_option_and_is_never_taken_for_the_answer() {
    let user = user(&[RIGHT; 2]);
    for twice in ["submit 9 2 --part 2", "submit 9 --part 1 2", "submit 9 1 5 --part 2"] {
        user.check(twice, 2, "the part is given twice");
    }
    user.check("submit 9 4711", 2, "`4711` is not a part");
    user.check("submit 9 --part 2", 0, "2018/9 part 2: 32 is right");
    user.check("submit 9 --part 1 -5", 0, "2018/9 part 1: -5 is right");
    assert_eq!(user.site.requests().len(), 2);
}

/// Starts `submit --wait` during a lockout of this length, and returns once it is counting down.
/// Its stderr is the lines that follow.
fn start_countdown(
    user: &User,
    lockout: Duration,
) -> (Child, impl Iterator<Item = String> + use<>) {
    let end = SystemTime::now().duration_since(UNIX_EPOCH).unwrap() + lockout;
    user.write(LOCKOUT, end.as_millis().to_string());
    let mut waiting =
        user.xtask("submit 2018/9 1 5 --wait").stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = BufReader::new(waiting.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(stderr.any(|line| line.contains("to send `5`")));
    (waiting, stderr)
}

#[test]
fn other_commands_run_during_a_countdown() {
    let user = user(&[RIGHT]);
    let (mut waiting, _stderr) = start_countdown(&user, Duration::from_secs(60));
    user.check("submit 2019/13 1 6", 0, "is right");
    assert_eq!(waiting.try_wait().unwrap(), None);
    waiting.kill().unwrap();
    waiting.wait().unwrap();
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn the_stored_files_are_checked_again_after_a_countdown() {
    let user = user(&[]);
    let (mut waiting, mut stderr) = start_countdown(&user, Duration::from_secs(8));
    user.write(REJECTED, "1 wrong 5\n");
    assert!(stderr.any(|line| line.contains("`5` is not sent: the site called")));
    assert_eq!(waiting.wait().unwrap().code(), Some(1));
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn the_account_is_checked_again_after_a_countdown() {
    let user = User::new(&[&reply(200, "another input")]);
    let (mut waiting, mut stderr) = start_countdown(&user, Duration::from_secs(8));
    user.write("inputs/.account", format!("2018/9 {}", "0".repeat(64)));
    assert!(stderr.any(|line| line.contains("belongs to another account")));
    assert_eq!(waiting.wait().unwrap().code(), Some(1));
    assert!(user.site.requests().iter().all(|request| request.starts_with("GET")));
}

#[test]
fn the_lockout_that_is_saved_before_sending_starts_after_one_wait_for_the_spacing() {
    let user = User::new(&[&reply(504, "")]);
    user.write("inputs/.last-request", "garbled");
    check(user.xtask_at(UNLOCK, "submit 9 1 5").env("AOC_TEST_SPACING_MS", "3000"), 1, "HTTP 504");
    assert_eq!(user.read(LOCKOUT), Some(format!("{}\n", UNLOCK + 63_000)));
    let sent: u64 = user.read("inputs/.last-request").unwrap().trim().parse().unwrap();
    assert!((UNLOCK + 3_000..UNLOCK + 4_000).contains(&sent), "{sent}");
}

#[test]
fn an_answer_whose_token_was_refused_starts_no_lockout() {
    for refusal in [reply(400, ""), reply(302, ""), judgement("[Log In]")] {
        let user = User::new(&[&refusal]);
        user.check("submit 9 1 5", 1, "was not accepted");
        assert_eq!(user.read(LOCKOUT), None);
    }
}
