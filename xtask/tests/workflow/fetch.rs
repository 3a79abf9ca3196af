//! `fetch`, the token, and `run-all`.

use crate::server::{STALL, Server, reply};
use crate::{ANSWERS, INPUT, TOKEN, User, check};
use pretty_assertions::assert_eq;
use rustls::pki_types::PrivateKeyDer;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

const TEXT: &str = "<x=1> \r\n\n";

#[test]
fn an_input_is_saved_as_sent_and_never_asked_for_again() {
    let (user, proxy) = (User::new(&[&reply(200, TEXT)]), Server::start(&[], None));
    let mut fetch = user.xtask("fetch 9 2018/9");
    check(
        fetch.env("AOC_CONTACT", "me\n").env("ALL_PROXY", &proxy.address),
        0,
        "token from $AOC_SESSION",
    );
    check(
        user.xtask("fetch 2018/9").env_remove("AOC_SESSION").env("CARGO", "absent"),
        0,
        "already here",
    );
    assert_eq!((user.read(INPUT).as_deref(), proxy.requests().len()), (Some(TEXT), 0));
    let [request] = &user.site.requests()[..] else { panic!("not one request") };
    for line in [
        "GET /2018/day/9/input ",
        &format!("cookie: session={TOKEN}\r\n"),
        "xtask/",
        " (me\\n)\r\n",
    ] {
        assert!(request.contains(line), "{request}");
    }
}

#[test]
fn a_bad_file_is_kept_with_a_warning() {
    let user = User::new(&[]);
    user.write(INPUT, "");
    user.check("fetch 9", 0, "it is empty");
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some(""), 0));
}

#[test]
fn nothing_but_a_whole_input_is_saved() {
    for (sent, cause) in [
        (reply(400, "Please log in"), "HTTP 400, so the token in $AOC_SESSION"),
        (reply(500, &format!("\x1b[2J {TOKEN}")), "HTTP 500"),
        (reply(404, "... before it unlocks"), "not unlocked"),
        (reply(404, "404 Not Found"), "no such puzzle"),
        (reply(302, ""), "HTTP 302"),
        (reply(206, TEXT), "HTTP 206"),
        (reply(200, "<html>Guest network"), "web page"),
        (reply(200, "<html>[Log In]"), "logged-out"),
        (reply(200, "Please log in"), "not an input"),
        (reply(200, "\n"), "empty"),
        (reply(200, &"1".repeat((16 << 20) + 1)), "16 MiB"),
        (reply(200, TEXT).trim_end().to_owned(), "no whole reply"),
        (
            "HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n1\n\r\n".to_owned(),
            "no whole reply",
        ),
        ("HTTP/1.1 200 X\r\nConnection: close\r\n\r\n1,2".to_owned(), "cut short"),
        (String::new(), "no whole reply"),
    ] {
        let user = User::new(&[&sent, &reply(200, TEXT)]);
        user.check("fetch 9", 1, cause);
        assert_eq!((user.read(INPUT), user.site.requests().len()), (None, 1), "{cause}");
    }
}

#[test]
fn what_is_sure_to_fail_makes_no_request() {
    let user = User::new(&[]);
    for puzzle in ["2014/1", "2018/0", "2018/26", "2025/13"] {
        user.check(&format!("fetch {puzzle}"), 1, "there is no puzzle");
    }
    user.check("fetch 9999/1", 1, "unlocks on 9999-12-01");
    user.check("fetch 7", 2, "2018/9, 2019/13");
    check(user.xtask("fetch").env("AOC_SESSION", ""), 1, "developer tools");
    check(user.xtask("fetch").env("AOC_SESSION", format!("{TOKEN}\r\nX: 1")), 1, "not hexadecimal");
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn each_token_source_hides_the_later_ones() {
    let config = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let user = User::new(&[reply(400, "").as_str(); 5]);
    let utf16 = "\u{feff}\"session=d4\"\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, content) in [
        (format!("{config}/cargo-aoc/credentials.toml"), b"# mine\nsession = 'a1'".to_vec()),
        (".config/aocd/token".to_owned(), b"b2\n".to_vec()),
        (format!("{config}/adventofcode.session"), b"session=c3".to_vec()),
        (".adventofcode.session".to_owned(), utf16),
    ] {
        user.write(&file, content);
        check(
            user.xtask("fetch").env_remove("AOC_SESSION"),
            1,
            &format!("{file} may have expired"),
        );
    }
    check(
        user.xtask("fetch").env("AOC_SESSION", " ").env("ADVENT_OF_CODE_SESSION", "e5"),
        1,
        "since it hides",
    );
    // One request each: a refused token is not tried on the second puzzle.
    let sent = user
        .site
        .requests()
        .into_iter()
        .map(|it| it.split_once("session=").unwrap().1[..2].to_owned());
    assert_eq!(sent.collect::<Vec<_>>(), ["a1", "b2", "c3", "d4", "e5"]);
}

#[test]
fn requests_are_spaced_across_processes() {
    let user = User::new(&[reply(200, TEXT).as_str(); 3]);
    check(user.xtask("fetch").env("AOC_TEST_SPACING_MS", "300"), 0, "saved");
    check(user.xtask("fetch 2015/1").env("AOC_TEST_SPACING_MS", "300"), 0, "saved");
    let gaps: Vec<_> = user.site.arrivals().windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        gaps.len() == 2 && gaps.iter().all(|&gap| gap >= Duration::from_millis(300)),
        "{gaps:?}"
    );

    user.write("inputs/.last-request", "99999999999999999");
    check(user.xtask("fetch 2015/2").env("AOC_TEST_SPACING_MS", "100"), 1, "waiting 0.1 s");
}

#[test]
fn a_killed_fetch_leaves_nothing_and_two_at_once_ask_once() {
    let user = User::new(&[&(reply(200, TEXT).trim_end().to_owned() + STALL), &reply(200, TEXT)]);
    let start = || user.xtask("fetch 2018/9").stderr(Stdio::null()).spawn().unwrap();
    let mut victim = start();
    while user.site.requests().is_empty() && victim.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let rivals = [start(), start()];
    assert!(!user.path("inputs/2018").exists());
    victim.kill().and_then(|()| victim.wait()).unwrap();
    assert_eq!(rivals.map(|mut rival| rival.wait().unwrap().code()), [Some(0); 2]);
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some(TEXT), 2));
    assert_eq!(user.path("inputs/2018").read_dir().unwrap().count(), 1);
}

#[test]
fn accepted_answers_are_added_and_never_lost() {
    let solved = |answers: &[&str]| {
        reply(
            200,
            &answers
                .iter()
                .map(|it| format!("<p>Your puzzle answer was <code>{it}</code>."))
                .collect::<String>(),
        )
    };
    let pages = [
        solved(&["a&amp;b"]),
        solved(&[]),
        solved(&["7", "8"]),
        reply(200, "[Log In]"),
        reply(302, ""),
    ];
    let user = User::new(&pages.each_ref().map(String::as_str));
    user.write(INPUT, TEXT);
    user.write(ANSWERS, "\n2\n");
    for (status, words) in
        [(0, "saved"), (0, "no new"), (1, "differs on part 1"), (1, "logged-out"), (1, "302")]
    {
        user.check("fetch 9 --answers", status, words);
        assert_eq!(user.read(ANSWERS).as_deref(), Some("a&b\n2\n"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux takes its roots from SSL_CERT_FILE")]
fn tls_needs_a_trusted_certificate() {
    let [ours, other] = ["127.0.0.1", "other.invalid"]
        .map(|name| rcgen::generate_simple_self_signed([name.to_owned()]).unwrap());
    let key = PrivateKeyDer::Pkcs8(ours.signing_key.serialize_der().into());
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let tls = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![ours.cert.der().clone()], key);
    let user = User {
        site: Server::start(&[&reply(200, TEXT)], Some(Arc::new(tls.unwrap()))),
        ..User::new(&[])
    };
    for (root, status, words, requests) in [(other, 1, "certificate", 0), (ours, 0, "saved", 1)] {
        user.write("roots.pem", root.cert.pem());
        check(user.xtask("fetch 2018/9").env("SSL_CERT_FILE", "roots.pem"), status, words);
        assert_eq!(user.site.requests().len(), requests);
    }
}

#[test]
fn run_all_runs_the_days_whatever_the_downloads_do() {
    let user = User::new(&[&reply(500, ""), &reply(200, TEXT), &reply(200, TEXT)]);
    assert_eq!(check(user.xtask("run-all").env_remove("AOC_SESSION"), 0, ""), "ran all\n");
    assert_eq!(user.check("run-all --sample --part 1", 0, ""), "ran all --sample --part 1\n");
    assert_eq!(user.site.requests().len(), 0);
    assert_eq!(user.check("run-all --quiet", 1, "can't fetch 2018/9"), "ran all --quiet\n");
    user.check("run-all", 0, "saved");
    for (ending, status) in [("exit 1", 1), ("exit 2", 2), ("exit 101", 1), ("kill -9 $$", 1)] {
        check(user.xtask("run-all").env("FAKE_ENDING", ending), status, "ran all");
    }
    assert_eq!(user.site.requests().len(), 3);
}
