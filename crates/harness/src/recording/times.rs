//! The times of a round: one parse of a case, and one solve of each of its parts.

use solution::Part;
use std::time::Duration;

/// How long each stage of a round took. A part that didn't run took no time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Times {
    pub(crate) parse: Duration,
    pub(crate) part1: Duration,
    pub(crate) part2: Duration,
}

impl Times {
    /// The median of each stage. There must be at least one round.
    pub(crate) fn medians(rounds: &[Self]) -> Self {
        Self {
            parse: median(rounds.iter().map(|round| round.parse).collect()),
            part1: median(rounds.iter().map(|round| round.part1).collect()),
            part2: median(rounds.iter().map(|round| round.part2).collect()),
        }
    }

    pub(crate) fn part(&self, part: Part) -> Duration {
        match part {
            Part::One => self.part1,
            Part::Two => self.part2,
        }
    }

    pub(crate) fn set_part(&mut self, part: Part, time: Duration) {
        match part {
            Part::One => self.part1 = time,
            Part::Two => self.part2 = time,
        }
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    let lower_middle = times[(times.len() - 1) / 2];
    let upper_middle = times[times.len() / 2];
    (lower_middle + upper_middle) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_median_ignores_outliers() {
        let seconds = Duration::from_secs;
        assert_eq!(median([90, 1, 2].map(seconds).to_vec()), seconds(2));
        assert_eq!(median([90, 1, 2, 4].map(seconds).to_vec()), seconds(3));
    }
}
