//! A puzzle's page: its description, its example, and the answers that the site has accepted.

use crate::site::html::{Document, Kind, Paragraph};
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

    /// The description's paragraphs, each with the count of the blocks up to and including it.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, &Paragraph)> {
        let description = self.document.paragraphs.iter().filter(|it| it.article.is_some());
        description.scan(0, |blocks, paragraph| {
            *blocks += usize::from(paragraph.kind == Kind::Block);
            Some((*blocks, paragraph))
        })
    }

    pub(crate) fn has_part_2(&self) -> bool {
        self.document.article(2).next().is_some()
    }

    /// Users know the blocks by numbers, which start at 1 and run through both parts.
    pub(crate) fn blocks(&self) -> Vec<&Paragraph> {
        self.numbered().map(|(_, it)| it).filter(|it| it.kind == Kind::Block).collect()
    }

    /// The number of a part's first block after the word "example", or else of its first block.
    pub(crate) fn likely_example(&self, part: usize) -> Option<usize> {
        let of_part = || self.numbered().filter(|(_, it)| it.article == Some(part));
        let after_word = of_part().skip_while(|it| !it.1.text().to_lowercase().contains("example"));
        after_word.chain(of_part()).find(|(_, it)| it.kind == Kind::Block).map(|it| it.0)
    }

    /// A part's last emphasised text that is all code, outside any block. In part 1, it must come
    /// after the likely example.
    pub(crate) fn likely_answer(&self, part: usize) -> Option<String> {
        let example = if part == 1 { self.likely_example(1)? } else { 0 };
        let prose = self.numbered().filter(|&(blocks, it)| {
            it.article == Some(part) && it.kind != Kind::Block && blocks >= example
        });
        let spans = prose.flat_map(|(_, paragraph)| &paragraph.spans).collect_vec();
        let found = (spans.chunk_by(|a, b| a.emphasis == b.emphasis))
            .rfind(|run| run.iter().all(|span| span.emphasis.is_some() && span.is_code))?;
        Some(found.iter().map(|span| &span.text).join("").trim().to_owned())
    }

    /// The answers that the site has accepted, in the order of the parts.
    pub(crate) fn accepted_answers(&self) -> Vec<&str> {
        let spans = self.document.paragraphs.iter().flat_map(|paragraph| &paragraph.spans);
        let answers = spans.tuple_windows().filter(|(lead, answer)| {
            lead.text.ends_with("Your puzzle answer was ") && answer.is_code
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

    fn page(part_1: &str, part_2: &str) -> Page {
        let html = format!(
            "<article><h2>--- Day 1: A ---</h2>{part_1}</article><article>{part_2}</article>
             <code><em>outside</em></code>"
        );
        Page::parse(html, Puzzle { year: 2020, day: 1 }).unwrap()
    }

    #[test]
    fn the_likely_answer_is_the_last_emphasised_code_outside_the_blocks() {
        for (markup, expected) in [
            ("<code><em>1</em></code> or <em><code>2</code></em>", Some("2")),
            ("<code><em>1</em></code> <em>How far is <code>ZZZ</code>?</em>", Some("1")),
            ("<code><em>1</em></code><p><em><code>ZZZ</code> is how far?</em>", Some("1")),
            ("<code><em>1</em></code> <code>1 + 2 = <em>3</em></code>", Some("3")),
            ("<code><em>1</em> + <em>2<b>0</b></em>!</code>", Some("20")),
            ("<em>So</em><code><em>a&amp;b</em></code><code>c</code>", Some("a&b")),
            ("<pre><code><em>2</em></code></pre><em>3</em> <code>4</code>", None),
        ] {
            let page = page(&format!("<pre>1</pre>{markup}"), markup);
            let answers = [1, 2].map(|part| page.likely_answer(part));
            assert_eq!(answers.each_ref().map(Option::as_deref), [expected; 2], "{markup}");
        }
    }

    #[test]
    fn part_1s_likely_answer_comes_after_its_example() {
        let answer = "<code><em>1</em></code>";
        for markup in [format!("<pre>a</pre>{answer} For example:<pre>b</pre>"), answer.into()] {
            assert_eq!(page(&markup, answer).likely_answer(1), None, "{markup}");
        }
    }
}
