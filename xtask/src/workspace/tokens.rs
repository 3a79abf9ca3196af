//! Rust source as its tokens, so that comments, strings and layout can't be mistaken for code.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use std::ops::Range;

/// A source file's tokens, in order. Each bracket is one, and so is `::`.
#[derive(Default)]
pub(super) struct Tokens {
    tokens: Vec<Token>,
}

struct Token {
    text: String,
    bytes: Range<usize>,
}

impl Tokens {
    /// Fails if a bracket, a string or a comment is not closed. The source need not compile.
    pub(super) fn parse(source: &str) -> Result<Self> {
        let stream = source.parse::<TokenStream>().map_err(|error| {
            let line = error.span().start().line;
            anyhow!("line {line} is not valid Rust; check its brackets, quotes and comments")
        })?;
        let mut tokens = Self::default();
        tokens.append(stream);
        Ok(tokens)
    }

    /// The text of the token at this index, or an empty text past the end.
    pub(super) fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    /// The text of the token before this index, or an empty text at the start.
    pub(super) fn text_before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |before| self.text(before))
    }

    /// The texts of some tokens, with nothing between them.
    pub(super) fn joined(&self, indices: Range<usize>) -> String {
        self.tokens[indices].iter().map(|token| token.text.as_str()).collect()
    }

    /// Where some tokens are in the source, from the first to the last.
    pub(super) fn bytes(&self, indices: Range<usize>) -> Range<usize> {
        self.tokens[indices.start].bytes.start..self.tokens[indices.end - 1].bytes.end
    }

    /// The indices of each run of tokens that is this pattern. A pattern has one space between
    /// its tokens, as in `Day :: of`.
    pub(super) fn find_all(&self, pattern: &str) -> Vec<Range<usize>> {
        let length = pattern.split(' ').count();
        let mut runs = Vec::new();
        for (start, window) in self.tokens.windows(length).enumerate() {
            if window.iter().map(|token| &token.text).eq(pattern.split(' ')) {
                runs.push(start..start + length);
            }
        }
        runs
    }

    pub(super) fn contains(&self, pattern: &str) -> bool {
        !self.find_all(pattern).is_empty()
    }

    /// Each call of a function that takes only a type, such as `Day::of::<T>()` for the pattern
    /// `Day :: of`.
    pub(super) fn calls_of(&self, function: &str) -> Vec<Call> {
        let closings = self.find_all("> ( )");
        let mut calls = Vec::new();
        for opening in self.find_all(&format!("{function} :: <")) {
            if let Some(closing) = closings.iter().find(|closing| closing.start > opening.end) {
                let (whole, type_argument) =
                    (opening.start..closing.end, opening.end..closing.start);
                calls.push(Call { whole, type_argument });
            }
        }
        calls
    }

    fn append(&mut self, stream: TokenStream) {
        let mut trees = stream.into_iter().peekable();
        while let Some(tree) = trees.next() {
            match tree {
                TokenTree::Group(group) => {
                    let (open, close) = brackets(group.delimiter());
                    self.push(open, group.span_open());
                    self.append(group.stream());
                    self.push(close, group.span_close());
                }
                TokenTree::Punct(punct)
                    if punct.as_char() == ':' && punct.spacing() == Spacing::Joint =>
                {
                    let second_colon = trees.next_if(|next| next.to_string() == ":");
                    self.push(if second_colon.is_some() { "::" } else { ":" }, punct.span());
                }
                other => self.push(&other.to_string(), other.span()),
            }
        }
    }

    fn push(&mut self, text: &str, span: Span) {
        let start = span.byte_range().start;
        self.tokens.push(Token { text: text.to_owned(), bytes: start..start + text.len() });
    }
}

/// The indices of a call's tokens.
pub(super) struct Call {
    pub(super) whole: Range<usize>,
    pub(super) type_argument: Range<usize>,
}

fn brackets(delimiter: Delimiter) -> (&'static str, &'static str) {
    match delimiter {
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::Brace => ("{", "}"),
        // Only a macro's expansion has these.
        Delimiter::None => ("", ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn comments_and_strings_hide_what_they_hold() {
        let source = "// a::b /*\n/* /* a::b */ a::b */ /// a::b\n\"a::b\" a /* */ ::\nb";
        assert_eq!(Tokens::parse(source).unwrap().find_all("a :: b").len(), 1);
    }

    #[test]
    fn a_call_is_found_in_the_source_whatever_comes_before_it() {
        let source = "\u{feff}// é\r\nlet é:&T = [f::<a::B<(), 1>>( )];";
        let tokens = Tokens::parse(source).unwrap();
        let call = tokens.calls_of("f").remove(0);
        assert_eq!(&source[tokens.bytes(call.whole)], "f::<a::B<(), 1>>( )");
        assert_eq!(tokens.joined(call.type_argument), "a::B<(),1>");
    }

    #[test]
    fn a_bracket_that_is_never_closed_is_named_by_its_line() {
        let error = Tokens::parse("\nfn f( {}").err().unwrap();
        assert!(error.to_string().starts_with("line 2 "), "{error}");
    }
}
