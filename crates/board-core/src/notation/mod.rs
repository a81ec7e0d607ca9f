//! Written moves. Text is parsed as syntax, and then resolved against a position.

mod diagnose;
mod error;
mod explain;
mod letters;
mod resolve;
mod san;
mod syntax;
mod write;

pub(crate) use diagnose::diagnose;
pub use error::{MoveError, Reason};
pub use explain::Attempt;
pub(crate) use explain::refuse;
pub use letters::{Letters, ParseLettersError};
pub use san::San;
pub(crate) use san::plain_move;
pub use syntax::{CheckMark, WrittenMove};
pub use write::PawnStyle;
