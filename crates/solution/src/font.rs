//! Reading the answers that are capital letters drawn in dots.

use crate::picture::Dots;
use itertools::Itertools;

/// The letters that puzzles are known to draw, side by side as in an answer.
struct Font {
    letters: &'static str,
    /// The columns from one letter to the next.
    pitch: usize,
    rows: &'static [&'static str],
}

/// The font of 2016/8, 2019/8, 2019/11, 2021/13 and 2022/10. Its Y touches the next letter.
const SMALL: Font = Font {
    letters: "ABCEFGHIJKLOPRSUYZ",
    pitch: 5,
    rows: &[
        ".##..###...##..####.####..##..#..#..###...##.#..#.#.....##..###..###...###.#..#.#...#####.",
        "#..#.#..#.#..#.#....#....#..#.#..#...#.....#.#.#..#....#..#.#..#.#..#.#....#..#.#...#...#.",
        "#..#.###..#....###..###..#....####...#.....#.##...#....#..#.#..#.#..#.#....#..#..#.#...#..",
        "####.#..#.#....#....#....#.##.#..#...#.....#.#.#..#....#..#.###..###...##..#..#...#...#...",
        "#..#.#..#.#..#.#....#....#..#.#..#...#..#..#.#.#..#....#..#.#....#.#.....#.#..#...#..#....",
        "#..#.###...##..####.#.....###.#..#..###..##..#..#.####..##..#....#..#.###...##....#..####.",
    ],
};

/// The font of 2018/10.
const LARGE: Font = Font {
    letters: "ABCEFGHJKLNPRXZ",
    pitch: 8,
    rows: &[
        "..##....#####....####...######..######...####...#....#.....###..#....#..#.......#....#..#####...#####...#....#..######..",
        ".#..#...#....#..#....#..#.......#.......#....#..#....#......#...#...#...#.......##...#..#....#..#....#..#....#.......#..",
        "#....#..#....#..#.......#.......#.......#.......#....#......#...#..#....#.......##...#..#....#..#....#...#..#........#..",
        "#....#..#....#..#.......#.......#.......#.......#....#......#...#.#.....#.......#.#..#..#....#..#....#...#..#.......#...",
        "#....#..#####...#.......#####...#####...#.......######......#...##......#.......#.#..#..#####...#####.....##.......#....",
        "######..#....#..#.......#.......#.......#..###..#....#......#...##......#.......#..#.#..#.......#..#......##......#.....",
        "#....#..#....#..#.......#.......#.......#....#..#....#......#...#.#.....#.......#..#.#..#.......#...#....#..#....#......",
        "#....#..#....#..#.......#.......#.......#....#..#....#..#...#...#..#....#.......#...##..#.......#...#....#..#...#.......",
        "#....#..#....#..#....#..#.......#.......#...##..#....#..#...#...#...#...#.......#...##..#.......#....#..#....#..#.......",
        "#....#..#####....####...######..#........###.#..#....#...###....#....#..######..#....#..#.......#....#..#....#..######..",
    ],
};

/// The letters in a picture, if every one of them is known.
pub fn letters(text: &str) -> Option<String> {
    Dots::readings(text).iter().find_map(letters_of)
}

fn letters_of(dots: &Dots) -> Option<String> {
    let font = Font::of_height(dots.height())?;
    // The margin is cut off, and with it any blank columns that belong to the first letter.
    (0..font.pitch).find_map(|indent| font.read(&dots.indented(indent)))
}

/// Whether a picture can't be read, and could not be even if it showed this word, since the font of
/// its height lacks one of the word's capital letters.
pub(crate) fn needs_unknown_letter(picture: &str, word: &str) -> bool {
    let is_in_capitals = word.chars().all(|letter| letter.is_ascii_uppercase());
    if !is_in_capitals || letters(picture).is_some() {
        return false;
    }
    let readings = Dots::usual_readings(picture);
    let mut fonts = readings.iter().filter_map(|dots| Font::of_height(dots.height()));
    fonts.any(|font| word.chars().any(|letter| !font.letters.contains(letter)))
}

impl Font {
    fn of_height(height: usize) -> Option<Self> {
        [SMALL, LARGE].into_iter().find(|font| font.height() == height)
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn is_inked(&self, x: usize, y: usize) -> bool {
        self.rows[y].as_bytes()[x] == b'#'
    }

    fn read(&self, dots: &Dots) -> Option<String> {
        let left_edges = (0..dots.width()).step_by(self.pitch);
        left_edges.map(|left| self.letter_at(dots, left)).collect()
    }

    /// The letter that is drawn from column `left` on.
    fn letter_at(&self, dots: &Dots, left: usize) -> Option<char> {
        for (index, letter) in self.letters.chars().enumerate() {
            let left_in_font = index * self.pitch;
            let mut cell = (0..self.pitch).cartesian_product(0..self.height());
            if cell.all(|(x, y)| dots.is_inked(left + x, y) == self.is_inked(left_in_font + x, y)) {
                return Some(letter);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const ICY_JOY: &str = "\
.###..##..#...#..##..##..#...#
..#..#..#.#...#...#.#..#.#...#
..#..#.....#.#....#.#..#..#.#.
..#..#......#.....#.#..#...#..
..#..#..#...#..#..#.#..#...#..
.###..##....#...##...##....#..
";

    fn draw(font: &Font, word: &str) -> String {
        let mut picture = String::new();
        for row in font.rows {
            for letter in word.chars() {
                let left = font.letters.find(letter).unwrap() * font.pitch;
                picture += &row[left..left + font.pitch];
            }
            picture.push('\n');
        }
        picture
    }

    #[test]
    fn any_two_letters_are_read_side_by_side() {
        for font in [SMALL, LARGE] {
            for (first, second) in font.letters.chars().cartesian_product(font.letters.chars()) {
                let word = format!("{first}{second}");
                assert_eq!(letters(&draw(&font, &word)), Some(word));
            }
        }
    }

    #[test]
    fn a_picture_of_ten_rows_is_read() {
        let mut rows = ["#....#..#....."; 10];
        rows[4] = "######..#.....";
        rows[9] = "#....#..######";
        assert_eq!(letters(&rows.join("\n")).as_deref(), Some("HL"));
    }

    #[test]
    fn the_characters_and_the_margin_do_not_matter() {
        let each_line = |edit: fn(&str) -> String| ICY_JOY.lines().map(edit).join("\n");
        let blank = ".".repeat(34);
        for picture in [
            ICY_JOY.to_owned(),
            ICY_JOY.replace('#', "1").replace('.', "0"),
            ICY_JOY.replace('#', " ").replace('.', "█"),
            ICY_JOY.replace('\n', "\r\n"),
            each_line(|line| line.replace('#', "█").replace('.', " ").trim_end().to_owned()),
            each_line(|line| line[1..].to_owned()),
            format!("\n\n{}\n \n", each_line(|line| format!("       {line} "))),
            format!("{blank}\n{}\n{blank}", each_line(|line| format!("..{line}.."))),
        ] {
            assert_eq!(letters(&picture).as_deref(), Some("ICYJOY"), "{picture}");
        }
    }

    #[test]
    fn one_wrong_dot_makes_a_picture_unreadable() {
        for (at, dot) in ICY_JOY.match_indices(['#', '.']) {
            let mut picture = ICY_JOY.to_owned();
            picture.replace_range(at..=at, if dot == "#" { "." } else { "#" });
            assert_eq!(letters(&picture), None, "{picture}");
        }
    }

    #[test]
    fn other_texts_have_no_letters() {
        let three_characters = ICY_JOY.replacen('.', "?", 1);
        for text in ["", "11", "\n\n\n\n\n\n", "#\n#\n#\n#\n#\n#", &three_characters] {
            assert_eq!(letters(text), None, "{text}");
        }
    }
}
