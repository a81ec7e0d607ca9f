//! A match that is saved as it goes and resumes, and files that two processes must not spoil for
//! each other.

mod locked;
mod match_file;
mod rounds;
mod run;
mod starts;
mod terms;
mod terms_tag;

use std::fmt::Display;
use std::io;

pub use locked::LockedFile;
pub use run::{Counting, Lengths, MatchRun, Results, StartError};
pub use starts::read_starts;
pub use terms::{MatchTerms, Program};

/// The version of the engine that plays now.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// `error`, of the same kind, after words on what was being done.
pub(crate) fn explained(doing: impl Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{doing}: {error}"))
}

/// An error for a file that holds what it should not.
pub(crate) fn invalid(reason: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.to_string())
}
