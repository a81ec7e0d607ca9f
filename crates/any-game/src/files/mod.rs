//! Files that front ends share, and that two processes must not spoil for each other.

mod journal;
mod locked;
mod rounds;

use std::fmt::Display;
use std::io;

pub use journal::Journal;
pub use locked::LockedFile;
pub use rounds::{Played, VERSION};

/// `error`, of the same kind, after words on what was being done.
fn explained(doing: impl Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{doing}: {error}"))
}

/// An error for a file that holds what it should not.
fn invalid(reason: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.to_string())
}
