//! A puzzle's description as text for a terminal.

use crate::site::html::{Kind, Paragraph, Span};
use clap::builder::styling::{AnsiColor, Style};
use textwrap::WordSplitter;

/// Longer lines are hard to read, however wide the terminal is.
const MAX_WIDTH: usize = 100;
/// Deeper lists are indented no further.
const MAX_DEPTH: usize = 6;

const HEADING: Style = AnsiColor::Green.on_default().bold();
const EMPHASIS: Style = AnsiColor::Yellow.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();
const LABEL: Style = Style::new().dimmed();

/// Each paragraph comes with the number that labels it if it is a block.
pub(crate) fn render<'a>(paragraphs: impl Iterator<Item = (usize, &'a Paragraph)>) -> String {
    let width = textwrap::termwidth().min(MAX_WIDTH);
    let (mut text, mut follows_item) = (String::new(), false);
    for (number, paragraph) in paragraphs {
        let is_item = paragraph.kind == Kind::Item;
        if !(text.is_empty() || is_item && follows_item) {
            text.push('\n');
        }
        follows_item = is_item;
        let styled: String = paragraph.spans.iter().map(|span| styled(span, paragraph)).collect();
        if paragraph.kind == Kind::Block {
            text += &format!("{LABEL}[block {number}]{LABEL:#}\n{styled}");
        } else {
            text += &wrap(&styled, paragraph, width);
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
    }
    text
}

/// Each word is styled by itself, so that a pager that shows a line alone shows its colours too.
fn styled(span: &Span, paragraph: &Paragraph) -> String {
    let style = match paragraph.kind {
        Kind::Heading => HEADING,
        _ if span.emphasis.is_some() => EMPHASIS,
        _ if span.is_code => CODE,
        _ => return span.text.clone(),
    };
    let style_word = |piece: &str| match piece.trim_end() {
        "" => piece.to_owned(),
        word => format!("{style}{word}{style:#}{}", &piece[word.len()..]),
    };
    span.text.split_inclusive([' ', '\n']).map(style_word).collect()
}

fn wrap(text: &str, paragraph: &Paragraph, width: usize) -> String {
    let indent = "  ".repeat(paragraph.depth.min(MAX_DEPTH));
    let bullet = format!("{}- ", indent.get(2..).unwrap_or_default());
    let options = textwrap::Options::new(width)
        .initial_indent(if paragraph.kind == Kind::Item { &bullet } else { &indent })
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text.trim_end(), options)
}
