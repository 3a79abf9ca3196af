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
    let visible = text.chars().filter(|it| !it.is_whitespace());
    text.lines().count() >= SMALL.rows.len() && visible.unique().count() <= 2
}

/// The letters in a picture, if every one of them is known.
pub fn letters(text: &str) -> Option<String> {
    if !is_picture(text) {
        return None;
    }
    // Either character may be the one that forms the letters, so both are tried.
    text.lines().flat_map(str::chars).unique().find_map(|ink| {
        let dots = Dots::new(text, ink)?;
        let font = [SMALL, LARGE].into_iter().find(|font| font.rows.len() == dots.rows.len())?;
        // The margin is cut off, and with it any blank columns that belong to the first letter.
        (0..font.pitch).find_map(|indent| font.read(&dots, indent))
    })
}

/// A picture without its margin. A row may end early.
struct Dots {
    rows: Vec<Vec<bool>>,
    width: usize,
}

impl Dots {
    fn new(text: &str, ink: char) -> Option<Self> {
        let lines = text.lines().collect_vec();
        let top = lines.iter().position(|line| line.contains(ink))?;
        let bottom = lines.iter().rposition(|line| line.contains(ink))?;
        let lines = &lines[top..=bottom];
        let inked = lines.iter().flat_map(|line| line.chars().positions(|it| it == ink));
        let (left, right) = inked.minmax().into_option()?;
        let row = |line: &&str| line.chars().skip(left).map(|it| it == ink).collect();
        Some(Self { rows: lines.iter().map(row).collect(), width: right - left + 1 })
    }
}

impl Font {
    /// Reads the dots as if `indent` blank columns came before them.
    fn read(&self, dots: &Dots, indent: usize) -> Option<String> {
        let is_inked =
            |x: usize, y: usize| x >= indent && dots.rows[y].get(x - indent) == Some(&true);
        let letter_at = |left: usize| {
            let is_drawn = |&(glyph, _): &(usize, char)| {
                let mut cell = (0..self.pitch).cartesian_product(0..self.rows.len());
                cell.all(|(x, y)| {
                    is_inked(left + x, y)
                        == (self.rows[y].as_bytes()[glyph * self.pitch + x] == b'#')
                })
            };
            self.letters.chars().enumerate().find(is_drawn).map(|(_, letter)| letter)
        };
        (0..indent + dots.width).step_by(self.pitch).map(letter_at).collect()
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

    #[test]
    fn any_two_letters_are_read_side_by_side() {
        for font in [SMALL, LARGE] {
            let glyphs = font.letters.chars().enumerate();
            for ((m, first), (n, second)) in glyphs.clone().cartesian_product(glyphs) {
                let row =
                    |row: &&str| [m, n].map(|it| &row[it * font.pitch..][..font.pitch]).concat();
                let picture = font.rows.iter().map(row).join("\n");
                assert_eq!(letters(&picture), Some(format!("{first}{second}")));
            }
        }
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
    fn one_wrong_dot_is_never_read_as_the_same_letters_or_fewer() {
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
