//! An inputs folder belongs to one account.

use crate::server::{judgement, page, reply};
use crate::{ANSWERS, INPUT, TOKEN, User, check};
use pretty_assertions::assert_eq;

const ACCOUNT: &str = "inputs/.account";
const OTHER_TOKEN: &str = "abab";

#[test]
fn another_accounts_token_saves_sends_and_reports_nothing() {
    let mine = reply(200, "mine\n");
    let hers = reply(200, "hers\n");
    let logged_in_page = page(9, "A", &[""]);
    for (task, replies) in [
        ("submit 9", vec![&*mine, &hers]),
        ("submit 9 1 1", vec![&mine, &hers]),
        ("submit 13 1 5", vec![&mine, &hers]),
        ("fetch 13 2020/1", vec![&mine, &hers]),
        ("fetch 9 --answers", vec![&mine, &hers]),
        ("read 9", vec![&mine, &logged_in_page, &hers]),
    ] {
        let user = User::new(&replies);
        user.check("fetch 9", 0, "saved");
        user.write(ANSWERS, "1\n2\n");
        let record = user.read(ACCOUNT);

        assert_eq!(check(user.xtask(task).env("AOC_SESSION", OTHER_TOKEN), 1, "$AOC_INPUTS"), "");
        assert_eq!(user.site.requests().len(), replies.len(), "{task}");
        assert_eq!(user.read(ACCOUNT), record);
        assert_eq!(user.path("inputs/2018").read_dir().unwrap().count(), 2);
        assert!(!user.path("inputs/2019").exists());
    }
}

#[test]
fn a_renewed_token_costs_one_request_once() {
    let (mine, right) = (reply(200, "mine\n"), judgement("That's the right answer!"));
    let user = User::new(&[&mine, &reply(500, ""), &mine, &right, &right, &right]);
    user.check("fetch 9", 0, "saved");
    user.write(INPUT, "# edited\nmine\n");
    for (task, token, status, words, requests) in [
        ("submit 9 1 5", OTHER_TOKEN, 1, "can't tell whose token", 2),
        ("submit 9 1 5", OTHER_TOKEN, 0, "is right", 4),
        ("submit 9 2 6", OTHER_TOKEN, 0, "is right", 5),
        ("submit 13 1 7", TOKEN, 0, "is right", 6),
    ] {
        check(user.xtask(task).env("AOC_SESSION", token), status, words);
        assert_eq!(user.site.requests().len(), requests);
    }
    assert!(!user.read(ACCOUNT).unwrap().contains(TOKEN));
}

#[test]
fn a_folder_with_no_record_gets_one_from_its_next_download() {
    let user = User::new(&[&judgement("That's the right answer!"), &reply(200, "abc")]);
    user.write(INPUT, "from an earlier download");
    user.check("submit 9 1 5", 0, "is right");
    assert_eq!(user.read(ACCOUNT), None);
    user.check("fetch", 0, "saved");
    let first_line = "2019/13 ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n";
    assert!(user.read(ACCOUNT).unwrap().starts_with(first_line));

    user.write(ACCOUNT, "scribble");
    user.check("submit 9 2 6", 1, ".account: it should start with a puzzle");
    assert_eq!(user.site.requests().len(), 2);
}
