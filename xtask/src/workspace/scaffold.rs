//! A new day's crate, filled in from `xtask/templates`.

use crate::files;
use crate::workspace::days::Workspace;
use anyhow::{Result, ensure};
use harness::PuzzleName;
use plaintext::name_of;
use solution::Puzzle;
use std::path::Path;
use std::{fs, io};
use toml_edit::DocumentMut;

const MANIFEST: &str = "Cargo.toml";
pub(super) const MAIN: &str = "src/main.rs";
const SOURCE: &str = "src/lib.rs";
pub(crate) const SAMPLE: &str = "sample.txt";
const INTCODE: &str = "intcode = { workspace = true, features = [\"compiled\"] }\n";
const UNTITLED: &str = "\n    const TITLE: &str = \"Untitled\";";

pub(crate) struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) package: String,
    pub(crate) folder: std::path::PathBuf,
}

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
        (MAIN, include_str!("../../templates/main.rs.in")),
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

/// The crate that a puzzle has, even if it is not registered, or else the place for a new one.
pub(crate) fn place_for(puzzle: Puzzle, workspace: &Workspace) -> Result<Day> {
    if let Some(day) = workspace.day_that_solves(puzzle) {
        return Ok(Day {
            puzzle,
            package: day.package.name.clone(),
            folder: day.package.folder.clone(),
        });
    }
    let name = format!("day{:02}", puzzle.day);
    let [long, short] = [format!("{name}-{}", puzzle.year), name].map(|package| Day {
        puzzle,
        folder: workspace.root.join("crates").join(&package),
        package,
    });
    let is_taken = workspace.package(&short.package).is_some()
        || puzzle_in(&short.folder).is_some_and(|other| other != puzzle);
    let day = if is_taken || puzzle_in(&long.folder) == Some(puzzle) { long } else { short };
    ensure!(
        day.folder.symlink_metadata().is_err() || puzzle_in(&day.folder) == Some(puzzle),
        "{} is in the way; move it, or if it is a day, give its Cargo.toml a `puzzle` under \
         [package.metadata.aoc]",
        name_of(&day.folder)
    );
    Ok(day)
}

/// The puzzle of a crate that Cargo may not know.
fn puzzle_in(folder: &Path) -> Option<Puzzle> {
    let manifest: DocumentMut = files::read_source(&folder.join(MANIFEST)).ok()?.parse().ok()?;
    let puzzle = manifest.get("package")?.get("metadata")?.get("aoc")?.get("puzzle")?;
    PuzzleName::parse_exact(puzzle.as_str()?)
}

/// The type that the day's own program runs, or that it will once it is made.
pub(crate) fn solution_type(day: &Day) -> String {
    let main = files::read_source(&files::under(&day.folder, MAIN)).unwrap_or_default();
    let named = main.split_once("day_main::<").and_then(|(_, rest)| rest.split_once(">()"));
    named.map_or(day.package.replace('-', "_") + "::Day", |(name, _)| name.to_owned())
}

fn is_intcode(Puzzle { year, day }: Puzzle) -> bool {
    year == 2019 && (day == 2 || day >= 5 && day % 2 == 1)
}

/// Whether the day's title is still as the scaffold made it.
pub(crate) fn lacks_title(folder: &Path) -> bool {
    files::read_source(&files::under(folder, SOURCE)).is_ok_and(|source| source.contains(UNTITLED))
}

pub(crate) fn set_title(folder: &Path, title: &str) -> Result<()> {
    let path = files::under(folder, SOURCE);
    // `Debug` writes any text as a valid string literal.
    let titled = UNTITLED.replace("\"Untitled\"", &format!("{title:?}"));
    files::replace(&path, files::read_source(&path)?.replacen(UNTITLED, &titled, 1))
}

/// Whether the day's source names this file, outside its comments.
pub(crate) fn includes(folder: &Path, file: &str) -> bool {
    let source = files::read_source(&files::under(folder, SOURCE)).unwrap_or_default();
    source.lines().any(|line| line.split("//").next().is_some_and(|code| code.contains(file)))
}

/// Whether the day's sample is still empty. An Intcode day's examples are seldom whole inputs, so
/// it gets no guess.
pub(crate) fn wants_sample(folder: &Path, puzzle: Puzzle) -> bool {
    !is_intcode(puzzle) && folder.join(SAMPLE).metadata().is_ok_and(|file| file.len() == 0)
}
