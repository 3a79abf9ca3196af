//! A new day's crate, filled in from `xtask/templates`.

use crate::files;
use crate::workspace::days::Day;
use anyhow::Result;
use solution::Puzzle;
use std::path::Path;
use std::{fs, io};

const MANIFEST: &str = "Cargo.toml";
const SOURCE: &str = "src/lib.rs";
pub(crate) const SAMPLE: &str = "sample.txt";
const INTCODE: &str = "intcode = { workspace = true, features = [\"compiled\"] }\n";
const UNTITLED: &str = "\n    const TITLE: &str = \"Untitled\";";

/// Makes the day's folder, whole or not at all.
pub(crate) fn create(root: &Path, Day { puzzle, package, folder }: &Day) -> io::Result<()> {
    let (intcode, source) = if is_intcode(*puzzle) {
        (INTCODE, include_str!("../../templates/intcode.rs.in"))
    } else {
        ("", include_str!("../../templates/text.rs.in"))
    };
    let staging = tempfile::TempDir::with_prefix_in(files::STAGING, root)?;
    let staged = staging.path().join("crate");
    fs::create_dir_all(staged.join("src"))?;
    for (file, template) in [
        (MANIFEST, include_str!("../../templates/Cargo.toml.in")),
        ("src/main.rs", include_str!("../../templates/main.rs.in")),
        (SOURCE, &[source, include_str!("../../templates/tests.rs.in")].concat()),
        (SAMPLE, ""),
    ] {
        let content = template
            .replace("$NAME", package)
            .replace("$LIBRARY", &package.replace('-', "_"))
            .replace("$INTCODE\n", intcode)
            .replace("$YEAR", &puzzle.year.to_string())
            .replace("$DAY", &puzzle.day.to_string());
        fs::write(staged.join(file), content)?;
    }
    fs::rename(staged, folder)
}

/// Whether the day's folder holds a crate for its puzzle, even one that Cargo doesn't know yet.
pub(crate) fn exists(day: &Day) -> bool {
    let manifest = files::read(&day.folder.join(MANIFEST)).unwrap_or_default();
    let (name, puzzle) =
        (format!("name = \"{}\"", day.package), format!("puzzle = \"{}\"", day.puzzle));
    [name, puzzle].iter().all(|wanted| manifest.lines().any(|line| line == wanted))
}

fn is_intcode(Puzzle { year, day }: Puzzle) -> bool {
    year == 2019 && (day == 2 || day >= 5 && day % 2 == 1)
}

/// Whether the day's title is still as the scaffold made it.
pub(crate) fn lacks_title(folder: &Path) -> bool {
    files::read(&files::under(folder, SOURCE)).is_ok_and(|source| source.contains(UNTITLED))
}

pub(crate) fn set_title(folder: &Path, title: &str) -> Result<()> {
    let path = files::under(folder, SOURCE);
    // `Debug` writes any text as a valid string literal.
    let titled = UNTITLED.replace("\"Untitled\"", &format!("{title:?}"));
    files::replace(&path, files::read(&path)?.replacen(UNTITLED, &titled, 1))
}

/// Whether the day's sample is still empty. An Intcode day's examples are seldom whole inputs, so
/// it gets no guess.
pub(crate) fn wants_sample(folder: &Path, puzzle: Puzzle) -> bool {
    !is_intcode(puzzle) && folder.join(SAMPLE).metadata().is_ok_and(|file| file.len() == 0)
}
