//! What the suites need to know about each game, beyond its `Variant`.

mod ordinary;
mod orthodox;
mod oz_septimal;
mod progressive;
mod relay;

use crate::models::Model;
use board_core::{Legal, Setup, Variant};

use crate::Fault;
use crate::sampling::Dice;

/// A game under test.
pub(crate) trait Subject: Variant<Rules: Copy> + Copy {
    /// Its reference model.
    type Model: Model;

    /// What a random set-up grows from: a side to move, a state, and the units that the state needs.
    /// It may be invalid, as long as not all are.
    fn base(rules: Self::Rules, dice: &mut Dice) -> Setup<Self>;

    /// Holds the position against another crate or rule set, and says whether it could.
    fn check_across(&self) -> Result<bool, Fault>;

    /// The rules that the mirror image is played by, unless the position has none.
    fn mirrored_rules(&self) -> Option<Self::Rules> {
        Some(self.rules())
    }

    /// The FEN as a model writes it again, or why the model refuses it.
    fn judge_fen(rules: Self::Rules, fen: &str) -> anyhow::Result<String> {
        Ok(Self::Model::read(&rules.to_string(), fen)?.fen())
    }

    /// The rules of a variant string. Another crate's is read too, if its moves are the same.
    fn with_moves_of(variant: &str) -> Option<Self::Rules> {
        variant.parse().ok()
    }

    /// Whether it is fair to put the position to a program that knows only these rules.
    fn is_plausible(&self) -> bool {
        true
    }

    /// What a move draws on besides its own unit, such as "by the power of the Rook on a1".
    fn means(_mv: Legal<'_, Self>) -> Option<String> {
        None
    }

    /// Whether a unit of the side to move stands on the Road.
    fn has_road_unit(&self) -> bool {
        false
    }
}

/// The legal moves in coordinates, sorted.
pub(crate) fn coordinates(position: &impl Variant) -> Vec<String> {
    let mut moves: Vec<_> = position.legal_moves().iter().map(|mv| mv.uci()).collect();
    moves.sort_unstable();
    moves
}
