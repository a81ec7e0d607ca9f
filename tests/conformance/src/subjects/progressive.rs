//! Progressive Orthodox Chess under test.

use crate::models::Model;
use progressive::{Position, Rules, Setup};

use super::{Subject, orthodox};
use crate::Fault;
use crate::sampling::Dice;

impl Subject for Position {
    type Model = crate::models::Orthodox;

    fn base(rules: Rules, dice: &mut Dice) -> Setup {
        orthodox::base::<Self>(rules, dice).setup(rules)
    }

    fn check_across(&self) -> Result<bool, Fault> {
        orthodox::check_same_game::<_, relay::Position>(self, relay::Rules::DIFFERENT_ARMIES)?;
        Ok(true)
    }

    fn is_plausible(&self) -> bool {
        orthodox::is_plausible(self)
    }

    /// cozy-chess refuses more than the rules do, so the relay model judges.
    fn judge_fen(_: Rules, fen: &str) -> anyhow::Result<String> {
        Ok(crate::models::Relay::read("different-armies", fen)?.fen())
    }
}
