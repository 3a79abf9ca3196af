//! Which puzzles exist, and when they unlock. Times are durations since the start of 1970.

use crate::site::clock;
use anyhow::{Context, Result, ensure};
use solution::Puzzle;
use std::time::Duration;
use time::{Date, Month, Time, UtcDateTime};

const FIRST_YEAR: u16 = 2015;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn puzzles_of(year: u16) -> impl Iterator<Item = Puzzle> {
    (1..=Puzzle::last_of(year).day).map(move |day| Puzzle { year, day })
}

/// Fails if there is no such puzzle.
pub(crate) fn unlock_time(puzzle @ Puzzle { year, day }: Puzzle) -> Result<Duration> {
    let date = Date::from_calendar_date(year.into(), Month::December, day).ok();
    let date = date
        .filter(|_| year >= FIRST_YEAR && day <= Puzzle::last_of(year).day)
        .with_context(|| {
            format!(
                "there is no puzzle {puzzle}; 2015 to 2024 have 25 days, and later years have 12"
            )
        })?;
    let unlock = UtcDateTime::new(date, Time::from_hms(5, 0, 0)?);
    Ok((unlock - UtcDateTime::UNIX_EPOCH).unsigned_abs())
}

pub(crate) fn check_unlocked(puzzle: Puzzle) -> Result<()> {
    ensure!(clock::now() >= unlock_time(puzzle)?, "{}; come back then", announce(puzzle));
    Ok(())
}

/// Fails if the year has none.
pub(crate) fn unlocked_in(year: u16) -> Result<Vec<Puzzle>> {
    check_unlocked(Puzzle { year, day: 1 })?;
    Ok(puzzles_of(year).filter(|&puzzle| check_unlocked(puzzle).is_ok()).collect())
}

/// Words for the user that say when a puzzle unlocks.
pub(crate) fn announce(puzzle @ Puzzle { year, day }: Puzzle) -> String {
    format!("{puzzle} unlocks on {year}-12-{day:02} at 05:00 UTC")
}

/// The puzzle that unlocked within the last 24 hours.
pub(crate) fn today(now: Duration) -> Result<Puzzle> {
    let (puzzle, unlock) = first_after(now.saturating_sub(DAY))?;
    let advice = if unlock <= now + DAY { "add --wait, or " } else { "" };
    ensure!(
        unlock <= now,
        "there is no puzzle today; {}; {advice}name one, as in `cargo xtask new 2019/9`",
        announce(puzzle)
    );
    Ok(puzzle)
}

/// The puzzle that unlocks within the next 24 hours.
pub(crate) fn next(now: Duration) -> Result<Puzzle> {
    let (puzzle, unlock) = first_after(now)?;
    ensure!(
        unlock <= now + DAY,
        "the next puzzle is more than a day away; {}; come back then",
        announce(puzzle)
    );
    Ok(puzzle)
}

fn first_after(time: Duration) -> Result<(Puzzle, Duration)> {
    let puzzles = (FIRST_YEAR..=u16::MAX).flat_map(puzzles_of);
    let mut unlocks = puzzles.map_while(|puzzle| Some((puzzle, unlock_time(puzzle).ok()?)));
    unlocks.find(|&(_, unlock)| unlock > time).context("the date is out of range; check your clock")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn puzzles_unlock_at_five_utc() {
        let seconds = |(year, day)| unlock_time(Puzzle { year, day }).unwrap().as_secs();
        assert_eq!(
            [(2018, 9), (2024, 25), (2100, 1)].map(seconds),
            [1544331600, 1735102800, 4131320400]
        );
    }

    #[test]
    fn today_and_the_next_change_at_an_unlock() {
        let first = unlock_time(Puzzle { year: 2025, day: 1 }).unwrap();
        let second = Duration::from_secs(1);
        for (now, expected) in [
            (first - DAY - second, [None, None]),
            (first - second, [None, Some(1)]),
            (first, [Some(1), Some(2)]),
            (first + DAY - second, [Some(1), Some(2)]),
            (first + 11 * DAY, [Some(12), None]),
            (first + 12 * DAY, [None, None]),
        ] {
            assert_eq!([today(now), next(now)].map(|it| it.ok().map(|it| it.day)), expected);
        }
    }
}
