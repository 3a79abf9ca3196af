//! The cabinet's display, which takes a program's outputs in threes.

use anyhow::{Result, bail};

const MAX_COORDINATE: i64 = 1023;

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A wall, which never breaks.
    Wall,
    /// A block, which the ball breaks.
    Block,
    /// A part of the paddle.
    Paddle,
    /// The ball.
    Ball,
}

fn tile_with(id: i64) -> Option<Tile> {
    Some(match id {
        0 => Tile::Empty,
        1 => Tile::Wall,
        2 => Tile::Block,
        3 => Tile::Paddle,
        4 => Tile::Ball,
        _ => return None,
    })
}

/// The tiles and the score. It grows to hold whatever is drawn.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// All have the same length.
    rows: Vec<Vec<Tile>>,
    score: i64,
    /// The columns where the ball and the paddle were last drawn.
    pub(crate) ball: i64,
    pub(crate) paddle: i64,
}

impl Screen {
    /// The columns up to the rightmost one drawn.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The rows down to the lowest one drawn.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The tile in a column and row. Where nothing was drawn, it is empty.
    pub fn tile(&self, x: usize, y: usize) -> Tile {
        self.rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(Tile::Empty)
    }

    /// How many blocks are showing.
    pub fn blocks(&self) -> usize {
        self.rows.iter().flatten().filter(|&&tile| tile == Tile::Block).count()
    }

    /// The last score shown, or 0.
    pub fn score(&self) -> i64 {
        self.score
    }

    pub(crate) fn size_in_bytes(&self) -> usize {
        self.height() * (self.width() + size_of::<Vec<Tile>>())
    }

    /// Draws the whole triples, and removes them. After an error, `outputs` is as it was.
    #[inline(always)]
    pub(crate) fn draw(&mut self, outputs: &mut Vec<i64>) -> Result<()> {
        let (triples, rest) = outputs.as_chunks();
        for &[x, y, id] in triples {
            if tile_with(id).and_then(|tile| self.set(x, y, tile)).is_none() {
                self.draw_unusual(x, y, id)?;
            }
        }
        match rest.len() {
            0 => outputs.clear(),
            kept => drop(outputs.drain(..outputs.len() - kept)),
        }
        Ok(())
    }

    /// `None` for a cell outside the present screen.
    #[inline(always)]
    fn set(&mut self, x: i64, y: i64, tile: Tile) -> Option<()> {
        // A negative coordinate comes out too large, so the bounds checks catch it too.
        let index = |coordinate: i64| usize::try_from(coordinate.cast_unsigned()).ok();
        *self.rows.get_mut(index(y)?)?.get_mut(index(x)?)? = tile;
        match tile {
            Tile::Ball => self.ball = x,
            Tile::Paddle => self.paddle = x,
            _ => {}
        }
        Some(())
    }

    /// Handles the rare triples: the score, a cell outside the present screen, or an invalid one.
    #[cold]
    fn draw_unusual(&mut self, x: i64, y: i64, id: i64) -> Result<()> {
        const ADVICE: &str = "check that this is day 13's program";
        if (x, y) == (-1, 0) {
            self.score = id;
            return Ok(());
        } else if ![x, y].iter().all(|it| (0..=MAX_COORDINATE).contains(it)) {
            bail!(
                "a tile is drawn at {x},{y}, but a coordinate is 0 to {MAX_COORDINATE}; {ADVICE}"
            );
        }
        let Some(tile) = tile_with(id) else {
            bail!("unknown tile {id} at {x},{y}, where a tile is 0 to 4; {ADVICE}");
        };
        let width = self.width().max(x as usize + 1);
        self.rows.resize(self.height().max(y as usize + 1), Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(width, Tile::Empty));
        self.set(x, y, tile);
        Ok(())
    }
}
