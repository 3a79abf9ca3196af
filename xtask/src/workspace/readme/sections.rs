//! Finding the table of times between its markers, and adding either if it is absent.

use crate::files::line_end_of;
use crate::workspace::readme::outline::{Outline, Table};
use anyhow::{Context, Result, bail, ensure};
use harness::Row;
use std::ops::Range;

const START: &str = "<!-- bench:start -->";
const END: &str = "<!-- bench:end -->";

/// A README's text, cut around the rows of its table.
pub(super) struct Sections {
    pub(super) surroundings: Surroundings,
    pub(super) row_lines: Vec<RowLine>,
}

/// All of the text but the rows, and how a new row fits in.
pub(super) struct Surroundings {
    /// Up to and including the table's header.
    pub(super) before: String,
    pub(super) after: String,
    /// It is not empty if the table is in a list.
    pub(super) indent: String,
    pub(super) line_end: &'static str,
}

pub(super) struct RowLine {
    /// From 1, for a message.
    pub(super) number: usize,
    /// With its line end.
    pub(super) text: String,
    /// The text in each column, without its markup.
    pub(super) cells: Vec<String>,
}

/// A Markdown text, and what is in it.
struct Document {
    /// With their line ends.
    lines: Vec<String>,
    line_end: &'static str,
    outline: Outline,
}

impl Sections {
    /// Fails if the table could not be saved without a guess.
    pub(super) fn of(text: &str) -> Result<Self> {
        let mut document = Document::parse(text);
        if !document.has_any_marker() {
            document = document.with_markers();
            ensure!(document.has_any_marker(), "it ends inside a `<pre>`; close that");
        }
        let mut between = document.lines_between_markers().with_context(|| {
            format!(
                "outside code blocks, it needs one line `{START}` and then one line \
                 `{END}`, or neither"
            )
        })?;
        document.check_for_stray_rows(&between)?;
        if document.tables_in(&between).is_empty() {
            document = document.with_header_at(between.end);
            // The header has moved the end marker, so that is found again. If it is indented, as inside
            // `<details>`, the empty line that was added has turned it into a code block.
            between = document
                .lines_between_markers()
                .context("a table would be a code block between its markers; unindent them")?;
        }
        let table = document.table_of_times(&between)?;
        Ok(document.sections_around(table))
    }
}

impl Document {
    fn parse(text: &str) -> Self {
        Self {
            lines: text.split_inclusive('\n').map(str::to_owned).collect(),
            line_end: line_end_of(text),
            outline: Outline::of(text),
        }
    }

    fn lines_with(&self, marker: &str) -> Vec<usize> {
        let html_lines = self.outline.html_lines.iter().copied();
        html_lines
            .filter(|&line| self.lines[line].trim_matches(plaintext::is_blank) == marker)
            .collect()
    }

    fn has_any_marker(&self) -> bool {
        !self.lines_with(START).is_empty() || !self.lines_with(END).is_empty()
    }

    /// The same text with the markers at its end.
    fn with_markers(&self) -> Self {
        let marked = self.followed_by(&["", START, END]);
        if marked.has_any_marker() {
            return marked;
        }
        // A code block that is never closed has taken them in. A fence can be closed here, but a
        // `<pre>` stays open, for the caller to refuse.
        let Some(block) = marked.outline.code_blocks.last() else { return marked };
        let fence = fence_of(&marked.lines[block.start]);
        self.followed_by(&[&fence, "", START, END])
    }

    fn followed_by(&self, new_lines: &[&str]) -> Self {
        let mut text = self.lines.concat();
        if !text.is_empty() && !text.ends_with('\n') {
            text += self.line_end;
        }
        for line in new_lines {
            text += line;
            text += self.line_end;
        }
        Self::parse(&text)
    }

    fn lines_between_markers(&self) -> Option<Range<usize>> {
        match (self.lines_with(START).as_slice(), self.lines_with(END).as_slice()) {
            (&[start], &[end]) if start < end => Some(start + 1..end),
            _ => None,
        }
    }

    /// Rows that have lost their table would stay behind, beside their new versions.
    fn check_for_stray_rows(&self, between: &Range<usize>) -> Result<()> {
        for line in between.clone() {
            let looks_like_row = self.lines[line].trim_start().starts_with('|');
            if looks_like_row && !self.outline.is_in_code_or_table(line) {
                bail!(
                    "line {} is a row outside a table; a table needs a header with as many cells as \
                     the line below it, and no empty line among its rows",
                    line + 1
                );
            }
        }
        Ok(())
    }

    /// The tables that start in these lines, apart from any in a quotation.
    fn tables_in(&self, lines: &Range<usize>) -> Vec<&Table> {
        let is_quoted = |table: &Table| self.lines[table.lines.start].trim_start().starts_with('>');
        let tables = self.outline.tables.iter();
        tables.filter(|table| lines.contains(&table.lines.start) && !is_quoted(table)).collect()
    }

    /// The one table between the markers that has a column for each cell of a new row.
    fn table_of_times(&self, between: &Range<usize>) -> Result<&Table> {
        let mut tables = self.tables_in(between);
        tables.retain(|table| table.column_count == Row::COLUMN_COUNT);
        match tables.as_slice() {
            [table] => Ok(table),
            _ => bail!(
                "between its markers it needs exactly one table with the {} columns that `bench` \
                 prints, which you may rename; move any other table of that width outside them",
                Row::COLUMN_COUNT
            ),
        }
    }

    /// The same text with an empty table above this line.
    fn with_header_at(&self, line: usize) -> Self {
        let indent = indent_of(&self.lines[line]);
        let mut text = self.lines[..line].concat() + self.line_end;
        for header_line in Row::HEADER {
            text += &format!("{indent}{header_line}{}", self.line_end);
        }
        text += self.line_end;
        text += &self.lines[line..].concat();
        Self::parse(&text)
    }

    fn sections_around(&self, table: &Table) -> Sections {
        let mut row_lines = Vec::new();
        for row in &table.rows {
            let text = self.lines[row.line].clone();
            row_lines.push(RowLine { number: row.line + 1, text, cells: row.cells.clone() });
        }
        // Markdown counts text that is right below a table as rows, but it is the user's own.
        while row_lines.last().is_some_and(|line| !line.text.contains('|')) {
            row_lines.pop();
        }
        let first_row = table.lines.start + Row::HEADER.len();
        let surroundings = Surroundings {
            before: self.lines[..first_row].concat(),
            after: self.lines[first_row + row_lines.len()..].concat(),
            indent: indent_of(&self.lines[table.lines.start]).to_owned(),
            line_end: self.line_end,
        };
        Sections { surroundings, row_lines }
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The backticks or tildes that open a code block on this line.
fn fence_of(line: &str) -> String {
    let mut characters = line.trim_start_matches(plaintext::is_blank).chars().peekable();
    let first = characters.peek().copied();
    characters.take_while(|&character| Some(character) == first).collect()
}
