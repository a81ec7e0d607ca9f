//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// What a position is worth to the player whose turn it is. Greater is better.
///
/// It displays as `+0.35`, `mate in 3 plies` or `mated in 2 plies`.
///
/// ```
/// use search::Score::{Centipawns, Mate};
///
/// assert!(Mate(1) > Mate(3) && Mate(3) > Centipawns(900));
/// assert!(Centipawns(-900) > Mate(-4) && Mate(-4) > Mate(-2));
/// assert_eq!(Centipawns(-5).to_string(), "-0.05");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in hundredths of a Pawn.
    Centipawns(i32),
    /// The game ends in mate, or by a win of its own kind, after this many plies:
    /// a win if positive, and a loss if negative.
    Mate(i32),
}

/// What a search's score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the score, as far as the search has looked.
    Exact,
    /// The true score is this or more: the search failed high.
    Lower,
    /// The true score is this or less: the search failed low.
    Upper,
}

impl Score {
    /// Losses, then estimates, then wins; the nearer a mate is, the further out it sorts.
    fn rank(self) -> (Ordering, i64) {
        match self {
            Self::Centipawns(value) => (Ordering::Equal, value.into()),
            Self::Mate(plies @ 1..) => (Ordering::Greater, -i64::from(plies)),
            Self::Mate(plies) => (Ordering::Less, -i64::from(plies)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The same position as the other player sees it.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(value) => Self::Centipawns(value.saturating_neg()),
            Self::Mate(plies) => Self::Mate(plies.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Self::Mate(plies) => {
                let verb = if plies > 0 { "mate" } else { "mated" };
                let count = plies.unsigned_abs();
                format!("{verb} in {count} {}", if count == 1 { "ply" } else { "plies" })
            }
        })
    }
}
