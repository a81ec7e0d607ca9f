//! Why a question has no answer.

/// The most that a question may hold, in bytes.
pub const REQUEST_LIMIT: usize = 16 << 20;

/// Why a question has no answer. It displays as a reason for a person to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// The refusal of a question that is past [`REQUEST_LIMIT`].
    pub fn too_large() -> Self {
        refusal(format_args!("a request may hold at most {} MiB", REQUEST_LIMIT >> 20))
    }
}

pub(crate) fn refusal(reason: impl std::fmt::Display) -> Refusal {
    Refusal(reason.to_string())
}
