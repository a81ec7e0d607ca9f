//! The static tables of each board size.

use super::lookup::{Lookup, Method, answers, slots_needed};
use super::rays::LINES;
use super::{Pattern, magics};
use crate::geometry::for_each_size;
use crate::{ByColor, Geometry, Size, Step};

/// Gives a size its tables.
pub trait Tables: Sized {
    fn patterns() -> &'static Patterns<Self>
    where
        Self: Geometry;

    /// The tables for sliders and lines, at the sizes that have them.
    fn lookup() -> Option<&'static Lookup>;
}

/// The orthodox movements on an empty board.
#[derive(Debug)]
pub struct Patterns<G: Geometry> {
    pub(super) pawn: ByColor<Pattern<G>>,
    pub(super) knight: Pattern<G>,
    pub(super) king: Pattern<G>,
    pub(super) bishop: Pattern<G>,
    pub(super) rook: Pattern<G>,
    pub(super) lines: [[Pattern<G>; 2]; 2],
}

const fn turns(files: i8, ranks: i8) -> [Step; 4] {
    let step = Step::new;
    [step(files, ranks), step(-ranks, files), step(-files, -ranks), step(ranks, -files)]
}

const KNIGHT: &[Step] = [turns(1, 2), turns(2, 1)].as_flattened();
const KING: &[Step] = [turns(1, 0), turns(1, 1)].as_flattened();

macro_rules! lookup {
    ($n:literal, $magics:expr) => {{
        const SLOTS: usize = slots_needed($n);
        static BY_MAGIC: [u64; SLOTS] = answers($n, Method::Magic($magics));
        static BY_PEXT: [u64; SLOTS] = answers($n, Method::Pext);
        Lookup::new($n, $magics, &BY_MAGIC, &BY_PEXT)
    }};
}
static LOOKUP_7: Lookup = lookup!(7, [&magics::BISHOP_7, &magics::ROOK_7]);
static LOOKUP_8: Lookup = lookup!(8, [&magics::BISHOP_8, &magics::ROOK_8]);

macro_rules! tables {
    ($($n:literal: $word:ty),*) => {$(
        impl Tables for Size<$n> {
            #[inline(always)]
            fn patterns() -> &'static Patterns<Self> {
                type P = Pattern<Size<$n>>;
                static PATTERNS: Patterns<Size<$n>> = Patterns {
                    pawn: ByColor::new(
                        P::leaps(&Step::PAWN_CAPTURES),
                        P::leaps(&[Step::new(-1, -1), Step::new(1, -1)]),
                    ),
                    knight: P::leaps(KNIGHT),
                    king: P::leaps(KING),
                    bishop: P::rides(&turns(1, 1), $n),
                    rook: P::rides(&turns(1, 0), $n),
                    lines: [
                        [P::rides(&LINES[0][0], $n), P::rides(&LINES[0][1], $n)],
                        [P::rides(&LINES[1][0], $n), P::rides(&LINES[1][1], $n)],
                    ],
                };
                &PATTERNS
            }

            #[inline(always)]
            fn lookup() -> Option<&'static Lookup> {
                match $n {
                    7 => Some(&LOOKUP_7),
                    8 => Some(&LOOKUP_8),
                    _ => None,
                }
            }
        }
    )*};
}
for_each_size!(tables);
