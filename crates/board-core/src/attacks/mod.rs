//! What a unit attacks, and the lines between squares.
//!
//! A slider's attacks include the first occupied square on each of its lines, whoever stands there.
//!
//! ```
//! use board_core::{attacks, Bitboard, Size, Square};
//!
//! let blocker = Bitboard::<Size<5>>::from(Square::B4);
//! assert_eq!(
//!     attacks::rook(Square::B2, blocker).to_string(),
//!     ". . . . .\n\
//!      . x . . .\n\
//!      . x . . .\n\
//!      x . x x x\n\
//!      . x . . .\n"
//! );
//! ```

mod approaches;
mod lines;
mod lookup;
mod magics;
mod rays;
mod screens;
mod tables;

pub use approaches::Approaches;
pub use screens::Screens;

pub use crate::board::Pattern;

use crate::cpu::{Cpu, Portable};
use crate::{Bitboard, Color, Geometry, Role, Square, Step};

/// The squares that a unit of this kind and colour on `from` attacks.
#[inline(always)]
pub fn of<G: Geometry>(
    role: Role,
    color: Color,
    from: Square<G>,
    occupied: Bitboard<G>,
) -> Bitboard<G> {
    match role {
        Role::Pawn => pawn(color, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares that a Pawn of this colour on `from` attacks.
#[inline(always)]
pub fn pawn<G: Geometry>(color: Color, from: Square<G>) -> Bitboard<G> {
    G::patterns().pawn[color].at(from)
}

/// The squares that any of these Pawns attacks.
#[inline(always)]
pub fn pawns<G: Geometry>(color: Color, pawns: Bitboard<G>) -> Bitboard<G> {
    let ahead = pawns.forward(color);
    ahead.shift(Step::new(-1, 0)) | ahead.shift(Step::new(1, 0))
}

/// The squares that a Knight on `from` attacks.
#[inline(always)]
pub fn knight<G: Geometry>(from: Square<G>) -> Bitboard<G> {
    G::patterns().knight.at(from)
}

/// The squares that any of these Knights attacks.
#[inline(always)]
pub fn knights<G: Geometry>(knights: Bitboard<G>) -> Bitboard<G> {
    let one_aside = knights.shift(Step::new(-1, 0)) | knights.shift(Step::new(1, 0));
    let two_aside = knights.shift(Step::new(-2, 0)) | knights.shift(Step::new(2, 0));
    (one_aside.shift(Step::new(0, -2)) | one_aside.shift(Step::new(0, 2)))
        | (two_aside.shift(Step::new(0, -1)) | two_aside.shift(Step::new(0, 1)))
}

/// The squares that a King on `from` attacks.
#[inline(always)]
pub fn king<G: Geometry>(from: Square<G>) -> Bitboard<G> {
    G::patterns().king.at(from)
}

/// The squares that a Bishop on `from` attacks. A generator calls [`Cpu::bishop`] instead.
#[inline(always)]
pub fn bishop<G: Geometry>(from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
    Portable.bishop(from, occupied)
}

/// The squares that a Rook on `from` attacks. A generator calls [`Cpu::rook`] instead.
#[inline(always)]
pub fn rook<G: Geometry>(from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
    Portable.rook(from, occupied)
}

/// The squares that a Bishop on `from` attacks on an empty board.
#[inline(always)]
pub fn bishop_rays<G: Geometry>(from: Square<G>) -> Bitboard<G> {
    G::patterns().bishop.at(from)
}

/// The squares that a Rook on `from` attacks on an empty board.
#[inline(always)]
pub fn rook_rays<G: Geometry>(from: Square<G>) -> Bitboard<G> {
    G::patterns().rook.at(from)
}

/// The squares strictly between `a` and `b`, if they share a file, rank or diagonal.
#[inline(always)]
pub fn between<G: Geometry>(a: Square<G>, b: Square<G>) -> Bitboard<G> {
    match tables::lookup::<G>() {
        Some(lookup) => lookup.between(a, b),
        None => rays::between(a, b),
    }
}

/// The whole file, rank or diagonal through two different squares, if there is one.
#[inline(always)]
pub fn line<G: Geometry>(a: Square<G>, b: Square<G>) -> Bitboard<G> {
    match tables::lookup::<G>() {
        Some(lookup) => lookup.line(a, b),
        None => rays::line(a, b),
    }
}

/// The two ways to slide.
#[derive(Clone, Copy)]
pub(crate) enum Slider {
    Bishop,
    Rook,
}

#[inline(always)]
pub(crate) fn slide<G: Geometry>(
    cpu: impl Cpu,
    slider: Slider,
    from: Square<G>,
    occupied: Bitboard<G>,
) -> Bitboard<G> {
    if let Some(lookup) = tables::lookup::<G>() {
        lookup.slide(cpu, slider, from, occupied)
    } else if let Some(lines) = tables::lines::<G>()
        && let Some(attacked) = lines.slide(cpu, slider, from, occupied)
    {
        attacked
    } else {
        rays::slide(slider, from, occupied)
    }
}
