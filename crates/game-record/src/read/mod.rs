//! Reading: bytes are decoded, cut into games, and each game is played on its board.
//!
//! There are two readers, and neither knows the other. `pgn` takes text that keeps to the PGN
//! standard, and `sheet` takes the rest. Each first cuts a game off the stream, which needs no
//! board and so comes before the choice of variant. Later it tells the `referee` what it finds, and
//! the referee plays the moves and holds the record's claims to the board.

mod claims;
mod decode;
mod error;
mod pgn;
mod reader;
mod reading;
mod referee;
mod sheet;
mod signs;
mod span;
mod tag;
mod text;
mod warning;

pub use error::{ParseError, Place, Problem, ReadError};
pub use reader::Reader;
pub use reading::{Mainline, Reading};
pub(crate) use sheet::is_header_value;
pub use text::GameText;
pub use warning::{Doubt, Warning};
