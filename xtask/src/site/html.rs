//! HTML as a flat list of paragraphs. The site's markup is simple enough to need no tree.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use itertools::Itertools;
use std::mem;

pub(super) struct Document {
    pub(super) paragraphs: Vec<Paragraph>,
    /// Whether the text ends inside an `<article>` or `<main>`.
    pub(super) is_cut_short: bool,
}

pub(super) struct Paragraph {
    pub(super) kind: Kind,
    /// Which `<article>` it is in, from 1.
    pub(super) article: Option<usize>,
    /// Its number among the blocks of all the articles, from 1, if it is one of those.
    pub(super) block_number: Option<usize>,
    /// How many lists it is in.
    pub(super) list_depth: usize,
    /// Never empty.
    pub(super) spans: Vec<Span>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Plain,
    Heading,
    /// The first paragraph of a list's item.
    Item,
    /// Preformatted text, whose white space is exact.
    Block,
}

/// A piece of text between two tags.
pub(super) struct Span {
    /// It has no control characters but line feeds and tabs, so it is safe to print.
    pub(super) text: String,
    /// The innermost `<em>` around it, as a number that only that element has.
    pub(super) emphasis_id: Option<usize>,
    pub(super) is_code: bool,
}

impl Document {
    pub(super) fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // Otherwise what looks like a tag in a script would count as one.
        emitter.naively_switch_states(true);
        let mut reader = Reader::default();
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => reader.start_tag(&tag.name),
                Token::EndTag(tag) => reader.end_tag(&tag.name),
                Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        reader.end_paragraph();
        let is_cut_short = reader.is_in_main || reader.is_in_article;
        Self { paragraphs: reader.paragraphs, is_cut_short }
    }

    /// The paragraphs of an `<article>`, by its number from 1.
    pub(super) fn article(&self, number: usize) -> Vec<&Paragraph> {
        self.paragraphs.iter().filter(|paragraph| paragraph.article == Some(number)).collect()
    }
}

impl Paragraph {
    pub(super) fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

#[derive(Default)]
struct Reader {
    paragraphs: Vec<Paragraph>,
    /// The paragraph that is being read.
    kind: Kind,
    spans: Vec<Span>,

    /// How many of each have been seen.
    article_count: usize,
    block_count: usize,
    emphasis_count: usize,

    /// The elements that are open.
    is_in_article: bool,
    is_in_main: bool,
    is_in_script: bool,
    list_depth: usize,
    code_depth: usize,
    open_emphases: Vec<usize>,
}

impl Reader {
    fn start_tag(&mut self, name: &[u8]) {
        match name {
            b"em" => {
                self.emphasis_count += 1;
                self.open_emphases.push(self.emphasis_count);
            }
            b"code" => self.code_depth += 1,
            b"script" | b"style" => self.is_in_script = true,
            b"br" if self.kind != Kind::Block => self.push_span("\n".to_owned()),
            b"p" | b"div" | b"title" => self.end_paragraph(),
            b"h2" => self.start_paragraph(Kind::Heading),
            b"li" => self.start_paragraph(Kind::Item),
            b"pre" => self.start_paragraph(Kind::Block),
            b"ul" | b"ol" => {
                self.end_paragraph();
                self.list_depth += 1;
            }
            b"main" => self.is_in_main = true,
            b"article" => {
                self.start_paragraph(Kind::Plain);
                self.is_in_article = true;
                self.article_count += 1;
            }
            _ => {}
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        match name {
            b"em" => {
                self.open_emphases.pop();
            }
            b"code" => self.code_depth = self.code_depth.saturating_sub(1),
            b"script" | b"style" => self.is_in_script = false,
            // A browser reads `</br>` as `<br>`.
            b"br" => self.start_tag(name),
            b"p" | b"div" | b"title" => self.end_paragraph(),
            b"h2" | b"li" | b"pre" => self.start_paragraph(Kind::Plain),
            b"ul" | b"ol" => {
                self.end_paragraph();
                self.list_depth = self.list_depth.saturating_sub(1);
            }
            b"main" => self.is_in_main = false,
            b"article" => {
                self.start_paragraph(Kind::Plain);
                self.is_in_article = false;
            }
            _ => {}
        }
    }

    fn start_paragraph(&mut self, kind: Kind) {
        self.end_paragraph();
        self.kind = kind;
    }

    /// With no text yet, the kind is kept for the next paragraph, so that `<li><p>` is one item.
    fn end_paragraph(&mut self) {
        if self.spans.is_empty() {
            return;
        }
        let mut block_number = None;
        if self.kind == Kind::Block && self.is_in_article {
            self.block_count += 1;
            block_number = Some(self.block_count);
        }
        self.paragraphs.push(Paragraph {
            kind: mem::take(&mut self.kind),
            article: self.is_in_article.then_some(self.article_count),
            block_number,
            list_depth: self.list_depth,
            spans: mem::take(&mut self.spans),
        });
    }

    fn text(&mut self, text: &str) {
        if self.is_in_script {
            return;
        }
        let mut text = text.replace(is_unprintable, "\u{fffd}");
        if self.kind != Kind::Block {
            text = self.collapse_white_space(&text);
        }
        if !text.is_empty() {
            self.push_span(text);
        }
    }

    /// As in a browser, a run of white space is one space, and none starts a line.
    fn collapse_white_space(&self, text: &str) -> String {
        let mut follows_space =
            self.spans.last().is_none_or(|last| last.text.ends_with([' ', '\n']));
        let mut collapsed = String::new();
        for character in text.chars() {
            let is_space = character.is_ascii_whitespace();
            if !is_space {
                collapsed.push(character);
            } else if !follows_space {
                collapsed.push(' ');
            }
            follows_space = is_space;
        }
        collapsed
    }

    fn push_span(&mut self, text: String) {
        let emphasis_id = self.open_emphases.last().copied();
        self.spans.push(Span { text, emphasis_id, is_code: self.code_depth > 0 });
    }
}

fn is_unprintable(character: char) -> bool {
    character.is_control() && character != '\n' && character != '\t'
}

/// The text of some paragraphs, on one line.
pub(super) fn text_on_one_line<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> String {
    let text = paragraphs.into_iter().map(Paragraph::text).join(" ");
    text.split_whitespace().join(" ")
}
