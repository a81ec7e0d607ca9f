//! Whose turn it is (P2, P7).

use board_core::{Color, Counters};

use crate::Rules;

/// Where a position stands in its series. Series *n* has *n* plies, all chosen by one player.
///
/// ```
/// use progressive::{Color, Position};
///
/// // White's fourth move is ply 7, the first of the Black player's four.
/// let position: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 4".parse()?;
/// let series = position.series();
/// assert_eq!((series.number(), series.plies_left(), series.player()), (4, 4, Color::Black));
/// # Ok::<(), progressive::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Series {
    pub(crate) number: u32,
    pub(crate) plies_left: u32,
    pub(crate) player: Color,
}

impl Series {
    /// The series that holds the next ply, which is `side`'s.
    #[inline]
    pub(crate) fn at(rules: Rules, counters: Counters, side: Color) -> Self {
        let (number, plies_left) = counters.series(side);
        let player = if number % 2 == 1 { rules.first_player() } else { !rules.first_player() };
        Self { number, plies_left, player }
    }

    /// The series' number, from 1, which is also its length in plies.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// The plies still to be played in it, the next one included.
    pub const fn plies_left(self) -> u32 {
        self.plies_left
    }

    /// The player who chooses them.
    pub const fn player(self) -> Color {
        self.player
    }
}

/// The ply about to be played, counted from 1.
#[inline]
pub(crate) fn ply(counters: Counters, side: Color) -> u32 {
    2 * counters.move_number() - side.pick(1, 0)
}
