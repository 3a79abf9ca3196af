//! A write never replaces a link.

use crate::server::{judgement, page};
use crate::{ANSWERS, README, User, check};
use pretty_assertions::assert_eq;
use std::fs;
use std::os::unix::fs::symlink;

const RIGHT: &str = "That's the right answer!";

fn link(user: &User, name: &str, target: &str) {
    fs::create_dir_all(user.path(name).parent().unwrap()).unwrap();
    symlink(target, user.path(name)).unwrap();
}

#[test]
fn a_file_is_made_where_its_links_lead() {
    let user = User::new(&[&judgement(RIGHT), &page(9, "A", &[""])]);
    let names = [ANSWERS, "inputs/2018/day09.lockout", "inputs/2018/day09.html"];
    for (name, target) in names.into_iter().zip(["link", "lockout", "page"]) {
        link(&user, name, &format!("../../private/{target}"));
    }
    link(&user, "private/link", "answers");
    link(&user, README, "private/readme");

    user.check("submit 9 1 5", 0, "is right");
    user.check("read 9", 0, "Day 9");
    check(&mut user.xtask_without_token("bench 13 --save"), 0, "saved the table");
    assert_eq!(user.read("private/answers").as_deref(), Some("5\n"));
    assert_eq!(user.read("private/lockout"), None);
    assert!(user.read("private/page").is_some() && user.read("private/readme").is_some());
    for name in names.into_iter().chain(["private/link", README]) {
        assert!(user.path(name).is_symlink(), "{name}");
    }
}

#[test]
fn a_link_that_cant_be_followed_is_explained() {
    for (target, cause) in [("absent/page", "whose folder is not there"), ("day09.html", "circle")]
    {
        let user = User::new(&[&page(9, "A", &[""])]);
        link(&user, "inputs/2018/day09.html", target);
        user.check("read 9", 1, cause);
        assert!(user.path("inputs/2018/day09.html").is_symlink());
        assert_eq!(user.path("inputs/2018").read_dir().unwrap().count(), 1);
    }
}
