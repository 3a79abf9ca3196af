//! A new day's crate, filled in from `xtask/templates`.

use crate::files;
use anyhow::Result;
use solution::Puzzle;
use std::path::Path;
use std::{fs, io};

const SOURCE: &str = "src/lib.rs";
pub(crate) const SAMPLE: &str = "sample.txt";
const UNTITLED: &str = "\n    const TITLE: &str = \"Untitled\";";

pub(crate) struct Scaffold {
    /// Each file's path in the crate, and its content.
    files: [(&'static str, String); 3],
}

impl Scaffold {
    pub(crate) fn new(puzzle @ Puzzle { year, day }: Puzzle, package: &str) -> Self {
        let (libraries, source) = if is_intcode(puzzle) {
            ("intcode.workspace = true\n", include_str!("../../templates/intcode.rs.in"))
        } else {
            ("", include_str!("../../templates/text.rs.in"))
        };
        let fill = |template: &str| {
            let named = template.replace("$NAME", package).replace("$LIBRARIES\n", libraries);
            named.replace("$YEAR", &year.to_string()).replace("$DAY", &day.to_string())
        };
        let manifest = fill(include_str!("../../templates/Cargo.toml.in"));
        let source = fill(source) + include_str!("../../templates/tests.rs.in");
        Self { files: [("Cargo.toml", manifest), (SOURCE, source), (SAMPLE, String::new())] }
    }

    /// Whether the folder holds this scaffold, unedited.
    pub(crate) fn is_in(&self, folder: &Path) -> bool {
        let is_there = |(file, content): &(&str, String)| {
            fs::read_to_string(folder.join(file)).is_ok_and(|it| it == *content)
        };
        self.files.iter().all(is_there)
    }

    /// Makes the folder, whole or not at all.
    pub(crate) fn create(&self, root: &Path, folder: &Path) -> io::Result<()> {
        // Outside `crates`, where cargo would mistake half a crate for a member.
        let staging = tempfile::TempDir::with_prefix_in(files::STAGING, root)?;
        let staged = staging.path().join("crate");
        fs::create_dir_all(staged.join("src"))?;
        self.files.iter().try_for_each(|(file, content)| fs::write(staged.join(file), content))?;
        fs::rename(staged, folder)
    }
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
