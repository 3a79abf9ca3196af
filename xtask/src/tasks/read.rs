//! `cargo xtask read`.

use crate::files;
use crate::site::client::Site;
use crate::site::html::{Kind, Paragraph, Span};
use crate::site::page::Page;
use crate::site::token::Token;
use crate::store::pages;
use crate::tasks::fetch::Fetcher;
use crate::workspace::days;
use crate::workspace::scaffold;
use anyhow::{Context, Result, ensure};
use clap::builder::styling::{AnsiColor, Style};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::name_of;
use solution::Puzzle;
use std::io::{self, Write};
use textwrap::WordSplitter;

/// Longer lines are hard to read, however wide the terminal is.
const MAX_WIDTH: usize = 100;
/// Deeper lists are indented no further.
const MAX_DEPTH: usize = 6;

const HEADING: Style = AnsiColor::Green.on_default().bold();
const EMPHASIS: Style = AnsiColor::Yellow.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();
const LABEL: Style = Style::new().dimmed();

/// Shows a puzzle's description, which is downloaded once and saved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask read
  cargo xtask read 2022/5 | less
  cargo xtask read 2022/5 --example 2 --save")]
pub(crate) struct Options {
    /// A registered day, or any YEAR/DAY [default: this folder's day, or else the last]
    puzzle: Option<PuzzleName>,
    /// Prints block N alone [default: the likely example of part 1]
    #[arg(long, value_name = "N")]
    example: Option<Option<usize>>,
    /// Replaces the day's sample.txt with that block, instead of printing it
    #[arg(long, requires = "example")]
    save: bool,
    /// Downloads the page again, as you need to after solving part 1 in a browser
    #[arg(long)]
    refresh: bool,
}

pub(crate) fn run(Options { puzzle, example, save, refresh }: Options) -> Result<()> {
    let day = save.then(|| days::day(puzzle)).transpose()?;
    let puzzle = day.map_or_else(|| days::puzzle(puzzle), |day| Ok(day.puzzle))?;
    let page =
        page(&Inputs::locate(), puzzle, refresh).with_context(|| format!("can't read {puzzle}"))?;
    match (example, day) {
        (Some(number), Some(day)) => {
            let path = day.folder.join(scaffold::SAMPLE);
            let advice = if path.exists() { "" } else { "; include it in the day's `SAMPLE`" };
            files::replace(&path, block(&page, number)?)?;
            note!("saved {}{advice}", name_of(&path));
        }
        (Some(number), None) => io::stdout().write_all(block(&page, number)?.as_bytes())?,
        (None, _) => {
            let text = render(&page, textwrap::termwidth().min(MAX_WIDTH));
            anstream::stdout().write_all(text.as_bytes())?;
        }
    }
    Ok(io::stdout().flush()?)
}

/// The saved page, after a request for a newer one if that is called for.
fn page(inputs: &Inputs, puzzle: Puzzle, refresh: bool) -> Result<Page> {
    let fetch = |token: Result<_>| Fetcher::new(inputs, Some(Site::new(token?)?)).page(puzzle);
    let Some(saved) = pages::load(inputs, puzzle)? else { return fetch(Token::find()) };
    let wants_part_2 = pages::awaits_part_2(inputs, puzzle, &saved);
    match Token::find() {
        Ok(None) if wants_part_2 && !refresh => note!("note: part 2 needs a session token"),
        token if wants_part_2 || refresh => match fetch(token) {
            Ok(page) => return Ok(page),
            Err(error) => note!("warning: this is the saved page: {error:#}"),
        },
        _ => {}
    }
    Ok(saved)
}

fn block(page: &Page, number: Option<usize>) -> Result<String> {
    let mut blocks = page.blocks();
    let count = blocks.len();
    let number = number.or_else(|| page.likely_example()).with_context(|| {
        format!("part 1 has no block, and the page has {count}; copy the example from its text")
    })?;
    ensure!((1..=count).contains(&number), "there is no block {number}; the page has {count}");
    Ok(blocks.swap_remove(number - 1))
}

fn render(page: &Page, width: usize) -> String {
    let (mut text, mut blocks, mut follows_item) = (String::new(), 0, false);
    for paragraph in page.paragraphs() {
        let is_item = paragraph.kind == Kind::Item;
        if !(text.is_empty() || is_item && follows_item) {
            text.push('\n');
        }
        follows_item = is_item;
        let styled: String = paragraph.spans.iter().map(|span| styled(span, paragraph)).collect();
        if paragraph.kind == Kind::Block {
            blocks += 1;
            text += &format!("{LABEL}[block {blocks}]{LABEL:#}\n{styled}");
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
        _ if span.code.is_some() => CODE,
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
