//! Day 9 at the size of a real input, and far beyond.

use day09::{Game, MarbleMania};
use divan::black_box;
use solution::{Answer, Solution};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 1000)]
fn real_size_both_parts() -> [Answer; 2] {
    let day =
        MarbleMania::parse(black_box("443 players; last marble is worth 71500 points")).unwrap();
    [day.part1().unwrap(), day.part2().unwrap()]
}

#[divan::bench(consts = [431, 1_000_000], args = [7, 8, 9, 10, 11, 12], max_time = 3)]
fn players_and_power_of_ten<const PLAYERS: u64>(exponent: u32) -> u128 {
    Game::new(PLAYERS, 10_u64.pow(exponent)).unwrap().high_score()
}
