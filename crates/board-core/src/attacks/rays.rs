//! Sliding by arithmetic: the method of the sizes without tables, and the source of those tables.

use super::Slider;
use crate::board::Word;
use crate::{Bitboard, Geometry, Square};

/// The attacks from `from` along `line`, which leaves `from` out.
///
/// Subtracting the nearest blocker below `from` from the blockers above it borrows through every
/// bit up to the nearest of those. The bits that change are the span between the two blockers.
#[inline(always)]
pub(super) const fn along(line: u128, from: usize, occupied: u128) -> u128 {
    let below = (1 << from) - 1;
    let (lower, upper) = (line & occupied & below, line & occupied & !below);
    let nearest_below = 1 << (lower | 1).ilog2();
    line & (upper ^ upper.wrapping_sub(nearest_below))
}

/// The bits strictly between bits `a` and `b`.
#[inline(always)]
pub(super) const fn span(a: usize, b: usize) -> u128 {
    ((u128::MAX << a) ^ (u128::MAX << b)) & !(1 << a | 1 << b)
}

#[inline]
pub(super) fn slide<G: Geometry>(
    slider: Slider,
    from: Square<G>,
    occupied: Bitboard<G>,
) -> Bitboard<G> {
    G::patterns().lines[slider as usize]
        .iter()
        .map(|line| along(line.at(from).0.widen(), from.index(), occupied.0.widen()))
        .map(|attacks| Bitboard(G::Word::narrow(attacks)))
        .collect()
}

#[inline]
pub(super) fn line<G: Geometry>(a: Square<G>, b: Square<G>) -> Bitboard<G> {
    let mut lines = G::patterns().lines.as_flattened().iter().map(|line| line.at(a));
    lines.find(|line| line.contains(b)).map_or(Bitboard::EMPTY, |line| line | a)
}

#[inline]
pub(super) fn between<G: Geometry>(a: Square<G>, b: Square<G>) -> Bitboard<G> {
    line(a, b) & Bitboard(G::Word::narrow(span(a.index(), b.index())))
}
