//! Which puzzles exist, and when they unlock. Times are durations since the start of 1970.

use crate::site::clock;
use anyhow::{Result, bail, ensure};
use solution::Puzzle;
use std::time::Duration;
use time::{Date, Month, Time, UtcDateTime};

const FIRST_YEAR: u16 = 2015;
/// The last year that a [`Date`] can have.
const LAST_YEAR: u16 = 9999;
const HOUR: Duration = Duration::from_secs(60 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Fails if there is no such puzzle.
pub(crate) fn unlock_time(puzzle: Puzzle) -> Result<Duration> {
    let Puzzle { year, day } = puzzle;
    ensure!(
        (FIRST_YEAR..=LAST_YEAR).contains(&year) && (1..=Puzzle::last_of(year).day).contains(&day),
        "there is no puzzle {puzzle}; 2015 to 2024 have 25 days, and later years have 12"
    );
    let date = Date::from_calendar_date(year.into(), Month::December, day)?;
    let unlock = UtcDateTime::new(date, Time::from_hms(5, 0, 0)?);
    Ok((unlock - UtcDateTime::UNIX_EPOCH).unsigned_abs())
}

pub(crate) fn check_unlocked(puzzle: Puzzle) -> Result<()> {
    ensure!(clock::now() >= unlock_time(puzzle)?, "{}; come back then", announcement(puzzle));
    Ok(())
}

pub(crate) fn is_unlocked(puzzle: Puzzle) -> bool {
    check_unlocked(puzzle).is_ok()
}

/// Fails if the year has none.
pub(crate) fn unlocked_in(year: u16) -> Result<Vec<Puzzle>> {
    check_unlocked(Puzzle { year, day: 1 })?;
    Ok(puzzles_of(year).filter(|&puzzle| is_unlocked(puzzle)).collect())
}

/// Words for the user that say when a puzzle unlocks.
pub(crate) fn announcement(puzzle: Puzzle) -> String {
    format!("{puzzle} unlocks on {}-12-{:02} at 05:00 UTC", puzzle.year, puzzle.day)
}

/// The puzzle that unlocked within the last 24 hours.
pub(crate) fn todays_puzzle(now: Duration) -> Result<Puzzle> {
    let puzzle = first_to_unlock_after(now.saturating_sub(DAY))?;
    let unlock = unlock_time(puzzle)?;
    if unlock > now {
        let or_wait = if unlock <= now + DAY { "add --wait, or " } else { "" };
        bail!(
            "there is no puzzle today; {}; {or_wait}name one, as in `cargo xtask new 2019/9`",
            announcement(puzzle)
        );
    }
    Ok(puzzle)
}

/// The puzzle that unlocked within the last hour, or else the one that unlocks within 24 hours.
pub(crate) fn awaited_puzzle(now: Duration) -> Result<Puzzle> {
    let puzzle = first_to_unlock_after(now.saturating_sub(HOUR))?;
    ensure!(
        unlock_time(puzzle)? <= now + DAY,
        "the next puzzle is more than a day away; {}; come back then",
        announcement(puzzle)
    );
    Ok(puzzle)
}

fn first_to_unlock_after(time: Duration) -> Result<Puzzle> {
    for puzzle in (FIRST_YEAR..=LAST_YEAR).flat_map(puzzles_of) {
        if unlock_time(puzzle)? > time {
            return Ok(puzzle);
        }
    }
    bail!("the date is out of range; check your clock")
}

fn puzzles_of(year: u16) -> impl Iterator<Item = Puzzle> {
    (1..=Puzzle::last_of(year).day).map(move |day| Puzzle { year, day })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const SECOND: Duration = Duration::from_secs(1);

    fn first_unlock() -> Duration {
        unlock_time(Puzzle { year: 2025, day: 1 }).unwrap()
    }

    #[test]
    fn puzzles_unlock_at_five_utc() {
        let seconds = |year, day| unlock_time(Puzzle { year, day }).unwrap().as_secs();
        assert_eq!(seconds(2018, 9), 1544331600);
        assert_eq!(seconds(2024, 25), 1735102800);
        assert_eq!(seconds(2100, 1), 4131320400);
    }

    #[test]
    fn todays_puzzle_changes_at_an_unlock() {
        let first = first_unlock();
        for (now, expected) in [
            (first - SECOND, None),
            (first, Some(1)),
            (first + DAY - SECOND, Some(1)),
            (first + 11 * DAY, Some(12)),
            (first + 12 * DAY, None),
        ] {
            assert_eq!(todays_puzzle(now).ok().map(|puzzle| puzzle.day), expected);
        }
    }

    #[test]
    fn the_awaited_puzzle_changes_an_hour_after_an_unlock() {
        let first = first_unlock();
        for (now, expected) in [
            (first - DAY - SECOND, None),
            (first - DAY, Some(1)),
            (first, Some(1)),
            (first + HOUR - SECOND, Some(1)),
            (first + HOUR, Some(2)),
            (first + 11 * DAY + SECOND, Some(12)),
            (first + 11 * DAY + HOUR, None),
        ] {
            assert_eq!(awaited_puzzle(now).ok().map(|puzzle| puzzle.day), expected);
        }
    }
}
