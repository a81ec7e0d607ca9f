//! The orthodox movements on the empty board of each size.

use super::{Pattern, for_each_size};
use crate::{ByColor, Geometry, Size, Step};

/// Gives a size its tables.
pub trait Tables: Sized {
    fn patterns() -> &'static Patterns<Self>
    where
        Self: Geometry;
}

/// The orthodox movements on an empty board.
#[derive(Debug)]
pub struct Patterns<G: Geometry> {
    pub(crate) pawn: ByColor<Pattern<G>>,
    pub(crate) knight: Pattern<G>,
    pub(crate) king: Pattern<G>,
    pub(crate) bishop: Pattern<G>,
    pub(crate) rook: Pattern<G>,
    pub(crate) lines: [[Pattern<G>; 2]; 2],
    /// To a King's neighbourhood: those of the King, the Knight, the Bishop and the Rook.
    pub(crate) approaches: [Pattern<G>; 4],
}

/// The two lines of a Bishop and of a Rook, as a step each way along them.
pub(crate) const LINES: [[[Step; 2]; 2]; 2] =
    [[both_ways(1, 1), both_ways(-1, 1)], [both_ways(1, 0), both_ways(0, 1)]];

const fn both_ways(files: i8, ranks: i8) -> [Step; 2] {
    [Step::new(files, ranks), Step::new(-files, -ranks)]
}

const fn turns(files: i8, ranks: i8) -> [Step; 4] {
    let step = Step::new;
    [step(files, ranks), step(-ranks, files), step(-files, -ranks), step(ranks, -files)]
}

const KNIGHT: &[Step] = [turns(1, 2), turns(2, 1)].as_flattened();
const KING: &[Step] = [turns(1, 0), turns(1, 1)].as_flattened();

macro_rules! tables {
    ($($n:literal: $word:ty),*) => {$(
        impl Tables for Size<$n> {
            #[inline(always)]
            fn patterns() -> &'static Patterns<Self> {
                type P = Pattern<Size<$n>>;
                const KINGS: P = P::leaps(KING);
                const KNIGHTS: P = P::leaps(KNIGHT);
                const BISHOPS: P = P::rides(&turns(1, 1), $n);
                const ROOKS: P = P::rides(&turns(1, 0), $n);
                static PATTERNS: Patterns<Size<$n>> = Patterns {
                    pawn: ByColor::new(
                        P::leaps(&Step::PAWN_CAPTURES),
                        P::leaps(&[Step::new(-1, -1), Step::new(1, -1)]),
                    ),
                    knight: KNIGHTS,
                    king: KINGS,
                    bishop: BISHOPS,
                    rook: ROOKS,
                    lines: [
                        [P::rides(&LINES[0][0], $n), P::rides(&LINES[0][1], $n)],
                        [P::rides(&LINES[1][0], $n), P::rides(&LINES[1][1], $n)],
                    ],
                    approaches: [
                        KINGS.around(&KINGS),
                        KNIGHTS.around(&KINGS),
                        BISHOPS.around(&KINGS),
                        ROOKS.around(&KINGS),
                    ],
                };
                &PATTERNS
            }
        }
    )*};
}
for_each_size!(tables);
