//! What xtask reads in Rust source. A lexer is enough for it, so nothing is compiled.

use crate::files;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use solution::Puzzle;
use std::path::Path;
use toml_edit::DocumentMut;

/// The crate in each `Day::of::<crate_name::Type>()`, in order.
pub(super) fn registered_crates(registry: &str) -> Vec<String> {
    let tokens = tokens(registry);
    let windows = tokens.iter().map(String::as_str).tuple_windows();
    let crate_of = |window| match window {
        ("Day", ":", ":", "of", ":", ":", "<", name) => Some(str::to_owned(name)),
        _ => None,
    };
    windows.filter_map(crate_of).collect()
}

/// From the crate's `PUZZLE` constant, or from its description while the source has none.
pub(super) fn puzzle_of(folder: &Path) -> Option<Puzzle> {
    let tokens = tokens(&files::read(&files::under(folder, "src/lib.rs")).unwrap_or_default());
    let tokens = tokens.iter().map(String::as_str).collect_vec();
    let starts = tokens.windows(2).positions(|pair| pair == ["const", "PUZZLE"]);
    let Some(start) = starts.at_most_one().ok()? else { return described_in(folder) };
    let constant = tokens[start..].split(|&token| token == ";").next()?;
    match constant.strip_suffix(&[","]).unwrap_or(constant) {
        [.., "year", ":", year, ",", "day", ":", day]
        | [.., "day", ":", day, ",", "year", ":", year] => puzzle(year, day),
        _ => None,
    }
}

fn described_in(folder: &Path) -> Option<Puzzle> {
    let manifest: DocumentMut = files::read(&folder.join("Cargo.toml")).ok()?.parse().ok()?;
    let description = manifest.get("package")?.get("description")?.as_str()?;
    let words = description.strip_prefix("Advent of Code ")?.split([' ', ',']);
    let (year, "day", day) = words.take(3).collect_tuple()? else { return None };
    puzzle(year, day)
}

fn puzzle(year: &str, day: &str) -> Option<Puzzle> {
    Some(Puzzle { year: year.parse().ok()?, day: day.parse().ok()? })
}

/// Every token but the brackets. Source whose brackets or quotes don't match has none.
fn tokens(source: &str) -> Vec<String> {
    fn flatten(stream: TokenStream) -> Vec<String> {
        let flatten_tree = |tree| match tree {
            TokenTree::Group(group) => flatten(group.stream()),
            leaf => vec![leaf.to_string()],
        };
        stream.into_iter().flat_map(flatten_tree).collect()
    }
    source.parse().map(flatten).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use std::fs;

    #[test]
    fn a_day_is_known_by_its_constant_or_else_its_description() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
        fs::create_dir(folder.path().join("src")).unwrap();
        write("Cargo.toml", "[package]\ndescription = \"Advent of Code 2020 day 1, A Title\"");
        for (source, expected) in [
            ("const PUZZLE: Puzzle = Puzzle { year: 2021, day: 2 };", Some("2021/2")),
            ("const PUZZLE: Puzzle = Puzzle {\r\n day: 03,\r\n year: 2022,\r\n};", Some("2022/3")),
            ("// const PUZZLE: Puzzle = Puzzle { year: 2021, day: 2 };", Some("2020/1")),
            ("/* const PUZZLE: Puzzle =\nPuzzle { year: 2021, day: 2 }; */", Some("2020/1")),
            ("fn half_written( {", Some("2020/1")),
            (
                r#"const OPS: &str = "+-/*"; const PUZZLE: P = P { year: 2021, day: 2 };"#,
                Some("2021/2"),
            ),
            ("const PUZZLE: Puzzle = Puzzle { year: 2021, day: 2 + 1 };", None),
            ("const PUZZLE: Puzzle = A; const PUZZLE: Puzzle = B;", None),
        ] {
            write("src/lib.rs", source);
            assert_eq!(puzzle_of(folder.path()).map(|it| it.to_string()).as_deref(), expected);
        }
    }
}
