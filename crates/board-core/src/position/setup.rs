//! A position that has not been validated yet.

use alloc::vec::Vec;

use crate::{
    Bitboard, Color, Counters, Dimensions, Piece, PositionError, Square, State, UnitKind, Variant,
};

type Placed<G, R> = (Square<G>, Piece<R>);

/// A position as unchecked data: what a FEN holds, or what is built piece by piece.
///
/// [`build`](Self::build) is the one validation that turns it into a position.
#[derive(Clone, Debug)]
pub struct Setup<V: Variant> {
    rules: V::Rules,
    pieces: Vec<Placed<V::Size, V::Role>>,
    side: Color,
    state: V::State,
    counters: Counters,
}

impl<V: Variant> Setup<V> {
    /// An empty board with White to move at move 1, and the default [`State`].
    ///
    /// ```
    /// # use board_core::{Color, Role, Setup, Square, UnitKind};
    /// # use los_alamos::{Position, Rules};
    /// let position = Setup::<Position>::new(Rules)
    ///     .with_piece(Square::A1, Role::King.of(Color::White))
    ///     .with_piece(Square::F6, Role::King.of(Color::Black))
    ///     .build()?;
    /// assert_eq!(position.fen(), "5k/6/6/6/6/K5 w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: V::Rules) -> Self {
        let (side, state, counters) = (Color::White, V::State::default(), Counters::START);
        Self { rules, pieces: Vec::with_capacity(32), side, state, counters }
    }

    /// Adds a unit to whatever is on `square`.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind};
    /// # use los_alamos::Position;
    /// let doubled = Position::default().setup().with_piece(Square::A1, Role::Rook.of(Color::White));
    /// assert_eq!(doubled.pieces().filter(|&(square, _)| square == Square::A1).count(), 2);
    /// ```
    #[must_use]
    pub fn with_piece(mut self, square: Square<V::Size>, piece: Piece<V::Role>) -> Self {
        self.add(square, piece);
        self
    }

    pub(super) fn add(&mut self, square: Square<V::Size>, piece: Piece<V::Role>) {
        self.pieces.push((square, piece));
    }

    /// Removes every unit from `square`.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind};
    /// # use los_alamos::Position;
    /// let odds = Position::default().setup().without_pieces_at(Square::A1);
    /// assert_eq!(odds.squares_of(Role::Rook.of(Color::White)), Square::F1.into());
    /// ```
    #[must_use]
    pub fn without_pieces_at(mut self, square: Square<V::Size>) -> Self {
        self.pieces.retain(|&(at, _)| at != square);
        self
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: V::Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the side to move.
    ///
    /// ```
    /// # use board_core::Color;
    /// # use los_alamos::Position;
    /// let position = Position::default().setup().with_side(Color::Black).build()?;
    /// assert!(position.parse_move("d4").is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_side(self, side: Color) -> Self {
        Self { side, ..self }
    }

    /// Sets the game's own state, such as castling rights.
    #[must_use]
    pub fn with_state(self, state: V::State) -> Self {
        Self { state, ..self }
    }

    /// Sets the clock and the move number.
    ///
    /// ```
    /// # use board_core::Counters;
    /// # use los_alamos::Position;
    /// let counters = Counters::new(3, 20).unwrap();
    /// let position = Position::default().setup().with_counters(counters).build()?;
    /// assert!(position.fen().ends_with(" 3 20"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_counters(self, counters: Counters) -> Self {
        Self { counters, ..self }
    }

    /// The set-up with the board reflected from end to end, and the colours swapped.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k5/6/6/6/1P4/K5 w - - 0 1".parse()?;
    /// assert_eq!(position.setup().mirrored().build()?.fen(), "k5/1p4/6/6/6/K5 b - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        let board = self.dimensions();
        for (square, piece) in &mut self.pieces {
            *square = board.for_side(*square, Color::Black);
            *piece = piece.role().of(!piece.color());
        }
        Self { side: !self.side, state: self.state.mirrored(board), ..self }
    }

    /// Validates the set-up.
    ///
    /// ```
    /// # use board_core::Square;
    /// # use los_alamos::Position;
    /// let error = Position::default().setup().without_pieces_at(Square::D6).build().unwrap_err();
    /// assert_eq!(error.to_string(), "Black should have one King, but has 0");
    /// ```
    ///
    /// # Errors
    ///
    /// If it is not a position of its game. Whether a game could have led to it is not tested.
    pub fn build(&self) -> Result<V, PositionError<V>> {
        V::from_setup(self)
    }

    /// The rules.
    pub fn rules(&self) -> V::Rules {
        self.rules.clone()
    }

    /// The board that the rules are played on.
    pub fn dimensions(&self) -> Dimensions<V::Size> {
        V::dimensions_of(&self.rules)
    }

    /// Every unit and its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square<V::Size>, Piece<V::Role>)> + Clone {
        self.pieces.iter().copied()
    }

    /// The units on a square, in the order in which they were added.
    pub fn pieces_at(&self, square: Square<V::Size>) -> impl Iterator<Item = Piece<V::Role>> {
        self.pieces().filter(move |&(at, _)| at == square).map(|(_, piece)| piece)
    }

    /// The squares that hold such a unit.
    pub fn squares_of(&self, piece: Piece<V::Role>) -> Bitboard<V::Size> {
        self.pieces().filter(|&(_, unit)| unit == piece).map(|(square, _)| square).collect()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The game's own state.
    pub fn state(&self) -> V::State {
        self.state
    }

    /// The clock and the move number.
    pub fn counters(&self) -> Counters {
        self.counters
    }
}

/// Checks for [`Variant::from_setup`] to call.
impl<V: Variant> Setup<V> {
    /// Checks what every game asks of its units. An army has `army_size` units, and `in_play`
    /// says which kinds the armies have.
    ///
    /// # Errors
    ///
    /// If a side has not exactly one King or has too many units, a kind is not in play, a Pawn is
    /// on an end rank, or both colours are on one square.
    pub fn check_units(
        &self,
        army_size: usize,
        in_play: impl Fn(V::Role) -> bool,
    ) -> Result<(), PositionError<V>> {
        let army = |side| self.pieces().filter(move |(_, piece)| piece.color() == side);
        for side in Color::ALL {
            self.king(side)?;
            let units = army(side).count();
            if units > army_size {
                return Err(PositionError::TooManyUnits { side, count: units, limit: army_size });
            }
        }
        let white: Bitboard<_> = army(Color::White).map(|(square, _)| square).collect();
        self.pieces().try_for_each(|(square, piece)| {
            if !in_play(piece.role()) {
                Err(PositionError::NotInPlay { role: piece.role(), square })
            } else if piece.role() == V::Role::PAWN && Bitboard::end_ranks().contains(square) {
                Err(PositionError::PawnOnEndRank(square))
            } else if piece.color() == Color::Black && white.contains(square) {
                Err(PositionError::BothColors(square))
            } else {
                Ok(())
            }
        })
    }

    /// Where a side's King stands.
    ///
    /// # Errors
    ///
    /// If the side has not exactly one King.
    pub fn king(&self, side: Color) -> Result<Square<V::Size>, PositionError<V>> {
        let kings = self.pieces().filter(|&(_, piece)| piece == V::Role::KING.of(side));
        match (kings.clone().next(), kings.count()) {
            (Some((square, _)), 1) => Ok(square),
            (_, count) => Err(PositionError::Kings { side, count }),
        }
    }

    /// Checks that no square holds two units.
    ///
    /// # Errors
    ///
    /// If one does.
    pub fn check_no_crowds(&self) -> Result<(), PositionError<V>> {
        let mut seen = Bitboard::EMPTY;
        for (square, _) in self.pieces() {
            if seen.contains(square) {
                return Err(PositionError::Crowd(square));
            }
            seen |= square;
        }
        Ok(())
    }
}
