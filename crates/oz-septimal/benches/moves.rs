//! `cargo bench -p heterodox-oz-septimal`

use oz_septimal::{Position, Rules};

fn main() {
    workload::run::<Position>(&[Rules::DEFAULT, Rules::CONTIGUOUS_ROAD]);
}
