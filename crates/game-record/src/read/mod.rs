//! Reading: bytes are decoded, cut into games, and each game is played on its board.
//!
//! `pgn` takes text that keeps to the PGN standard, and `sheet` takes the rest. Neither knows the
//! other. Each first cuts a game off the stream, which needs no board and so comes before the choice
//! of variant. Later it tells the `referee` what it finds, and the referee plays the moves and holds
//! the record's claims to the board. The files beside these three folders choose between the readers.

mod decode;
mod pgn;
mod reader;
mod referee;
mod sheet;
mod text;

pub use reader::Reader;
pub use referee::{
    Doubt, Mainline, ParseError, Place, Problem, ReadError, Reading, ShortSeries, Warning,
};
pub(crate) use sheet::is_header_value;
pub use text::GameText;
