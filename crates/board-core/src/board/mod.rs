//! The board: its size, its squares and sets of them, and the units that stand on it.

mod bitboard;
mod castling;
mod color;
mod dimensions;
mod geometry;
mod movements;
mod pattern;
mod piece;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use castling::{Castle, CastlingRights, Wing};
pub use color::{ByColor, Color};
pub use dimensions::Dimensions;
pub use geometry::{Geometry, Size};
pub(crate) use geometry::{Layout, Word, for_each_size};
pub(crate) use movements::LINES;
pub use pattern::Pattern;
pub(crate) use pattern::reach;
pub use piece::{Piece, Role, UnitKind};
pub use square::{File, ParseSquareError, Rank, Square, Step};
