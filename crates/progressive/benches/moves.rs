//! `cargo bench -p heterodox-progressive`

use progressive::{Position, Rules, ordinary};

fn main() {
    workload::run::<Position>(&[Rules::DEFAULT]);
    workload::run::<ordinary::Position>(&[ordinary::Rules::SCOTTISH, ordinary::Rules::ITALIAN]);
}
