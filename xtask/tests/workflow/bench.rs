//! `bench`.

use crate::{ANSWERS, INPUT, README, User, check};
use itertools::Itertools;
use pretty_assertions::assert_eq;
use std::process::Command;

const START: &str = "<!-- bench:start -->\n";
const END: &str = "<!-- bench:end -->\n";
const HEADER: &str = "| Day | Name | Parse | One | Two | Sum |\n|-|-|-|-|-|-:|\n";
/// How a new row of 2018/9 starts.
const NEW_ROW: &str = r"| 2018/9 | [A\|B](crates/day09/src/lib.rs) ";

fn bench(user: &User, arguments: &str) -> Command {
    user.xtask_without_token(&format!("bench {arguments}"))
}

/// Saves the row of 2018/9 in this README twice, and returns the result.
#[track_caller]
fn saved_in(readme: &str) -> String {
    let user = User::new(&[]);
    user.write(README, readme);
    for _ in 0..2 {
        check(&mut bench(&user, "9 --save"), 0, "saved the table");
    }
    user.read(README).unwrap()
}

fn first_cells(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.split('|').nth(1)).map(str::trim).collect()
}

#[test]
fn it_prints_the_table_of_a_release_build_and_writes_nothing_unasked() {
    let user = User::new(&[]);
    let table = check(&mut bench(&user, "2018 9 --timeout 30"), 0, r"| 2018/9 | A\|B (sample) |");
    assert_eq!(first_cells(&table), ["Puzzle", "---", "2018/9", "Total"]);
    assert_eq!(user.read(README), None);
    assert!(user.cargo_calls()[0].contains("--release"));
}

#[test]
fn a_day_is_repeated_and_is_stopped_by_the_timeout() {
    let user = User::new(&[]);
    user.write(INPUT, "text");
    let output = bench(&user, "9").env("FAKE_PART_1", "print").output().unwrap();
    let rounds = String::from_utf8(output.stderr).unwrap().matches("debugging").count();
    assert!((2..=1000).contains(&rounds), "{rounds}");
    check(bench(&user, "9 --timeout 0.5").env("FAKE_PART_1", "hang"), 1, "timeout of 500ms");
}

#[test]
fn the_table_is_added_at_the_end_in_the_files_own_line_ends() {
    for mine in ["", "# Mine\n", "\u{feff}# Mine\r\n\r\nSee `<!-- bench:end -->`"] {
        let saved = saved_in(mine);
        let added = saved.strip_prefix(mine).unwrap();
        assert_eq!(first_cells(added), ["Puzzle", "---", "2018/9", "Total"]);
        assert_eq!(added.matches("bench:start").count(), 1);
        let mut lines = saved.split_inclusive('\n');
        assert!(lines.all(|line| line.ends_with("\r\n") == mine.contains('\r')), "{saved:?}");
    }
}

#[test]
fn a_new_row_counts_towards_the_total() {
    let saved = saved_in("");
    let last_cells = saved.lines().filter_map(|line| line.rsplit('|').nth(1)).collect_vec();
    let [_name, _hyphens, of_row, of_footer] = last_cells[..] else { panic!("{saved}") };
    assert_eq!(of_footer, of_row);
}

#[test]
fn markers_in_any_kind_of_code_block_dont_count() {
    for mine in [
        format!("```html\n{START}{END}```\n"),
        format!("\u{feff}```\n{START}```\n"),
        format!("````md\n```\n{START}{END}```\n````\n"),
        format!("~~~\n```\n{START}~~~\n"),
        format!("Like so:\n\n    {START}    {END}"),
        format!("- ```\n  {START}  ```\n"),
        format!("> {START}> {END}"),
        format!("<pre>\n{START}\n{END}</pre>\n"),
        format!("<details>\n<PRE>\n{START}{END}</PRE>\n</details>\n"),
        format!("Never closed:\n~~~~ md\n{START}"),
        "```\n..#..\n~~~~~\n```\n".to_owned(),
        "```inline``` code\n".to_owned(),
    ] {
        let saved = saved_in(&mine);
        let added = saved.strip_prefix(&mine).unwrap_or_else(|| panic!("{saved}"));
        assert_eq!(first_cells(added), ["Puzzle", "---", "2018/9", "Total"], "{saved}");
    }
}

#[test]
fn the_users_own_text_between_the_markers_stays() {
    let own = "On my laptop:\n```\n| a | b |\n```\n> |a|b|c|d|e|f|\n> |-|-|-|-|-|-|\n\n\
               | Puzzle | My Python |\n|-|-|\n| 2018/9 | 3.2s |\n\n<pre>\n| a\rb\n</pre>\n";
    for after in ["Right below.\n", "\n| Other | table |\n|-|-|\n", ""] {
        let before = format!("{START}{own}{HEADER}");
        let saved = saved_in(&format!("{before}| Total | 1s |\n{after}{END}"));
        let rows = saved.strip_prefix(&before).unwrap().strip_suffix(&format!("{after}{END}"));
        assert_eq!(first_cells(rows.unwrap()), ["2018/9", "Total"]);
    }
}

#[test]
fn a_table_in_a_list_keeps_its_indent() {
    let saved = saved_in(&format!("1. Times:\n\n    {START}    {END}"));
    assert!(saved.contains(&format!("\n    {NEW_ROW}")), "{saved}");
    assert_eq!(saved.matches("\n    | ").count(), 4, "{saved}");
}

#[test]
fn a_table_of_the_first_release_that_saved_one_opens_with_its_rows_kept() {
    let before = "# Mine\n\n<!-- bench:start -->\n\n\
        | Puzzle | Title | Parse | Part 1 | Part 2 | Total |\n\
        | --- | --- | ---: | ---: | ---: | ---: |\n\
        | 2015/1 | A\\|b\\\\ \\*c\\* | 500.0ns | 1.5µs | wrong | 2.0µs |\n\
        | 2016/1 | day01 (sample) | failed | - | - | 0.0ns |\n\
        | 2017/1 | Slow | 1.0ms | 100.0s | unsolved | 100.0s |\n";
    let after = "\n<!-- bench:end -->\n";
    let saved = saved_in(&format!("{before}| Total | | | | | 100.0s |\n{after}"));
    let added = saved.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
    assert_eq!(first_cells(added), ["2018/9", "Total"]);
}

#[test]
fn rows_may_be_edited_by_hand_and_are_sorted_and_added_up() {
    let late = "2020/1 | No outer bars | 20000.0ms\n";
    let early = "|[2015/1](x)|[a\\|b](c)|-|-|-|**100.0 s**|\n";
    let saved = saved_in(&format!("{START}{HEADER}{late}| **Total** | 1s |\n{early}{END}"));
    let rows = saved.split_inclusive('\n').skip(3).collect_vec();
    assert_eq!([rows[0], rows[2], rows[4]], [early, late, END]);
    // The tenths are left open, since the new row's own time is added too.
    assert!(rows[3].starts_with("| Total | | | | | 120."), "{saved}");
}

/// What the day does in the run whose row may replace a saved one.
#[derive(Clone, Copy, Debug)]
enum Run {
    Passes,
    Fails,
    IsWrong,
    HasBecomeUnsolved,
    HasNoInput,
    DoesntCompile,
}

/// Whether the saved row is kept. If so, a note must name it.
#[track_caller]
fn is_kept(saved_row: &str, run: Run) -> bool {
    let user = User::new(&[]);
    user.write(README, format!("{START}{HEADER}{saved_row}\n{END}"));
    user.write(INPUT, "text");
    let mut bench = bench(&user, "9 --save");
    match run {
        Run::Passes => {}
        Run::Fails => {
            bench.env("FAKE_PART_1", "fail");
        }
        Run::IsWrong => user.write(ANSWERS, "another"),
        Run::HasBecomeUnsolved => {
            user.write(ANSWERS, "32");
            bench.env("FAKE_PART_1", "unsolved");
        }
        Run::HasNoInput => user.remove(INPUT),
        Run::DoesntCompile => {
            bench.env("FAKE_BROKEN", "day09");
        }
    }
    let stderr = String::from_utf8(bench.output().unwrap().stderr).unwrap();
    let readme = user.read(README).unwrap();
    let is_kept = readme.contains(saved_row);
    assert_eq!(readme.contains(NEW_ROW), !is_kept, "{readme}");
    assert_eq!(stderr.contains("the saved row of 2018/9 is kept"), is_kept, "{stderr}");
    is_kept
}

#[test]
fn times_from_the_input_give_way_only_to_others_from_a_run_that_passed() {
    let row = "| 2018/9 | Mine | 1.0ms | 1.0ms | failed | 2.0ms |";
    assert!(!is_kept(row, Run::Passes));
    for run in
        [Run::Fails, Run::IsWrong, Run::HasBecomeUnsolved, Run::HasNoInput, Run::DoesntCompile]
    {
        assert!(is_kept(row, run), "{run:?}");
    }
}

#[test]
fn any_other_row_gives_way_to_any_times() {
    for row in [
        "| 2018/9 | [Mine](lib.rs) (sample) | 1.0ms | 1.0ms | - | 2.0ms |",
        "| 2018/9 | day09 | failed | - | - | 0.0ns |",
    ] {
        for run in [Run::Passes, Run::Fails, Run::HasNoInput] {
            assert!(!is_kept(row, run), "{row} {run:?}");
        }
        assert!(is_kept(row, Run::DoesntCompile), "{row}");
    }
}

#[test]
fn a_readme_that_would_need_a_guess_is_refused_before_any_day_runs() {
    let user = User::new(&[]);
    let row = "| 2015/1 | 1s |\n";
    for (readme, words) in [
        (START.to_owned(), "one line"),
        (END.to_owned(), "one line"),
        (format!("{END}{START}"), "one line"),
        (format!("{START}{END}{START}{END}"), "one line"),
        ("<pre>".to_owned(), "it ends inside a `<pre>`"),
        (format!("<details>\n    {START}    {END}"), "unindent them"),
        (format!("{START}| Day | Notes | Sum |\n|-|-|-|\n{END}"), "the 6 columns"),
        (format!("{START}{HEADER}\n{HEADER}{END}"), "exactly one table"),
        (format!("{START}{row}{row}{END}"), "line 2 is a row outside a table"),
        (format!("{START}{HEADER}{row}\n{row}{END}"), "line 6 is a row outside a table"),
        (format!("{START}{HEADER}| 2015/1 | slow |\n{END}"), "line 4 should"),
        (format!("{START}{HEADER}{row}A note.\n{row}{END}"), "line 5 should"),
    ] {
        user.write(README, &readme);
        check(&mut bench(&user, "--save"), 1, words);
        assert_eq!(user.read(README), Some(readme));
    }
    assert_eq!(user.cargo_calls().len(), 0);
}
