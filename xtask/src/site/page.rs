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

    /// The last emphasised code in part 1's prose.
    pub(crate) fn likely_answer(&self) -> Option<&str> {
        let prose = self.document.article(1).filter(|paragraph| paragraph.kind != Kind::Block);
        let spans = prose.flat_map(|paragraph| &paragraph.spans);
        spans.filter(|span| span.is_emphasised && span.is_code).last().map(|span| span.text.trim())
    }
}

/// In the order of the parts, or `None` if the page is not this puzzle's.
pub(crate) fn accepted_answers(html: &str, puzzle: Puzzle) -> Option<Vec<String>> {
    let document = Document::parse(html);
    let spans = document.paragraphs.iter().flat_map(|paragraph| &paragraph.spans).tuple_windows();
    let answers =
        spans.filter(|(lead, it)| lead.text.ends_with("Your puzzle answer was ") && it.is_code);
    let answers = answers.map(|(_, answer)| answer.text.trim().to_owned()).collect_vec();
    let is_its_page = match heading(&document) {
        Some(_) => title(&document, puzzle).is_some(),
        None => !answers.is_empty(),
    };
    is_its_page.then_some(answers)
}

/// `None` if the page is that of another day or year, or of no puzzle.
fn title(document: &Document, Puzzle { year, day }: Puzzle) -> Option<String> {
    // The heading has no year, but the `<title>` does.
    let first = document.paragraphs.first()?.text();
    let its_year = first.strip_prefix(&format!("Day {day} - Advent of Code "));
    if its_year.is_some_and(|its_year| its_year != year.to_string()) {
        return None;
    }
    let heading = heading(document)?;
    let title =
        heading.trim_end().strip_prefix(&format!("--- Day {day}: "))?.strip_suffix(" ---")?;
    Some(title.to_owned())
}

fn heading(document: &Document) -> Option<String> {
    document.paragraphs.iter().map(Paragraph::text).find(|text| text.starts_with("--- Day "))
}
