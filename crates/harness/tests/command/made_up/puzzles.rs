//! The puzzles of the days in `echo.rs`, named for their samples. The tests use these too.

use solution::Puzzle;

pub(crate) const NO_ANSWERS: Puzzle = Puzzle { year: 2001, day: 1 };
/// Its title has characters that Markdown would obey.
pub(crate) const NO_SAMPLE: Puzzle = Puzzle { year: 2001, day: 4 };
pub(crate) const SAMPLE_FOR_EACH_PART: Puzzle = Puzzle { year: 2002, day: 2 };
pub(crate) const PICTURES: Puzzle = Puzzle { year: 2002, day: 3 };
pub(crate) const SAVED_BY_WINDOWS: Puzzle = Puzzle { year: 2003, day: 5 };
/// That sample has no known answer. The other two have one for part 2.
pub(crate) const SECOND_SAMPLE_EXITS: Puzzle = Puzzle { year: 2003, day: 6 };
