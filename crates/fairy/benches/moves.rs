//! `cargo bench -p heterodox-fairy`

use fairy::{BoardSize, Large, Position, RulesError, Small};

fn measure<G: BoardSize>(names: &[&str]) -> Result<(), RulesError> {
    let rules: Result<Vec<_>, _> = names.iter().map(|name| name.parse()).collect();
    rules.map(|rules| workload::run::<Position<G>>(&rules))
}

fn main() -> Result<(), RulesError> {
    measure::<Small>(&["chess", "grasshopper", "zero-relay", "oz-octal"])?;
    measure::<Large>(&["capablanca", "shako"])
}
