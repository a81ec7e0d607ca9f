//! A game's board, as tables of weights that were fitted on another see it.

use board_core::{Bitboard, ByColor, Color, Dimensions, Geometry, Square, Step};

/// The most ranks that a board can have, rounded up.
const RANKS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Grid<G: Geometry> {
    pub(crate) board: Dimensions<G>,
    pub(crate) squares: Bitboard<G>,
    /// Each side's half of the board, with a middle rank if there is one.
    pub(crate) halves: ByColor<Bitboard<G>>,
    /// The index of the rank on which White's Pawns promote.
    pub(crate) goal: usize,
    /// For each of White's ranks, the rank of an orthodox board that it is like, if that is another.
    rows: Option<[u8; RANKS]>,
}

impl<G: Geometry> Grid<G> {
    /// The whole board of the size, on which the weights were fitted.
    #[inline(always)]
    pub(crate) fn whole() -> Self {
        let near_half = Bitboard::FULL.shift(Step::new(0, -(G::N as i8 / 2)));
        let halves = ByColor::new(near_half, near_half.mirrored());
        Self {
            board: Dimensions::FULL,
            squares: Bitboard::FULL,
            halves,
            goal: G::N - 1,
            rows: None,
        }
    }

    /// Any board, for the weights of an orthodox one. Pawns promote on the rank with the index `goal`.
    pub(crate) fn new(board: Dimensions<G>, goal: usize) -> Self {
        let squares = board.squares();
        let near_half =
            board.ranks().take(board.height().div_ceil(2)).collect::<Bitboard<G>>() & squares;
        // The first two ranks and the last two keep their meanings, and those between are spread.
        let row = |rank: usize| match rank {
            _ if rank >= goal => 7,
            0 | 1 => rank as u8,
            _ => (1 + (10 * (rank - 1) + goal - 2) / (2 * (goal - 2))) as u8,
        };
        let halves = ByColor::new(near_half, board.mirrored(near_half));
        Self { board, squares, halves, goal, rows: Some(std::array::from_fn(row)) }
    }

    /// The index of a square's rank in a table of eight, counted from the side's own end.
    #[inline(always)]
    pub(crate) fn row(&self, square: Square<G>, side: Color) -> usize {
        let rank = self.board.for_side(square, side).rank().index();
        self.rows.map_or(rank, |rows| usize::from(rows[rank % RANKS])) % 8
    }

    /// How many files lie between a square and the nearer edge, up to three.
    #[inline(always)]
    pub(crate) fn inset(&self, square: Square<G>) -> usize {
        inset(square.file().index(), self.board.width())
    }

    /// From 0 in a corner to 6 in the centre.
    #[inline(always)]
    pub(crate) fn centrality(&self, square: Square<G>) -> usize {
        self.inset(square) + inset(square.rank().index(), self.board.height())
    }
}

#[inline(always)]
fn inset(index: usize, length: usize) -> usize {
    index.min(length - 1 - index).min(3)
}
