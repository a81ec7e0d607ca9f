//! Where the units stand, in a game of any kinds that has no crowds.

use core::marker::PhantomData;

use crate::{
    Bitboard, ByColor, Castle, Color, Geometry, Legal, MoveKind, Piece, Setup, Square, UnitKind,
    Variant,
};

/// The units on a board of size `G`, of the `KINDS` kinds `R`: a set of squares for each colour and kind.
///
/// A game of your own can keep its board in one, and leave to it what every game does alike.
///
/// ```
/// use board_core::{Color, Placement, Role, Square, UnitKind};
/// use los_alamos::Position;
///
/// let start = Position::default();
/// let units = Placement::<_, _, 6>::new(&start.setup()).after(start.parse_move("Nc3")?);
/// assert_eq!(units.piece_at(Square::C3), Some(Role::Knight.of(Color::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement<G: Geometry, R, const KINDS: usize> {
    colors: ByColor<Bitboard<G>>,
    kinds: [Bitboard<G>; KINDS],
    role: PhantomData<R>,
}

impl<G: Geometry, R: UnitKind, const KINDS: usize> Placement<G, R, KINDS> {
    /// The units of a set-up. Of a crowd only one is kept.
    pub fn new<V: Variant<Size = G, Role = R>>(setup: &Setup<V>) -> Self {
        const { assert!(KINDS == R::ALL.len(), "KINDS is the number of the game's kinds") };
        let mut units =
            Self { colors: ByColor::default(), kinds: [Bitboard::EMPTY; KINDS], role: PhantomData };
        for (square, piece) in setup.pieces() {
            units.clear(square);
            units.put(square, piece);
        }
        units
    }

    /// The squares that hold a unit of this colour.
    #[inline(always)]
    pub fn occupied_by(&self, color: Color) -> Bitboard<G> {
        self.colors[color]
    }

    /// The squares that hold a unit of one of these kinds, of either colour.
    #[inline(always)]
    pub fn of_kinds<const N: usize>(&self, kinds: [R; N]) -> Bitboard<G> {
        kinds.into_iter().map(|kind| self.kinds[kind.index()]).collect()
    }

    /// The squares that hold such a unit.
    #[inline(always)]
    pub fn squares_of(&self, piece: Piece<R>) -> Bitboard<G> {
        self.colors[piece.color()] & self.kinds[piece.role().index()]
    }

    /// The unit on a square, if there is one.
    #[inline]
    pub fn piece_at(&self, square: Square<G>) -> Option<Piece<R>> {
        let color = Color::ALL.into_iter().find(|&color| self.colors[color].contains(square))?;
        let index = self.kinds.iter().position(|squares| squares.contains(square))?;
        Some(R::from_index(index)?.of(color))
    }

    /// The units after a move, with its capture, promotion or castling.
    #[must_use]
    #[inline(always)]
    pub fn after<V: Variant<Size = G, Role = R>>(mut self, mv: Legal<'_, V>) -> Self {
        let (origin, target, side) = (mv.origin(), mv.target(), mv.position().side());
        let Some(mover) = mv.role() else { return self };
        self.colors[side] ^= origin;
        self.kinds[mover.index()] ^= origin;
        match mv.kind() {
            MoveKind::EnPassant => self.clear(Square::new(target.file(), origin.rank())),
            MoveKind::Castle => {
                let castle = Castle::of_king_move(origin, target);
                if let Some(partner) = self.piece_at(castle.corner()) {
                    self.clear(castle.corner());
                    self.put(castle.partner_target(), partner);
                }
            }
            _ => {}
        }
        if (self.colors[side] | self.colors[!side]).contains(target) {
            self.clear(target);
        }
        self.put(target, mv.promotion().unwrap_or(mover).of(side));
        self
    }

    fn clear(&mut self, square: Square<G>) {
        self.colors = ByColor::from_fn(|color| self.colors[color].without(square));
        self.kinds.iter_mut().for_each(|kind| *kind = kind.without(square));
    }

    #[inline(always)]
    fn put(&mut self, square: Square<G>, piece: Piece<R>) {
        self.colors[piece.color()] |= square;
        self.kinds[piece.role().index()] |= square;
    }
}
