//! The orthodox board, which is the only one that plans are made for.

use board_core::Size;

pub(crate) type Bitboard = board_core::Bitboard<Size<8>>;
pub(crate) type Rank = board_core::Rank<Size<8>>;
pub(crate) type Square = board_core::Square<Size<8>>;
