//! Laws that every [`Variant`] obeys, to test a game of your own with. Needs the `proptest` feature.
//!
//! Each law looks at one position and all its moves. [`strategies`](crate::strategies) supplies
//! the positions.
//!
//! ```
//! use board_core::{Variant, laws, strategies};
//! use proptest::test_runner::TestRunner;
//!
//! fn obeys_the_laws<V: Variant>() {
//!     let positions = strategies::positions::<V>(V::Rules::default());
//!     let verdict = TestRunner::default().run(&positions, |position| {
//!         laws::all(&position)?;
//!         Ok(laws::colors_mirror(&position, position.rules())?)
//!     });
//!     verdict.unwrap();
//! }
//! ```

mod history;
mod moves;
mod random;
mod shortcuts;
mod text;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

pub use history::{keys_update, undo_restores};
pub use moves::{
    actions_are_distinct, checked_play_matches_list, colors_mirror, count_matches_list,
    king_is_safe, pass_moves_nothing,
};
pub use random::{random_move_is_uniform, random_move_matches_list};
pub use shortcuts::{
    attackers_make_the_captures, lone_units_stand_alone, sudden_outcome_is_the_outcome,
};
pub use text::text_reads_back;

use crate::{Legal, Variant};

/// Checks every law but [`colors_mirror`], which not all games obey, and [`actions_are_distinct`],
/// which only a game for learners must.
///
/// # Errors
///
/// The first law that is broken.
pub fn all<V: Variant>(position: &V) -> Result<(), Violation> {
    count_matches_list(position)?;
    random_move_matches_list(position)?;
    king_is_safe(position)?;
    checked_play_matches_list(position)?;
    pass_moves_nothing(position)?;
    attackers_make_the_captures(position)?;
    lone_units_stand_alone(position)?;
    sudden_outcome_is_the_outcome(position)?;
    text_reads_back(position)?;
    keys_update(position)?;
    undo_restores(position)
}

/// A broken law. It displays with the variant, the FEN and the move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem} ({variant}, {fen}{})", .uci.as_ref().map_or(String::new(), |uci| format!(", {uci}")))]
pub struct Violation {
    variant: String,
    fen: String,
    uci: Option<String>,
    problem: String,
}

impl Violation {
    fn at(position: &impl Variant, problem: fmt::Arguments<'_>) -> Self {
        let (variant, fen) = (position.rules().to_string(), position.fen());
        Self { variant, fen, uci: None, problem: problem.to_string() }
    }

    fn by(mv: Legal<'_, impl Variant>, problem: fmt::Arguments<'_>) -> Self {
        Self { uci: Some(mv.uci()), ..Self::at(mv.position(), problem) }
    }

    /// The variant string of the position.
    pub fn variant(&self) -> &str {
        &self.variant
    }

    /// The position in which the law is broken.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// The move that breaks it, in coordinates, if one does.
    pub fn uci(&self) -> Option<&str> {
        self.uci.as_deref()
    }

    /// What is wrong.
    pub fn problem(&self) -> &str {
        &self.problem
    }
}

/// Returns a violation `at` a position or `by` a move, unless the condition holds.
macro_rules! require {
    ($holds:expr, $how:ident $culprit:expr, $($problem:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::laws::Violation::$how($culprit, format_args!($($problem)+)));
        }
    };
}
use require;
