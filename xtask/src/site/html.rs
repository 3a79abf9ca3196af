//! HTML as a flat list of paragraphs. The site's markup is simple enough to need no tree.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use itertools::Itertools;

pub(crate) struct Document {
    pub(crate) paragraphs: Vec<Paragraph>,
    /// Whether the text ends inside an `<article>` or `<main>`.
    pub(crate) is_cut_short: bool,
}

#[derive(Default)]
pub(crate) struct Paragraph {
    pub(crate) kind: Kind,
    /// Which `<article>` it is in, from 1.
    pub(crate) article: Option<usize>,
    /// How many lists it is in.
    pub(crate) depth: usize,
    /// Never empty.
    pub(crate) spans: Vec<Span>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Plain,
    Heading,
    /// The first paragraph of a list's item.
    Item,
    /// Preformatted text, whose white space is exact.
    Block,
}

pub(crate) struct Span {
    /// It has no control characters but line feeds and tabs, so it is safe to print.
    pub(crate) text: String,
    /// The innermost `<em>` around it, as a number that only that element has.
    pub(crate) emphasis: Option<usize>,
    pub(crate) is_code: bool,
}

impl Paragraph {
    pub(crate) fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

impl Document {
    pub(crate) fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // Otherwise what looks like a tag in a script would count as one.
        emitter.naively_switch_states(true);
        let mut reader = Reader::default();
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => reader.tag(&tag.name, true),
                Token::EndTag(tag) => reader.tag(&tag.name, false),
                Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        reader.end_paragraph();
        Self { paragraphs: reader.done, is_cut_short: reader.in_main || reader.in_article }
    }

    pub(crate) fn article(&self, number: usize) -> impl Iterator<Item = &Paragraph> {
        self.paragraphs.iter().filter(move |paragraph| paragraph.article == Some(number))
    }
}

/// The text of some paragraphs, on one line.
pub(crate) fn one_line<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> String {
    paragraphs.into_iter().map(Paragraph::text).join(" ").split_whitespace().join(" ")
}

#[derive(Default)]
struct Reader {
    done: Vec<Paragraph>,
    current: Paragraph,
    articles: usize,
    in_article: bool,
    in_main: bool,
    in_script: bool,
    open_lists: usize,
    /// The open elements of these kinds, each as the count of `tags` at its start.
    emphases: Vec<usize>,
    codes: Vec<usize>,
    tags: usize,
}

impl Reader {
    fn tag(&mut self, name: &[u8], is_start: bool) {
        self.tags += 1;
        let track = |open: &mut Vec<usize>| match is_start {
            true => open.push(self.tags),
            false => _ = open.pop(),
        };
        match name {
            b"em" => track(&mut self.emphases),
            b"code" => track(&mut self.codes),
            b"script" | b"style" => self.in_script = is_start,
            b"br" if self.current.kind != Kind::Block => self.push("\n".to_owned()),
            b"p" | b"div" | b"title" => self.end_paragraph(),
            b"h2" => self.begin(Kind::Heading, is_start),
            b"li" => self.begin(Kind::Item, is_start),
            b"pre" => self.begin(Kind::Block, is_start),
            b"ul" | b"ol" => {
                self.end_paragraph();
                self.open_lists =
                    self.open_lists.saturating_add_signed(if is_start { 1 } else { -1 });
            }
            b"main" => self.in_main = is_start,
            b"article" => {
                self.begin(Kind::Plain, is_start);
                self.in_article = is_start;
                self.articles += usize::from(is_start);
            }
            _ => {}
        }
    }

    fn begin(&mut self, kind: Kind, is_start: bool) {
        self.end_paragraph();
        self.current.kind = if is_start { kind } else { Kind::Plain };
    }

    /// An empty paragraph goes on, so that `<li><p>` is one item.
    fn end_paragraph(&mut self) {
        if !self.current.spans.is_empty() {
            let (article, depth) = (self.in_article.then_some(self.articles), self.open_lists);
            self.done.push(Paragraph { article, depth, ..std::mem::take(&mut self.current) });
        }
    }

    fn text(&mut self, text: &str) {
        let is_unsafe = |it: char| it.is_control() && it != '\n' && it != '\t';
        let mut text = text.replace(is_unsafe, "\u{fffd}");
        if self.current.kind != Kind::Block {
            // As in a browser, a run of white space is one space, and none starts a line.
            let spaced = text.chars().map(|it| if it.is_ascii_whitespace() { ' ' } else { it });
            text = spaced.dedup_by(|&a, &b| a == ' ' && b == ' ').collect();
            if self.current.spans.last().is_none_or(|last| last.text.ends_with([' ', '\n'])) {
                text = text.trim_start_matches(' ').to_owned();
            }
        }
        if !text.is_empty() && !self.in_script {
            self.push(text);
        }
    }

    fn push(&mut self, text: String) {
        let (emphasis, is_code) = (self.emphases.last().copied(), !self.codes.is_empty());
        self.current.spans.push(Span { text, emphasis, is_code });
    }
}
