//! `remove`.

use crate::{MANIFEST, MARKER, REGISTRY, User, check, native};
use pretty_assertions::assert_eq;

fn registry(user: &User) -> [Option<String>; 2] {
    [MANIFEST, REGISTRY].map(|name| user.read(name))
}

#[test]
fn remove_and_new_undo_each_other_and_delete_no_work() {
    let user = User::new(&[]);
    let new = || check(user.xtask("new 2020/9").env_remove("AOC_SESSION"), 0, "day09-2020");
    let without = registry(&user);
    new();
    let with = registry(&user);
    user.write("crates/day09-2020/src/lib.rs", "my work");
    user.check("remove 9", 2, "2018/9 or 2020/9");
    user.check("remove 2020/9", 0, &(native("crates/day09-2020") + " is left; you may delete"));
    assert_eq!(registry(&user), without);
    assert!(user.cargo_calls().last().unwrap().starts_with("update "));
    user.check("remove 2020/9", 2, "not registered");
    new();
    assert_eq!(registry(&user), with);
    assert_eq!(user.read("crates/day09-2020/src/lib.rs").as_deref(), Some("my work"));
}

#[test]
fn a_day_that_another_crate_uses_loses_its_features_but_must_stay() {
    let user = User::new(&[]);
    let append = |name, more: &str| user.write(name, user.read(name).unwrap() + more);
    append(MANIFEST, "[features]\nfast = ['day13/default', 'day09/default']\n");
    append("crates/day09/Cargo.toml", "\n[dependencies]\nday13.path = '../day13'\n");
    user.check("remove 13", 0, "it must stay, since it is used by day09");
    let manifest = user.read(MANIFEST).unwrap();
    assert!(!manifest.contains("day13") && manifest.contains("day09/default"), "{manifest}");
    user.check("remove 2019/13", 2, "not registered");
    user.check("run 2019/13", 2, "not registered");
}

#[test]
fn a_removal_that_was_killed_is_finished() {
    let user = User::new(&[]);
    user.write(REGISTRY, format!("    Day::of::<day13::B>(),\n{MARKER}"));
    user.check("remove 2018/9", 0, "is unregistered");
    assert!(!user.read(MANIFEST).unwrap().contains("day09"));
}

#[test]
fn a_line_with_more_than_the_days_entry_is_left_to_the_user() {
    for list in ["use day09::A;\nDay::of::<A>(),", "Day::of::<day09::A>(), Day::of::<day13::B>(),"]
    {
        let user = User::new(&[]);
        user.write(REGISTRY, list);
        let before = registry(&user);
        user.check("remove 9", 1, "take day09 out by hand");
        assert_eq!(registry(&user), before);
    }
}
