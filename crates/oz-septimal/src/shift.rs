//! Shifting the Road (O10, O12), and its rest between shifts (O11).

use core::fmt;

use board_core::{ByColor, Color, FenField, Key, State, StateFields, attacks};

use crate::{Bitboard, Position, PositionError, Road, Rules, Square};

/// The Road, and the sides that may not shift it on their next turn: a FEN's third and fourth
/// fields.
///
/// ```
/// use oz_septimal::{Color, Position, RoadState};
///
/// let state = RoadState::new("a4,b4,c4".parse()?).with_bar(Color::White, true);
/// let position = Position::default().setup().with_state(state).build()?;
/// assert_eq!(position.fen(), "rnbbknr/ppppppp/7/7/7/PPPPPPP/RNKBBNR w a4,b4,c4 w 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoadState {
    road: Road,
    barred: ByColor<bool>,
}

impl RoadState {
    /// A Road that either side may shift.
    #[inline]
    pub const fn new(road: Road) -> Self {
        Self { road, barred: ByColor::new(false, false) }
    }

    /// Sets whether `side` is [barred](Self::is_barred).
    #[must_use]
    #[inline]
    pub fn with_bar(mut self, side: Color, barred: bool) -> Self {
        self.barred[side] = barred;
        self
    }

    /// The Road.
    #[inline]
    pub const fn road(self) -> Road {
        self.road
    }

    /// Whether `side` may not shift the Road on its next turn (O11).
    #[inline]
    pub const fn is_barred(self, side: Color) -> bool {
        *self.barred.get(side)
    }

    /// The bars' place in [`BARS`].
    fn bars_index(self) -> usize {
        usize::from(self.barred[Color::White]) + 2 * usize::from(self.barred[Color::Black])
    }
}

const BARS: [&str; 4] = ["-", "w", "b", "wb"];

impl State<Position> for RoadState {
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError> {
        let road = fields.third().parse().map_err(PositionError::Rule)?;
        let bars = fields.fourth();
        let index =
            BARS.iter().position(|known| known.eq_ignore_ascii_case(bars)).ok_or_else(|| {
                FenField::Fourth.error(bars, "the sides barred from shifting: -, w, b or wb")
            })?;
        Ok(Self { road, barred: ByColor::new(index % 2 == 1, index / 2 == 1) })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.road, BARS[self.bars_index()])
    }

    fn marks(&self, side: Color) -> impl Iterator<Item = (&'static str, Bitboard)> {
        let barred = |side| Bitboard::FULL.only_if(self.barred[side]);
        [("we may not shift", barred(side)), ("they may not shift", barred(!side))].into_iter()
    }

    #[inline]
    fn key(&self) -> Key {
        const ROAD: Key = Key::feature("road");
        ROAD.with_value(self.road.squares().bits() << 2 | self.bars_index() as u64)
    }

    fn mirrored(self, _: board_core::Dimensions<board_core::Size<7>>) -> Self {
        Self { road: self.road.mirrored(), barred: self.barred.swapped() }
    }
}

/// Where the Road's square `origin` may go if the board is empty.
#[inline(always)]
pub(crate) fn targets(rules: Rules, road: Road, origin: Square) -> Bitboard {
    let steps = attacks::king(origin).without(road.squares());
    if rules.has_contiguous_road() {
        steps & joining(road.squares().without(origin))
    } else {
        steps
    }
}

/// The squares that make a contiguous Road with `pair`.
#[inline(always)]
fn joining(pair: Bitboard) -> Bitboard {
    let (mut beside_either, mut beside_both) = (Bitboard::EMPTY, Bitboard::FULL);
    for square in pair {
        beside_either |= attacks::king(square);
        beside_both &= attacks::king(square);
    }
    let is_joined = (beside_either & pair).any();
    if is_joined { beside_either } else { beside_both }
}
