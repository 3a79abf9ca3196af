//! What the game looks like, as data.

use crate::game::Game;
use crossterm::style::Color;
use day13::{Screen, Tile};

const RAINBOW: [Color; 6] =
    [Color::Red, Color::Yellow, Color::Green, Color::Cyan, Color::Blue, Color::Magenta];
const KEYS: [&str; 2] = ["←/→ move  a autopilot  space pause  ", "+/- speed  r rewind  q quit"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) symbol: char,
    pub(crate) ink: Color,
    pub(crate) paper: Color,
}

pub(crate) const BLANK: Cell = Cell { symbol: ' ', ink: Color::Reset, paper: Color::Reset };

/// Rows of cells, from the top left corner.
pub(crate) type Picture = Vec<Vec<Cell>>;

/// The game in a terminal of this many columns and rows, or else a notice that it doesn't fit.
pub(crate) fn picture(
    game: &Game,
    name: &str,
    (columns, rows): (usize, usize),
) -> Result<Picture, Picture> {
    let screen = game.cabinet().screen();
    let (width, height) = (screen.width(), screen.height());
    let counts =
        format!("score {}  blocks {}  speed {}  ", screen.score(), screen.blocks(), game.speed());
    let fold = |[first, second]: [&str; 2]| match columns < 72 {
        true => vec![first.to_owned(), second.to_owned()],
        false => vec![format!("{first}{second}")],
    };
    let (status, keys) = (fold([&counts, &format!("{}  ({name})", state(game))]), fold(KEYS));

    let (text_rows, least_columns) =
        (status.len() + keys.len(), width.max(KEYS[0].chars().count()));
    let least_rows = height.div_ceil(2) + text_rows;
    let board: Picture = if 2 * width <= columns
        && least_columns <= columns
        && height + text_rows <= rows
    {
        (0..height).map(|y| (0..width).flat_map(|x| wide_tile(screen, x, y)).collect()).collect()
    } else if least_columns <= columns && least_rows <= rows {
        (0..height)
            .step_by(2)
            .map(|y| (0..width).map(|x| stacked_tiles(screen, x, y)).collect())
            .collect()
    } else {
        let notice = [
            "Too small;".to_owned(),
            format!("need {least_columns}x{least_rows}"),
            "q quits".to_owned(),
        ];
        return Err(lines(&notice, Color::Reset).collect());
    };
    Ok(lines(&status, Color::Reset).chain(board).chain(lines(&keys, Color::Grey)).collect())
}

/// The screen and the score, for something other than a terminal.
pub(crate) fn plain(screen: &Screen) -> String {
    let symbol = |tile| match tile {
        Tile::Empty => ' ',
        Tile::Wall => '#',
        Tile::Block => '*',
        Tile::Paddle => '=',
        Tile::Ball => 'o',
    };
    let width = screen.width();
    let row = |y| {
        (0..width).map(|x| symbol(screen.tile(x, y))).collect::<String>().trim_end().to_owned()
            + "\n"
    };
    let board: String = (0..screen.height()).map(row).collect();
    format!("{board}score {}  blocks {}\n", screen.score(), screen.blocks())
}

fn state(game: &Game) -> &'static str {
    match (game.cabinet().is_over(), game.is_running()) {
        (true, _) if game.cabinet().screen().blocks() == 0 => "cleared!",
        (true, _) => "missed: r rewinds",
        (false, false) => "paused: space resumes",
        (false, true) if game.is_autopilot() => "autopilot",
        (false, true) => "you play",
    }
}

fn lines(texts: &[String], ink: Color) -> impl Iterator<Item = Vec<Cell>> {
    texts.iter().map(move |text| text.chars().map(|symbol| Cell { symbol, ink, ..BLANK }).collect())
}

fn colour(screen: &Screen, x: usize, y: usize) -> Option<Color> {
    match screen.tile(x, y) {
        Tile::Empty => None,
        Tile::Wall => Some(Color::DarkGrey),
        Tile::Block => Some(RAINBOW[y % RAINBOW.len()]),
        Tile::Paddle => Some(Color::DarkCyan),
        Tile::Ball => Some(Color::DarkYellow),
    }
}

/// One tile as two cells, which makes it about square.
fn wide_tile(screen: &Screen, x: usize, y: usize) -> [Cell; 2] {
    let symbols = match screen.tile(x, y) {
        Tile::Empty => [' ', ' '],
        Tile::Wall => ['█', '█'],
        Tile::Block => ['▆', '▆'],
        Tile::Paddle => ['▀', '▀'],
        Tile::Ball => ['(', ')'],
    };
    symbols.map(|symbol| Cell {
        symbol,
        ink: colour(screen, x, y).unwrap_or(Color::Reset),
        ..BLANK
    })
}

/// A tile and the one below it as one cell, which fits a board into a terminal of 24 rows.
fn stacked_tiles(screen: &Screen, x: usize, y: usize) -> Cell {
    match (colour(screen, x, y), colour(screen, x, y + 1)) {
        (None, None) => BLANK,
        (Some(ink), None) => Cell { symbol: '▀', ink, ..BLANK },
        (None, Some(ink)) => Cell { symbol: '▄', ink, ..BLANK },
        (Some(ink), Some(paper)) => Cell { symbol: '▀', ink, paper },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::game;
    use day13::CarePackage;
    use pretty_assertions::assert_eq;
    use solution::Solution;

    /// A wall, a block, the ball and the paddle, and then a wait for the joystick.
    const TINY: &str =
        "1,0,0,3,104,0,104,0,104,1,104,1,104,0,104,2,104,0,104,1,104,4,104,2,104,1,104,3,3,0,99";

    fn shown(game: &Game, size: (usize, usize)) -> Vec<String> {
        let picture = picture(game, "tiny", size).unwrap_or_else(|notice| notice);
        picture.iter().map(|row| row.iter().map(|cell| cell.symbol).collect()).collect()
    }

    #[test]
    fn the_board_shrinks_with_the_terminal() {
        let mut game = game(TINY, false);
        let (status, keys) = ("score 0  blocks 1  speed 40  autopilot  (tiny)", KEYS.concat());
        assert_eq!(shown(&game, (80, 4)), [status, "██▆▆  ", "()  ▀▀", &keys]);
        assert_eq!(shown(&game, (80, 3)), [status, "▀▀▄", &keys]);
        assert_eq!(shown(&game, (20, 9)), ["Too small;", "need 36x5", "q quits"]);
        game.play_frame().unwrap();
        assert_eq!(shown(&game, (40, 9))[1], "missed: r rewinds  (tiny)");
    }

    #[test]
    fn the_sample_fits_a_standard_terminal() {
        let picture = picture(&game(CarePackage::SAMPLE.input, true), "sample", (80, 24)).unwrap();
        assert!(picture.len() <= 24 && picture.iter().all(|row| row.len() <= 80));
    }
}
