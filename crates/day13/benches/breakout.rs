//! Day 13 on our own cartridge, with parsing and compile time.

use day13::CarePackage;
use divan::black_box;
use solution::{Answer, Solution};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 1000)]
fn sample_both_parts() -> [Answer; 2] {
    let day = CarePackage::parse(black_box(CarePackage::SAMPLE.input)).unwrap();
    [day.part1().unwrap(), day.part2().unwrap()]
}
