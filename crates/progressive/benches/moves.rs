//! `cargo bench -p heterodox-progressive`

use progressive::{Position, Rules};

fn main() {
    workload::run::<Position>(&[Rules::DEFAULT]);
}
