//! Why a search ends early.

use search::OutOfBudget;

/// Why a search ends before it has seen all. Where threads differ, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Halt {
    OutOfBudget,
    /// The plans of one position do not fit in the memory.
    TooManyPlans,
    EnoughMates,
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}
