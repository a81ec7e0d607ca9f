//! What a network is told of a position. All of it comes from [`Variant`], so it suits any game.
//!
//! Each side has its own view, with the board turned so that it plays up it.

use board_core::{Bitboard, ByColor, Color, Geometry, Legal, MoveKind, Square, UnitKind, Variant};

/// One input, as a row of the first layer.
pub type Row = u16;

/// The most terms of variant strings that a network tells apart.
pub const MAX_TERMS: usize = 256;

/// Each kind has six planes of squares: for our units and theirs, in each of these circumstances.
/// A unit in a crowd or on terrain is an input in the plain plane too.
#[derive(Clone, Copy)]
enum Circumstance {
    Plain,
    InCrowd,
    OnTerrain,
}

/// The planes of squares that each kind has.
pub const PLANES_PER_KIND: usize = 6;

/// The planes of the kinds come first, and then that of the terrain.
const fn terrain_plane<V: Variant>() -> usize {
    PLANES_PER_KIND * V::Role::ALL.len()
}

/// After the planes comes an input that is always on, and then two for each term: one for a side.
pub const fn bias<V: Variant>() -> Row {
    const {
        let row = (terrain_plane::<V>() + 1) * V::Size::SQUARES;
        assert!(
            row + 2 * MAX_TERMS < Row::MAX as usize,
            "the game has too many kinds for a network"
        );
        row as Row
    }
}

/// The number of inputs, with so many terms.
pub fn count<V: Variant>(terms: usize) -> usize {
    usize::from(bias::<V>()) + 1 + 2 * terms
}

/// The name and the options of a rule set, such as `relay` and `white=rookies`. A definition is one
/// term, whatever signs it has.
pub fn terms_of(stable_id: &str) -> Vec<String> {
    match stable_id.strip_prefix('[') {
        Some(definitions) => definitions.split("+[").map(|rest| format!("[{rest}")).collect(),
        None => stable_id.split('+').map(String::from).collect(),
    }
}

/// Gives `add` each input of the position, in each side's view. Its rules count as far as their
/// terms are among `terms`, whose indices these are.
#[inline(always)]
pub fn of_position<V: Variant>(position: &V, terms: &[usize], mut add: impl FnMut(ByColor<Row>)) {
    add(ByColor::from_fn(|_| bias::<V>()));
    for term in terms {
        add(ByColor::from_fn(|side| bias::<V>() + 1 + 2 * *term as Row + side as Row));
    }
    for square in position.occupied() | position.terrain() {
        of_square(position, square, &mut add);
    }
}

/// Gives `add` each input that comes from one square.
#[inline(always)]
pub(super) fn of_square<V: Variant>(
    position: &V,
    square: Square<V::Size>,
    mut add: impl FnMut(ByColor<Row>),
) {
    let board = position.dimensions();
    let row = |plane: usize, side| {
        (plane * V::Size::SQUARES + board.for_side(square, side).index()) as Row
    };
    let is_terrain = position.terrain().contains(square);
    if is_terrain {
        add(ByColor::from_fn(|side| row(terrain_plane::<V>(), side)));
    }
    if !position.occupied().contains(square) {
        return;
    }
    let mut units = position.pieces_at(square).peekable();
    let mut is_crowd = false;
    while let Some(unit) = units.next() {
        is_crowd |= units.peek().is_some();
        let rows = |circumstance: Circumstance| {
            let plane = PLANES_PER_KIND * unit.role().index() + 2 * circumstance as usize;
            ByColor::from_fn(|side: Color| row(plane + usize::from(unit.color() != side), side))
        };
        add(rows(Circumstance::Plain));
        if is_crowd {
            add(rows(Circumstance::InCrowd));
        }
        if is_terrain {
            add(rows(Circumstance::OnTerrain));
        }
    }
}

/// The squares whose inputs may differ after `mv`, which leads to `next`.
#[inline(always)]
pub(super) fn touched_by<V: Variant>(mv: Legal<'_, V>, next: &V) -> Bitboard<V::Size> {
    let before = mv.position();
    let mut squares = (before.occupied() ^ next.occupied()) | (before.terrain() ^ next.terrain());
    if mv.kind() == MoveKind::Castle {
        let castled = V::castled(mv, next);
        squares = squares | castled.king_target | castled.partner_origin | castled.partner_target;
    } else if mv.kind() == MoveKind::EnPassant {
        squares |= V::en_passant_victim(mv).0;
    }
    squares | mv.origin() | mv.target()
}
