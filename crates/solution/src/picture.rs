//! Answers that are pictures: which of their dots are inked, whatever the characters and the margin.

use itertools::Itertools;

/// What people draw a background in, apart from white space. The first that a picture has counts.
const BACKGROUNDS: [char; 3] = ['.', '0', '░'];

/// Whether a text has several rows and columns, and at most two visible characters.
pub(crate) fn is_picture(text: &str) -> bool {
    let has_rows = text.trim().lines().count() > 1;
    let has_columns = text.lines().any(|line| line.trim_end().chars().count() > 1);
    let visible = text.chars().filter(|character| !character.is_whitespace());
    has_rows && has_columns && visible.unique().count() <= 2
}

/// The dots of a picture, without its margin.
#[derive(PartialEq, Eq)]
pub(crate) struct Dots {
    /// Each ends at its last inked dot.
    rows: Vec<Vec<bool>>,
}

impl Dots {
    /// The dots for each character that could be the ink. There are none unless the text is a picture.
    pub(crate) fn readings(text: &str) -> Vec<Self> {
        characters_of(text).into_iter().filter_map(|ink| Self::new(text, ink)).collect()
    }

    /// The same, without the one in which white space or a usual background is the ink.
    pub(crate) fn usual_readings(text: &str) -> Vec<Self> {
        let mut inks = characters_of(text);
        inks.retain(|character| !character.is_whitespace());
        if inks.len() > 1
            && let Some(background) = BACKGROUNDS.into_iter().find(|usual| inks.contains(usual))
        {
            inks.retain(|&character| character != background);
        }
        inks.into_iter().filter_map(|ink| Self::new(text, ink)).collect()
    }

    fn new(text: &str, ink: char) -> Option<Self> {
        let lines = text.lines().collect_vec();
        let top = lines.iter().position(|line| line.contains(ink))?;
        let bottom = lines.iter().rposition(|line| line.contains(ink))?;
        let left = lines.iter().filter_map(|line| line.chars().position(|dot| dot == ink)).min()?;

        let mut rows = Vec::new();
        for line in &lines[top..=bottom] {
            let up_to_last_dot = line.trim_end_matches(|dot| dot != ink);
            rows.push(up_to_last_dot.chars().skip(left).map(|dot| dot == ink).collect());
        }
        Some(Self { rows })
    }

    /// The same, after some blank columns.
    pub(crate) fn indented(&self, columns: usize) -> Self {
        let blank = vec![false; columns];
        Self { rows: self.rows.iter().map(|row| [blank.as_slice(), row].concat()).collect() }
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or_default()
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn is_inked(&self, x: usize, y: usize) -> bool {
        self.rows[y].get(x) == Some(&true)
    }
}

/// The characters that a picture is drawn in. A rectangle of one character is blank, and gives none.
fn characters_of(text: &str) -> Vec<char> {
    if !is_picture(text) {
        return Vec::new();
    }
    let characters = text.lines().flat_map(str::chars).unique().collect_vec();
    let is_blank = characters.len() == 1 && text.trim().lines().all_equal();
    if is_blank { Vec::new() } else { characters }
}
