//! A new day's crate, filled in from `xtask/templates`.

use crate::files;
use anyhow::{Context, Result};
use solution::Puzzle;
use std::path::Path;
use std::{fs, io};
use tempfile::TempDir;

const MANIFEST_TEMPLATE: &str = include_str!("../../templates/Cargo.toml.in");
const MAIN_TEMPLATE: &str = include_str!("../../templates/main.rs.in");
const TEXT_DAY_TEMPLATE: &str = include_str!("../../templates/text.rs.in");
const INTCODE_DAY_TEMPLATE: &str = include_str!("../../templates/intcode.rs.in");
const TESTS_TEMPLATE: &str = include_str!("../../templates/tests.rs.in");

const INTCODE_DEPENDENCY: &str = "intcode = { workspace = true, features = [\"compiled\"] }\n";

pub(crate) fn is_intcode(Puzzle { year, day }: Puzzle) -> bool {
    let is_odd_from_5 = day >= 5 && day % 2 == 1;
    year == 2019 && (day == 2 || is_odd_from_5)
}

/// Makes the crate, whole or not at all. It has the name of its folder.
pub(crate) fn create(root: &Path, folder: &Path, puzzle: Puzzle) -> Result<()> {
    stage_and_rename(root, folder, puzzle).with_context(|| files::write_failure(folder))
}

fn stage_and_rename(root: &Path, folder: &Path, puzzle: Puzzle) -> io::Result<()> {
    let name = folder.file_name().ok_or(io::ErrorKind::InvalidInput)?.to_string_lossy();
    let day = if is_intcode(puzzle) { INTCODE_DAY_TEMPLATE } else { TEXT_DAY_TEMPLATE };

    let staging = TempDir::with_prefix_in(files::STAGING, root)?;
    let staged = staging.path().join("crate");
    fs::create_dir_all(staged.join("src"))?;
    for (file, template) in [
        ("Cargo.toml", MANIFEST_TEMPLATE),
        ("src/main.rs", MAIN_TEMPLATE),
        ("src/lib.rs", &format!("{day}{TESTS_TEMPLATE}")),
        ("sample.txt", ""),
    ] {
        fs::write(staged.join(file), fill_template(template, &name, puzzle))?;
    }
    fs::rename(staged, folder)
}

fn fill_template(template: &str, name: &str, puzzle: Puzzle) -> String {
    template
        .replace("\r\n", "\n")
        .replace("$NAME", name)
        .replace("$LIBRARY", &name.replace('-', "_"))
        .replace("$INTCODE\n", if is_intcode(puzzle) { INTCODE_DEPENDENCY } else { "" })
        .replace("$YEAR", &puzzle.year.to_string())
        .replace("$DAY", &puzzle.day.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_template_may_have_either_line_end() {
        for template in ["$NAME\n$INTCODE\n$DAY\n", "$NAME\r\n$INTCODE\r\n$DAY\r\n"] {
            let fill = |year| fill_template(template, "a", Puzzle { year, day: 5 });
            assert_eq!(fill(2020), "a\n5\n");
            assert_eq!(fill(2019), format!("a\n{INTCODE_DEPENDENCY}5\n"));
        }
    }
}
