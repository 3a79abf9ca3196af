//! A puzzle's page: its description, its example, and the answers that the site has accepted.

use crate::site::html::{Document, Kind, Paragraph, Span};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use solution::Puzzle;

/// Real pages are under 100 KiB.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct Page {
    pub(crate) html: String,
    pub(crate) title: String,
    document: Document,
}

/// A dead token still gets a 200, with this link in the page.
pub(crate) fn is_logged_out(html: &str) -> bool {
    html.contains("[Log In]")
}

impl Page {
    /// Fails unless this is the whole page of this puzzle, and not a Wi-Fi portal, for example.
    pub(crate) fn parse(html: String, puzzle: Puzzle) -> Result<Self> {
        let document = Document::parse(&html);
        let title = title(&document, puzzle).filter(|_| document.article(1).next().is_some());
        let title = title.context("it is not the puzzle's page")?;
        ensure!(!document.is_cut_short, "it is cut short");
        Ok(Self { html, title, document })
    }

    /// The description of the puzzle, without the rest of the page.
    pub(crate) fn paragraphs(&self) -> impl Iterator<Item = &Paragraph> {
        self.document.paragraphs.iter().filter(|paragraph| paragraph.article.is_some())
    }

    pub(crate) fn has_part_2(&self) -> bool {
        self.document.article(2).next().is_some()
    }

    /// The text of each block. Users know them by numbers, which start at 1.
    pub(crate) fn blocks(&self) -> Vec<String> {
        self.paragraphs().filter(|it| it.kind == Kind::Block).map(Paragraph::text).collect()
    }

    /// The number of part 1's first block after the word "example", or else of its first block.
    pub(crate) fn likely_example(&self) -> Option<usize> {
        let part_1 = || self.document.article(1);
        let is_block = |paragraph: &&Paragraph| paragraph.kind == Kind::Block;
        let before_word = part_1().take_while(|it| !it.text().to_lowercase().contains("example"));
        let (passed, all) =
            (before_word.filter(is_block).count(), part_1().filter(is_block).count());
        [passed + 1, 1].into_iter().find(|&number| number <= all)
    }

    /// The last text of part 1 that `<code>` and `<em>` both wrap exactly.
    pub(crate) fn likely_answer(&self) -> Option<&str> {
        let spans = self.document.article(1).flat_map(|paragraph| &paragraph.spans).collect_vec();
        let emphases = spans.iter().map(|span| span.emphasis).counts();
        let codes = spans.iter().map(|span| span.code).counts();
        let is_exact = |span: &&Span| {
            span.emphasis.and(span.code).is_some()
                && (emphases[&span.emphasis], codes[&span.code]) == (1, 1)
        };
        spans.into_iter().rfind(is_exact).map(|span| span.text.trim())
    }

    /// The answers that the site has accepted, in the order of the parts.
    pub(crate) fn accepted_answers(&self) -> Vec<&str> {
        let spans = self.document.paragraphs.iter().flat_map(|paragraph| &paragraph.spans);
        let answers = spans.tuple_windows().filter(|(lead, answer)| {
            lead.text.ends_with("Your puzzle answer was ") && answer.code.is_some()
        });
        answers.map(|(_, answer)| answer.text.trim()).collect()
    }

    /// On the last day, this is the only sign that part 2 is accepted.
    pub(crate) fn has_both_stars(&self) -> bool {
        self.html.contains("Both parts of this puzzle are complete")
    }
}

/// `None` if the page is that of another day or year, or of no puzzle.
fn title(document: &Document, Puzzle { year, day }: Puzzle) -> Option<String> {
    // The heading has no year, but the `<title>` does.
    let first = document.paragraphs.first()?.text();
    let its_year = first.strip_prefix(&format!("Day {day} - Advent of Code "));
    if its_year.is_some_and(|its_year| its_year != year.to_string()) {
        return None;
    }
    let mut texts = document.paragraphs.iter().map(Paragraph::text);
    let heading = texts.find(|text| text.starts_with("--- Day "))?;
    let title =
        heading.trim_end().strip_prefix(&format!("--- Day {day}: "))?.strip_suffix(" ---")?;
    Some(title.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_likely_answer_is_wrapped_exactly_by_both_tags() {
        for (markup, expected) in [
            ("<code><em>1</em></code> or <em><code>2</code></em>", Some("2")),
            ("<code><em>1</em></code> <em>How far is <code>ZZZ</code>?</em>", Some("1")),
            ("<code><em>1</em></code><p><em><code>ZZZ</code> is how far?</em>", Some("1")),
            ("<code><em>1</em></code> <code>1+2=<em>3</em></code>", Some("1")),
            ("<em>So</em><code><em>a&amp;b</em></code><code>c</code>", Some("a&b")),
            ("<pre><code>1\n<em>2</em></code></pre><em>3</em> <code>4</code>", None),
        ] {
            let html = format!(
                "<article><h2>--- Day 1: A ---</h2>{markup}</article>
                 <article><code><em>part 2's</em></code></article>"
            );
            let page = Page::parse(html, Puzzle { year: 2020, day: 1 }).unwrap();
            assert_eq!(page.likely_answer(), expected, "{markup}");
        }
    }
}
