//! The fast method against the game as it is played.

use day09::{Game, MarbleMania};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solution::Solution;

#[track_caller]
fn check(players: u64, last_marble: u64) {
    let game = Game::new(players, last_marble).unwrap();
    assert_eq!(game.high_score(), game.high_score_by_playing(), "{game:?}");
}

#[test]
fn the_sample_has_its_answers() {
    let day = MarbleMania::parse(MarbleMania::SAMPLE.input).unwrap();
    let answers = [day.part1().unwrap(), day.part2().unwrap()];
    assert_eq!(answers.each_ref().map(|answer| answer.text()), MarbleMania::SAMPLE.answers);
    assert_eq!(Game::new(9, 2500).unwrap().high_score_by_playing(), 22563);
}

#[test]
fn every_short_game_agrees() {
    for players in [1, 2, 9, 23, 37, 46, 1000] {
        (0..2000).for_each(|last_marble| check(players, last_marble));
    }
}

/// At these lengths the last lookups decide the winner, who is sometimes not on the shortlist.
#[test]
fn close_games_agree() {
    for turns in (1..1500).step_by(53) {
        (1..200).step_by(3).for_each(|players| check(players, 23 * turns));
    }
}

#[test]
fn games_that_end_around_the_turn_that_takes_marble_1_agree() {
    (30_985..30_990).for_each(|turns| check(1, 23 * turns));
}

#[test]
fn long_games_agree() {
    for players in [1, 443, 23 * 37, 37 * 37, 37 * 37 * 37, 1_000_000] {
        check(players, 8_000_000);
    }
}

#[test]
fn scores_above_64_bits_are_exact() {
    // Too long to play. A separate program summed it, one turn at a time.
    assert_eq!(Game::new(1, 40_000_000_000).unwrap().high_score(), 45627142172358099612);
}

#[test]
fn games_beyond_the_limits_are_refused() {
    for (players, last_marble) in [(0, 1), (1_000_001, 1), (1, 1_000_000_000_001)] {
        assert!(Game::new(players, last_marble).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

    #[test]
    fn both_methods_agree(
        factor in prop::sample::select(&[1, 1, 23, 37, 23 * 23, 23 * 37, 37 * 37][..]),
        multiple in prop_oneof![1..8_u64, 1..600_u64],
        last_marble in prop_oneof![0..100_000_u64, 0..3_000_000_u64],
    ) {
        check(factor * multiple, last_marble);
    }
}
