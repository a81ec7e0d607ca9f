//! The limits of a definition. Past one, it is refused.

/// The bytes of a file.
pub const TEXT: usize = 1 << 20;
/// The sections of a file. A parent comes before its child, so this limits inheritance too.
pub const SECTIONS: usize = 1000;
/// The characters of a game's name.
pub const NAME: usize = 64;
/// The files of a board, and its ranks.
pub const SIDE: usize = 11;
/// The kinds of a game, with their promoted forms.
pub const KINDS: usize = 32;
/// The characters of one piece's moves.
pub const BETZA: usize = 100;
/// The squares of a Road.
pub const ROAD: usize = 16;
/// The units of one side.
pub const UNITS: usize = 128;
/// The skipped squares that a position holds. A double step beyond that cannot be taken en passant.
pub const SKIPPED: usize = 16;
