//! The list of games. To add one, name it here, and say what a front end tells of it.

mod ordinary;
mod oz;
mod progressive;
mod relay;

use board_core::{Attempt, Bitboard, Legal, Reason, Square, UnitKind, Variant, attacks};

use crate::{AnyRules, Introduction, Officer};

// The first is the default.
list_games! { $
    Progressive: progressive::Position,
    Relay: relay::Position,
    Oz: oz_septimal::Position,
    Ordinary: progressive::ordinary::Position,
}

/// The rules of the game `V`, for `one_of!`.
pub(crate) type Rules<V> = <V as Variant>::Rules;
/// The position of the game `V`, for `one_of!`.
pub(crate) type Position<V> = V;

/// A game in the list, which implements this for it.
pub(crate) trait Listed: Variant {
    fn any_rules(rules: Self::Rules) -> AnyRules;
}

/// What a front end tells of a game, beyond its rules.
pub(crate) trait Presented: Variant {
    /// A word for the game with all its rule sets.
    const FAMILY: &str;
    const TITLE: &str;
    const INTRODUCTION: Introduction;

    /// The introduction that suits one rule set.
    fn introduction(_rules: Self::Rules) -> Introduction {
        Self::INTRODUCTION
    }

    /// Whether units can borrow powers.
    fn has_borrowing(_rules: Self::Rules) -> bool {
        false
    }

    /// A sentence for each rule that depends on the rule set.
    fn notes(_rules: Self::Rules) -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether squares can gather mildew.
    fn has_mildew(_rules: Self::Rules) -> bool {
        false
    }

    /// The squares that have mildew, with their counts.
    fn mildew(&self) -> Vec<(Square<Self::Size>, u8)> {
        Vec::new()
    }

    /// A number by which a stronger officer sorts after a weaker one.
    fn strength(role: Self::Role) -> usize {
        role.index()
    }

    /// The officers in play that orthodox chess lacks.
    fn officers(_rules: Self::Rules) -> Vec<Officer> {
        Vec::new()
    }

    /// Lines that explain a drawing of this position in letters.
    fn legend(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a move is made by a borrowed power.
    fn is_borrowed(_mv: Legal<'_, Self>) -> bool {
        false
    }

    /// The squares by way of which a move in two legs can be made.
    fn tornadoes(_mv: Legal<'_, Self>) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// Why there is no legal move, where a rule of the game's own takes away one that seems open.
    fn why_no_move(&self) -> Option<String> {
        let role = Self::Role::KING;
        let origin = self.squares_of(role.of(self.side())).first()?;
        let steps = attacks::king(origin).without(self.occupied_by(self.side()));
        steps.into_iter().find_map(|target| {
            match self.explain(Attempt::Unit { role, origin, target })? {
                Reason::Rule(rule) => Some(format!("The King cannot go to {target}: {rule}.")),
                _ => None,
            }
        })
    }

    /// The Roads to offer, in alphabetical order.
    fn roads() -> Vec<Bitboard<Self::Size>> {
        Vec::new()
    }

    /// The start with a Road given as text, or what is wrong with it, in a game that has a Road.
    fn with_road(_rules: Self::Rules, _road: &str) -> Option<Result<Self, String>> {
        None
    }
}

/// The notes whose conditions hold.
fn those<const N: usize>(notes: [(bool, &'static str); N]) -> Vec<&'static str> {
    notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
}
