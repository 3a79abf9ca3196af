//! A puzzle's page: its description, its example, and the answers that the site has accepted.

use crate::site::html::{Document, Kind, Paragraph};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use solution::{Part, Puzzle};

/// Real pages are under 100 KiB.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

/// Each part of its description is an `<article>`.
pub(crate) struct Page {
    pub(crate) html: String,
    pub(crate) title: String,
    document: Document,
}

/// Preformatted text in the description, such as an example.
pub(crate) struct Block {
    /// What the user calls it. The numbers start at 1, and run through both parts.
    pub(crate) number: usize,
    pub(crate) part: Part,
    pub(crate) text: String,
}

/// A dead token still gets a 200, with this link in the page.
pub(crate) fn is_logged_out(html: &str) -> bool {
    html.contains("[Log In]")
}

impl Page {
    /// Fails unless this is the whole page of this puzzle, and not a Wi-Fi portal, for example.
    pub(crate) fn parse(html: String, puzzle: Puzzle) -> Result<Self> {
        const NOT_THE_PAGE: &str = "it is not the puzzle's page";
        let document = Document::parse(&html);
        let title = title_of(&document, puzzle.day).context(NOT_THE_PAGE)?;
        ensure!(!document.article(1).is_empty(), NOT_THE_PAGE);
        ensure!(!names_another_year(&document, puzzle), NOT_THE_PAGE);
        ensure!(!document.is_cut_short, "it is cut short");
        Ok(Self { html, title, document })
    }

    /// The paragraphs of both parts.
    pub(super) fn description(&self) -> Vec<&Paragraph> {
        self.document.paragraphs.iter().filter(|paragraph| paragraph.article.is_some()).collect()
    }

    pub(super) fn paragraphs_of(&self, part: Part) -> Vec<&Paragraph> {
        self.document.article(part.number().into())
    }

    pub(crate) fn has_part_2(&self) -> bool {
        !self.paragraphs_of(Part::Two).is_empty()
    }

    pub(crate) fn blocks(&self) -> Vec<Block> {
        self.document.paragraphs.iter().filter_map(Block::of).collect()
    }

    /// A part's first block after the word "example", or else its first block.
    pub(crate) fn likely_example(&self, part: Part) -> Option<Block> {
        let paragraphs = self.paragraphs_of(part);
        let first_block_from = |start| paragraphs.iter().copied().skip(start).find_map(Block::of);
        let mention = paragraphs.iter().position(|paragraph| mentions_example(paragraph));
        mention.and_then(first_block_from).or_else(|| first_block_from(0))
    }

    /// A part's last emphasised text that is all code, outside any block. In part 1, it must come
    /// after the likely example.
    pub(crate) fn likely_answer(&self, part: Part) -> Option<String> {
        let mut paragraphs = match part {
            Part::One => self.part_1_from_its_example()?,
            Part::Two => self.paragraphs_of(part),
        };
        paragraphs.retain(|paragraph| paragraph.kind != Kind::Block);
        last_emphasised_code(&paragraphs)
    }

    fn part_1_from_its_example(&self) -> Option<Vec<&Paragraph>> {
        let example = self.likely_example(Part::One)?;
        let paragraphs = self.paragraphs_of(Part::One).into_iter();
        Some(
            paragraphs
                .skip_while(|paragraph| paragraph.block_number != Some(example.number))
                .collect(),
        )
    }

    /// The answers that the site has accepted, in the order of the parts.
    pub(crate) fn accepted_answers(&self) -> Vec<&str> {
        let spans = self.document.paragraphs.iter().flat_map(|paragraph| &paragraph.spans);
        let mut answers = Vec::new();
        for (lead, answer) in spans.tuple_windows() {
            if lead.text.ends_with("Your puzzle answer was ") && answer.is_code {
                answers.push(answer.text.trim());
            }
        }
        answers
    }

    /// On the last day, this is the only sign that part 2 is accepted.
    pub(crate) fn has_both_stars(&self) -> bool {
        self.html.contains("Both parts of this puzzle are complete")
    }
}

impl Block {
    fn of(paragraph: &Paragraph) -> Option<Self> {
        let number = paragraph.block_number?;
        let part = if paragraph.article == Some(1) { Part::One } else { Part::Two };
        Some(Self { number, part, text: paragraph.text() })
    }
}

/// From the heading `--- Day 9: Marble Mania ---`. `None` if the page is not that of this day.
fn title_of(document: &Document, day: u8) -> Option<String> {
    let mut texts = document.paragraphs.iter().map(Paragraph::text);
    let heading = texts.find(|text| text.starts_with("--- Day "))?;
    let after_day = heading.trim_end().strip_prefix(&format!("--- Day {day}: "))?;
    Some(after_day.strip_suffix(" ---")?.to_owned())
}

/// The heading has no year, but the `<title>` does, and that is the first paragraph.
fn names_another_year(document: &Document, Puzzle { year, day }: Puzzle) -> bool {
    let Some(first) = document.paragraphs.first() else { return false };
    match first.text().strip_prefix(&format!("Day {day} - Advent of Code ")) {
        Some(named_year) => named_year != year.to_string(),
        None => false,
    }
}

fn mentions_example(paragraph: &Paragraph) -> bool {
    paragraph.text().to_lowercase().contains("example")
}

/// The text of the last `<em>` that has only code in it.
fn last_emphasised_code(paragraphs: &[&Paragraph]) -> Option<String> {
    let spans = paragraphs.iter().flat_map(|paragraph| &paragraph.spans).collect_vec();
    // Other tags may cut the text of one `<em>` into several spans.
    let runs = spans.chunk_by(|left, right| left.emphasis_id == right.emphasis_id);
    for run in runs.rev() {
        if run.iter().all(|span| span.emphasis_id.is_some() && span.is_code) {
            let text = run.iter().map(|span| &span.text).join("");
            return Some(text.trim().to_owned());
        }
    }
    None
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
            for part in Part::BOTH {
                assert_eq!(page.likely_answer(part).as_deref(), expected, "{markup}");
            }
        }
    }

    #[test]
    fn part_1s_likely_answer_comes_after_its_example() {
        let answer = "<code><em>1</em></code>";
        for markup in [format!("<pre>a</pre>{answer} For example:<pre>b</pre>"), answer.into()] {
            assert_eq!(page(&markup, answer).likely_answer(Part::One), None, "{markup}");
        }
    }
}
