//! Comparing a day's answer with a known one.

use crate::picture::{is_picture, letters};

/// How an answer relates to the known one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// It is the known answer, or a picture of it.
    Same,
    /// It is another answer.
    Different,
    /// It is a picture with an unknown letter, so it may be either.
    Unreadable,
}

/// Compares an answer with the known one.
///
/// White space around an answer, or at the ends of its lines, doesn't count.
pub fn compare(answer: &str, known: &str) -> Comparison {
    if is_picture(answer) {
        compare_picture(answer, known)
    } else if is_same_text(answer, known) {
        Comparison::Same
    } else {
        Comparison::Different
    }
}

fn compare_picture(picture: &str, known: &str) -> Comparison {
    // `runner --quiet` writes a picture on one line, and that may be saved as the known answer.
    let known = known.replace("\\n", "\n");
    if is_same_text(picture, &known) {
        return Comparison::Same;
    }
    match letters(picture) {
        Some(letters) if letters == known.trim() => Comparison::Same,
        None if !is_picture(&known) => Comparison::Unreadable,
        _ => Comparison::Different,
    }
}

fn is_same_text(left: &str, right: &str) -> bool {
    let left_lines = left.trim().lines().map(str::trim_end);
    let right_lines = right.trim().lines().map(str::trim_end);
    left_lines.eq(right_lines)
}

#[cfg(test)]
mod tests {
    use super::Comparison::*;
    use super::*;
    use pretty_assertions::assert_eq;

    const L: &str = "#...\n#...\n#...\n#...\n#...\n####\n";
    const BOX: &str = "####\n#..#\n#..#\n#..#\n#..#\n####\n";

    #[test]
    fn a_picture_matches_its_letters_or_itself() {
        for (answer, known, expected) in [
            ("12\n", "12", Same),
            ("12", "13", Different),
            ("a\nb", "ab", Different),
            (L, "L", Same),
            (L, "E", Different),
            (L, L.trim_end(), Same),
            (L, &L.replace('\n', "\\n"), Same),
            (BOX, "O", Unreadable),
            (BOX, BOX, Same),
            (BOX, L, Different),
        ] {
            assert_eq!(compare(answer, known), expected, "{answer} and {known}");
        }
    }
}
