//! Judging a part's answer by the known one. Every command and `check_samples` do that here.

use crate::answer::Answer;
use crate::font::{letters, needs_unknown_letter};
use crate::picture::{Dots, is_picture};
use plaintext::excerpt;
use std::fmt;

/// More than the margin and the first letter of any puzzle's picture.
const MAX_LOST_INDENT: usize = 16;

/// How a part did. It prints as the word that the reports have for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It gave the known answer.
    Correct,
    /// No answer is known, or the known one has a letter that can't be read in a picture.
    Unchecked,
    /// It is not written yet, and no answer is known.
    Unsolved,
    /// It is unsolved, although its answer is known.
    Missing,
    /// It gave another answer than the known one.
    Wrong,
    /// It returned an error, or never returned, so there was nothing to [`judge`].
    Failed,
}

/// Where a known answer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownFrom {
    /// The file beside the user's input.
    SavedAnswers,
    /// A [`Sample`](crate::Sample) in the day's source.
    Sample,
}

impl Verdict {
    /// Whether a run or a test may succeed with it.
    pub fn passes(self) -> bool {
        match self {
            Self::Correct | Self::Unchecked | Self::Unsolved => true,
            Self::Missing | Self::Wrong | Self::Failed => false,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Correct => "correct",
            Self::Unchecked => "unchecked",
            Self::Unsolved | Self::Missing => "unsolved",
            Self::Wrong => "wrong",
            Self::Failed => "failed",
        })
    }
}

/// Judges what a part has returned.
pub fn judge(answer: &Answer, known: Option<&str>) -> Verdict {
    match (answer.text(), known) {
        (None, None) => Verdict::Unsolved,
        (None, Some(_)) => Verdict::Missing,
        (Some(_), None) => Verdict::Unchecked,
        (Some(text), Some(known)) if is_same_answer(text, known) => Verdict::Correct,
        (Some(text), Some(known)) if needs_unknown_letter(text, known.trim()) => Verdict::Unchecked,
        (Some(_), Some(_)) => Verdict::Wrong,
    }
}

/// Whether an answer is the known one: as text, as the letters of a picture, or dot for dot.
pub fn is_same_answer(answer: &str, known: &str) -> bool {
    meanings(known).iter().any(|known| is_same_as_written(answer, known))
}

/// What a known answer may stand for. A file of answers has one line for each, so a picture there has
/// `\n` for its line breaks, and its first row has lost any spaces at its start.
fn meanings(known: &str) -> Vec<String> {
    let mut meanings = vec![known.to_owned()];
    if known.contains("\\n") {
        let picture = known.replace("\\n", "\n");
        let max_indent = if known.contains(' ') { MAX_LOST_INDENT } else { 0 };
        meanings.extend((0..=max_indent).map(|indent| " ".repeat(indent) + &picture));
    }
    meanings
}

fn is_same_as_written(answer: &str, known: &str) -> bool {
    // Spaces at the start of a picture place its first row, so there they count.
    let is_indented_picture =
        is_picture(known) && known.trim_start_matches(['\r', '\n']).starts_with(' ');
    if !is_indented_picture && is_same_text(answer, known) {
        return true;
    }
    match (letters(answer), letters(known)) {
        (Some(answer_letters), Some(known_letters)) => answer_letters == known_letters,
        (Some(answer_letters), None) => is_same_text(&answer_letters, known),
        (None, Some(known_letters)) => is_same_text(answer, &known_letters),
        (None, None) => has_same_dots(answer, known),
    }
}

/// The error for an answer that doesn't pass.
pub fn explain_mismatch(answer: &Answer, known: &str, known_from: KnownFrom) -> String {
    let name = if is_picture(known) { "picture".to_owned() } else { excerpt(known) };
    let wanted = match known_from {
        KnownFrom::SavedAnswers => format!("the saved {name}"),
        KnownFrom::Sample => format!("the expected {name}"),
    };
    let Some(text) = answer.text() else {
        return format!("it is unsolved, although its answer is known; it must give {wanted}");
    };
    if !is_picture(text) || letters(text).is_some() || is_picture(known) {
        return format!("the answer is not {wanted}");
    }
    let mut message = format!("the picture can't be read as {wanted}");
    if known_from == KnownFrom::Sample {
        message +=
            "; if it is right, but in another font, make the picture itself the sample's answer";
    }
    message
}

/// White space around an answer, or at the ends of its lines, doesn't count.
fn is_same_text(left: &str, right: &str) -> bool {
    let left_lines = left.trim().lines().map(str::trim_end);
    let right_lines = right.trim().lines().map(str::trim_end);
    left_lines.eq(right_lines)
}

/// If the known picture's background were tried as its ink too, a solid line at its edge would count
/// as margin, and an answer that has lost that line would pass.
fn has_same_dots(answer: &str, known: &str) -> bool {
    let known_dots = Dots::usual_readings(known);
    Dots::readings(answer).iter().any(|dots| known_dots.contains(dots))
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;
    use itertools::Itertools;
    use pretty_assertions::assert_eq;

    const L: &str = "#...\n#...\n#...\n#...\n#...\n####\n";
    const J: &str = "..##\n...#\n...#\n...#\n#..#\n.##.\n";
    /// The font of its height has no such letter.
    const D: &str = "###.\n#..#\n#..#\n#..#\n#..#\n###.\n";
    /// No font has its height.
    const STEPS: &str = "#...\n##..\n###.";

    #[track_caller]
    fn check(answer: &str, known: &str, expected: Verdict) {
        assert_eq!(judge(&answer.into(), Some(known)), expected, "\n{answer}\nand\n{known}");
    }

    fn in_blocks(picture: &str) -> String {
        picture.replace('#', "█").replace('.', " ")
    }

    fn with_margin(picture: &str) -> String {
        let rows = picture.lines().map(|row| format!(".{row}.")).join("\n");
        format!("......\n{rows}\n......")
    }

    #[test]
    fn only_a_known_answer_has_to_be_given() {
        assert_eq!(judge(&Answer::UNSOLVED, None), Unsolved);
        assert_eq!(judge(&Answer::UNSOLVED, Some("12")), Missing);
        assert_eq!(judge(&12.into(), None), Unchecked);
        check("12\n", "12", Correct);
        check("12", "13", Wrong);
        check("", "13", Wrong);
    }

    #[test]
    fn other_text_of_several_lines_is_no_picture() {
        check("a\nb", "ab", Wrong);
        check(r"a\nb", r"a\nb", Correct);
        check("1\n2", "2\n1", Wrong);
        check("12\n31", "13\n21", Wrong);
    }

    #[test]
    fn a_picture_is_the_same_as_its_letters() {
        check(L, "L", Correct);
        check("L", L, Correct);
        check(L, "E", Wrong);
        check(L, J, Wrong);
    }

    #[test]
    fn an_unreadable_picture_is_wrong_unless_its_font_lacks_a_known_letter() {
        check(D, "D", Unchecked);
        check(&with_margin(D), "LD", Unchecked);
        for known in ["O", "d", "D1", "4", "", L] {
            check(D, known, Wrong);
        }
        check(L, "D", Wrong);
        check(STEPS, "D", Wrong);
        // With its margin, this has six rows.
        check(&with_margin(&format!("{STEPS}\n####")), "D", Wrong);
    }

    #[test]
    fn a_blank_picture_is_always_wrong() {
        for blank in ["....\n", "0000\n", "    \n"] {
            for known in ["L", "D", D, &"####\n".repeat(6)] {
                check(&blank.repeat(6), known, Wrong);
            }
        }
    }

    #[test]
    fn the_characters_and_the_margin_of_two_pictures_do_not_matter() {
        for picture in [L, D, STEPS, ".#..\n#..."] {
            let forms = [
                picture.to_owned(),
                in_blocks(picture),
                in_blocks(picture).lines().map(str::trim_end).join("\r\n"),
                with_margin(picture),
                with_margin(picture).replace('#', "1").replace('.', "0"),
                in_blocks(&with_margin(picture)),
                picture.replace('.', " ").replace('#', "."),
            ];
            for (answer, known) in forms.iter().cartesian_product(&forms) {
                check(answer, known, Correct);
            }
        }
    }

    #[test]
    fn a_picture_that_lacks_a_dot_or_a_solid_edge_is_wrong() {
        for known in [L, D, STEPS] {
            let without_edge = known.lines().map(|row| &row[1..]).join("\n");
            for answer in [without_edge, known.replacen("##", "#.", 1)] {
                check(&answer, known, Wrong);
                check(&in_blocks(&answer), known, Wrong);
                check(&answer, &known.replace('#', "1").replace('.', "0"), Wrong);
            }
        }
    }

    #[test]
    fn a_picture_whose_first_row_was_trimmed_is_wrong() {
        for known in [in_blocks(J), "\n █ \n███".to_owned()] {
            check(&known, &known, Correct);
            check(known.trim(), &known, Wrong);
        }
    }

    #[test]
    fn a_picture_that_was_saved_on_one_line_counts() {
        for picture in [L, J, D, &in_blocks(J)] {
            // Reading the file takes away the indent of the first row.
            check(picture, picture.replace('\n', "\\n").trim(), Correct);
        }
        let saved = in_blocks(J).replace('\n', "\\n");
        for (answer, expected) in [(J, Correct), ("J", Correct), (L, Wrong), ("L", Wrong)] {
            check(answer, saved.trim(), expected);
        }
        check(&in_blocks(D), &D.replace('\n', "\\n"), Correct);
        check(J, &L.replace('\n', "\\n"), Wrong);
    }
}
