//! Where a Markdown text has its HTML, its code blocks and its tables, as GitHub would see them.
//!
//! Lines are counted from 0.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::mem;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Outline {
    /// The lines that are raw HTML, such as a comment, apart from those of a `<pre>`.
    pub(super) html_lines: Vec<usize>,
    pub(super) code_blocks: Vec<Range<usize>>,
    pub(super) tables: Vec<Table>,
}

pub(super) struct Table {
    /// These start with the header and the line of hyphens below it.
    pub(super) lines: Range<usize>,
    pub(super) column_count: usize,
    /// The rows below those two lines.
    pub(super) rows: Vec<TableRow>,
}

pub(super) struct TableRow {
    pub(super) line: usize,
    /// The text in each column, without its markup.
    pub(super) cells: Vec<String>,
}

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        // The parser would take a byte-order mark for text, and a lone `\r` for the end of a line.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', " ");
        let index = LineIndex::of(&text);
        let mut outline = Self::default();
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        let mut cell = String::new();
        for (event, bytes) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            let lines = index.lines_of(&bytes);
            match event {
                Event::Start(Tag::HtmlBlock) => outline.add_html(&text[bytes], lines),
                Event::Start(Tag::CodeBlock(_)) => outline.code_blocks.push(lines),

                Event::Start(Tag::TableHead | Tag::TableRow) => cells.clear(),
                Event::Start(Tag::TableCell) => cell.clear(),
                Event::Text(piece) | Event::Code(piece) => cell += &piece,
                Event::End(TagEnd::TableCell) => cells.push(cell.trim().to_owned()),
                Event::End(TagEnd::TableRow) => {
                    rows.push(TableRow { line: lines.start, cells: cells.clone() });
                }
                Event::End(TagEnd::Table) => {
                    // The parser gives every row as many cells as the header has.
                    let column_count = cells.len();
                    outline.tables.push(Table { lines, column_count, rows: mem::take(&mut rows) });
                }
                _ => {}
            }
        }
        outline
    }

    pub(super) fn is_in_code_or_table(&self, line: usize) -> bool {
        self.code_blocks.iter().any(|block| block.contains(&line))
            || self.tables.iter().any(|table| table.lines.contains(&line))
    }

    /// Each line of a `<pre>` counts as a code block.
    fn add_html(&mut self, html: &str, lines: Range<usize>) {
        let mut is_in_pre = false;
        for (line, text) in lines.zip(html.to_ascii_lowercase().lines()) {
            if text.contains("<pre") {
                is_in_pre = true;
            }
            if is_in_pre {
                self.code_blocks.push(line..line + 1);
            } else {
                self.html_lines.push(line);
            }
            if text.contains("</pre") {
                is_in_pre = false;
            }
        }
    }
}

/// Turns the parser's byte offsets into lines.
struct LineIndex {
    line_breaks: Vec<usize>,
}

impl LineIndex {
    fn of(text: &str) -> Self {
        Self { line_breaks: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn lines_of(&self, bytes: &Range<usize>) -> Range<usize> {
        let last_byte = bytes.end.saturating_sub(1);
        self.line_of(bytes.start)..self.line_of(last_byte) + 1
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_breaks.partition_point(|&line_break| line_break < offset)
    }
}
