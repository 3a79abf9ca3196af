//! A puzzle's description as text for a terminal.

use crate::site::html::{Kind, Paragraph, Span};
use crate::site::page::Page;
use clap::builder::styling::{AnsiColor, Style};
use solution::Part;
use textwrap::WordSplitter;

/// Longer lines are hard to read, however wide the terminal is.
const MAX_WIDTH: usize = 100;
/// Deeper lists are indented no further.
const MAX_LIST_DEPTH: usize = 6;

const HEADING: Style = AnsiColor::Green.on_default().bold();
const EMPHASIS: Style = AnsiColor::Yellow.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();
const LABEL: Style = Style::new().dimmed();

/// One part of the description, or else all of it.
pub(crate) fn render(page: &Page, part: Option<Part>) -> String {
    let paragraphs = match part {
        Some(part) => page.paragraphs_of(part),
        None => page.description(),
    };
    let width = textwrap::termwidth().min(MAX_WIDTH);
    let mut text = String::new();
    let mut follows_item = false;
    for paragraph in paragraphs {
        let is_item = paragraph.kind == Kind::Item;
        let continues_list = is_item && follows_item;
        if !text.is_empty() && !continues_list {
            text.push('\n');
        }
        text += &render_paragraph(paragraph, width);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        follows_item = is_item;
    }
    text
}

fn render_paragraph(paragraph: &Paragraph, width: usize) -> String {
    let text: String = paragraph.spans.iter().map(|span| styled(span, paragraph.kind)).collect();
    match paragraph.block_number {
        Some(number) => format!("{LABEL}[block {number}]{LABEL:#}\n{text}"),
        None => wrap(&text, paragraph, width),
    }
}

/// Each word is styled by itself, so that a pager that shows a line alone shows its colours too.
fn styled(span: &Span, kind: Kind) -> String {
    let style = if kind == Kind::Heading {
        HEADING
    } else if span.emphasis_id.is_some() {
        EMPHASIS
    } else if span.is_code {
        CODE
    } else {
        return span.text.clone();
    };
    let mut text = String::new();
    for piece in span.text.split_inclusive([' ', '\n']) {
        let (word, space) = piece.split_at(piece.trim_end().len());
        if !word.is_empty() {
            text += &format!("{style}{word}{style:#}");
        }
        text += space;
    }
    text
}

fn wrap(text: &str, paragraph: &Paragraph, width: usize) -> String {
    let depth = paragraph.list_depth.min(MAX_LIST_DEPTH);
    let indent = "  ".repeat(depth);
    let bullet = "  ".repeat(depth.saturating_sub(1)) + "- ";
    let options = textwrap::Options::new(width)
        .initial_indent(if paragraph.kind == Kind::Item { &bullet } else { &indent })
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text.trim_end(), options)
}
