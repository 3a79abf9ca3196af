//! Reading the answers that are capital letters drawn in dots.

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

/// Whether a text is tall enough to hold letters, and has at most two visible characters.
pub(crate) fn is_picture(text: &str) -> bool {
    let visible = text.chars().filter(|character| !character.is_whitespace());
    text.lines().count() >= SMALL.height() && visible.unique().count() <= 2
}

/// The letters in a picture, if every one of them is known.
pub fn letters(text: &str) -> Option<String> {
    if !is_picture(text) {
        return None;
    }
    // Either character may be the one that forms the letters, so both are tried.
    let mut characters = text.lines().flat_map(str::chars).unique();
    characters.find_map(|ink| letters_drawn_in(text, ink))
}

fn letters_drawn_in(text: &str, ink: char) -> Option<String> {
    let dots = Dots::new(text, ink)?;
    let font = [SMALL, LARGE].into_iter().find(|font| font.height() == dots.rows.len())?;
    // The margin is cut off, and with it any blank columns that belong to the first letter.
    (0..font.pitch).find_map(|indent| font.read(&dots.indented(indent)))
}

/// Which dots of a picture are inked. A row may end early.
struct Dots {
    rows: Vec<Vec<bool>>,
    width: usize,
}

impl Dots {
    /// The picture without its margin.
    fn new(text: &str, ink: char) -> Option<Self> {
        let lines = text.lines().collect_vec();
        let top = lines.iter().position(|line| line.contains(ink))?;
        let bottom = lines.iter().rposition(|line| line.contains(ink))?;
        let inked_columns = lines.iter().flat_map(|line| line.chars().positions(|dot| dot == ink));
        let (left, right) = inked_columns.minmax().into_option()?;

        let mut rows = Vec::new();
        for line in &lines[top..=bottom] {
            rows.push(line.chars().skip(left).map(|dot| dot == ink).collect());
        }
        Some(Self { rows, width: right - left + 1 })
    }

    /// The same, after some blank columns.
    fn indented(&self, columns: usize) -> Self {
        let blank = vec![false; columns];
        let rows = self.rows.iter().map(|row| [blank.as_slice(), row].concat()).collect();
        Self { rows, width: columns + self.width }
    }

    fn is_inked(&self, x: usize, y: usize) -> bool {
        self.rows[y].get(x) == Some(&true)
    }
}

impl Font {
    fn height(&self) -> usize {
        self.rows.len()
    }

    fn is_inked(&self, x: usize, y: usize) -> bool {
        self.rows[y].as_bytes()[x] == b'#'
    }

    fn read(&self, dots: &Dots) -> Option<String> {
        let left_edges = (0..dots.width).step_by(self.pitch);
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
