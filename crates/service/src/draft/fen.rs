//! A draft as the page holds it between two edits.

use any_game::board_core::{Setup, Variant};
use any_game::{AnyPosition, AnyRules, with_game};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Draft {
    pub(super) variant: AnyRules,
    pub(super) fen: String,
}

impl Draft {
    /// The text stays as it is, so that a return to the old rules finds what the new ones lack.
    pub(super) fn with_rules(self, variant: AnyRules) -> Self {
        let (old, new) = (AnyPosition::start(self.variant), AnyPosition::start(variant.clone()));
        let (board, rest) = split(&self.fen);
        let is_readable = with_game!(variant, V, rules => board_error::<V>(rules, board).is_none());
        // A count of checks would be taken for the clock.
        let is_known = |field: &&str| !field.contains('+') || variant.definition().is_some();
        let rest = Vec::from_iter(rest.split_whitespace().filter(is_known)).join(" ");
        let has_other_size = (old.files(), old.ranks()) != (new.files(), new.ranks());
        let fen = if self.fen == old.fen() || (has_other_size && !is_readable) {
            new.fen()
        } else if board == split(&old.fen()).0 {
            format!("{} {rest}", split(&new.fen()).0)
        } else {
            format!("{board} {rest}")
        };
        Self { variant, fen }
    }
}

/// A FEN's board, and the rest of it.
fn split(fen: &str) -> (&str, &str) {
    fen.trim().split_once(char::is_whitespace).unwrap_or((fen.trim(), ""))
}

/// Why the board of a FEN cannot be read, if it cannot.
pub(super) fn board_error<V: Variant>(rules: V::Rules, fen: &str) -> Option<String> {
    let fen = format!("{} {}", split(fen).0, split(&V::start(rules.clone()).fen()).1);
    Setup::<V>::from_fen(rules, &fen).err().map(|error| error.to_string())
}
