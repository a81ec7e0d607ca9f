//! `cargo bench -p heterodox-relay`

use relay::{Army, Position, Rules};

fn main() {
    let different_armies = Rules::DEFAULT.with_armies(Army::Clobberers, Army::NuttyKnights);
    workload::run::<Position>(&[
        Rules::DEFAULT,
        Rules::WILD,
        Rules::WILDER_MILDEWED,
        different_armies,
    ]);
}
