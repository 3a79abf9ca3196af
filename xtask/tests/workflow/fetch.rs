//! `fetch`.

use crate::server::{STALL, Server, reply, typed_reply};
use crate::{ANSWERS, INPUT, REGISTRY, TOKEN, UNLOCK, User, check, native};
use pretty_assertions::assert_eq;
use rustls::pki_types::PrivateKeyDer;
use std::io::{BufRead, BufReader};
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
    let permissions = |name| user.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions(INPUT), permissions(REGISTRY));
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
fn an_empty_file_is_replaced_and_any_other_is_kept() {
    let user = User::new(&[&typed_reply("text/plain", "{\"a\":1}\n")]);
    for unusable in ["\n", "404 Not Found"] {
        user.write(INPUT, unusable);
        user.check("fetch 9", 1, "is kept");
        assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some(unusable), 0));
    }
    user.write(INPUT, "");
    user.check("fetch 9", 0, &native("saved inputs/2018/day09.txt"));
    assert_eq!(user.read(INPUT).as_deref(), Some("{\"a\":1}\n"));
}

#[test]
fn a_failure_that_the_next_request_would_share_ends_a_batch() {
    for (status, requests) in [(403, 1), (407, 1), (429, 1), (500, 1), (503, 1), (404, 2)] {
        let user = User::new(&[&reply(status, "no"), &reply(200, TEXT)]);
        user.check("fetch", 1, &format!("HTTP {status}"));
        assert_eq!(user.site.requests().len(), requests, "{status}");
    }
}

#[test]
fn no_reply_at_all_ends_a_batch() {
    let user = User::new(&["", &reply(200, TEXT)]);
    user.check("fetch", 1, "check your network");
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn a_proxy_variable_that_cant_be_parsed_is_refused_without_its_password() {
    let user = User::new(&[]);
    for form in
        ["http://POLE\\elf:$@localhost:1", "http://elf:1/$@localhost:1", "gopher://a:$@localhost"]
    {
        let mut fetch = user.xtask("fetch 9");
        // The token stands in for the password, since `check` fails if it is printed.
        fetch.env("ALL_PROXY", "").env("HTTPS_PROXY", form.replace('$', TOKEN));
        check(&mut fetch, 1, "$HTTPS_PROXY is not a proxy's address");
    }
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn the_token_goes_to_no_other_host_than_the_site() {
    let user = User::new(&[]);
    let mut fetch = user.xtask("fetch 9");
    fetch.env("AOC_BASE_URL", "https://site.invalid").env("HTTPS_PROXY", &user.site.address);
    check(&mut fetch, 1, "only a loopback address");
    assert_eq!(user.site.requests().len(), 0);
}

#[test]
fn a_year_means_its_unlocked_puzzles() {
    let user = User::new(&[reply(200, TEXT).as_str(); 2]);
    check(&mut user.xtask_at(UNLOCK - 1, "fetch 2025"), 1, "unlocks on 2025-12-01");
    check(&mut user.xtask_at(UNLOCK + 25 * 3_600_000, "fetch 2025"), 0, "[2 of 2] 2025/2");
    user.check("fetch 2014", 1, "there is no puzzle");
    assert_eq!(
        (user.read("inputs/2025/day02.txt").as_deref(), user.site.requests().len()),
        (Some(TEXT), 2)
    );
}

#[test]
fn a_bare_day_is_found_without_a_build() {
    let user = User::new(&[reply(200, TEXT).as_str(); 2]);
    for (year, day, saved) in [("", 13, "2019/day13"), ("2020", 9, "2020/day09")] {
        check(user.xtask(&format!("fetch {day}")).env("AOC_YEAR", year), 0, &native(saved));
    }
    assert_eq!(user.cargo_calls(), [""; 0]);
}

#[test]
fn a_puzzle_that_a_manifest_misspells_is_named() {
    let user = User::new(&[]);
    let manifest = "crates/day09/Cargo.toml";
    user.write(manifest, user.read(manifest).unwrap().replace("2018/9", "9"));
    user.check("fetch", 1, &(native(manifest) + ": write its `puzzle`"));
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
        (typed_reply("Text/HTML; charset=utf-8", "Guest network\n"), "web page"),
        (typed_reply("application/json", "{}\n"), "not an input"),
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
    let start = || user.xtask("fetch 2018/9").stderr(Stdio::piped()).spawn().unwrap();
    let mut victim = start();
    user.site.wait_for_request(&mut victim);
    let mut rivals = [start(), start()];
    for rival in &mut rivals {
        let mut stderr = BufReader::new(rival.stderr.as_mut().unwrap()).lines();
        assert!(stderr.any(|line| line.unwrap().contains("waiting for another command")));
    }
    assert!(!user.path("inputs/2018").exists());
    victim.kill().unwrap();
    victim.wait().unwrap();
    for mut rival in rivals {
        assert!(rival.wait().unwrap().success());
    }
    assert_eq!((user.read(INPUT).as_deref(), user.site.requests().len()), (Some(TEXT), 2));
    assert_eq!(user.path("inputs/2018").read_dir().unwrap().count(), 1);
}

fn solved(day: u8, answers: &[&str], ending: &str) -> String {
    let paragraph = |answer| format!("<p>Your puzzle answer was <code>{answer}</code>.");
    let answers: String = answers.iter().map(paragraph).collect();
    reply(200, &format!("<article><h2>--- Day {day}: A ---</h2></article>{answers}<p>{ending}"))
}

#[test]
fn the_last_star_is_saved_although_it_has_no_answer() {
    let both = "Both parts of this puzzle are complete!";
    let user = User::new(&[&solved(25, &["7"], ""), &solved(25, &["7"], both)]);
    user.write("inputs/2019/day25.txt", TEXT);
    for expected in ["7\n", "7\n0\n"] {
        user.check("fetch 2019/25 --answers", 0, "saved");
        assert_eq!(user.read("inputs/2019/day25.answers").as_deref(), Some(expected));
    }
}

#[test]
fn accepted_answers_are_added_and_never_lost() {
    for (page, status, words, answers) in [
        (solved(9, &["a&amp;b"], ""), 0, "saved", "a&b\n2\n"),
        (solved(9, &[], ""), 0, "no new", "\n2\n"),
        (solved(19, &[], ""), 1, "not the puzzle's page", "\n2\n"),
        (reply(200, "<p>Your puzzle answer was <code>7</code>."), 1, "not the puzzle's", "\n2\n"),
        (solved(9, &["7", "8"], ""), 1, "differs on part 2", "\n2\n"),
        (solved(9, &[], "[Log In]"), 1, "logged-out", "\n2\n"),
        (reply(302, ""), 1, "302", "\n2\n"),
    ] {
        let user = User::new(&[&page]);
        user.write(INPUT, TEXT);
        user.write(ANSWERS, "\n2\n");
        user.check("fetch 9 --answers", status, words);
        assert_eq!(user.read(ANSWERS).as_deref(), Some(answers));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux takes its roots from SSL_CERT_FILE")]
fn tls_needs_a_trusted_certificate() {
    let [ours, other] = ["127.0.0.1", "other.invalid"]
        .map(|name| rcgen::generate_simple_self_signed([name.to_owned()]).unwrap());
    let key = PrivateKeyDer::Pkcs8(ours.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "this is the provider that xtask uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![ours.cert.der().clone()], key);
    let user = User {
        site: Server::start(&[&reply(200, TEXT)], Some(Arc::new(tls.unwrap()))),
        ..User::new(&[])
    };
    for (root, status, words, requests) in [(other, 1, "SSL_CERT_FILE", 0), (ours, 0, "saved", 1)] {
        user.write("roots.pem", root.cert.pem());
        check(user.xtask("fetch 2018/9").env("SSL_CERT_FILE", "roots.pem"), status, words);
        assert_eq!(user.site.requests().len(), requests);
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_requested_through_a_link_that_leads_nowhere() {
    for link in ["inputs", "inputs/2018", INPUT] {
        let user = User::new(&[]);
        std::fs::create_dir_all(user.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("private", user.path(link)).unwrap();
        for task in ["fetch 9", "read 9", "run-all 9", "submit 9", "submit 9 1 5"] {
            user.check(task, 1, &format!("{link} is a link to private, which is not there"));
        }
        assert_eq!(user.site.requests(), [""; 0]);
    }
}
