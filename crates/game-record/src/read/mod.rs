//! Reading: bytes are decoded, cut into games, and each game is parsed against its board.
//!
//! The cut needs no board, so it comes before the choice of variant.

mod decode;
mod error;
mod header;
mod lexer;
mod marks;
mod parse;
mod prose;
mod reader;
mod signs;
mod split;
mod text;
mod warning;

pub use error::{ParseError, Place, Problem, ReadError};
pub use reader::Reader;
pub use text::{GameText, Reading};
pub use warning::{Doubt, Warning};
