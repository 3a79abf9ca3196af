//! The table of times in `README.md`. Every other line of the file stays byte for byte.

use crate::files;
use anyhow::{Context, Result, bail};
use harness::{PuzzleName, Row};
use itertools::Itertools;
use messages::note;
use plaintext::{is_blank, name_of};
use solution::Puzzle;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

const START: &str = "<!-- bench:start -->";
const END: &str = "<!-- bench:end -->";
const EXAMPLE: &str = "| 2018/9 | ... | 1.5ms |";

pub(crate) struct Readme<'a> {
    path: &'a Path,
    /// With their line ends, and with the markers and the table's header added if they were absent.
    lines: Vec<String>,
    line_end: &'static str,
    /// The lines below the header, and the puzzle and the total of each but the footer.
    body: Range<usize>,
    rows: Vec<(Puzzle, Duration, String)>,
}

impl<'a> Readme<'a> {
    /// Fails if the table could not be saved without a guess.
    pub(crate) fn read(path: &'a Path) -> Result<Self> {
        let text =
            if path.symlink_metadata().is_ok() { files::read_source(path)? } else { String::new() };
        Self::parse(path, text).with_context(|| format!("can't save in {}", name_of(path)))
    }

    fn parse(path: &'a Path, mut text: String) -> Result<Self> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        if places(&text, START).is_empty() && places(&text, END).is_empty() {
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            text += &format!("{gap}{START}\n{END}\n").replace('\n', line_end);
        }
        let (start, end) = match (&places(&text, START)[..], &places(&text, END)[..]) {
            (&[start], &[end]) if start < end => (start, end),
            _ => bail!("it needs one line `{START}` and then one line `{END}`, or neither"),
        };
        let mut lines = text.split_inclusive('\n').map(str::to_owned).collect_vec();
        let table = (start..end).filter(|&at| lines[at].trim_start().starts_with('|'));
        let body = match table.minmax().into_option() {
            Some((top, bottom)) if lines[top + 1].chars().all(|it| "|-: \t\r\n".contains(it)) => {
                top + 2..(bottom + 1).max(top + 2)
            }
            Some((top, _)) => {
                bail!("the table at line {} lacks its header; put that back", top + 1)
            }
            None => {
                let [names, rule] = Row::HEADER;
                lines.splice(end..end, ["", names, rule, ""].map(|it| format!("{it}{line_end}")));
                end + 3..end + 3
            }
        };
        let is_footer =
            |line: &str| cells(line).next().is_some_and(|it| it.trim_matches('*') == "Total");
        let rows = body.clone().filter(|&at| !is_footer(&lines[at])).map(|at| {
            row(&lines[at]).with_context(|| {
                format!("line {} should read like `{EXAMPLE}`; mend or delete it", at + 1)
            })
        });
        let rows = rows.try_collect()?;
        Ok(Self { path, lines, line_end, body, rows })
    }

    /// Replaces the rows of the days that were timed, and adds those that are new.
    pub(crate) fn save(mut self, new: &[Row]) -> Result<()> {
        let is_timed = |row: &&Row| !row.total().is_zero();
        self.rows.retain(|old| !new.iter().filter(is_timed).any(|new| new.puzzle == old.0));
        let is_kept = |row: &&Row| self.rows.iter().any(|old| old.0 == row.puzzle);
        let added = new.iter().filter(|it| !is_kept(it)).map(|it| format!("{it}{}", self.line_end));
        let added = added.filter_map(|line| row(&line)).collect_vec();
        let rows = self.rows.into_iter().chain(added).sorted_by_key(|row| row.0);
        let total = rows.clone().fold(Duration::ZERO, |sum, row| sum.saturating_add(row.1));
        self.lines
            .splice(self.body, rows.map(|row| row.2).chain([Row::footer(total) + self.line_end]));
        files::replace(self.path, self.lines.concat())?;
        note!("saved the table in {}", name_of(self.path));
        Ok(())
    }
}

/// The lines that are this marker, apart from any that a fenced code block only quotes.
fn places(text: &str, marker: &str) -> Vec<usize> {
    let mut is_quoted = false;
    let is_marker = |line: &str| {
        is_quoted ^= line.starts_with("```") || line.starts_with("~~~");
        !is_quoted && line == marker
    };
    text.lines().map(|line| line.trim_matches(is_blank)).positions(is_marker).collect()
}

/// A title may be cut at a `|` of its own, but the first and the last cell are whole.
fn cells(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.trim().trim_matches('|').split('|').map(str::trim)
}

fn row(line: &str) -> Option<(Puzzle, Duration, String)> {
    let puzzle = PuzzleName::parse_exact(cells(line).next()?)?;
    let total = cells(line).next_back()?;
    let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let seconds = units.iter().find_map(|(unit, seconds)| {
        Some(total.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
    });
    Some((puzzle, Duration::try_from_secs_f64(seconds?).ok()?, line.to_owned()))
}
