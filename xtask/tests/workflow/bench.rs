//! `bench`.

use crate::{User, check};
use itertools::Itertools;
use pretty_assertions::assert_eq;

const README: &str = "README.md";
const START: &str = "<!-- bench:start -->\n";
const END: &str = "<!-- bench:end -->\n";
const HEADER: &str = "| Day | Name | Parse | One | Two | Sum |\n|-|-|-|-|-|-:|\n";

/// Returns the README as it is afterwards.
#[track_caller]
fn bench(user: &User, arguments: &str, broken: &str, status: i32, words: &str) -> String {
    let mut bench = user.xtask(&format!("bench {arguments}"));
    check(bench.env_remove("AOC_SESSION").env("FAKE_BROKEN", broken), status, words);
    user.read(README).unwrap_or_default()
}

fn first_cells(text: &str) -> String {
    text.lines().filter_map(|line| line.split('|').nth(1)).map(str::trim).join(" ")
}

#[test]
fn it_prints_the_table_of_a_release_build_and_writes_nothing_unasked() {
    let user = User::new(&[]);
    assert_eq!(bench(&user, "2018 --timeout 30", "", 0, r"| 2018/9 | A\|B (sample) |"), "");
    assert!(user.cargo_calls()[0].contains("--release"));
}

#[test]
fn the_table_is_added_at_the_end_in_the_files_own_line_ends() {
    let quoted = format!("```html\n{START}{END}```\n");
    for mine in ["", "# Mine\n", "\u{feff}# Mine\r\n\r\nSee `<!-- bench:end -->`", &quoted] {
        let user = User::new(&[]);
        user.write(README, mine);
        bench(&user, "13 --save", "", 0, "saved the table");
        let saved = bench(&user, "--save", "", 0, "saved the table");
        let added = saved.strip_prefix(mine).unwrap();
        assert_eq!(first_cells(added), "Puzzle --- 2018/9 2019/13 Total");
        assert_eq!(added.matches("bench:start").count(), 1);
        let mut lines = saved.split_inclusive('\n');
        assert!(lines.all(|line| line.ends_with("\r\n") == mine.contains('\r')), "{saved:?}");
    }
}

#[test]
fn only_the_rows_that_were_timed_are_replaced() {
    let user = User::new(&[]);
    let before = format!("# Mine\n{START}On my laptop:\n\n{HEADER}");
    let kept = "|2015/1|[a\\|b](c)|-|-|-|100.0 s |\n| 2018/9 | Mine | - | - | - | 20000.0ms |\n";
    let after = format!("\nNot bad.\n{END}| not | ours |");
    let replaced = "| 2019/13 | Old | - | - | - | 5.0s |\n| **Total** | | | | | 1s |\n";
    user.write(README, [&before, kept, replaced, &after].concat());
    let saved = bench(&user, "--save", "day09", 1, "day09 doesn't compile");
    let new = saved.strip_prefix(&(before + kept)).unwrap().strip_suffix(&after).unwrap();
    assert_eq!(first_cells(new), "2019/13 Total");
    assert!(new.contains(r"A\|B") && new.ends_with("| 120.0s |\n"), "{new}");
}

#[test]
fn a_readme_that_would_need_a_guess_is_refused_before_any_day_runs() {
    let user = User::new(&[]);
    for (readme, words) in [
        (START.to_owned(), "one line"),
        (END.to_owned(), "one line"),
        (format!("{END}{START}"), "one line"),
        (format!("{START}{END}{START}{END}"), "one line"),
        (format!("{START}| 2015/1 | 1s |\n| 2015/2 | 1s |\n{END}"), "line 2 lacks its header"),
        (format!("{START}{HEADER}| 2015/1 | slow |\n{END}"), "line 4 should"),
        (
            format!("{START}{HEADER}| 2015/1 | 1s |\nA note.\n| 2015/2 | 1s |\n{END}"),
            "line 5 should",
        ),
    ] {
        user.write(README, &readme);
        assert_eq!(bench(&user, "--save", "", 1, words), readme);
    }
    assert_eq!(user.cargo_calls().len(), 0);
}
