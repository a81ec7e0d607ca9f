//! The counts and chips of squares that stay a crowd (R16).

use core::fmt;

use board_core::Key;

use crate::{Bitboard, File, Position, Square};

/// For each square, the turns that it has stayed a crowd. The third brings a chip, which stays until
/// the square is empty. It displays as its field of a FEN.
///
/// ```
/// use relay::{Game, Position, Rules, Square};
///
/// let mut game = Game::new(Position::start(Rules::WILDER_MILDEWED));
/// for text in ["Qc2", "a6", "a3", "a5", "h3", "h6"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.position().mildew().to_string(), "c2:2");
/// game.play_text("h4")?;
/// assert_eq!(game.position().mildew().chips(), Square::C2.into());
/// # Ok::<(), relay::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mildew {
    /// The two binary digits of each square's count.
    ones: Bitboard,
    twos: Bitboard,
}

impl Mildew {
    /// No count on any square.
    pub const NONE: Self = Self { ones: Bitboard::EMPTY, twos: Bitboard::EMPTY };
    /// The count that is a chip.
    pub const CHIP: u8 = 3;

    /// Sets a square's count. One of [`CHIP`](Self::CHIP) or more is a chip.
    #[must_use]
    pub fn with_count(self, square: Square, count: u8) -> Self {
        let digit = |digits: Bitboard, value: u8| {
            digits.without(square)
                | Bitboard::from(square).only_if(count.min(Self::CHIP) & value != 0)
        };
        Self { ones: digit(self.ones, 1), twos: digit(self.twos, 2) }
    }

    /// A square's count, from 0 to [`CHIP`](Self::CHIP).
    pub fn count(self, square: Square) -> u8 {
        u8::from(self.ones.contains(square)) + 2 * u8::from(self.twos.contains(square))
    }

    /// The squares that have a count or a chip.
    #[inline(always)]
    pub fn squares(self) -> Bitboard {
        self.ones | self.twos
    }

    /// The squares that have a chip. No unit there lends.
    #[inline(always)]
    pub fn chips(self) -> Bitboard {
        self.ones & self.twos
    }

    /// The squares whose counts have the binary digit 1, and those with the digit 2.
    pub(crate) fn digits(self) -> [Bitboard; 2] {
        [self.ones, self.twos]
    }

    /// The counts once `before` has become `next` by a move that captured on `captured`.
    #[inline(never)]
    pub(crate) fn after(before: &Position, next: &Position, captured: Bitboard) -> Self {
        let (Self { ones, twos }, chips) = (before.mildew, before.mildew.chips());
        let lasting = before.crowds() & next.crowds();
        let kept = (lasting | (chips & next.occupied())).without(captured);
        let ageing = (lasting & before.board.ours).without(chips);
        Self { ones: (ones ^ ageing) & kept, twos: (twos | (ones & ageing)) & kept }
    }

    /// Reads `-`, or squares with their counts in any order, each once.
    pub(crate) fn read(field: &str) -> Option<Self> {
        if field == "-" {
            return Some(Self::NONE);
        }
        field.split(',').try_fold(Self::NONE, |mildew, entry| {
            let (name, count) = entry.split_once(':')?;
            let (square, &[digit @ b'1'..=b'3']) = (name.parse().ok()?, count.as_bytes()) else {
                return None;
            };
            (mildew.count(square) == 0).then(|| mildew.with_count(square, digit - b'0'))
        })
    }

    #[inline]
    pub(crate) fn key(self) -> Key {
        const ONES: Key = Key::feature("mildew's ones");
        const TWOS: Key = Key::feature("mildew's twos");
        ONES.with_value(self.ones.bits()) + TWOS.with_value(self.twos.bits())
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { ones: self.ones.mirrored(), twos: self.twos.mirrored() }
    }
}

impl fmt::Display for Mildew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.squares().is_empty() {
            return f.write_str("-");
        }
        let squares = File::all().flat_map(|file| self.squares() & file);
        squares.enumerate().try_for_each(|(index, square)| {
            write!(f, "{}{square}:{}", if index > 0 { "," } else { "" }, self.count(square))
        })
    }
}
